"""Code finds the candidates and writes the note; the model answers closed questions."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.critics.demands import demands
from core.critics.digest import NOTHING
from core.critics.reading import JUDGED
from core.documents.reading import File
from core.editorial.rubrics import parse_rubric, presets
from core.editorial.unattended import Delegation
from core.models.chat import Chat
from core.models.probe import Unwatched
from core.models.questions import SURE, Judge, NoAnswerError, Question
from core.revision.meaning import CHANGED
from core.settings import Model
from core.text.figures import figures
from core.views.record import session_record

from .scripted import Reply, doubt, leaning, remark, review, searching
from .support import DRAFT, comment, decide, span_of

MINUTES = (
    "The council runs twelve branch libraries, and 41% of residents hold a card. "
    "Closing the Millbrook branch would save $1.4 million a year. "
    "The committee met on Tuesday 4 March 2025 in the town hall. "
    "Katherine Osei, the head librarian, said: “A library is the last place where you can stay "
    "all day without buying anything.” The roof contract went to Harlow in the end."
)
SOURCE = File("minutes.txt", MINUTES.encode())
ESSAY = """Our town should keep its branch libraries open. Every branch library opens on Sundays.

The libraries lend books, but residents also come to each branch to study and to keep warm.

Sourdough needs a lively starter, strong flour and a very hot oven, and the dough must be proved \
overnight in a cold larder.

No branch library opens on Sundays. Closing a branch would leave residents with nowhere to study."""


@pytest.fixture
def small(model, monkeypatch):
    monkeypatch.setenv("STET_MODEL_SIZE", "small")
    return model


def of(session, *categories):
    return [note for note in session.critique.notes if note.category in categories]


# Facts, with no model


@pytest.mark.slow
@pytest.mark.parametrize(
    ("draft", "was", "now"),
    [
        ("The council runs 14 branch libraries.", "14", "twelve"),
        ("Fourteen branch libraries are run by the council.", "Fourteen", "Twelve"),
        ("Only 14 per cent of residents hold a card.", "14", "41"),
        ("Closing Millbrook would save $4.1m a year.", "4.1", "1.4"),
        ("Closing Millbrook would save $900 a year.", "$900", "$1.4 million"),
        ("The committee met on 4 April 2025.", "April", "March"),
        ("The committee met on March 14, 2025.", "14", "4"),
        ("The committee met on Monday in the town hall.", "Monday", "Tuesday"),
        ("The head librarian is Catherine Osei.", "Catherine", "Katherine"),
        ("The roof contract went to Brixham in the end.", "Brixham", "Harlow"),
        ("It is “the only place where you can stay all day”.", "only", "last"),
        ("It is “where you can\nstay without buying anything”.", "without", "all day without"),
        ("> You can stay all day for free.", "for free", "without buying anything"),
    ],
)
def test_what_differs_from_a_source_is_corrected_with_no_model(workspace, draft, was, now):
    session = workspace.start(draft, sources=[SOURCE])
    [note] = of(session, "fact")
    assert (note.span.of(draft), note.replacement, note.severity) == (was, now, "major")
    assert note.evidence[0].source == "minutes.txt"
    assert note.evidence[0].quote in MINUTES
    assert [claim.state for claim in session.critique.claims] == ["contradicted"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "draft",
    [
        "The council runs 12 branch libraries.",
        "The council runs a dozen branch libraries, and more than ten branch libraries are old.",
        "About 40% of residents hold a card.",
        "Closing Millbrook would save $1,400,000 a year.",
        "The council runs three swimming pools.",
        "In Leeds the council runs 30 branch libraries.",
        "In 1990 the council ran 20 branch libraries.",
        "The committee met on March 4th, 2025.",
        "Osei said that it is “the last place … without buying anything”.",
        "“[It] is the last place where you can stay all day,” she said.",
        "“We shall fight them on the beaches,” she said.",
    ],
)
def test_what_agrees_with_a_source_or_is_another_fact_gets_no_note(workspace, draft):
    session = workspace.start(draft, sources=[SOURCE])
    assert of(session, "fact") == []
    assert "with no model, only figures" in session.critique.notices[0]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("twenty-five", 25),
        ("two hundred and six", 206),
        ("three thousand two hundred", 3200),
        ("a million", 10**6),
        ("£2.5bn", Decimal("2.5e9")),
        ("1,204.5", Decimal("1204.5")),
    ],
)
def test_a_figure_is_read_for_its_value(text, value):
    [figure] = figures(f"It came to {text} in all.")
    assert figure.value == value


@given(st.lists(st.sampled_from([*"1,.$%-0 ", "May ", "one ", "a ", "hundred ", "th", "m", "٣"])))
def test_figures_are_in_order_and_apart_whatever_the_text(parts):
    spans = [figure.span for figure in figures("".join(parts))]
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)


# Facts, with a model


def test_each_claim_has_a_state_and_a_passage_and_the_critique_counts_them(workspace, small):
    draft = (
        "Residents can stay all day in a library. Closing the Millbrook branch would save nothing. "
        "Zanzibar exports 40 tonnes of cloves. What a day it was!"
    )
    small.on("supported", lambda request: "Yes" if "Claim: Resid" in request.prompt else "No")
    small.on("contradicted", "False")
    session = workspace.start(draft, sources=[SOURCE])
    claims = session_record(session, workspace.history(session))["rounds"][0]["claims"]
    assert [claim["state"] for claim in claims] == ["supported", "contradicted", "not_found"]
    assert claims[1]["evidence"][0]["quote"].startswith("Closing the Millbrook branch would save $")
    assert (
        "3 claims checked: 1 supported, 1 contradicted, 1 not found" in session.critique.notices[0]
    )
    [note] = of(session, "fact")
    assert (note.quote, note.replacement, note.warnings) == (claims[1]["quote"], None, (JUDGED,))


@pytest.mark.parametrize(
    ("draft", "odds"),
    [
        ("Pensioners walk to the Millbrook branch for warmth.", 8),
        ("Closing the Millbrook branch would save nothing.", 1),
    ],
)
def test_a_sources_silence_or_a_models_hunch_is_no_contradiction(workspace, small, draft, odds):
    small.on("contradicted", Reply("False", rivals={"False": 0, "Unknown": -odds, "True": -9}))
    session = workspace.start(draft, sources=[SOURCE])
    assert [claim.state for claim in session.critique.claims] == ["not_found"]
    assert not of(session, "fact")


def test_a_writers_judgement_is_no_claim(workspace, small):
    small.on("contradicted", "False")
    small.on("opinion", lambda request: "Opinion" if "foolish" in request.prompt else "Fact")
    fact = "Closing the Millbrook branch would save nothing."
    draft = f"Closing the Millbrook branch is a foolish way to save $1.4 million a year. {fact}"
    session = workspace.start(draft, sources=[SOURCE])
    assert len(small.asked("opinion")) == 2
    assert [claim.quote for claim in session.critique.claims] == [fact]
    assert [note.quote for note in of(session, "fact")] == [fact]


@pytest.mark.parametrize(("yes", "state"), [(-1, "supported"), (-6, "not_found")])
def test_a_firm_true_outweighs_only_a_hesitant_no(workspace, small, yes, state):
    small.on("supported", leaning(yes))
    small.on("contradicted", Reply("True", rivals={"True": 0, "Unknown": -4, "False": -9}))
    draft = "Shutting the Millbrook branch would save $1.4 million a year."
    session = workspace.start(draft, sources=[SOURCE])
    assert [claim.state for claim in session.critique.claims] == [state]
    assert bool(of(session, "fact")) == (state != "supported")


def test_a_weak_models_verdicts_raise_no_notes_and_the_critique_says_so(
    workspace, small, monkeypatch
):
    monkeypatch.setenv("STET_MODEL", "smollm2:1.7b")
    small.on("contradicted", "False")
    session = workspace.start(f"{ESSAY} Closing Millbrook would save nothing.", sources=[SOURCE])
    assert "contradicted" in {claim.state for claim in session.critique.claims}
    assert not of(session, "fact") and not small.asked("pair") and not small.asked("screen")
    assert "often wrong" in session.critique.notices[0]


def test_the_loop_follows_up_only_what_was_not_borne_out(workspace, model):
    model.on("supported", lambda request: "Yes" if "Claim: Resid" in request.prompt else "No")
    model.on("fact", searching("roof"), {"notes": []})
    draft = "Residents can stay all day in a library.\n\nThe roof contract was late."
    workspace.start(draft, sources=[SOURCE])
    assert model.asked("fact")[0].passage.strip() == "[1] The roof contract was late."


def test_a_doubt_with_no_evidence_does_not_outweigh_a_supporting_passage(workspace, model):
    model.on("supported", "Yes")
    model.on("fact", searching("library"), {"notes": [doubt("all day", "No source.", "null")]})
    session = workspace.start("Residents can stay all day in a library. Hurrah!", sources=[SOURCE])
    assert model.asked("fact") and not of(session, "fact")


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


# Argument


def sundays(request):
    return "Opposite" if request.prompt.count("Sundays") == 2 else "Different"


def test_a_contradiction_and_a_stray_each_point_at_both_places(workspace, small):
    small.on("pair", sundays)
    small.on("belongs", "No")
    session = workspace.start(ESSAY)
    stray, clash = of(session, "contradiction", "focus")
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
    [carried] = of(cut, "contradiction", "focus")
    assert carried.id == clash.id


def test_a_paragraph_in_fresh_words_does_not_hide_a_stray(workspace, small):
    small.on("belongs", lambda request: "No" if "paragraph:\nSourd" in request.prompt else "Yes")
    fresh = (
        "Pensioners dread January, when heating bills soar and a cheerful reading room becomes "
        "their only refuge from frost."
    )
    draft = ESSAY.replace("Sourdough needs", f"{fresh}\n\nSourdough, like a town, needs")
    assert [n.quote.strip()[:9] for n in of(workspace.start(draft), "focus")] == ["Sourdough"]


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
    assert len(of(workspace.start(draft), "repetition")) == noted
    assert small.asked("pair")


def test_a_contrast_is_no_contradiction(workspace, small):
    small.on("pair", sundays)
    small.on("both", "Yes")
    assert not of(workspace.start(ESSAY), "contradiction")
    assert small.asked("both")


def test_a_contradiction_goes_when_the_other_place_is_mended(workspace, small):
    small.on("pair", sundays)
    session = workspace.start(ESSAY)
    mended = {**span_of(ESSAY, "Sundays"), "replacement": "Fridays"}
    assert of(session, "contradiction")
    assert not of(decide(workspace, session, add=[mended]), "contradiction")


@pytest.mark.parametrize(("lead", "noted"), [("", 1), ("In short, ", 0), ("\n\n# Summary\n\n", 0)])
def test_a_point_made_twice_is_noted_unless_it_sums_up(workspace, small, lead, noted):
    small.on("pair", "Same")
    draft = f"Cycle lanes make streets safer. Rain fell. {lead}Streets are safer with cycle lanes."
    session = workspace.start(draft)
    notes = of(session, "repetition")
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
    [note] = of(session, "omission")
    assert note.span is None and "“the repair bill”" in note.comment
    assert note.evidence[0].quote == "Mention the river and the repair bill."
    added = {**span_of(DRAFT, "gone"), "replacement": "gone, and the repair bill is huge"}
    assert not of(decide(workspace, session, add=[added]), "omission")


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
