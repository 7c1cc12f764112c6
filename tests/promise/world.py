"""Two people, their session, and a model that says anything."""

import os
import random
import re
import shutil
import tempfile
import threading
from itertools import count
from pathlib import Path

from hypothesis.stateful import RuleBasedStateMachine, rule

from core.text.sentences import widen
from core.text.spans import Span
from core.workspace import Workspace

from ..scripted import Reply, ScriptedModel, remark, review
from .ledger import COMMENTS, DRAFT, MARK, PEOPLE, Ledger, words_in


class World(RuleBasedStateMachine):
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
        self.model.on("answer", "It is flat.")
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
        self.ledger.shown.pop(number, None)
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
            clear = clear and not note.serves  # `ask_and_take` accepts those
            if (verdict := chance.choice([accept, reject, None])) is reject:
                reject.append(note.id)
            elif verdict is accept and clear:
                accept.append(note.id)
                taken += [note.span] if note.edit else []
        return accept, reject, taken

    @rule()
    def restart(self):
        library = Workspace(self.home)
        self.people = [library.signed_in(person) for person in PEOPLE]
