"""Contradictions, repeats, strays and omissions."""

import pytest

from core.critics.demands import demands
from core.critics.digest import NOTHING
from core.editorial.rubrics import parse_rubric, presets
from core.editorial.unattended import Delegation

from .scripted import Reply
from .support import DRAFT, decide, notes_of, span_of

ESSAY = """Our town should keep its branch libraries open. Every branch library opens on Sundays.

The libraries lend books, but residents also come to each branch to study and to keep warm.

Sourdough needs a lively starter, strong flour and a very hot oven, and the dough must be proved \
overnight in a cold larder.

No branch library opens on Sundays. Closing a branch would leave residents with nowhere to study."""


def sundays(request):
    return "Opposite" if request.prompt.count("Sundays") == 2 else "Different"


def test_a_contradiction_and_a_stray_each_point_at_both_places(workspace, small):
    small.on("pair", sundays)
    small.on("belongs", "No")
    session = workspace.start(ESSAY)
    stray, clash = notes_of(session, "contradiction", "focus")
    assert clash.quote == "No branch library opens on Sundays."
    [other] = clash.evidence
    assert ESSAY[other.start : other.end] == other.quote == "Every branch library opens on Sundays."
    assert (stray.quote.strip()[:9], stray.evidence[0].start) == ("Sourdough", 0)
    first, second = session.critique.summary.splitlines()
    assert "contradict" in first and "strays" in second
    assert session.critique.sums_up == (clash.id, stray.id)
    assert session.critique.scores == {}
    cut = decide(workspace, session, accept=[stray.id])
    assert cut.round.draft.split("\n\n") == [p for p in ESSAY.split("\n\n") if "Sourd" not in p]
    [carried] = notes_of(cut, "contradiction", "focus")
    assert carried.id == clash.id


def test_a_paragraph_in_fresh_words_does_not_hide_a_stray(workspace, small):
    small.on("belongs", lambda request: "No" if "paragraph:\nSourd" in request.prompt else "Yes")
    fresh = (
        "Pensioners dread January, when heating bills soar and a cheerful reading room becomes "
        "their only refuge from frost."
    )
    draft = ESSAY.replace("Sourdough needs", f"{fresh}\n\nSourdough, like a town, needs")
    assert [n.quote.strip()[:9] for n in notes_of(workspace.start(draft), "focus")] == ["Sourdough"]


@pytest.mark.parametrize(
    ("again", "noted"),
    [
        ("Cycle lanes make crowded city streets far safer for young children.", 1),
        ("Children like cycle lanes, and crowded streets frighten parents.", 0),
    ],
)
def test_a_hesitant_same_counts_only_for_nearly_the_same_words(workspace, small, again, noted):
    small.on("pair", Reply("Same", rivals={"Same": 0, "Different": -0.1, "Opposite": -9}))
    draft = f"Cycle lanes make crowded city streets much safer for children. Rain fell. {again}"
    assert len(notes_of(workspace.start(draft), "repetition")) == noted
    assert small.asked("pair")


def test_a_contrast_is_no_contradiction(workspace, small):
    small.on("pair", sundays)
    small.on("both", "Yes")
    assert not notes_of(workspace.start(ESSAY), "contradiction")
    assert small.asked("both")


def test_a_contradiction_goes_when_the_other_place_is_mended(workspace, small):
    small.on("pair", sundays)
    session = workspace.start(ESSAY)
    mended = {**span_of(ESSAY, "Sundays"), "replacement": "Fridays"}
    assert notes_of(session, "contradiction")
    assert not notes_of(decide(workspace, session, add=[mended]), "contradiction")


@pytest.mark.parametrize(("lead", "noted"), [("", 1), ("In short, ", 0), ("\n\n# Summary\n\n", 0)])
def test_a_point_made_twice_is_noted_unless_it_sums_up(workspace, small, lead, noted):
    small.on("pair", "Same")
    draft = f"Cycle lanes make streets safer. Rain fell. {lead}Streets are safer with cycle lanes."
    session = workspace.start(draft)
    notes = notes_of(session, "repetition")
    assert len(notes) == noted
    if notes:
        revised = decide(workspace, session, accept=[notes[0].id])
        assert revised.round.draft == "Cycle lanes make streets safer. Rain fell."


def test_an_unattended_run_leaves_a_models_judgements_for_a_person(workspace, small):
    small.on("pair", sundays)
    small.on("belongs", "No")
    assert workspace.start(ESSAY, unattended=Delegation()).round.draft == ESSAY


def test_a_story_may_contradict_itself(workspace, small):
    workspace.start(ESSAY, rubric="fiction")
    assert not small.asked("pair") and not small.asked("belongs")


def test_what_the_brief_asks_for_and_the_draft_lacks_is_noted_until_it_is_there(workspace, small):
    small.on("covers", "No")
    brief = "An appeal. Mention the river and the repair bill. Do not name the mayor."
    session = workspace.start(DRAFT, brief=brief)
    [note] = notes_of(session, "omission")
    assert note.span is None and "“the repair bill”" in note.comment
    assert note.evidence[0].quote == "Mention the river and the repair bill."
    added = {**span_of(DRAFT, "gone"), "replacement": "gone, and the repair bill is huge"}
    assert not notes_of(decide(workspace, session, add=[added]), "omission")


def test_only_plain_requests_are_demands():
    rubrics = [parse_rubric(source) for source in presets().values()]
    assert not [d for rubric in rubrics for d in demands("Be vivid. Tighten this.", rubric)]
    funder = rubrics[0].but(criteria={"plan": "Includes a budget, a timeline and who will lead."})
    assert [d.thing for d in demands("", funder)] == ["a budget", "a timeline", "who will lead"]


def test_a_small_model_that_finds_nothing_offers_no_praise(workspace, small):
    session = workspace.start(DRAFT)
    assert (session.critique.summary, session.critique.sums_up) == (NOTHING, ())
    assert decide(workspace, session, accept=["overall"]).round.draft == DRAFT
    assert not small.asked("rewrite")
