"""No note is dropped for overlapping another, and a rejected point has one identity."""

import pytest

from core.documents.reading import File
from core.editorial.rubrics import presets
from core.editorial.unattended import Delegation

from .scripted import doubt, remark, review, searching
from .support import DRAFT, decide, replace, span_of

GENERAL = presets()["general"]


def test_a_spelling_fix_swallows_no_fact_check_and_the_other_returns(workspace, model):
    clause = "$900 a year would cover alot of damage"
    cited = doubt(clause, "It is $1,400.", clause.replace("900", "1,400"), cites=[("a", "$1,400")])
    model.on("fact", searching("year"), {"notes": [cited]}, {"notes": []})
    session = workspace.start(f"Only {clause}.", sources=[File("a", b"It costs $1,400 a year.")])
    fact, spelling = session.critique.notes
    assert (fact.evidence[0].quote, spelling.quote) == ("$1,400", "alot")
    session = decide(workspace, session, accept=[spelling.id])
    [again] = session.critique.notes
    assert (again.id, again.evidence) == (fact.id, fact.evidence)
    done = decide(workspace, session, "finish", accept=[again.id])
    assert done.round.draft == "Only $1,400 a year would cover a lot of damage."


def test_an_unattended_run_takes_one_of_two_rival_fixes(workspace, model):
    rivals = [remark("rose", "Flat.", "grew"), remark("rose", "Flat.", "swelled", severity="major")]
    model.on("review", review(notes=rivals), review(score=9))
    model.on("plan", {"steps": []})
    done = workspace.start(DRAFT, unattended=Delegation())
    assert done.round.draft == DRAFT.replace("rose", "swelled")


def test_personas_have_their_own_notes_and_scores_whatever_their_names(workspace, model):
    personas = '[personas]\nReviewer = "You praise."\n"Fact checker" = "You doubt."\n'
    workspace.house.save_rubric("panel", GENERAL + personas)
    said = {
        "You praise.": (8, remark("river rose", "Name the river.", category="clarity")),
        "You doubt.": (2, remark("rose in the night", "Say how high.", category="clarity")),
        "": (5, remark("river rose", "Name the river!", category="style")),
    }

    def answer(request):
        score, note = next(given for words, given in said.items() if words in request.prompt)
        return review(notes=[note], score=score)

    model.on("review", answer)
    critique = workspace.start(DRAFT, rubric="panel").critique
    assert [{note.author, *note.also} for note in critique.notes] == [
        {"Reviewer", "Reviewer (persona)"},
        {"Fact checker (persona)"},
    ]
    assert {one.critic: one.scores["style"] for one in critique.panel} == {
        "reviewer": 5,
        "persona:Reviewer": 8,
        "persona:Fact checker": 2,
    }
    assert (critique.score, critique.passed) == (5, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rejected", "raised", "fate"),
    [
        (remark("", "Add a joke."), remark("", "It never gives the cost."), "new"),
        (remark("", "Add a joke."), remark("", "Please add a joke", category="x"), "folded"),
        (remark("", "Add a joke."), remark("", "It lacks a good joke or two."), "resembles"),
        (remark("rose", "Flat."), remark("river rose", "A dull verb.", category="x"), "folded"),
        (remark("rose", "Flat."), remark("rose", "Cite a source."), "new"),
        (remark("rose", "Flat."), remark("rose", "Say how high."), "resembles"),
        (remark("rose", "A.", "grew"), remark("river rose", "B.", "river grew"), "folded"),
        (remark("river rose", "A.", "river grew"), remark("river", "A.", "Ouse"), "new"),
    ],
)
def test_a_rejected_point_is_folded_and_a_different_one_is_not(
    workspace, model, rejected, raised, fate
):
    model.on("review", review(notes=[rejected]), review(notes=[raised]))
    session = workspace.start(DRAFT)
    critique = decide(workspace, session, reject=[session.critique.notes[0].id]).critique
    warned = [any("Resembles" in warning for warning in n.warnings) for n in critique.notes]
    assert (warned, len(critique.repeats)) == {
        "new": ([False], 0),
        "resembles": ([True], 0),
        "folded": ([], 1),
    }[fate]


SIGN = "The old sign still says we could of won, which annoys the head."


@pytest.mark.parametrize("how", ["a rewrite", "one exact edit", "cut and paste"])
def test_a_rejection_follows_its_words(workspace, model, how):
    draft, other = f"{SIGN}\n\nIt stays up.", SIGN.replace("old", "new").replace("head", "staff")
    model.on("rewrite", other)
    add = {
        "a rewrite": [{**span_of(draft, SIGN), "comment": "Update."}],
        "one exact edit": [replace(SIGN, other, draft)],
        "cut and paste": [replace(f"{SIGN}\n\n", "", draft), replace("up.", f"up. {SIGN}", draft)],
    }[how]
    session = workspace.start(draft)
    session = decide(workspace, session, reject=[session.critique.notes[0].id], add=add)
    assert session.round.draft != draft and session.critique.notes == ()
    assert [(note.quote, note.folded) for note in session.critique.repeats] == [
        ("could of", "rejected")
    ]


def test_a_note_on_protected_words_is_folded_for_that_reason(workspace, model):
    model.on("review", review(), review(notes=[remark("rose", "Flat.")]))
    session = decide(workspace, workspace.start(DRAFT), protect=[span_of(DRAFT, "river rose")])
    assert [note.folded for note in session.critique.repeats] == ["protected"]
