"""A draft's claims against its sources, by code and by closed questions."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.critics.reading import JUDGED
from core.documents.reading import File
from core.text.figures import figures
from core.views.record import session_record

from .scripted import Reply, doubt, leaning, searching
from .support import notes_of
from .test_argument import ESSAY

MINUTES = (
    "The council runs twelve branch libraries, and 41% of residents hold a card. "
    "Closing the Millbrook branch would save $1.4 million a year. "
    "The committee met on Tuesday 4 March 2025 in the town hall. "
    "Katherine Osei, the head librarian, said: “A library is the last place where you can stay "
    "all day without buying anything.” The roof contract went to Harlow in the end."
)
SOURCE = File("minutes.txt", MINUTES.encode())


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
    [note] = notes_of(session, "fact")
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
    assert notes_of(session, "fact") == []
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
    [note] = notes_of(session, "fact")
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
    assert not notes_of(session, "fact")


@pytest.mark.parametrize("more", [b"", b" A road sweeper earns nine shillings."])
def test_a_sentence_that_joins_two_of_a_sources_has_its_figure_corrected(workspace, more):
    diary = b"I have paid no road tax for six years. I sold the van in May."
    source = File("diary.txt", diary + more)
    draft = "She had paid no road tax for nine years, and sold her van to a retired plumber."
    [note] = notes_of(workspace.start(draft, sources=[source]), "fact")
    assert (note.quote, note.replacement) == ("nine", "six")


@pytest.mark.parametrize(("who", "noted"), [("Osei", True), ("She", False)])
def test_a_sentence_that_points_back_is_not_faulted_for_what_a_source_lacks(
    workspace, small, who, noted
):
    draft = f"{who} said that a library is the last place to stay all day without buying anything."
    session = workspace.start(draft, sources=[SOURCE])
    assert [claim.state for claim in session.critique.claims] == ["not_found"]
    assert bool(notes_of(session, "fact")) == noted


def test_shared_names_do_not_show_that_a_source_speaks_of_a_claim(workspace, small):
    small.on("contradicted", "False")
    draft = "In Millbrook, Katherine Osei and Harlow quarrelled over a contract."
    session = workspace.start(draft, sources=[SOURCE])
    assert [claim.state for claim in session.critique.claims] == ["not_found"]
    assert not notes_of(session, "fact")


def test_a_writers_judgement_is_no_claim(workspace, small):
    small.on("contradicted", "False")
    small.on("opinion", lambda request: "Opinion" if "foolish" in request.prompt else "Fact")
    fact = "Closing the Millbrook branch would save nothing."
    draft = f"Closing the Millbrook branch is a foolish way to save $1.4 million a year. {fact}"
    session = workspace.start(draft, sources=[SOURCE])
    assert len(small.asked("opinion")) == 2
    assert [claim.quote for claim in session.critique.claims] == [fact]
    assert [note.quote for note in notes_of(session, "fact")] == [fact]


@pytest.mark.parametrize(("yes", "state"), [(-1, "supported"), (-6, "not_found")])
def test_a_firm_true_outweighs_only_a_hesitant_no(workspace, small, yes, state):
    small.on("supported", leaning(yes))
    small.on("contradicted", Reply("True", rivals={"True": 0, "Unknown": -4, "False": -9}))
    draft = "Shutting the Millbrook branch would save $1.4 million a year."
    session = workspace.start(draft, sources=[SOURCE])
    assert [claim.state for claim in session.critique.claims] == [state]
    assert bool(notes_of(session, "fact")) == (state != "supported")


def test_a_weak_models_verdicts_raise_no_notes_and_the_critique_says_so(
    workspace, small, monkeypatch
):
    monkeypatch.setenv("STET_MODEL", "smollm2:1.7b")
    small.on("contradicted", "False")
    session = workspace.start(f"{ESSAY} Closing Millbrook would save nothing.", sources=[SOURCE])
    assert "contradicted" in {claim.state for claim in session.critique.claims}
    assert not notes_of(session, "fact") and not small.asked("pair") and not small.asked("screen")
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
    assert model.asked("fact") and not notes_of(session, "fact")
