"""A file's own tracked changes: reading them, deciding some, and keeping the rest."""

import random
import re

import pytest
from lxml import etree

from benchmarks.round_trip import edit
from core.documents.colleagues import colleagues_in
from core.documents.word import Verdicts, read
from core.text.splice import Splice

from . import builders as b
from . import redlined as r
from .checks import STORIES, export, rejected, select
from .redlined import ANN, BOB

SEEDS = range(30)


def cards(data):
    return [(c.author, c.comment) for c in colleagues_in(read(data))[0].tracked]


def words(text):
    """Without emphasis, or the numbers and order of the notes, which each reading counts afresh."""
    body, *notes = re.sub(r"\[\^\d+\]", "[^]", text).replace("**", "").strip().split("\n\n[^]:")
    return body, sorted(notes)


def markup(data):
    files = b.unpacked(data)
    roots = (etree.fromstring(files[name]) for name in STORIES if name in files)
    return [(e.tag, dict(e.attrib), e.text, len(e)) for root in roots for e in root.iter()]


def undone(text, changes):
    return Splice(undo for change in changes for undo in change.undo).apply(text)


def test_each_change_is_a_card_under_its_authors_name():
    assert cards(r.report()) == [
        (ANN, "Replaced “forty” with “fifty”"),
        (BOB, f"Moved “{r.MOVED}”"),
        (BOB, "Deleted “, to general surprise”"),
        (ANN, "Inserted “badly”"),
        (BOB, "Inserted “in spring”"),
        (ANN, "Inserted “A mobile van serves the villages.”"),
        (BOB, "Replaced “.” with “!”"),
    ]


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ([b.paragraph("The colo", r.ins(ANN, "u"), "r red")], "Replaced “color” with “colour”"),
        ([r.ending("ins", ANN, "One. "), "Two."], "Split a paragraph"),
        ([r.ending("del", ANN, "One. "), "Two."], "Joined two paragraphs"),
        ([b.paragraph("See", r.ins(ANN, b.PICTURE))], "Inserted a picture or an equation"),
        (["One.", r.ending("del", ANN), "Two."], "Deleted blank space"),
        ([b.paragraph("图书馆", r.ins(ANN, "里很"), "安静")], "Inserted “里很”"),
        ([b.paragraph("A", b.text_box(b.paragraph("Box", r.ins(ANN, " top"))))], "Inserted “top”"),
    ],
)
def test_a_card_says_what_was_done(blocks, expected):
    assert cards(b.docx(*blocks)) == [(ANN, expected)]


@pytest.mark.parametrize("seed", SEEDS)
def test_rejecting_every_card_is_reject_all(seed):
    found = read(data := r.at_random(seed))
    before = read(rejected(data, formatting=False)).text
    assert words(undone(found.text, found.changes)) == words(before)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_with_no_decision_the_markup_is_as_it_was(seed):
    data = r.at_random(seed)
    assert markup(export(data, read(data).text, tracked=True, verdicts=Verdicts())) == markup(data)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_any_verdicts_and_edits_leave_the_undecided_changes_to_their_authors(seed):
    found, rng = read(data := r.at_random(seed)), random.Random(seed)
    sides = [[], [], []]
    for change in found.changes:
        rng.choice(sides).append(change)
    verdicts = Verdicts(*({m.position for c in side for m in c.marks} for side in sides[:2]))
    decided = undone(found.text, sides[1])
    untouched = export(data, decided, tracked=True, verdicts=verdicts)
    assert select(untouched, "//*[@w:author='Stet']") == []

    latest = edit(decided, seed)
    tracked, clean = (export(data, latest, tracked=t, verdicts=verdicts) for t in (True, False))
    assert words(read(tracked).text) == words(read(clean).text) == words(latest)
    before = undone(found.text, sorted([*sides[1], *sides[2]], key=found.changes.index))
    assert words(read(rejected(tracked, formatting=False)).text) == words(before)
    for author in (ANN, BOB):
        theirs = f"(//w:ins | //w:del | //w:moveTo | //w:moveFrom)[@w:author='{author}']"
        path = f"{theirs}//w:t/text() | {theirs}//w:delText/text()"
        assert "".join(select(tracked, path)) == "".join(select(untouched, path))
