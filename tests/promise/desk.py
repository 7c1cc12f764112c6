"""What two people do at the desk: type, cut, move, judge, undo, and send or unsend it all."""

import re

from hypothesis import strategies as st
from hypothesis.stateful import rule

from core.text.sentences import widen
from core.text.spans import Span

from ..editor import Editor
from .ledger import seeds, words_in
from .world import World


def note_what_is_shown(ledger, editor):
    """Only the sentences of accepted comments may come to differ from the text on screen."""
    editor.send()
    number, text = editor.session["round"], editor.text
    asked = [c for c in editor.cards if c["state"] == "accepted" and c["scope"]]
    spans = [
        widen(text, Span(c["start"], c["end"])) if c["scope"] == "sentences" else None
        for c in asked
    ]
    unsent = editor.answer["unsent"]
    general = {"override": unsent["override"], "overall": unsent["overall"] == "accepted"}
    whole = any(given and id not in unsent["planned"] for id, given in general.items())
    ledger.shown[number], ledger.approved[number] = text, [*spans, *([None] if whole else [])]
    ledger.delegated = {n for n in ledger.delegated if n < number}
    rejected = [card["note"] for card in editor.cards if card["state"] == "rejected"]
    restored = [(None, None) for card in editor.cards if card["note"]["category"] == "restore"]
    ledger.points[number] = [*((note["comment"], note["quote"]) for note in rejected), *restored]
    ledger.fixes[number] = []


class AtTheDesk(World):
    @rule(chance=seeds, action=st.sampled_from(["revise"] * 3 + ["finish"]))
    def write_together(self, chance, action):
        self.begin(chance)
        self.ledger.at_the_desk = True
        editors = [Editor(person, self.id, typing=True) for person in self.people]
        done = {editor: [] for editor in editors}
        for _ in range(chance.randint(1, 10)):
            (editor := chance.choice(editors)).send(typing=True)
            if words_in(editor.text):
                chance.choice(
                    [self.retype, self.move, self.judge, self.mark, self.ask, self.take] * 2
                    + [self.retype, self.judge]
                )(editor, chance, done[editor])
        sender, other = chance.sample(editors, 2)
        note_what_is_shown(self.ledger, sender)
        other.send()
        assert other.text == sender.text
        shown, number = sender.text, sender.session["round"]
        if error := sender.attempt("submit", action=action)["error"]:
            assert "still needs the model" in error
        elif sender.session["status"] == "finished":
            assert self.session.round.draft == sender.text == shown
            self.type_late(other, chance, number)
            sender.command("reopen")
            assert (sender.session["round"], sender.text) == (number, shown)
        elif sender.session["round"] > number:
            self.type_late(other, chance, number)

    def retype(self, editor, chance, _):
        word, new = chance.choice(words_in(editor.text))[0], f"typed{next(self.fresh)}"
        new = chance.choice([new, f"{word} {new}", ""])
        expected = editor.text.replace(word, new)
        editor.replace(word, new)
        assert editor.text == expected

    def move(self, editor, chance, _):
        sentence = chance.choice(re.findall(r"[^.]+\.?", editor.text))
        if editor.text.count(sentence) == 1:
            editor.move(sentence, after="")

    def judge(self, editor, chance, done):
        cards = [card for card in editor.cards if card["kind"] == "critic"]
        if done and chance.random() < 0.25:
            editor.attempt("undo", operation=done.pop())
        elif cards:
            card, verdict = (
                chance.choice(cards),
                chance.choice(["accepted"] * 3 + ["rejected", None]),
            )
            outcome = editor.attempt("judge", notes=[card["id"]], verdict=verdict)
            if not card["proposals"]:  # taking one may also be refused for what it would do
                assert outcome["error"] == (card["obstacle"] if verdict == "accepted" else None)
            done.append(outcome["id"])

    def ask(self, editor, chance, _):
        """Whatever comes of it, the text stays."""
        text, note = editor.text, chance.choice([*(c["id"] for c in editor.cards), "overall"])
        selected = editor.span(chance.choice(words_in(text))[0])
        editor.command("target", words=max(1, len(text.split()) - 5))
        request = chance.choice(
            [
                {"what": "wordings", "note": note, "count": chance.randint(1, 2)},
                {"what": "wordings", "span": selected, "text": "Cut this sentence."},
                {"what": "answer", "note": note, "text": "Why?"},
                {"what": "plan", "note": "overall"},
                {"what": "fit"},
            ]
        )
        editor.attempt("ask", **request)
        assert editor.text == text
        assert not any("fault of its own" in one["notice"] for one in editor.answer["asking"])

    def take(self, editor, chance, done):
        """A proposal does what its card says, and taking it back leaves every word as it was."""
        self.ask(editor, chance, done)
        cards = [card for card in editor.cards if card["state"] == "open"]
        offers = [(card, one) for card in cards for one in card["proposals"]]
        if not offers:
            return
        (card, wording), before = chance.choice(offers), editor.text
        fields = {"notes": [card["id"]], "verdict": "accepted", "proposal": wording["id"]}
        if (outcome := editor.attempt("judge", **fields))["error"]:
            assert editor.text == before
            return
        assert wording["state"] == "open"
        assert all(step["after"].strip() in editor.text for step in wording["steps"])
        if chance.random() < 0.3:
            editor.do("undo", operation=outcome["id"])
            assert editor.text.split() == before.split()
        else:
            done.append(outcome["id"])

    def mark(self, editor, chance, done):
        span = editor.span(chance.choice(re.findall(r"\w{4,}", editor.text)))
        note = {"note": f"own{next(self.fresh)}", "span": span}
        kind, fields = chance.choice(
            [
                ("protect", {"span": span}),
                ("write", note | {"comment": "Go."}),
                ("write", note | {"replacement": "anew"}),
            ]
        )
        done.append(editor.attempt(kind, **fields)["id"])

    def type_late(self, editor, chance, number):
        """It is in the next text or on a card, once. It is then taken away again."""
        editor.send()
        before, new = editor.text, f" late{next(self.fresh)}q"
        editor.type(
            chance.choice(re.findall(r"\w+", before) or [""]), new, round=number, pasted=True
        )
        cards = [card for card in editor.cards if card["note"]["replacement"] == new]
        assert len(cards) + editor.text.count(new) == 1
        typed = [item for item in editor.layers["tracked"].values() if editor.words(item) == new]
        editor.do("remove", target=[*cards, *typed][0]["id"])
        assert editor.text == before
