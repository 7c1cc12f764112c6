"""Only approved passages change, whatever the model returns."""

import re
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.editorial.notes import Note
from core.editorial.rubrics import parse_rubric, presets
from core.models.chat import Chat
from core.models.probe import Unwatched
from core.revision.revise import revise
from core.settings import Model
from core.text.sentences import widen
from core.text.spans import Span, subtract
from core.text.splice import Splice

from .scripted import ScriptedModel, remark, review
from .strategies import edits_of, spans_in, texts
from .support import DRAFT, comment, decide, replace, span_of

RUBRIC = parse_rubric(presets()["general"])


@pytest.fixture(scope="module")
def server():
    scripted = ScriptedModel()
    yield scripted
    scripted.close()


@dataclass
class Case:
    draft: str
    exact: list
    comments: list
    protected: list
    #: What the model makes of a passage: it cuts these fractions out and puts this in.
    mangle: tuple

    def reply(self, request):
        text, (a, b, words) = request.passage, self.mangle
        return f"<text>{text[: int(a * len(text))]}{words}{text[int(b * len(text)) :]}</text>"

    def revise(self, server, *more):
        server.on("rewrite", self.reply)
        notes = [
            Note(id=f"e{n}", comment="", replacement=e.text, own=True).at(e.span, self.draft)
            for n, e in enumerate(self.exact)
        ]
        notes += [
            Note(id=f"c{n}", comment="Go.").at(s, self.draft) for n, s in enumerate(self.comments)
        ]
        chat = Chat(Model(name="scripted", base_url=server.url), Unwatched())
        return revise(self.draft, [*notes, *more], self.protected, chat=chat, rubric=RUBRIC)


@st.composite
def cases(draw):
    draft = draw(texts)
    spans, share = st.lists(spans_in(draft), max_size=3), st.floats(0, 1)
    exact = [e for e in draw(edits_of(draft))[:2] if e.text != e.span.of(draft)]
    mangle = draw(st.tuples(share, share, texts))
    return Case(draft, exact, draw(spans), subtract(draw(spans)[:1], []), mangle)


@pytest.mark.slow
@settings(max_examples=300)
@given(cases())
def test_text_outside_approved_passages_is_identical(server, case):
    changes = case.revise(server).changes
    Splice(change.edit for change in changes)  # raises if any overlap
    assert [c.edit for c in changes if c.notes[0][0] == "e"] == case.exact
    passages = [widen(case.draft, span) for span in case.comments]
    for change in (c for c in changes if c.notes[0][0] == "c"):
        outside = "".join(s.of(case.draft) for s in subtract([change.edit.span], passages))
        # A sentence that is deleted whole takes the space beside it along.
        assert not (outside if change.after else outside.strip())
        assert not any(map(change.edit.span.overlaps, case.protected))


STEPS = st.fixed_dictionaries(
    {
        "action": st.sampled_from(["rewrite", "insert", "delete", "move"]),
        "paragraph": st.integers(1, 3),
        "after": st.integers(0, 3),
    }
)


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(STEPS, max_size=4), st.floats(0, 1), st.floats(0, 1))
def test_no_plan_alters_protected_words_or_exact_edits(server, steps, a, b):
    draft = "One is first. It has a FIXED word.\n\nTwo is HELD here.\n\nThree is last."
    fixed, held = (Span(**span_of(draft, word)) for word in ("FIXED", "HELD"))
    server.on("plan", {"steps": steps})
    server.on("compose", "New.")
    case = Case(draft, [], [], [held], (min(a, b), max(a, b), " so "))
    exact = Note(id="e", comment="", replacement="EXACT").at(fixed, draft)
    changes = case.revise(server, exact, Note(id="w", comment="Do it.")).changes
    result = Splice(change.edit for change in changes).apply(draft)
    assert (result.count("EXACT"), result.count("HELD"), result.count("FIXED")) == (1, 1, 0)


def test_exact_replacements_need_no_model(workspace, model):
    session = decide(workspace, workspace.start(DRAFT), add=[replace(" in the night", "")])
    assert session.round.draft == DRAFT.replace(" in the night", "")
    assert not model.asked("rewrite")


def test_comments_on_one_sentence_go_together_with_its_exact_edit_made(workspace, model):
    model.on("rewrite", "Overnight the Severn climbed.")
    add = [
        comment("rose", "Stronger."),
        comment("in the night", "First."),
        replace("river", "Severn"),
    ]
    session = decide(workspace, workspace.start(DRAFT), add=add)
    [request] = model.asked("rewrite")
    assert request.passage == "The Severn rose in the night."
    assert session.round.draft.startswith("Overnight the Severn climbed. Nobody")


def test_a_note_the_model_only_claims_is_not_done(workspace, model):
    model.on(
        "review", review(notes=[remark("", "Cut the end."), remark("", "Add sun.", category="x")])
    )
    steps = [
        {"action": "delete", "paragraph": 2},
        {"action": "rewrite", "paragraph": 1, "instruction": 2},
    ]
    model.on("plan", {"steps": steps})
    model.on("rewrite", lambda request: f"All three done!\n<text>{request.passage}</text>")
    first = workspace.start(DRAFT)
    cut, sun = (note.id for note in first.critique.notes)
    second = decide(workspace, first, accept=[cut, sun], add=[replace("town", "village")])
    assert second.round.draft == "The river rose in the night. Nobody in the village slept."
    assert list(second.round.origin.not_done) == [sun]


def test_of_two_notes_on_a_sentence_the_untouched_one_is_not_done(workspace, model):
    model.on("rewrite", "The stream rose in the night.")
    session = decide(workspace, workspace.start(DRAFT), add=[comment("river"), comment("night")])
    origin = session.round.origin
    assert [note.quote for note in origin.approved if note.id in origin.not_done] == ["night"]


def test_a_protection_follows_its_words_and_yields_only_to_a_person(workspace, model):
    model.on("review", review(notes=[remark("bridge", "Vague.", "viaduct")]))
    model.on("plan", {"steps": [{"action": "move", "paragraph": 2, "after": 0}]})
    model.on("rewrite", "It fell.")
    session = workspace.start(DRAFT)
    fix = session.critique.notes[0].id
    session = decide(workspace, session, accept=[fix], protect=[span_of(DRAFT, "the bridge")])
    assert (session.round.draft, list(session.round.origin.not_done)) == (DRAFT, [fix])
    session = decide(workspace, session, add=[comment("morning")])
    assert session.round.draft == DRAFT
    session = decide(workspace, session, override="Open with the end.")
    moved = session.round.draft
    assert moved == "\n\n".join(reversed(DRAFT.split("\n\n")))
    assert [span.of(moved) for span in session.round.memory.protected] == ["the bridge"]
    assert (
        "the dam" in decide(workspace, session, add=[replace("bridge", "dam", moved)]).round.draft
    )


def test_a_small_model_rewrites_prose_paragraph_by_paragraph(workspace, model, monkeypatch):
    monkeypatch.setenv("STET_MODEL_SIZE", "small")
    model.on("rewrite", lambda request: request.passage.replace("the", "a"))
    frame = (
        "---\nabout: the flood\n---\n# After the flood\n\n{}\n\n```\nthe code stays as it is\n```\n"
    )
    session = decide(workspace, workspace.start(frame.format(DRAFT)), override="Fewer articles.")
    assert session.round.draft == frame.format(DRAFT.replace("the", "a"))
    assert (len(model.asked("rewrite")), model.asked("plan"), session.critique.scores) == (
        2,
        [],
        {},
    )


def test_wraps_quote_marks_and_link_targets_survive_a_rewrite(workspace, model):
    draft = "She said “it’s on” and pointed at [a map](https://a.example) which\nhung on the wall."
    model.on(
        "rewrite",
        lambda r: r.passage.translate(str.maketrans("“”’", '""\'')).replace("wall", "door"),
    )
    add = [{**span_of(draft, "wall"), "comment": "A door."}]
    session = decide(workspace, workspace.start(draft), add=add)
    assert "\n" not in model.asked("rewrite")[0].passage
    assert session.round.draft == draft.replace("wall", "door")
    model.on("rewrite", lambda request: request.passage.replace("a.example", "b.example"))
    assert decide(workspace, session, add=add).round.draft == session.round.draft


def test_a_change_to_a_fact_carries_a_warning(workspace, model):
    model.on("rewrite", "The river did not rise 3 feet.")
    [change] = decide(
        workspace, workspace.start(DRAFT), add=[comment("river")]
    ).round.origin.changes
    assert set(change.warnings) == {"Adds a number: 3", "Adds a negation"}


def test_with_no_model_a_comment_is_reported_as_not_done(workspace):
    session = decide(workspace, workspace.start(DRAFT), add=[comment("river")])
    assert (session.round.draft, len(session.round.origin.not_done)) == (DRAFT, 1)


def test_a_critics_note_damages_no_table_or_code(workspace, model):
    draft = "| Fish | Cost |\n|---|---|\n| Crab | High |\n\n```\nrun the thing\n```\n"
    fixes = [remark("Crab | High", "Join.", "Dear crab"), remark("the thing", "Vague.", "it")]
    model.on("review", review(notes=fixes))
    model.on("plan", {"steps": [{"action": "rewrite", "paragraph": 1}]})
    model.on("rewrite", "Crab | is dear.")
    session = workspace.start(draft)
    assert [note.replacement for note in session.critique.notes] == [None, None]
    session = decide(workspace, session, accept=list(session.critique.answerable))
    assert (session.round.draft, len(session.round.origin.not_done)) == (draft, 3)
    model.on("rewrite", lambda request: request.passage.replace("High", "Dear"))
    assert decide(workspace, session, override="Plainer.").round.draft == draft.replace(
        "High", "Dear"
    )


@pytest.mark.slow
@pytest.mark.parametrize(("length", "whole"), [(5, True), (200, False)])
def test_a_passage_is_shown_among_whole_sentences_where_they_fit(workspace, model, length, whole):
    neighbours = " ".join([f"It rained {'on and ' * length}on."] * 20)
    draft = f"{neighbours} The river rose. {neighbours}"
    model.on("rewrite", "It rose.")
    decide(workspace, workspace.start(draft), add=[{**span_of(draft, "river"), "comment": "Cut."}])
    shown = re.findall("<(?:before|after)>(.*)</", model.asked("rewrite")[0].prompt)
    assert [300 < len(side) <= 400 for side in shown] == [True, True]
    assert [side.startswith("It rained") and side.endswith(".") for side in shown] == [whole] * 2
