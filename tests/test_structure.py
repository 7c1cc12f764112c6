"""Notes that edit a piece and not a sentence: scopes, cuts, moves, merges and plans."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.editorial.guards import warnings
from core.editorial.notes import Note
from core.editorial.proposals import Proposed, proposal
from core.errors import InputError
from core.revision.arranging import as_edits
from core.revision.revise import NO_MODEL, PROTECTED, TOO_SMALL
from core.revision.scopes import ordered, reach
from core.text.diff import diff
from core.text.forms import PROSE, Form
from core.text.spans import Span
from core.text.splice import Edit, Splice

from .scripted import remark, review
from .support import decide, span_of

TITLE = "# Keep the branch open"
HISTORY = "The library opened in a corn store. It has moved twice since then."
LEAD = "On Monday the council votes to close it. Nobody who uses it has been asked."
HOMEWORK = "Children do their homework at its desks. Many have no quiet room at home."
ASIDE = "My aunt kept bees. She never wore a veil. She was seldom stung."
AGAIN = "Its desks are where children do homework. The wifi is free as well."
ENDING = "So that is the case. There is much to think about. Time will tell."
PARTS = [TITLE, HISTORY, LEAD, HOMEWORK, ASIDE, AGAIN, ENDING]
MERGED = "Children do their homework at its desks, on free wifi. Many have no quiet room at home."
NEW_ENDING = "So come on Monday, and tell the council what to think about."


def piece(*parts):
    return "\n\n".join(parts) + "\n"


OP_ED = piece(*PARTS)
FUNDING, USERS = "## Funding\n\nIt costs little. It earns less.", "## Users\n\nThey are many."


def on(words, comment, text=OP_ED, **more):
    return Note(id="n", comment=comment, **more).at(Span(**span_of(text, words)), text)


def accepted(workspace, model, *remarks, text=OP_ED, **decision):
    model.on("review", review(notes=remarks), review())
    first = workspace.start(text)
    ids = [note.id for note in first.critique.notes if note.author == "Reviewer"]
    assert len(ids) == len(remarks)
    return decide(workspace, first, accept=ids, **decision).round


def made(text, *edits, form=PROSE):
    return Splice(as_edits(text, proposal(text, edits, form), form)).apply(text)


def cut(text, words):
    return Edit(*span_of(text, words).values(), "")


def move(text, words, to):
    return Proposed.move(text, Span(**span_of(text, words)), to)


NOTES = {
    "lead": remark("On Monday the council", "Move the lead to the top.", scope="paragraphs"),
    "aside": remark("My aunt kept bees.", "Cut this whole paragraph.", scope="paragraphs"),
    "again": remark("Its desks are where", "Merge the repeated argument.", scope="paragraphs"),
    "ending": remark("So that is the case.", "Replace the ending.", scope="paragraphs"),
}


@pytest.fixture
def editor(model):
    """It answers as a strong model does."""
    model.on("plan", {"steps": [{"action": "merge", "paragraph": 6, "into": 4}]})
    model.on("rewrite", lambda request: {HOMEWORK: MERGED, ENDING: NEW_ENDING}[request.passage])
    return model


@pytest.mark.slow
@pytest.mark.parametrize("stated", [True, False])
@pytest.mark.parametrize(
    ("name", "result", "calls"),
    [
        ("lead", [TITLE, LEAD, HISTORY, HOMEWORK, ASIDE, AGAIN, ENDING], 0),
        ("aside", [TITLE, HISTORY, LEAD, HOMEWORK, AGAIN, ENDING], 0),
        ("again", [TITLE, HISTORY, LEAD, MERGED, ASIDE, ENDING], 2),
        ("ending", [*PARTS[:-1], NEW_ENDING], 1),
    ],
)
def test_a_structural_note_is_carried_out_whole(workspace, editor, name, result, calls, stated):
    round = accepted(workspace, editor, NOTES[name] | ({} if stated else {"scope": None}))
    assert (round.draft, round.origin.not_done) == (piece(*result), {})
    assert len(editor.asked("plan") + editor.asked("rewrite")) == calls


def test_they_are_carried_out_together_with_the_fixes_inside_them(workspace, editor):
    fixes = [{**span_of(OP_ED, "veil"), "replacement": "hat"}]
    fixes += [{**span_of(OP_ED, "Nobody"), "replacement": "No one"}]
    round = accepted(workspace, editor, *NOTES.values(), add=fixes)
    lead = LEAD.replace("Nobody", "No one")
    assert round.draft == piece(TITLE, lead, HISTORY, MERGED, NEW_ENDING)
    assert round.origin.not_done == {}


def test_a_section_moves_with_its_heading(workspace, model):
    text = piece(TITLE, LEAD, FUNDING, USERS, "## Next", ENDING)
    steps = [{"action": "move", "paragraph": 3, "through": 4, "after": 6}]
    model.on("plan", {"steps": [*steps, {"action": "delete", "paragraph": 8}]})
    note = remark("It costs little.", "Move this section after the users.", scope="section")
    round = accepted(workspace, model, note, text=text)
    assert "(About paragraphs 3 to 4)" in model.asked("plan")[0].prompt
    assert round.draft == piece(TITLE, LEAD, USERS, FUNDING, "## Next", ENDING)


def test_a_small_model_merges_but_does_not_guess_at_a_move(workspace, editor, monkeypatch):
    monkeypatch.setenv("STET_MODEL_SIZE", "small")
    add = [{**span_of(OP_ED, "Its desks"), "comment": "Merge this paragraph with its twin."}]
    add += [{**span_of(OP_ED, "aunt"), "comment": "Move this paragraph somewhere better."}]
    round = decide(workspace, workspace.start(OP_ED), add=add).round
    assert round.draft == piece(TITLE, HISTORY, LEAD, MERGED, ASIDE, ENDING)
    assert list(round.origin.not_done.values()) == [TOO_SMALL]


def test_with_no_model_code_still_cuts_and_moves_but_spares_protected_words(workspace):
    asked = {"aunt": "Cut this paragraph.", "corn": "Delete this paragraph."}
    asked |= {"Monday": "Move this paragraph to the end.", "Time": "Cut this paragraph in half."}
    add = [{**span_of(OP_ED, words), "comment": comment} for words, comment in asked.items()]
    first = workspace.start(OP_ED)
    round = decide(workspace, first, add=add, protect=[span_of(OP_ED, "twice")]).round
    assert round.draft == piece(TITLE, HISTORY, HOMEWORK, AGAIN, ENDING, LEAD)
    assert set(round.origin.not_done.values()) == {PROTECTED, NO_MODEL}


def test_a_note_to_move_words_closes_once_they_are_there(workspace, model):
    other = remark("Time will tell.", "A stale phrase.")
    model.on("review", review(notes=[NOTES["lead"], other]), review())
    model.on("plan", {"steps": [{"action": "delete", "paragraph": 2}]})
    second = decide(workspace, workspace.start(OP_ED), add=[{"comment": "Lose the history."}])
    comments = [note.comment for note in second.critique.notes if note.author == "Reviewer"]
    assert comments == ["A stale phrase."]


@pytest.mark.parametrize(
    "comment",
    [
        "Cut this paragraph by a third.",
        "Cut this paragraph, or show how it bears on the rest.",
        "Cut this paragraph. Keep the bees, though.",
        "Do not cut this paragraph.",
        "Cut this.",
        "Cut this section.",
        "Move this to the end.",
        "Move this to the start of the sentence.",
    ],
)
def test_what_is_no_plain_order_is_left_to_the_model(comment):
    assert ordered(OP_ED, on("aunt", comment), PROSE) is None


@pytest.mark.parametrize(
    ("comment", "scope", "expected"),
    [
        ("The weakest line in this paragraph.", None, "It costs little."),
        ("This paragraph drags.", None, "It costs little. It earns less."),
        ("This paragraph drags.", "words", "costs"),
        ("Dull.", "section", FUNDING),
    ],
)
def test_a_scope_is_as_stated_or_as_the_comment_says(comment, scope, expected):
    text = piece(TITLE, LEAD, FUNDING, USERS)
    assert reach(text, on("costs", comment, text, scope=scope), PROSE).of(text) == expected


@pytest.mark.parametrize(
    ("format", "text", "words", "expected"),
    [
        ("markdown", "- One.\n- Two.\n- Three.\n", "Two.", "- One.\n- Three.\n"),
        ("markdown", "One. Two.\n\nThree.", "Two.", "One.\n\nThree."),
        ("markdown", "One.\r\n\r\nTwo.\r\n\r\nThree.", "Two.", "One.\r\n\r\nThree."),
        ("markdown", "It is unhappy.", "un", "It is happy."),
        ("html", "<p>One.</p>\n<p>Two.</p>\n<p>Three.</p>", "Two.", "<p>One.</p>\n<p>Three.</p>"),
    ],
)
def test_a_cut_leaves_no_hole(format, text, words, expected):
    assert made(text, cut(text, words), form=Form(format)) == expected


@pytest.mark.parametrize(
    ("text", "words", "to", "expected"),
    [
        ("One.\n\nTwo.\n\nThree.\n", "Three.", 0, "Three.\n\nOne.\n\nTwo.\n"),
        ("One.\n\nTwo.\n\nThree.\n", "One.\n\n", 19, "Two.\n\nThree.\n\nOne.\n"),
        ("One.\r\n\r\nTwo.\r\n", "Two.", 0, "Two.\r\n\r\nOne.\r\n"),
        ("One more.\n\nTwo.", "Two.", 2, "Two.\n\nOne more."),
        ("One. Two. Three.", "Three.", 0, "Three. One. Two."),
        ("One. Two.\n\nThree.", "One.", 17, "Two.\n\nThree. One."),
        ("# Title\n\nOne. Two.", "Two.", 7, "# Title\n\nTwo.\n\nOne."),
        ("- One\n- Two\n- Three", "Three", 0, "- Three\n- One\n- Two"),
    ],
)
def test_a_move_keeps_paragraphs_and_sentences_as_they_were(text, words, to, expected):
    assert made(text, move(text, words, to)) == expected


def test_a_stale_or_idle_proposal_is_refused():
    with pytest.raises(InputError, match="has been edited"):
        as_edits("A" + OP_ED, proposal(OP_ED, [cut(OP_ED, ASIDE)], PROSE), PROSE)
    with pytest.raises(InputError, match="already there"):
        made(OP_ED, move(OP_ED, ASIDE, OP_ED.index("never")))


@given(st.sets(st.sampled_from(PROSE.read(OP_ED).sentences[1:]), min_size=1))
def test_sentences_can_be_cut_in_any_combination(gone):
    read = PROSE.read(OP_ED)
    left = [[s.of(OP_ED) for s in read.sentences_of(b) if s not in gone] for b in read.blocks[1:]]
    expected = piece(TITLE, *(" ".join(sentences) for sentences in left if sentences))
    assert made(OP_ED, *(Edit(*span, "") for span in gone)) == expected


def moved_words(old, new):
    return " ".join(op.text.strip() for op in diff(old, new) if op.moved and op.kind == "insert")


def test_the_lead_is_marked_as_moved_and_not_the_paragraphs_that_it_passed():
    new = piece(TITLE, LEAD.replace("asked", "told"), HISTORY, HOMEWORK, ENDING)
    marked = moved_words(piece(TITLE, HISTORY, HOMEWORK, LEAD, ENDING), new)
    assert "council" in marked and "corn" not in marked and "homework" not in marked


def test_a_sentence_that_moved_alone_is_marked_as_moved():
    sentence = "Many have no quiet room at home."
    new = OP_ED.replace(f" {sentence}", "").replace("since then.", f"since then. {sentence}")
    assert moved_words(OP_ED, new) == sentence


@pytest.mark.parametrize("sign", ["# ", ""])
def test_a_headlines_capitals_are_not_names(sign):
    text = f"{sign}Keep the Branch Open\n\n{LEAD}"
    headline = Edit(len(sign), text.index("\n"), "Libraries Deserve Better")
    assert warnings(text, headline) == ()
    assert warnings(text, headline._replace(text="Okonjo Deserves Better")) == (
        "Adds a name: Okonjo",
    )
