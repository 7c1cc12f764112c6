"""Wordings, plans, answers and cuts to fit: what a person sees before approving anything."""

import pytest

from benchmarks.fit import changed_outside, unnamed
from core.editorial.notes import OVERALL, Note
from core.editorial.rounds import Setup, Source
from core.editorial.rubrics import parse_rubric, presets
from core.errors import InputError
from core.models.chat import Chat
from core.models.probe import Unwatched
from core.revision import fit, prompts
from core.revision.answers import answer
from core.revision.arranging import as_edits
from core.revision.fit import cut_to_fit
from core.revision.grounding import UNSUPPORTED
from core.revision.manuscript import Manuscript
from core.revision.steps import steps
from core.revision.wordings import NoWordingError, wordings
from core.settings import Model
from core.text.forms import PROSE
from core.text.spans import Span
from core.text.splice import Splice
from core.text.words import count_words

from .scripted import Reply
from .support import span_of
from .test_structure import (
    AGAIN,
    ASIDE,
    ENDING,
    HISTORY,
    HOMEWORK,
    LEAD,
    MERGED,
    NEW_ENDING,
    OP_ED,
    TITLE,
    on,
    piece,
)

RUBRIC = parse_rubric(presets()["general"]).but(banned=("synergy",))
PLAIN = Manuscript(OP_ED, RUBRIC)
MINUTES = Source(name="Minutes", text="The library has 42 desks, where children do homework.")
BRIEFED = Manuscript(OP_ED, RUBRIC, Setup(brief="For the Gazette.", words=60), sources=(MINUTES,))
LONG = (
    "The ferry that leaves the quay at dawn each working day of the year carries nurses, cooks and "
    "cleaners over the water to the hospital on the far bank."
)
ARTICLE = piece(
    "# The last ferry",
    "The county plans to end the river ferry in May. Four villages depend on the ferry to reach "
    "work. The county says that it must do so in order to balance its books.",
    f"{LONG} By road the same trip takes 55 minutes. That road floods every winter.",
    "The skipper, Ines Varga, has worked the crossing since 1998. “I know every passenger. I know "
    "their dogs,” she says. Her father painted the wheelhouse green.",
    "Tickets are sold at [the kiosk](https://example.org/kiosk). The kiosk also sells buns (which "
    "are rather good). Gulls wait on its roof.",
    "```\ntimetable --summer\n```",
    "Four villages depend on this ferry for work. A bridge would cost £12 million. Nobody has "
    "offered to build one. For example, the last survey found no sponsor at all.",
    "The county should keep the ferry running.",
)


@pytest.fixture
def chat(model):
    return Chat(Model(name="scripted", base_url=model.url), Unwatched())


def taking(text, *proposals):
    edits = sorted((edit for one in proposals for edit in one.edits), key=lambda edit: edit.span)
    return Splice(as_edits(text, proposals[0].but(edits=tuple(edits)), PROSE)).apply(text)


def test_three_wordings_are_three_choices_each_with_its_warnings(model, chat):
    said = ["Time will show.", "Time will show.", "Time will not tell.", "Time will judge."]
    model.on("rewrite", *said)
    found = wordings(PLAIN, on("Time will tell.", "Stale."), chat, 3)
    assert [taking(OP_ED, one) for one in found] == [
        OP_ED.replace("Time will tell.", words) for words in said[1:]
    ]
    assert [one.warnings for one in found] == [(), ("Adds a negation",), ()]
    assert "differently from: “Time will show.”" in model.asked("rewrite")[-1].prompt


def test_a_note_with_no_wording_says_why(model, chat):
    model.on("rewrite", lambda request: request.passage)
    with pytest.raises(NoWordingError, match="as it was"):
        wordings(PLAIN, on("Time", "Stale."), chat)
    with pytest.raises(NoWordingError, match="needs a model"):
        wordings(PLAIN, on("Time", "Stale."), None)


def test_a_note_narrowed_to_its_words_changes_no_others(model, chat):
    model.on("rewrite", "My uncle kept wasps.")
    [found] = wordings(PLAIN, on("bees", "Fiercer.", scope="words"), chat)
    assert taking(OP_ED, found) == OP_ED.replace("bees", "wasps")


def test_a_plan_is_a_note_a_step_and_any_of_them_can_be_taken(model, chat):
    plan = [
        {"action": "move", "paragraph": 3, "after": 1, "why": "It is the news."},
        {"action": "delete", "paragraph": 5, "why": "Bees are beside the point."},
        {"action": "merge", "paragraph": 6, "into": 4, "why": "Homework comes up twice."},
        {"action": "rewrite", "paragraph": 7, "how": "End on a call.", "why": "It fades."},
    ]
    model.on("plan", {"steps": plan})
    model.on("rewrite", lambda request: {HOMEWORK: MERGED, ENDING: NEW_ENDING}[request.passage])
    notes = steps(PLAIN, Note(id=OVERALL, comment="Sharpen it."), chat)
    assert [note.category for note in notes] == ["move", "merge", "cut", "rewrite"]
    assert all(any(step["why"] in note.comment for note in notes) for step in plan)
    every = [note.proposal for note in notes]
    assert taking(OP_ED, *every) == piece(TITLE, LEAD, HISTORY, MERGED, NEW_ENDING)
    assert taking(OP_ED, every[2]) == piece(TITLE, HISTORY, LEAD, HOMEWORK, AGAIN, ENDING)
    assert every[2].saves == count_words(ASIDE)


def test_every_prompt_has_the_brief_criteria_target_terms_and_sources(model, chat):
    plan = [{"action": "rewrite", "paragraph": 4, "how": "Count the desks."}]
    plan += [{"action": "insert", "after": 4, "how": "On homework desks."}]
    model.on("plan", {"steps": plan})
    for kind in ("rewrite", "compose", "write", "answer"):
        model.on(kind, MERGED)
    steps(BRIEFED, Note(id=OVERALL, comment="Say more of the homework desks."), chat)
    answer(BRIEFED, on("homework at its desks", "Vague."), "Why?", chat)
    prompts.write(chat, RUBRIC, "For the Gazette.", MINUTES.text, words=60)
    for kind in ("plan", "rewrite", "compose", "answer", "write"):
        [request] = model.asked(kind)
        told = ["For the Gazette.", RUBRIC.criteria["clarity"], "at most 60", "synergy", "42 desks"]
        assert [part for part in told if part not in request.prompt] == [], kind


@pytest.mark.parametrize(
    ("number", "supported", "warning"),
    [("42", "Yes", None), ("42", "No", UNSUPPORTED), ("90", "Yes", "Not in the sources: 90")],
)
def test_an_added_fact_is_checked_against_the_sources(model, chat, number, supported, warning):
    model.on("rewrite", f"Children do their homework at its {number} desks.")
    model.on("supported", supported)
    [found] = wordings(BRIEFED, on("its desks", "Add how many."), chat)
    assert found.warnings == tuple(filter(None, [f"Adds a number: {number}", warning]))


def test_the_critic_answers_with_its_note_and_the_thread_before_it(model, chat):
    model.on("answer", "It could end any piece.")
    note, thread = on("Time will tell.", "Stale."), [("Ana", "I like it.")]
    assert answer(PLAIN, note, "Is it so bad?", chat, thread) == "It could end any piece."
    prompt = model.asked("answer")[0].prompt
    assert all(part in prompt for part in ("Stale.", "Ana said: I like it.", "Is it so bad?"))
    with pytest.raises(InputError, match="needs a model"):
        answer(PLAIN, note, "Why?", None)


@pytest.mark.parametrize("target", [135, 120, 100, 80])
def test_the_list_taken_in_order_ends_just_under_the_target_with_some_to_spare(target):
    found = cut_to_fit(Manuscript(ARTICLE, RUBRIC), target, None)
    needed = found.notes[: found.needed]
    new = taking(ARTICLE, *(note.proposal for note in needed))
    assert target * 0.95 <= count_words(new) <= target
    assert count_words(ARTICLE) - count_words(new) == sum(n.proposal.saves for n in needed)
    assert len(found.notes) > found.needed and found.notice == fit.NO_MODEL
    assert new.startswith("# The last ferry\n\nThe county plans") and "timetable" in new


def test_every_loss_is_named_and_protected_words_are_never_offered():
    protected = Span(**span_of(ARTICLE, "wheelhouse"))
    found = cut_to_fit(Manuscript(ARTICLE, RUBRIC, protected=[protected]), 1, None)
    new = taking(ARTICLE, *(note.proposal for note in found.notes))
    named = " ".join(warning for note in found.notes for warning in note.warnings)
    assert "wheelhouse" in new and "over the target" in found.notice
    assert "Ines Varga" in named and unnamed(ARTICLE, new, named) == []
    assert len(unnamed(ARTICLE, new, "")) == 5
    assert changed_outside(ARTICLE, new, found.notes) == 0 < changed_outside(ARTICLE, new, [])


def test_padding_and_repeats_come_first_and_a_rejected_cut_does_not_return():
    padding, repeat = cut_to_fit(Manuscript(ARTICLE, RUBRIC), 130, None).notes[:2]
    assert (padding.quote, padding.proposal.edits[0].text) == ("in order to", "to")
    again = cut_to_fit(Manuscript(ARTICLE, RUBRIC, rejected=[repeat]), 100, None)
    assert not any(note.span.overlaps(repeat.span) for note in again.notes)


@pytest.mark.parametrize(("hour", "offered"), [("dawn", True), ("6", False)])
def test_a_model_names_cuts_and_tightens_but_may_add_no_fact(model, chat, hour, offered):
    short = f"The ferry at {hour} carries nurses, cooks and cleaners to the hospital."
    main = ["The ferry carries nurses, cooks and cleaners to the hospital."]
    model.on("trim", {"main": main, "cuts": [{"sentence": 9, "why": "Paint is no argument."}]})
    model.on("rewrite", lambda request: short if request.passage == LONG else request.passage)
    found = cut_to_fit(Manuscript(ARTICLE, RUBRIC), 120, chat)
    reasons = {note.quote: note.comment for note in found.notes}
    assert reasons["Her father painted the wheelhouse green."] == "Paint is no argument."
    assert (short in taking(ARTICLE, *(note.proposal for note in found.notes))) == offered
    assert (found.notice, len(model.asked("trim"))) == ("", 1)


def test_when_the_model_fails_the_rules_list_is_offered_and_says_so(model, chat):
    model.on("trim", Reply("No.", status=400))
    found = cut_to_fit(Manuscript(ARTICLE, RUBRIC), 120, chat)
    assert found.notes and "the model failed" in found.notice


def test_a_text_that_fits_needs_no_cuts(model, chat):
    found = cut_to_fit(PLAIN, 500, chat)
    assert (found.notes, model.requests) == ((), []) and "fits already" in found.notice


def test_the_words_that_bring_in_a_list_are_never_cut():
    text = piece(LEAD, HISTORY, "The council votes to close it for two reasons:", "- Cost\n- Damp")
    notes = cut_to_fit(Manuscript(text, RUBRIC), 1, None).notes
    assert notes and not any("reasons" in note.quote for note in notes)
