"""The commands that a program or the command line can give."""

from contextlib import suppress

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from core.documents.reading import File
from core.editorial.unattended import Delegation
from core.errors import InputError, ModelError, StaleError
from core.text.sentences import widen
from core.text.spans import Span
from core.views.comparison import comparison

from ..editor import Editor
from .desk import note_what_is_shown
from .ledger import DRAFT, Ledger, seeds, words_in
from .world import World


class Commands(World):
    @initialize(chance=seeds)
    def start(self, chance):
        self.chance = chance
        self.adopt(self.people[0].start(DRAFT), Ledger())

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

    @rule(chance=seeds, what=st.sampled_from(["propose", "plan", "fit", "ask", "move"]))
    def ask_and_take(self, chance, what):
        """Asking changes nothing. What is then taken is made by code, in its own words alone."""
        person, session = self.begin(chance)
        draft, note = session.round.draft, chance.choice(list(session.critique.answerable))
        requests = {
            "propose": lambda: person.propose(self.id, note, chance.randint(1, 2)),
            "plan": lambda: person.propose(self.id, "overall"),
            "fit": lambda: person.fit(self.id, max(1, len(draft.split()) - 5)),
            "ask": lambda: person.ask(self.id, note, "Why?"),
            "move": lambda: None,
        }
        try:
            requests[what]()
        except (InputError, ModelError) as error:
            assert "fault of its own" not in str(error)
        asked = self.session
        assert (asked.pause, asked.round) == (session.pause, session.round)
        offers = {n.id: n.proposal for n in asked.critique.notes if n.proposal}
        offers |= {p.id: p for one in asked.asked for p in one.proposals}
        accept = chance.sample(sorted(offers), min(2, len(offers))) if what != "move" else []
        sentence = widen(draft, Span(*chance.choice(words_in(draft)).span()))
        add = [sentence._asdict() | {"to": len(draft)}] if what == "move" else []
        edits = [edit.plain() for id in accept for edit in offers[id].edits] + add
        points = [{"start": e["to"], "end": e["to"]} for e in edits if e["to"] is not None]
        self.approve(session, [], [item | {"replacement": ""} for item in (*edits, *points)])
        rewrites = len(self.model.asked("rewrite"))
        with suppress(InputError):  # as when two of them overlap
            decision = {"pause": session.pause, "action": "revise", "accept": accept, "add": add}
            person.decide(self.id, decision)
        assert len(self.model.asked("rewrite")) == rewrites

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
        # A note that began at the desk is no critic's: `note_what_is_shown` answers for it.
        verdicts = {id: v for id, v in unsent.verdicts.items() if id not in unsent.found}
        given = {
            verdict: [id for id, v in verdicts.items() if v.verdict == verdict]
            for verdict in ("accepted", "rejected")
        }
        added = [item.plain() for item in unsent.added.values()]
        self.approve(session, given["accepted"], added, given["rejected"], bool(unsent.override))
        # To restore a change is to reject its notes.
        self.ledger.points[session.round.number] += [(None, None)] * bool(added)
        if self.ledger.at_the_desk:  # there may be typing that was sent back
            note_what_is_shown(self.ledger, Editor(person, self.id))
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
        if self.ledger.at_the_desk:
            assert Editor(person, copy.id).text == Editor(person, self.id).text
        else:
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
