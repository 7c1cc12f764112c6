"""The promise as a search: two people give any command at any time, to a model that says anything.

The machine keeps its own ledger of what each person approved, and checks the drafts against that.
"""

import os
import random
import re
import shutil
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, pairwise
from pathlib import Path

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from core.documents.reading import File
from core.editorial.unattended import Delegation
from core.errors import InputError, StaleError
from core.text.sentences import widen
from core.text.spans import Span, merge, subtract
from core.views.comparison import comparison
from core.workspace import Workspace

from .scripted import Reply, ScriptedModel, remark, review

DRAFT = (
    "The river rose in the night, and the cellar filled with water. Nobody in the town slept.\n\n"
    "By morning the bridge was gone. The ferry carried bread and blankets to the island.\n\n"
    "The mayor thanked the crew, and the school opened that winter."
)
PEOPLE = ("ann@example.org", "bob@example.org")
COMMENTS = ("Too flat.", "Tighten it.", "Needs evidence.", "Add a joke.")
#: A critic's fix, and any model's favourite rewrite, is to put this after a word.
MARK = "x"
seeds = st.integers(0, 2**32).map(random.Random)
steps = Counter()


def words_in(text):
    """Those that stand once, and so can be followed without Stet's help."""
    found = list(re.finditer(r"\b[a-z]{4,}\b", text))
    counts = Counter(word[0].rstrip(MARK) for word in found)
    return [w for w in found if counts[w[0]] == 1 and text.count(w[0]) == 1 and w[0][-1] != MARK]


def unmarked(quote):
    """A word is the same word after an approved fix has marked it."""
    return {word.rstrip(f"{MARK}y") for word in quote.split()}


@dataclass
class Ledger:
    """What people did to one session."""

    #: By round: the spans that a person approved changes in, None for the whole draft.
    approved: dict = field(default_factory=dict)
    #: The rounds that a delegation may decide.
    delegated: set = field(default_factory=set)
    #: By round: (comment, quote) of each rejected note, and the word of each rejected fix.
    points: dict = field(default_factory=dict)
    fixes: dict = field(default_factory=dict)
    pauses: list = field(default_factory=list)

    def until(self, number):
        """For a branch from that round."""
        kept = (
            {n: v for n, v in d.items() if n < number}
            for d in (self.approved, self.points, self.fixes)
        )
        approved, points, fixes = kept
        return Ledger(approved, {n for n in self.delegated if n < number}, points, fixes)


class Promise(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.model, self.fresh = ScriptedModel(), count()
        self.environment = dict(os.environ)
        os.environ.update(STET_MODEL="scripted", STET_BASE_URL=self.model.url, STET_DATABASE_URL="")
        self.model.on("review", self.criticise)
        self.model.on("rewrite", self.rewrite)
        self.model.on("compose", lambda _: f"New words {next(self.fresh)}.")
        self.model.on("plan", self.plan)
        self.chance, self.raised, self.interruption = random.Random(0), [], None
        self.interrupting = threading.Lock()
        self.restart()

    def teardown(self):
        self.model.close()
        os.environ.clear()
        os.environ.update(self.environment)
        shutil.rmtree(self.home)

    # The model

    def interrupt(self):
        with self.interrupting:
            if self.interruption and self.chance.random() < 0.5:
                stop, self.interruption = self.interruption, None
                number = self.session.round.number
                self.ledger.delegated = {n for n in self.ledger.delegated if n < number}
                stop(self.id)

    def criticise(self, request):
        self.interrupt()
        text, chance, notes = request.passage, self.chance, []
        words = words_in(text)
        for word in (chance.choice(words[:6]) for _ in range(4 if words else 0)):
            quote = word[0] + chance.choice(
                ["", re.match(r" ?\w*", text[word.end() :])[0].rstrip()]
            )
            fix = quote.replace(word[0], word[0] + chance.choice([MARK, MARK, "y"]))
            category = chance.choice(["style", "clarity"])
            note = remark(
                quote, chance.choice(COMMENTS), chance.choice([None, fix]), category=category
            )
            notes.append(note)
        if chance.random() < 0.3:
            notes.append(remark("", chance.choice(COMMENTS)))
        self.raised = notes
        return review(notes=notes, score=chance.choice([4, 4, 4, 9]))

    def rewrite(self, request):
        self.interrupt()
        text, chance = request.passage, self.chance

        def marked(share):
            return re.sub(r"\b[a-z]{4,}\b", lambda w: w[0] + MARK * (chance.random() < share), text)

        return chance.choice(
            [
                *[marked(0.4), marked(0.4), marked(1), text, "<text></text>"],
                *["Quite other words.", " ".join(reversed(text.split()))],
                *["I cannot assist with that.", Reply("It ro", finish="length")],
            ]
        )

    def plan(self, request):
        last, chance = len(re.findall(r"(?m)^\[\d+\]", request.passage)), self.chance
        step = {"paragraph": chance.randint(1, last), "after": chance.randint(0, last)}
        return {
            "steps": [step | {"action": chance.choice(["rewrite", "insert", "move", "delete"])}]
        }

    # What the people see

    @property
    def session(self):
        return self.people[0].session(self.id)

    def adopt(self, session, ledger):
        self.id, self.ledger = session.id, ledger
        owner = next(person for person in self.people if person.user == session.entry.owner)
        for person in set(PEOPLE) - {owner.user}:
            owner.team.share(session.id, person)

    def begin(self, chance):
        """Someone, at a pause. A session that cannot go on is retried, or gives way to another."""
        self.chance, self.raised, person = chance, [], chance.choice(self.people)
        if self.session.status == "failed" and self.session.step == "revise":
            person.reword(self.id)
        if (session := self.session).status == "failed":
            person.skip(self.id)
        if len(words_in(session.round.draft)) < 3 or session.round.number > 8:
            self.adopt(person.start(DRAFT), Ledger())
        elif session.status == "finished":
            self.branch(chance)
        self.raised, session = [], self.session
        self.ledger.pauses.append(session.pause)
        return person, session

    def approve(self, session, accepted, added, rejected=(), overrides=False):
        number, draft, offered = (
            session.round.number,
            session.round.draft,
            session.critique.answerable,
        )
        notes = [(offered[id].span, offered[id].replacement) for id in accepted]
        notes += [(Span(item["start"], item["end"]), item.get("replacement")) for item in added]
        spans = [span and (widen(draft, span) if fix is None else span) for span, fix in notes]
        self.ledger.approved[number] = [*spans, *[None] * overrides]
        self.ledger.delegated = {n for n in self.ledger.delegated if n < number}
        rejected = [offered[id] for id in rejected]
        self.ledger.points[number] = [(note.comment, note.quote) for note in rejected]
        self.ledger.fixes[number] = [
            note.quote.split()[0]
            for note in rejected
            if note.edit and note.replacement.split()[:1] == [note.quote.split()[0] + MARK]
        ]

    def verdicts(self, session, chance):
        accept, reject, taken = [], [], []
        for note in session.critique.notes:
            clear = not note.unplaced and not (note.edit and any(map(note.span.overlaps, taken)))
            if (verdict := chance.choice([accept, reject, None])) is reject:
                reject.append(note.id)
            elif verdict is accept and clear:
                accept.append(note.id)
                taken += [note.span] if note.edit else []
        return accept, reject, taken

    # Commands

    @initialize(chance=seeds)
    def start(self, chance):
        self.chance = chance
        self.adopt(self.people[0].start(DRAFT), Ledger())

    @rule()
    def restart(self):
        library = Workspace(self.home)
        self.people = [library.signed_in(person) for person in PEOPLE]

    @rule(chance=seeds, action=st.sampled_from(["revise"] * 5 + ["finish"]))
    def decide(self, chance, action):
        person, session = self.begin(chance)
        accept, reject, taken = self.verdicts(session, chance)
        spans = [Span(*word.span()) for word in words_in(session.round.draft)]
        span, held = (chance.choice(spans)._asdict() for _ in range(2))
        typed = [
            {"replacement": f"typed{next(self.fresh)}"},
            {"replacement": ""},
            {"comment": "Go."},
        ]
        add = [] if any(map(Span(**span).overlaps, taken)) else [span | chance.choice(typed)]
        override = "Recast it." if chance.random() < 0.1 else None
        protect = [held] if chance.random() < 0.15 else []
        decision = {"accept": accept, "reject": reject, "add": add, "protect": protect}
        self.approve(session, accept, add, reject, bool(override))
        with suppress(InputError):  # as when finishing with a comment accepted
            person.decide(
                self.id,
                {"pause": session.pause, "action": action, "override": override, **decision},
            )

    @rule(chance=seeds)
    def decide_together(self, chance):
        """At the desk: one gives verdicts and restores a change, and the other presses Revise."""
        person, session = self.begin(chance)
        accept, reject, _ = self.verdicts(session, chance)
        history, form = person.history(session), person.form(session)
        shown = comparison(history[:1], history, form)["rows"]
        offers = [
            why for row in shown for why in row["reasons"] if why["restore"] and why["move"] is None
        ]
        patches = [
            *({"verdicts": {id: {"verdict": "accepted"}}} for id in accept),
            *({"verdicts": {id: {"verdict": "rejected"}}} for id in reject),
        ]
        for why in chance.sample(offers, min(1, len(offers))):
            item = dict(zip(("start", "end", "replacement"), why["restore"], strict=True))
            patches.insert(0, {"added": {why["id"]: item}})
        person.operate(self.id, [self.operation(session, patch=patch) for patch in patches])
        unsent = person.review(session)
        given = {
            verdict: [id for id, v in unsent.verdicts.items() if v.verdict == verdict]
            for verdict in ("accepted", "rejected")
        }
        added = [item.plain() for item in unsent.added.values()]
        self.approve(session, given["accepted"], added, given["rejected"], bool(unsent.override))
        # To restore a change is to reject its notes.
        self.ledger.points[session.round.number] += [(None, None)] * bool(added)
        submit = self.operation(session, submit={"pause": session.pause, "action": "revise"})
        other = next(one for one in self.people if one is not person)
        assert other.operate(self.id, [submit]) == {submit["id"]: None}

    def operation(self, session, **fields):
        return {"id": str(next(self.fresh)), "round": session.round.number, **fields}

    @rule(chance=seeds, stop=st.sampled_from([None, "take_over", "cancel", "skip"]))
    def delegate(self, chance, stop):
        person, session = self.begin(chance)
        number = session.round.number
        self.interruption = stop and getattr(chance.choice(self.people), stop)
        before, self.ledger.delegated = (
            self.ledger.delegated,
            self.ledger.delegated | {number, number + 1, number + 2},
        )
        self.ledger.approved.pop(number, None)
        try:
            person.delegate(self.id, Delegation(rounds=2), session.pause)
        except InputError:  # someone's review is not sent yet
            self.ledger.delegated = before
        with self.interrupting:
            self.interruption = None
        if self.session.status == "failed" and self.session.entry.delegation:
            self.ledger.delegated = {
                n for n in self.ledger.delegated if n < self.session.round.number
            }
            person.take_over(self.id)
        self.ledger.points = {n: v for n, v in self.ledger.points.items() if n < number}
        self.ledger.fixes = {n: v for n, v in self.ledger.fixes.items() if n < number}

    @rule(chance=seeds, how=st.sampled_from(["resume", "skip", "cancel", "take_over"]))
    def go_on(self, chance, how):
        self.chance, self.raised = chance, []
        getattr(chance.choice(self.people), how)(self.id)

    @rule(chance=seeds)
    def make_final(self, chance):
        person, session = self.begin(chance)
        wanted = chance.choice(person.history(session))
        self.approve(session, [], [], overrides=True)
        self.ledger.fixes = {}
        assert person.make_final(self.id, wanted.number, session.pause).round.draft == wanted.draft

    @rule(chance=seeds)
    def branch(self, chance):
        self.chance, person = chance, chance.choice(self.people)
        rounds = [round.number for round in person.history(self.session) if round.critique]
        if rounds:
            number = chance.choice(rounds)
            self.adopt(person.fork(self.id, number), self.ledger.until(number))
        self.raised = []

    @rule(chance=seeds)
    def export_and_import(self, chance):
        person, session = self.begin(chance)
        copy = person.restore(File("a.json", person.export(self.id, ".json")))
        assert person.history(copy) == person.history(session)
        assert person.signed_review(copy) == person.signed_review(session)
        self.adopt(copy, self.ledger)

    @rule(chance=seeds)
    def be_late(self, chance):
        """Any command that decides, naming a pause that has been answered."""
        person, session = self.begin(chance)
        late = chance.choice([p for p in self.ledger.pauses if p != session.pause] or ["gone"])
        before = person.history(session), person.review(session), len(person.list())
        submit = {"pause": late, "action": "finish"}
        added = {"added": {"a": {"start": 0, "end": 1, "replacement": "Late"}}}
        for command in (
            lambda: person.decide(self.id, submit),
            lambda: person.make_final(self.id, 1, late),
            lambda: person.delegate(self.id, Delegation(), late),
        ):
            with suppress(StaleError):
                command()
                raise AssertionError("a stale command was obeyed")
        late_ones = [
            self.operation(session, submit=submit),
            self.operation(session, patch=added, pause=late),
        ]
        assert all(person.operate(self.id, late_ones).values())
        assert (person.history(self.session), person.review(session), len(person.list())) == before

    # The promise

    @invariant()
    def the_promise_holds(self):
        steps["checked"] += 1
        history = self.people[0].history(session := self.session)
        assert session.status != "working" and "fault of its own" not in (session.error or "")
        for old, new in pairwise(history):
            self.only_what_was_approved_changed(old, new)
            self.each_accepted_note_was_applied_once_or_is_owned_up_to(old, new)
        self.no_rejected_fix_crept_in(history)
        if history[-1].critique and not history[-1].critique.notices:
            self.every_note_is_in_sight(history[-1])

    def only_what_was_approved_changed(self, old, new):
        if old.decision.unattended:
            assert old.number in self.ledger.delegated, "Stet decided with no live delegation"
            notes = map(old.critique.answerable.get, old.decision.accept)
            spans = [n.span and (n.span if n.edit else widen(old.draft, n.span)) for n in notes]
        else:
            assert old.decision.by in PEOPLE
            spans = self.ledger.approved[old.number]
        if None not in spans:
            bounds = [0, *(at for s in merge(spans) for at in s), len(old.draft)]
            kept = (
                re.escape(old.draft[a:b].strip())
                for a, b in zip(bounds[::2], bounds[1::2], strict=True)
            )
            pattern = r"\s*" + ".*".join(kept) + r"\s*"
            assert re.fullmatch(pattern, new.draft, re.S), "words changed that nobody approved"

    def each_accepted_note_was_applied_once_or_is_owned_up_to(self, old, new):
        decision, origin = old.decision, new.origin
        accepted = [*(() if decision.overrides else decision.accept), *(a.id for a in decision.add)]
        made = Counter(id for c in origin.changes if c.after or c.move is None for id in c.notes)
        exact = {note.id: note for note in origin.approved if note.edit}
        for id in accepted:
            assert made[id] or id in origin.not_done or exact[id].replacement == exact[id].quote
            assert id not in exact or made[id] <= 1, "an exact edit was made twice"
        for typed in re.findall(r"typed\d+\b", " ".join(a.replacement or "" for a in decision.add)):
            assert typed in new.draft, "a person's words were lost"

    def no_rejected_fix_crept_in(self, history):
        rejected = set()
        for old, new in pairwise(history):
            rejected |= set(self.ledger.fixes.get(old.number, ()))
            own = [
                n for n in new.origin.approved if not old.decision.unattended and (n.own or n.edit)
            ]
            rejected &= {word[0] for word in words_in(old.draft)}
            rejected -= {word for word in rejected for note in own if word in note.quote}
            for word in rejected:
                assert word + MARK not in new.draft or word + MARK in old.draft, (
                    "a rejected fix was made"
                )

    def every_note_is_in_sight(self, round):
        critique = round.critique
        for raised in self.raised:

            def is_it(note, raised=raised):
                word = raised["quote"].split()[:1]
                if raised["replacement"]:
                    return raised["replacement"].split()[0] in (note.replacement or "").split()
                near = set(raised["quote"].split()) & set(note.quote.split())
                return note.comment == raised["comment"] and (near or not word + note.quote.split())

            shown = (*critique.notes, *critique.repeats)
            assert any(map(is_it, shown)), f"{raised} was dropped from {shown}"
        points = [p for n, some in self.ledger.points.items() if n < round.number for p in some]
        for note in critique.repeats:
            if note.folded == "protected":
                assert subtract([note.span], round.memory.protected) != [note.span]
            else:
                assert any(
                    quote is None
                    or (unmarked(quote) & unmarked(note.quote))
                    or (comment, quote) == (note.comment, note.quote)
                    for comment, quote in points
                ), "a note was folded that nobody rejected"
