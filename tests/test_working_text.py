"""The working text's laws, under any run of typing, cuts, pastes and fixes."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.editorial.recorded import check_recorded, recorded, splice_of, working_text
from core.text.pieces import Hand
from core.text.spans import Span
from core.text.splice import Edit, Splice
from core.text.working import WorkingText

#: No character stands twice, so each can be followed without the working text's help.
DRAFT = "".join(chr(0x4E00 + n) for n in range(40))
ANN = Hand("ann")
seeds = st.integers(0, 2**32).map(random.Random)


def some_span(chance, text):
    start = chance.randint(0, len(text))
    return Span(start, min(len(text), start + chance.choice([0, 1, 2, 5, 9])))


def scribble(working, chance, steps=25):
    """Yields after each step, having checked the text against a plain string."""
    fresh, clipboard, fixes = (chr(0x1F600 + n) for n in range(999)), "", []
    for step in range(steps):
        text, span = working.text, some_span(chance, working.text)
        hand, new = Hand(chance.choice(["ann", "ann", "bob"])), next(fresh) + next(fresh)
        how = chance.choice(
            ["type", "cut", "cut", "paste", "paste", "drag", "fix", "back"] * 2 + ["carry"] * 3
        )
        edits = [Edit(*span, new)]
        if how == "cut":
            edits, clipboard = [Edit(*span, "")], span.of(text)
        elif how == "paste":
            edits, clipboard = [Edit(span.start, span.start, clipboard)], ""
        elif how == "drag":
            edits = [Edit(*span, ""), Edit(len(text), len(text), span.of(text))]
        elif how == "fix" and not any(map(span.touches, working.by_note().values())):
            fixes.append(f"note{step}")
            hand = Hand("ann", fixes[-1])
        elif how == "carry" and span.end < len(text):
            fixes.append(f"note{step}")
            hand, to = Hand("ann", fixes[-1]), chance.randint(span.end + 1, len(text))
            edits = [Edit(*span, ""), Edit(to, to, span.of(text))]
        if how == "back" and fixes:
            edits = working.take_back(fixes.pop(chance.randrange(len(fixes))))
        else:
            working.apply(edits, [hand] * len(edits), pasted=how in ("paste", "drag", "carry"))
        assert working.text == Splice(edits).apply(text)
        yield


@pytest.mark.slow
@settings(max_examples=300)
@given(seeds)
def test_the_recorded_changes_always_lead_from_the_draft_to_the_text(chance):
    working = WorkingText(DRAFT)
    for _ in scribble(working, chance):
        assert "".join(working.words(p) for p in working.pieces if p.size) == working.text
        changes = recorded(working)
        check_recorded(DRAFT, changes)
        assert splice_of(changes).apply(DRAFT) == working.text
        rebuilt = working_text(DRAFT, changes)
        assert rebuilt.text == working.text
        for at, letter in enumerate(DRAFT):
            for one in (working, rebuilt):
                span, left = one.find((Span(at, at + 1),))
                assert not left or span.of(working.text) == letter


@pytest.mark.slow
@settings(max_examples=200)
@given(seeds)
def test_an_anchor_stays_on_its_own_characters(chance):
    working, anchors = WorkingText(DRAFT), []
    for _ in scribble(working, chance):
        if working.text:
            at = chance.randrange(len(working.text))
            anchor = working.anchor(Span(at, at + 1))
            assert working.find(anchor).span == (at, at + 1)
            if sum(end - start for start, end in anchor) == 1:
                anchors.append((anchor, working.text[at]))
        for anchor, letter in anchors:
            span, left = working.find(anchor)
            assert not left or span.of(working.text) == letter


@settings(max_examples=200)
@given(seeds)
def test_one_persons_cuts_and_pastes_lose_no_character_and_undoing_them_leaves_nothing(chance):
    working, undo = WorkingText(DRAFT), []
    for _ in range(chance.randint(1, 4)):
        span = some_span(chance, working.text)
        words, to = span.of(working.text), chance.randint(0, len(DRAFT) - span.end + span.start)
        for edit in (Edit(*span, ""), Edit(to, to, words)):
            undo.append(Splice([edit]).invert(working.text).edits)
            working.apply([edit], [ANN], pasted=True)
        assert all(working.find((Span(at, at + 1),)).left for at in range(len(DRAFT)))
    for edits in reversed(undo):
        working.apply(edits, [ANN], pasted=True)
    assert (working.text, recorded(working)) == (DRAFT, [])


@settings(max_examples=300)
@given(seeds)
def test_notes_cuts_and_moves_taken_back_in_any_order_leave_the_draft(chance):
    working, notes = WorkingText(DRAFT), [f"note{n}" for n in range(chance.randint(1, 3))]
    for rank, note in enumerate(notes):
        own = Span(12 * rank, 12 * rank + chance.randint(1, 12))
        text, span = working.text, working.find((own,)).span
        to = chance.choice([0, len(text), span.start])
        edits = [Edit(*span, ""), *([] if to in span else [Edit(to, to, span.of(text))])]
        working.apply(sorted(edits), [Hand("ann", note)] * len(edits), pasted=True)
    working = working_text(DRAFT, recorded(working)) if chance.random() < 0.5 else working
    for note in chance.sample(notes, len(notes)):
        text = working.text
        assert Splice(working.take_back(note)).apply(text) == working.text
    assert (working.text, recorded(working)) == (DRAFT, [])


@settings(max_examples=300)
@given(seeds)
def test_a_notes_move_taken_back_at_once_leaves_the_text_as_it_was(chance):
    working = WorkingText(DRAFT[:5])
    list(scribble(working, chance, chance.randint(1, 6)))
    text, span = working.text, some_span(chance, working.text)
    to = chance.choice([*range(span.start), *range(span.end + 1, len(text) + 1)] or [span.end])
    edits = sorted([Edit(*span, ""), Edit(to, to, span.of(text))])
    working.apply(edits, [Hand("ann", "move")] * 2, pasted=True)
    working.take_back("move")
    assert working.text == text


@pytest.mark.parametrize(("to", "moved"), [(0, "ABCD"), (3, "BCAD")])
def test_a_notes_move_is_taken_back_to_the_order_that_a_person_had_made(to, moved):
    working = WorkingText("ABCD")
    working.apply([Edit(0, 0, "B"), Edit(1, 2, "")], [ANN, ANN], pasted=True)
    edits = sorted([Edit(1, 2, ""), Edit(to, to, "A")])
    working.apply(edits, [Hand("ann", "note")] * 2, pasted=True)
    assert working.text == moved
    working.take_back("note")
    assert working.text == "BACD"


def test_words_typed_or_moved_just_before_a_fix_are_no_part_of_it():
    working = WorkingText("Old words. Last.")
    working.apply([Edit(0, 3, "New")], [Hand("ann", "fix")])
    working.apply([Edit(0, 0, "Last."), Edit(11, 16, "")], [ANN, ANN], pasted=True)
    working.apply([Edit(5, 5, " So: ")], [ANN])
    assert working.text == "Last. So: New words. "
    assert working.by_note()["fix"].of(working.text) == "New"
    working.take_back("fix")
    assert working.text == "Last. So: Old words. "
