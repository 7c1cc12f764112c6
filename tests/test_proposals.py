"""Wordings, plans, moves and cuts: seen first, taken by code, and stale once edited."""

import pytest

from core.documents.reading import File
from core.errors import InputError

from .editor import Editor
from .scripted import remark, review
from .support import decide, span_of

LEAD = "The council will recieve the report on Monday."
FERRY = "By morning the bridge was gone, and the ferry was really very slow."
SLEPT = "Nobody in the town slept. The dogs barked."
DRAFT = f"{LEAD}\n\n{FERRY}\n\n{SLEPT}"
PLAN = [
    {"action": "move", "paragraph": 3, "after": 0, "why": "It is the hook."},
    {"action": "delete", "paragraph": 1, "why": "Nobody cares."},
    {"action": "rewrite", "paragraph": 2, "how": "Tighten it.", "why": "It drags."},
]


@pytest.fixture
def session(workspace, model):
    model.on("review", review(notes=[remark("really very slow", "Tighten.")]), review())
    model.on("rewrite", *map(saying, ["slow", "sluggish", "tardy"]))
    model.on("plan", {"steps": PLAN})
    return workspace.start(DRAFT)


@pytest.fixture
def editor(workspace, session):
    return Editor(workspace, session.id)


def saying(word):
    return lambda request: request.passage.replace("really very slow", word)


def tighten(session):
    return next(note.id for note in session.critique.notes if note.comment == "Tighten.")


def shown(editor, said="Tighten.", count=1):
    editor.do("ask", what="wordings", note=editor.card(said)["id"], count=count)
    assert editor.answer["asking"][-1]["state"] == "done", editor.answer["asking"]
    return editor.card(said)["proposals"]


def take(editor, wording, said="Tighten."):
    card = editor.card(said)["id"]
    return editor.do("judge", notes=[card], verdict="accepted", proposal=wording["id"])


def steps(editor):
    editor.do("ask", what="plan", note="overall")
    planned = (card for card in editor.cards if card["note"]["serves"] == "overall")
    return {card["note"]["category"]: card["id"] for card in planned}


def judge(editor, id, verdict="accepted"):
    return editor.do("judge", notes=[id], verdict=verdict)


def finished(workspace, editor):
    text = editor.text
    editor.do("submit", action="finish")
    round = workspace.session(editor.session["id"]).round
    assert round.final and round.draft == text and not round.origin.not_done
    return round


def test_a_wording_is_shown_in_place_and_finish_takes_it_with_no_model(workspace, model, editor):
    [wording] = shown(editor)
    [preview] = editor.layers["previews"].values()
    assert (editor.text, wording["saves"], wording["state"]) == (DRAFT, 2, "open")
    assert editor.words(preview).strip() == "really very"
    take(editor, wording)
    assert editor.text == DRAFT.replace("really very ", "")
    assert editor.card("Tighten.")["proposals"][0]["state"] == "taken"
    assert editor.answer["unsent"]["forModel"] == 0
    calls = len(model.requests)
    final = finished(workspace, editor)
    assert [note.comment for note in final.origin.causes(0)] == ["Tighten."]
    assert len(model.requests) == calls


def test_one_wording_gives_way_to_another_and_undo_brings_it_back(editor):
    take(editor, shown(editor)[0])
    first, second, third = shown(editor, count=2)
    assert [one["state"] for one in (first, second, third)] == ["taken", "open", "open"]
    swapped = take(editor, third)
    assert editor.text == DRAFT.replace("really very slow", "tardy")
    editor.do("undo", operation=swapped)
    assert editor.text == DRAFT.replace("really very ", "")
    editor.judge("Tighten.", None)
    assert editor.text == DRAFT


def test_accepting_the_note_alone_never_applies_a_wording(workspace, editor):
    shown(editor)
    editor.judge("Tighten.")
    assert editor.text == DRAFT
    assert "still needs the model" in editor.attempt("submit", action="finish")["error"]
    editor.do("submit", action="revise")
    assert editor.text == DRAFT.replace("really very slow", "sluggish")


def test_a_wording_is_stale_once_its_words_are_edited_and_can_be_asked_again(model, editor):
    [wording] = shown(editor)
    editor.replace("very", "awfully")
    card = editor.card("Tighten.")
    assert card["proposals"][0]["state"] == "stale" and not editor.layers["previews"]
    refused = editor.attempt(
        "judge", notes=[card["id"]], verdict="accepted", proposal=wording["id"]
    )
    assert "Ask for it again" in refused["error"] and "really awfully slow" in editor.text
    model.on("rewrite", lambda request: request.passage.replace("really awfully slow", "late"))
    again = shown(editor)[-1]
    editor.type("", "News. ")
    take(editor, again)
    assert editor.text == "News. " + DRAFT.replace("really very slow", "late")


def test_words_that_were_typed_can_be_asked_about_and_nothing_is_approved(workspace, model, editor):
    editor.type("barked.", " It was quite loud.")
    model.on("rewrite", lambda request: request.passage.replace("quite loud", "deafening"))
    id = editor.do("ask", what="wordings", span=editor.span("quite loud"), text="Stronger.")
    card = editor.layers["cards"][id]
    assert (card["kind"], card["state"], editor.answer["unsent"]["forModel"]) == ("own", "open", 0)
    take(editor, card["proposals"][0], "Stronger.")
    assert finished(workspace, editor).draft == f"{DRAFT} It was deafening."


def test_a_persons_own_note_takes_a_wording_and_lets_go_of_it(editor):
    editor.do("write", note="mine", comment="Plainer.", span=editor.span("ferry was really"))
    take(editor, shown(editor, "Plainer.")[0], "Plainer.")
    [change] = editor.layers["tracked"].values()
    assert change["note"] == "mine" and "ferry was slow" in editor.text
    editor.do("remove", target=change["id"])
    assert editor.text == DRAFT and editor.card("Plainer.")["state"] == "accepted"


def test_protecting_words_withdraws_the_wording_that_changed_them(editor):
    [wording] = shown(editor)
    editor.do("protect", span=editor.span("really very slow"))
    card = editor.card("Tighten.")["id"]
    refused = editor.attempt("judge", notes=[card], verdict="accepted", proposal=wording["id"])
    assert "protected" in refused["error"] and editor.text == DRAFT


def test_a_plans_steps_stand_for_the_critique_and_revise_asks_no_model(workspace, model, editor):
    judge(editor, "overall")
    plan = steps(editor)
    assert editor.text == DRAFT and editor.answer["unsent"]["planned"] == ["overall"]
    judge(editor, plan["move"])
    judge(editor, plan["rewrite"])
    judge(editor, plan["cut"], "rejected")
    wanted = f"{SLEPT}\n\n{LEAD}\n\n{FERRY.replace('really very ', '')}"
    assert (editor.text, editor.answer["unsent"]["forModel"]) == (wanted, 0)
    editor.do("submit", action="revise")
    round = workspace.session(editor.session["id"]).round
    assert (round.draft, len(model.asked("plan")), len(model.asked("rewrite"))) == (wanted, 1, 1)
    halves = [n for n, change in enumerate(round.origin.changes) if change.move is not None]
    assert [[note.id for note in round.origin.causes(n)] for n in halves] == [[plan["move"]]] * 2


def test_a_move_carries_what_lies_inside_it_there_and_back(workspace, model, editor):
    model.on("plan", {"steps": [{"action": "move", "paragraph": 1, "after": 3}]})
    move = steps(editor)["move"]
    editor.judge("recieve")
    judge(editor, move)
    editor.type("Monday", " morning")
    lead = "The council will receive the report on Monday morning."
    assert editor.text == f"{FERRY}\n\n{SLEPT}\n\n{lead}"
    assert editor.words(editor.layers["cards"][move]) == lead
    judge(editor, move, None)
    assert editor.text == DRAFT.replace(LEAD, lead)
    editor.judge("recieve", None)
    final = finished(workspace, editor)
    assert [(c.before, c.after.strip()) for c in final.origin.changes] == [("", "morning")]


@pytest.mark.slow
@pytest.mark.parametrize("fixed_first", [True, False])
def test_a_cut_takes_an_accepted_fix_along_and_gives_it_back(workspace, editor, fixed_first):
    if fixed_first:
        editor.judge("recieve")
    cut = steps(editor)["cut"]
    if not fixed_first:
        editor.judge("recieve")
    judge(editor, cut)
    assert editor.text == f"{FERRY}\n\n{SLEPT}"
    judge(editor, cut, None)
    assert editor.text == DRAFT.replace("recieve", "receive")
    judge(editor, cut)
    final = finished(workspace, editor)
    assert [change.notes for change in final.origin.changes] == [(cut,)]


def test_neighbouring_cuts_leave_no_hole_whichever_is_taken_back(editor):
    cuts = []
    for sentence in ("Nobody in the town slept.", "The dogs barked."):
        cuts.append(editor.do("ask", what="wordings", span=editor.span(sentence), text="Cut this."))
        [wording] = editor.layers["cards"][cuts[-1]]["proposals"]
        editor.do("judge", notes=cuts[-1:], verdict="accepted", proposal=wording["id"])
    assert editor.text == f"{LEAD}\n\n{FERRY}"
    judge(editor, cuts[0], None)
    assert editor.text == DRAFT.removesuffix(" The dogs barked.")


def test_a_cut_of_words_that_were_moved_by_hand_keeps_its_reason(workspace, editor):
    cut = steps(editor)["cut"]
    editor.replace(f"{LEAD}\n\n", "")
    editor.type(f"{FERRY}\n\n", f"{LEAD}\n\n", pasted=True)
    judge(editor, cut)
    final = finished(workspace, editor)
    assert final.draft == f"{FERRY}\n\n{SLEPT}" and cut in final.origin.changes[0].notes


def test_words_typed_in_a_wording_are_kept_when_it_is_taken_back(model, editor):
    model.on("rewrite", saying("far too sluggish"))
    take(editor, shown(editor)[0])
    editor.type("far too", " awfully")
    editor.judge("Tighten.", None)
    [kept] = (card["note"] for card in editor.cards if card["kind"] == "late")
    assert (editor.text, kept["replacement"]) == (DRAFT, "far too awfully sluggish")


def test_a_move_that_was_made_by_hand_closes_its_card(editor):
    move = steps(editor)["move"]
    editor.replace(f"\n\n{SLEPT}", "")
    editor.type("", f"\n\n{SLEPT}", pasted=True)
    editor.type(SLEPT, "\n\n")
    assert "no longer applies" in editor.layers["cards"][move]["obstacle"]


def test_a_new_plan_replaces_the_steps_that_nobody_judged(model, editor):
    first = steps(editor)
    judge(editor, first["cut"])
    model.on("plan", {"steps": [{"action": "delete", "paragraph": 2}]})
    steps(editor)
    ranked = sorted((c["rank"], c["state"]) for c in editor.cards if c["note"]["serves"])
    assert ranked == [(1, "accepted"), (2, "open")]


def test_an_overrides_plan_stands_for_it_until_it_is_reworded(workspace, model, editor):
    editor.do("override", text="Open with the town.")
    editor.do("ask", what="plan", note="override")
    [move] = (card for card in editor.cards if card["note"]["category"] == "move")
    judge(editor, move["id"])
    reworded = editor.do("override", text="Make it funny.")
    assert editor.answer["unsent"]["forModel"] == 1
    editor.do("undo", operation=reworded)
    assert finished(workspace, editor).draft == f"{SLEPT}\n\n{LEAD}\n\n{FERRY}"


def test_a_plan_whose_move_goes_nowhere_is_not_shown_as_done(workspace, model, session):
    model.on("plan", {"steps": [{"action": "move", "paragraph": 2, "after": 1}]})
    round = decide(workspace, session, accept=["overall"]).round
    assert (round.draft, list(round.origin.not_done)) == (DRAFT, ["overall"])


def test_a_wider_scope_is_shown_and_reaches_the_model(model, editor):
    editor.do("write", note="mine", comment="Calmer.", span=editor.span("dogs"))
    editor.do("scope", note="mine", scope="paragraphs")
    [reach] = editor.layers["previews"].values()
    assert (editor.words(reach), editor.card("Calmer.")["scope"]) == (SLEPT, "paragraphs")
    model.on("rewrite", "All was still.")
    editor.do("submit", action="revise")
    assert model.asked("rewrite")[0].passage == SLEPT


def test_what_was_taken_survives_export_and_an_undone_finish(workspace, editor):
    judge(editor, move := steps(editor)["move"])
    take(editor, shown(editor)[0])
    text, id = editor.text, editor.session["id"]
    copy = workspace.restore(File("a.json", workspace.export(id, ".json")))
    finished(workspace, editor)
    editor.command("reopen")
    for desk in (editor, Editor(workspace, copy.id)):
        assert desk.text == text
        judge(desk, move, None)
        desk.judge("Tighten.", None)
        assert desk.text == DRAFT


def test_a_program_accepts_a_wording_by_its_id(workspace, model, session):
    [asked] = workspace.propose(session.id, tighten(session), 2).asked
    one, other = (proposal.id for proposal in asked.proposals)
    with pytest.raises(InputError, match="two wordings"):
        decide(workspace, session, "finish", accept=[one, other])
    with pytest.raises(InputError, match="no wording"):
        decide(workspace, session, "finish", take={tighten(session): "gone"})
    final = decide(workspace, session, "finish", accept=[other]).round
    assert final.draft == DRAFT.replace("really very slow", "sluggish")
    assert [change.notes for change in final.origin.changes] == [(tighten(session),)]


def test_a_program_that_judges_a_step_runs_no_second_plan(workspace, model, session):
    notes = workspace.propose(session.id, "overall").critique.notes
    [cut] = (note.id for note in notes if note.category == "cut")
    [spelling] = (note.id for note in notes if note.quote == "recieve")
    with pytest.raises(InputError, match="overlaps"):
        decide(workspace, session, accept=[cut, spelling])
    following = decide(workspace, session, accept=["overall", cut])
    assert (following.round.draft, len(model.asked("plan"))) == (f"{FERRY}\n\n{SLEPT}", 1)


@pytest.mark.parametrize(
    ("words", "to", "wanted"),
    [
        (SLEPT, 0, f"{SLEPT}\n\n{LEAD}\n\n{FERRY}"),
        (LEAD, len(DRAFT), f"{FERRY}\n\n{SLEPT}\n\n{LEAD}"),
        (f"{LEAD}\n\n", DRAFT.index(SLEPT), f"{FERRY}\n\n{LEAD}\n\n{SLEPT}"),
        (
            "The dogs barked.",
            DRAFT.index(SLEPT),
            DRAFT.replace(SLEPT, "The dogs barked. Nobody in the town slept."),
        ),
    ],
)
def test_a_move_needs_no_model_and_keeps_paragraphs_whole(workspace, words, to, wanted):
    session = workspace.start(DRAFT)
    fixes = [note.id for note in session.critique.notes if note.quote == "recieve"]
    move = span_of(DRAFT, words) | {"to": to, "comment": "Better here."}
    held = [span_of(DRAFT, "Monday")]
    final = decide(workspace, session, "finish", accept=fixes, add=[move], protect=held).round
    assert final.draft == wanted.replace("recieve", "receive")
    assert sum(change.move is not None for change in final.origin.changes) == 2
    assert [span.of(final.draft) for span in final.memory.protected] == ["Monday"]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ({"to": 0}, "start and end"),
        ({"start": 0, "end": 20, "to": 5}, "into themselves"),
        ({"start": 0, "end": 20, "to": 9999}, "draft ends"),
        ({"start": 0, "end": 20, "to": 50, "replacement": "x"}, "no replacement"),
        (span_of(DRAFT, LEAD) | {"to": 0}, "already"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused(workspace, move, cause):
    session = workspace.start(DRAFT)
    with pytest.raises(InputError, match=cause):
        decide(workspace, session, add=[move])
    assert workspace.session(session.id).pause == session.pause
