"""The promise, checked after every step."""

import re
from collections import Counter
from itertools import pairwise

from hypothesis.stateful import invariant

from core.text.sentences import widen
from core.text.spans import merge, subtract

from .ledger import MARK, PEOPLE, unmarked, words_in
from .world import World

steps = Counter()


class Checks(World):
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
        text = old.draft
        if old.decision.unattended:
            assert old.number in self.ledger.delegated, "Stet decided with no live delegation"
            notes = map(old.critique.answerable.get, old.decision.accept)
            spans = [n.span and (n.span if n.edit else widen(old.draft, n.span)) for n in notes]
        else:
            assert old.decision.by in PEOPLE
            text, spans = self.ledger.shown.get(old.number, text), self.ledger.approved[old.number]
        if None not in spans:
            bounds = [0, *(at for s in merge(spans) for at in s), len(text)]
            kept = (
                re.escape(text[a:b].strip()) for a, b in zip(bounds[::2], bounds[1::2], strict=True)
            )
            pattern = r"\s*" + ".*".join(kept) + r"\s*"
            assert re.fullmatch(pattern, new.draft, re.S), "words changed that nobody approved"

    def each_accepted_note_was_applied_once_or_is_owned_up_to(self, old, new):
        decision, origin = old.decision, new.origin
        accepted = [*(() if decision.overrides else decision.accept), *(a.id for a in decision.add)]
        made = Counter(id for c in origin.changes if c.after or c.move is None for id in c.notes)
        exact = {note.id: note for note in origin.approved if note.edit}
        for id in set(accepted) - set(decision.planned):
            assert made[id] or id in origin.not_done or exact[id].replacement == exact[id].quote
            parted = any(change.move is not None for change in decision.changes)
            assert id not in exact or made[id] <= 1 or parted, (
                f"the exact edit {id} was made twice: {decision.changes} led to {origin.changes}"
            )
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
            # A wording that a person saw and took is their own later choice.
            seen = [e.text for n in new.origin.approved if n.proposal for e in n.proposal.edits]
            rejected -= {word for word in rejected for text in seen if word + MARK in text}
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
                ), f"{note} was folded, though only {points} were rejected"
