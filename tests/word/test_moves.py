"""A passage that was moved goes to Word as a tracked move."""

import random

import pytest

from core.documents.reading import File
from core.documents.word import Move, Verdicts, read, write
from core.text.spans import Span

from ..editor import Editor
from ..support import decide, replace, span_of
from . import builders as b
from . import redlined as r
from .checks import assert_pandoc_agrees, assert_sound, export, formatting, rejected, select
from .test_changes import cards, undone, words

LEAD = "The library will close in May, after ninety years, unless the council changes its mind."
FIRST, SECOND, THIRD = "The roof leaks.", "The boiler fails.", "Nobody has the key."


def moving(text, passage, before, becomes=None):
    """The text with `passage` put in front of `before`, and the move."""
    arrives = becomes or passage
    latest = text.replace(passage, "").replace(before, arrives + before)
    start = latest.index(arrives)
    to = Span(start, start + len(arrives)).strip(latest)
    return latest, [Move(passage.strip(), text.index(passage), to)]


def ends(data):
    return [
        "".join(select(data, f"//w:{end}//w:t/text()")).strip() for end in ("moveFrom", "moveTo")
    ]


def edited(data):
    return select(data, "//w:del//w:delText/text()"), select(data, "//w:ins//w:t/text()")


@pytest.mark.parametrize(
    ("blocks", "passage", "before"),
    [
        ([FIRST, SECOND, LEAD, THIRD], f"{LEAD}\n\n", FIRST),
        ([f"{FIRST} {SECOND} {THIRD}"], f"{SECOND} ", FIRST),
        ([f"{FIRST} {LEAD} {THIRD}"], f"{LEAD} ", FIRST),
        ([f"{LEAD} {FIRST}", SECOND, THIRD], f"{LEAD} ", THIRD),
        ([f"{FIRST} {SECOND} {LEAD}", THIRD], f"{SECOND} ", THIRD),
        ([LEAD, FIRST, f"{SECOND} {THIRD}"], f"{LEAD}\n\n", f"{SECOND} {THIRD}"),
    ],
)
def test_what_was_moved_is_the_move_and_not_what_it_passed(blocks, passage, before):
    original = b.docx(*blocks)
    latest, moves = moving(read(original).text, passage, before)
    tracked = export(original, latest, tracked=True, moves=moves)
    assert (ends(tracked), edited(tracked)) == ([passage.strip()] * 2, ([], []))
    assert [comment[:20] for _, comment in cards(tracked)] == [f"Moved “{passage}"[:20]]
    assert_pandoc_agrees(original, tracked, latest)


def test_a_sessions_moves_are_tracked_through_later_rounds(workspace):
    original = b.docx(FIRST, f"{SECOND} {THIRD} It rains.", "So it goes.", LEAD)
    session = workspace.start(File("a.docx", original))
    lead = span_of(session.round.draft, LEAD) | {"to": 0}
    session = decide(
        workspace, session, add=[lead, replace("roof", "old roof", session.round.draft)]
    )
    editor = Editor(workspace, session.id)
    editor.move(f" {THIRD}", after="So it goes.")
    editor.do("submit", action="finish")
    latest = workspace.session(session.id).round.draft
    assert_sound(tracked := workspace.export(session.id, ".docx", tracked=True))
    assert sorted(comment[:22] for _, comment in cards(tracked)) == [
        "Inserted “old”",
        "Moved “Nobody has the ",
        "Moved “The library wil",
    ]
    assert (edited(tracked), read(tracked).comments) == (([], ["old "]), ())
    assert_pandoc_agrees(original, tracked, latest)


def test_words_that_were_edited_on_the_way_are_not_passed_off_as_moved():
    original = b.docx(FIRST, b.paragraph(b.run(f"{LEAD} ", b.RED), THIRD))
    rewritten = LEAD.replace("ninety", "eighty")
    latest, moves = moving(read(original).text, f"{LEAD} ", FIRST, f"{rewritten} ")
    tracked = export(original, latest, tracked=True, moves=moves)
    assert (ends(tracked), edited(tracked)) == (
        [LEAD.replace("ninety", "")] * 2,
        (["ninety"], ["eighty"]),
    )
    assert formatting(rejected(tracked)) == formatting(original)
    assert_pandoc_agrees(original, tracked, latest)


def test_a_draft_that_is_typeset_has_its_moves_too():
    first = f"{LEAD} The *old* boiler\nfails. {FIRST}\n\n{THIRD} {LEAD}\n"
    latest, moves = moving(first, "The *old* boiler\nfails. ", THIRD)
    assert_sound(tracked := write(first, latest, tracked=True, moves=moves))
    assert (ends(tracked), edited(tracked)) == (["The old boiler fails."] * 2, ([], []))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_a_move_among_colleagues_changes_can_be_accepted_or_rejected(seed):
    found, rng = read(data := r.at_random(seed)), random.Random(seed)
    prose = [p for p in found.text.split("\n\n") if p[0].isalpha() and " " in p and "](" not in p]
    if len(prose) < 2:
        return
    source, target = rng.sample(prose, 2)
    passage = source[: source.rindex(" ") + 1]
    if passage.count("**") % 2:
        passage = source[: source.index(" ") + 1]
    latest, moves = moving(found.text, passage, target)
    tracked = export(data, latest, tracked=True, moves=moves, verdicts=Verdicts())
    assert words(read(tracked).text) == words(latest)
    before = undone(found.text, found.changes)
    assert words(read(rejected(tracked, formatting=False)).text) == words(before)
