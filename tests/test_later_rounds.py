"""What a later round reads again, what it keeps, and what a provider's cache can hold."""

import re

import pytest
from rapidfuzz.distance import Prefix

from core.documents.reading import File

from .scripted import doubt, remark, review, searching
from .support import DRAFT, comment, decide, replace, span_of

#: 60 words.
STORY = " ".join(f"On day {n} the river rose." for n in range(10))
SOURCE = File("archive.txt", b"The river rose at noon. The bridge stood.")


@pytest.fixture
def small(small):
    small.on("rewrite", lambda request: request.passage)
    return small


def with_days_changed(workspace, session, *days, **fields):
    """One word for each day."""
    draft = session.round.draft
    add = [replace(f"day {n}", f"night {n}", draft) for n in days]
    return decide(workspace, session, add=add, **fields)


def test_a_small_model_reads_only_the_sentences_that_changed(workspace, small):
    with_days_changed(workspace, workspace.start(STORY), 0, 1, 2, 3)
    assert (len(small.asked("screen")), len(small.asked("sentence"))) == (14, 14)


def test_a_closed_question_is_asked_again_only_of_another_model(workspace, small, monkeypatch):
    first = workspace.start(DRAFT, sources=[SOURCE])
    asked = len(small.asked("supported"))
    second = decide(workspace, first, add=[replace("Nobody", "No one")])
    assert len(small.asked("supported")) == asked > 0
    assert [c.quote for c in second.critique.claims] == [c.quote for c in first.critique.claims]
    monkeypatch.setenv("STET_MODEL", "another")
    decide(workspace, second)
    assert len(small.asked("supported")) == 2 * asked


def test_scores_always_come_from_a_reading_of_the_whole_draft(workspace, model):
    model.on("review", review(score=4), review(score=9))
    second = with_days_changed(workspace, workspace.start(STORY), 3)
    assert (second.critique.score, second.critique.notices) == (9, ())
    assert second.round.draft in re.sub(r"\[\d+\] ", "", model.asked("review")[1].passage)


def checking(*notes):
    return lambda request: {"notes": notes} if request.tool_results else searching("river")


def checked(model):
    return [request.passage.strip() for request in model.asked("fact") if not request.tool_results]


def test_facts_are_checked_again_only_in_changed_paragraphs(workspace, model):
    model.on("fact", checking(doubt("in the night", "It was noon.")))
    first = workspace.start(DRAFT, sources=[SOURCE])
    model.on("fact", checking())
    second = decide(workspace, first, add=[replace(" gone", "")])
    third = decide(workspace, second)
    assert checked(model)[1:] == ["[1] By morning the bridge was."]
    doubts = [[n.id for n in s.critique.notes if n.category == "fact"] for s in (first, third)]
    assert doubts[0] and doubts[0] == doubts[1]


def test_facts_that_were_not_looked_up_are_checked_in_the_next_round(workspace, model):
    model.on("supported", "Perhaps.")
    first = workspace.start(DRAFT, sources=[SOURCE])
    assert "in one word" in first.critique.notices[0]
    model.on("supported", "No")
    model.on("fact", checking())
    [notice] = decide(workspace, first).critique.notices
    assert "2 claims checked" in notice
    assert len(checked(model)) == 1


def test_facts_outside_the_chosen_chapters_wait_their_turn(workspace, model):
    model.on("fact", checking())
    first = workspace.start(DRAFT, sources=[SOURCE])
    add = [replace("rose", "fell"), replace("gone", "lost")]
    second = decide(workspace, first, add=add, focus=[span_of(DRAFT, DRAFT.split("\n")[-1])])
    decide(workspace, second, focus=[])
    assert [("fell" in text, "lost" in text) for text in checked(model)[1:]] == [
        (False, True),
        (True, False),
    ]


def cached(requests):
    """The opening that all the prompts share."""
    first = requests[0].prompt
    return first[: min(Prefix.similarity(first, request.prompt) for request in requests)]


@pytest.mark.slow
@pytest.mark.parametrize("size", ["capable", "small"])
def test_every_prompt_begins_with_its_fixed_parts(workspace, model, monkeypatch, size):
    monkeypatch.setenv("STET_MODEL_SIZE", size)
    model.on("plan", {"steps": []})
    model.on("rewrite", lambda request: request.passage)
    brief = "For the parish newsletter."
    for draft in (DRAFT, "A fox came by the river at dusk."):
        session = workspace.start(draft, brief=brief, sources=[SOURCE])
        add = [{**span_of(draft, "river"), "comment": f"Liven {draft[0]}."}]
        decide(workspace, session, add=add, override=f"Warm {draft[0]}.")
    kinds = {"capable": {"review", "copy", "fact", "plan"}, "small": {"screen", "sentence"}}
    kinds[size] |= {"supported", "contradicted", "opinion"}
    assert {request.kind for request in model.requests} == kinds[size] | {"rewrite"}
    for kind in kinds[size] | {"rewrite"}:
        first, *others = requests = model.asked(kind)
        assert all(r.body["messages"][:-1] == first.body["messages"][:-1] for r in others)
        assert (brief in cached(requests)) == (brief in first.prompt)


def test_a_rejection_does_not_spoil_the_cache_of_the_unchanged_opening(workspace, model):
    model.on("review", review(notes=[remark("rose", "Flat.")]))
    model.on("rewrite", "It was lost.")
    session = workspace.start(DRAFT)
    decide(workspace, session, reject=[session.critique.notes[0].id], add=[comment("bridge")])
    asked = model.asked("review")
    assert "Nobody in the town slept." in cached(asked) and "Flat." in asked[1].prompt
