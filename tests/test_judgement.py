"""Closed questions, the check of meaning, placing notes, and trying a model."""

import pytest

from core.models.chat import Chat
from core.models.probe import Unwatched
from core.models.questions import SURE, Judge, NoAnswerError, Question
from core.revision.meaning import CHANGED
from core.settings import Model

from .scripted import Reply, leaning, remark, review
from .support import DRAFT, comment, decide, span_of

# Closed questions


@pytest.mark.parametrize(
    ("reply", "odds"),
    [
        (leaning(-1.5), -1.5),
        ("Yes", SURE),
        ("**No.** It does not.", -SURE),
        ("<think>Yes? Hm.</think>\nno", -SURE),
        (Reply("Yes", finish="length"), SURE),
    ],
)
def test_a_closed_question_is_read_with_or_without_probabilities(model, reply, odds):
    model.on("other", reply)
    judge = Judge(Chat(Model(name="scripted", base_url=model.url), Unwatched()))
    assert [judge.odds(Question("Judge.", "{x}"), x="{it}") for _ in range(2)] == [odds] * 2
    assert len(model.requests) == 1


@pytest.mark.parametrize("reply", ["Nobody knows.", "Yesterday.", ""])
def test_a_reply_that_is_neither_yes_nor_no_is_no_answer(model, reply):
    model.on("other", reply)
    with pytest.raises(NoAnswerError):
        Judge(Chat(Model(name="scripted", base_url=model.url), Unwatched())).odds(Question("", ""))


def test_a_sentence_that_passes_the_screen_is_not_retyped(workspace, small):
    small.on("screen", lambda request: leaning(2 if "Nobody" in request.prompt else -3))
    workspace.start(DRAFT)
    assert [request.passage for request in small.asked("sentence")] == ["Nobody in the town slept."]


# Meaning


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "answer", "warned"),
    [
        ("Liven it.", "No", True),
        ("Liven it.", "Yes", False),
        ("Shorten.", "No", True),
        ("This is wrong: it fell.", "No", False),
    ],
)
def test_a_rewrite_that_changes_the_facts_unasked_is_warned_of(
    workspace, model, asked, answer, warned
):
    model.on("rewrite", "The river fell in the night.")
    model.on("meaning", answer)
    session = decide(workspace, workspace.start(DRAFT), add=[comment("rose", asked)])
    [change] = session.round.origin.changes
    assert change.warnings == ((CHANGED,) if warned else ())


def test_an_exact_edit_is_not_questioned(workspace, model):
    decide(workspace, workspace.start(DRAFT), add=[{**span_of(DRAFT, "rose"), "replacement": "x"}])
    assert not model.asked("meaning")


# Placing a capable model's notes


@pytest.mark.parametrize(
    ("number", "quote", "placed"),
    [
        (3, "the", "the"),
        (2, "People could not sleep", "Nobody in the town slept."),
        (2, "", "Nobody in the town slept."),
        (2, "[2] Nobody", "Nobody"),
        (1, "bridge was gone", "bridge was gone"),
        (1, "by morning the Bridge was...", "By morning the bridge was gone."),
    ],
)
def test_a_note_is_placed_by_its_number_as_well_as_its_quote(
    workspace, model, number, quote, placed
):
    model.on("review", review(notes=[remark(quote, "Flat.", "New", sentence=number)]))
    [note] = workspace.start(DRAFT).critique.notes
    assert note.span.of(DRAFT) == placed
    assert (note.replacement is not None) == quote.endswith(placed)
    assert number != 3 or note.start == DRAFT.rindex("the")


def test_a_number_that_no_sentence_has_places_nothing(workspace, model):
    model.on("review", review(notes=[remark("People could not sleep", "Flat.", sentence=9)]))
    assert [note.unplaced for note in workspace.start(DRAFT).critique.notes] == [True]


def test_a_note_has_one_category_though_the_model_chose_several(workspace, model):
    model.on("copy", {"edits": [remark("rose", "Weak.", "surged", category="Style | grammar")]})
    assert [note.category for note in workspace.start(DRAFT).critique.notes] == ["style"]


# Trying a model


def test_a_trial_tells_what_a_model_can_be_trusted_with(workspace, small):
    small.on("supported", lambda request: "Yes" if "decided" in request.prompt else "No")
    skills = {s.name: s for s in workspace.try_model(workspace.settings().model)}
    assert [name for name, skill in skills.items() if skill.trusted] == [
        "Checking claims against sources"
    ]
    assert skills["Finding contradictions"][1:] == (1, 2)
    assert skills["Searching with tools"].tried == 0
