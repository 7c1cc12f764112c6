"""Typing, fixes and moves in the working text, through to the next draft."""

import re

import pytest

from core.documents.reading import File
from core.errors import InputError

from .editor import Editor
from .scripted import remark, review
from .support import decide, replace

COUNCIL = "The council will recieve the report on Monday. However it may be late."
BRIDGE = "By morning the bridge was gone, and the ferry was really very slow."
DRAFT = f"{COUNCIL}\n\n{BRIDGE}\n\nNobody slept."
SPELLING = "recieve"


@pytest.fixture
def session(workspace, model):
    notes = [
        remark("However", "Comma.", "However,"),
        remark("really very slow", "Tighten.", None),
        remark("was gone", "Stronger.", "had vanished"),
    ]

    def first_review(request):
        unnumbered = re.sub(r"\[\d+\] ", "", request.prompt)
        return review(notes=notes if COUNCIL in unnumbered else [])

    model.on("review", first_review)
    model.on("rewrite", lambda request: request.passage.replace("really very slow", "slow"))
    return workspace.start(DRAFT)


@pytest.fixture
def editor(workspace, session):
    return Editor(workspace, session.id)


def sent(workspace, editor, action="finish"):
    """The round that sending the review leads to."""
    editor.do("submit", action=action)
    session = workspace.session(editor.session["id"])
    assert session.error is None and editor.text == session.round.draft
    return session.round


def changes(round):
    return [(change.before, change.after) for change in round.origin.changes]


def test_an_accepted_fix_is_in_the_text_at_once_and_can_be_taken_back(editor):
    editor.judge(SPELLING)
    [change] = editor.layers["tracked"].values()
    assert (change["before"], editor.words(change)) == ("recieve", "receive")
    editor.type("The council", " of elders")
    editor.judge(SPELLING, None)
    assert editor.text == DRAFT.replace("council", "council of elders")
    assert editor.words(editor.card(SPELLING)) == "recieve"


def test_editing_around_an_accepted_fix_keeps_it(workspace, editor):
    editor.judge(SPELLING)
    editor.replace("The council will", "Our mayor should")
    editor.replace("the report", "a summary")
    words = editor.answer["log"]["words"]
    final = sent(workspace, editor)
    assert final.draft.startswith("Our mayor should receive a summary on")
    assert len(final.draft.split()) == words
    assert [final.origin.causes(n)[0].category for n in range(3)] == ["edit", "spelling", "edit"]


def test_a_fix_that_was_typed_by_hand_is_not_made_again(workspace, editor):
    editor.type("However", ",")
    assert editor.card("Comma.")["state"] == "edited"
    assert (
        "edited"
        in editor.attempt("judge", notes=[editor.card("Comma.")["id"]], verdict="accepted")["error"]
    )
    following = sent(workspace, editor, "revise")
    assert "However, it" in following.draft
    assert not any(note.comment == "Comma." for note in following.critique.notes)


def test_two_tabs_accept_and_resend_and_everything_is_done_once(workspace, session, editor):
    other = Editor(workspace, session.id)
    for tab in (editor, other):
        tab.judge("Comma.")
    update, version = editor.update(editor.span("Nobody"), "No one"), editor.version
    for tab in (editor, other):
        tab.send(version=version, updates=[update])
    assert (
        editor.text
        == other.text
        == DRAFT.replace("However", "However,").replace("Nobody", "No one")
    )


def test_typing_inside_a_fix_rewords_its_note(workspace, editor):
    editor.judge("Stronger.")
    editor.type("had ", "quite ")
    card = editor.card("Stronger.")
    assert (card["note"]["replacement"], card["reworded"]) == ("had quite vanished", True)
    taken_back = editor.judge("Stronger.", None)
    assert editor.text == DRAFT
    editor.do("undo", operation=taken_back)
    final = sent(workspace, editor)
    assert changes(final) == [("was gone", "had quite vanished")]
    assert [note.comment for note in final.origin.approved] == ["Stronger."]


def test_a_fix_that_a_colleague_retypes_is_still_one_change(workspace, model):
    model.on("review", review(notes=[remark("gone", "Stronger.", "lost")]))
    ann, bob = map(workspace.signed_in, ("ann@example.org", "bob@example.org"))
    session = ann.start(BRIDGE)
    ann.team.share(session.id, "bob@example.org")
    editor = Editor(ann, session.id)
    editor.judge("Stronger.")
    Editor(bob, session.id).replace("lost", "ruined")
    editor.send()
    assert changes(sent(ann, editor)) == [("gone", "ruined")]


def test_a_small_edit_is_one_change_of_whole_words(workspace, editor):
    editor.type("report", "s")
    editor.replace("Mon", "Tues")
    assert changes(sent(workspace, editor)) == [("report", "reports"), ("Monday", "Tuesday")]


def test_a_moved_paragraph_takes_its_fixes_and_notes_along(workspace, editor):
    editor.judge("Stronger.")
    editor.judge("Tighten.")
    editor.move(BRIDGE.replace("was gone", "had vanished") + "\n\n", after="")
    assert editor.words(editor.card("Tighten.")) == "really very slow"
    following = sent(workspace, editor, "revise")
    moved = "By morning the bridge had vanished, and the ferry was slow.\n\n"
    assert changes(following) == [("", moved), (f"{BRIDGE}\n\n", "")]
    arrival, departure = following.origin.changes
    assert arrival.move == departure.move is not None and not following.origin.not_done
    comments = [note.comment for note in following.origin.causes(0)]
    assert comments == ["Moved by hand", "Stronger.", "Tighten."]
    assert editor.words(editor.card("Comma.")) == "However"


def test_edits_keep_their_reasons_where_the_revision_moves_them(workspace, editor):
    editor.judge("Stronger.")
    editor.replace("ferry", "boat")
    comment = "Move this paragraph to the top."
    editor.do("write", note="mine", span=editor.span("By morning"), comment=comment)
    origin = sent(workspace, editor, "revise").origin
    assert "had vanished, and the boat" in origin.changes[0].after
    assert origin.changes[0].move is not None
    assert {note.comment for note in origin.causes(0)} == {comment, "Stronger.", "Edited by hand"}


def test_a_fix_is_taken_back_where_it_has_been_moved_to(editor):
    editor.judge("Stronger.")
    editor.move(BRIDGE.replace("was gone", "had vanished") + "\n\n", after="")
    editor.judge("Stronger.", None)
    assert editor.text == f"{BRIDGE}\n\n{COUNCIL}\n\nNobody slept."
    half = next(item for item in editor.layers["tracked"].values() if item["move"])
    removed = editor.do("remove", target=half["id"])
    assert (editor.text, editor.layers["tracked"]) == (DRAFT, {})
    editor.do("undo", operation=removed)
    assert editor.text.startswith(BRIDGE)


def test_undoing_a_cut_gives_notes_their_words_back(editor):
    editor.judge("Stronger.")
    paragraph = BRIDGE.replace("was gone", "had vanished")
    editor.replace(paragraph, "")
    assert [editor.card(said)["state"] for said in ("Stronger.", "Tighten.")] == ["edited"] * 2
    editor.type(f"{COUNCIL}\n\n", paragraph, pasted=True)
    assert [editor.card(said)["state"] for said in ("Stronger.", "Tighten.")] == [
        "accepted",
        "open",
    ]


def test_typed_words_take_a_note_or_a_protection_and_are_otherwise_left_alone(
    workspace, model, editor
):
    editor.type("Nobody slept.", " Dogs barked a lot. Cats hid away. Owls flew off.")
    editor.do("write", note="n", comment="Shorter.", span=editor.span("barked a lot"))
    editor.do("protect", span=editor.span("Owls flew"))
    editor.type("", "Well. ")
    model.on("rewrite", "Dogs howled.")
    following = sent(workspace, editor, "revise")
    assert following.draft == f"Well. {DRAFT} Dogs howled. Cats hid away. Owls flew off."
    assert [span.of(following.draft) for span in following.memory.protected] == ["Owls flew"]


def test_no_model_alters_typed_words_or_a_fix_and_an_override_keeps_them(workspace, model, editor):
    editor.judge("Stronger.")
    editor.type("the ferry", " to Skye")
    editor.do("override", text="Recast it.")
    model.on("plan", {"steps": [{"action": "rewrite", "paragraph": 2, "how": "Recast."}]})
    model.on("rewrite", "Quite other words.")
    following = sent(workspace, editor, "revise")
    assert "had vanished, and the ferry to Skye was" in following.draft
    assert list(following.origin.not_done) == ["override"]


def test_protecting_a_fixs_words_withdraws_it(workspace, editor):
    editor.judge("Stronger.")
    editor.do("protect", span=editor.span("bridge had vanished"))
    assert (editor.card("Stronger.")["state"], editor.answer["unsent"]["approved"]) == (
        "withdrawn",
        0,
    )
    assert editor.words(editor.card("bridge was gone")) == "bridge was gone"
    assert sent(workspace, editor).draft == DRAFT


def test_cutting_a_word_leaves_one_space(editor):
    editor.do("write", note="n", replacement="", span=editor.span("very"))
    assert "really slow." in editor.text
    editor.do("remove", target="n")
    assert editor.text == DRAFT


def test_a_rewording_stays_until_it_is_reworded(editor):
    id = editor.card("Stronger.")["id"]
    editor.do("write", note=id, comment="Stronger.", replacement="had sunk")
    editor.do(
        "write", note=id, comment="Better.", replacement="had sunk", span=editor.span("had sunk")
    )
    editor.judge("Better.")
    assert editor.text == DRAFT.replace("was gone", "had sunk")


def test_a_second_fix_for_the_same_words_is_refused(editor):
    editor.do("write", note="n", replacement="pier was lost", span=editor.span("bridge was gone"))
    card = editor.card("Stronger.")
    assert (card["state"], card["rivals"]) == ("aside", ["n"])
    assert "same words" in editor.attempt("judge", notes=[card["id"]], verdict="accepted")["error"]
    assert (
        "same words"
        in editor.attempt("write", note="m", replacement="x", span=editor.span("ier"))["error"]
    )


def test_the_rules_read_new_words_at_a_pause(workspace, editor):
    at = editor.span("Nobody slept.")["end"]
    typed = editor.update({"start": at, "end": at}, " We beleive the wierd tale.")
    editor.send(updates=[typed], typing=True)
    assert "beleive" not in [card["note"]["quote"] for card in editor.cards]
    editor.send()
    restarted = Editor(workspace, editor.session["id"])
    editor.tab = type(editor.tab)(workspace, "review", editor.session["id"])
    editor.judge("beleive")
    restarted.judge("wierd", "rejected")
    following = sent(workspace, restarted, "revise")
    assert following.draft.endswith("We believe the wierd tale.")
    assert [note.quote for note in following.critique.repeats] == ["wierd"]


def test_positions_count_as_the_browser_does(workspace):
    editor = Editor(workspace, workspace.start("😀😀 We recieve 𝒳 and **bold** words.").id)
    editor.type("😀😀", "🎉")
    assert editor.words(editor.card(SPELLING)) == "recieve"
    editor.judge(SPELLING)
    [strong] = (style for style in editor.layers["styles"].values() if style["kind"] == "strong")
    assert editor.words(strong) == "bold"
    half = editor.update({"start": 1, "end": 1}, "x")
    assert "middle of a character" in editor.send(updates=[half])[half["id"]]["error"]
    assert sent(workspace, editor).draft == "😀😀🎉 We receive 𝒳 and **bold** words."


def test_an_unsent_working_text_is_exported_and_imported(workspace, session, editor):
    editor.judge("Stronger.")
    editor.type("had ", "quite ")
    editor.move("Nobody slept.", after="")
    editor.type("Nobody slept.", " Dogs barked. ")
    editor.do("write", note="n", comment="Which?", span=editor.span("Dogs"))
    editor.do("protect", span=editor.span("barked"))
    copy = Editor(
        workspace, workspace.restore(File("a.json", workspace.export(session.id, ".json"))).id
    )
    assert copy.text == editor.text
    assert [copy.words(copy.card(said)) for said in ("Which?", "barked")] == ["Dogs", "barked"]
    copy.judge("Stronger.", None)
    assert BRIDGE in copy.text


def test_a_review_from_before_the_working_text_opens_whole(workspace, session):
    [spelling] = (note for note in session.critique.notes if note.quote == SPELLING)
    typed = {
        "typed": {"start": 0, "end": len(DRAFT), "replacement": DRAFT.replace("Nobody", "Few")}
    }
    operations = [
        {"id": "1", "round": 1, "patch": {"verdicts": {spelling.id: {"verdict": "accepted"}}}},
        {"id": "2", "round": 1, "hand": typed},
    ]
    assert not any(workspace.operate(session.id, operations).values())
    editor = Editor(workspace, session.id)
    assert sent(workspace, editor).draft == DRAFT.replace("Nobody", "Few").replace(
        SPELLING, "receive"
    )


def test_a_decision_may_list_its_changes(workspace, session):
    at = DRAFT.index("Nobody")
    listed = [{"start": 0, "end": 0, "text": "Hush. "}, {"start": at, "end": at + 6, "text": "Few"}]
    on_typed = {"start": 0, "end": 4, "working": True, "replacement": "Listen"}
    add = [on_typed, replace("Monday", "Friday", DRAFT)]
    final = decide(workspace, session, "finish", changes=listed, add=add).round
    assert final.draft == "Listen. " + DRAFT.replace("Nobody", "Few").replace("Monday", "Friday")


@pytest.mark.parametrize(
    ("listed", "message"),
    [
        ([{"start": 5, "end": 9}, {"start": 0, "end": 2}], "in order"),
        ([{"start": 0, "end": 999}], "within the draft"),
        ([{"start": 0, "end": 3, "note": "nope"}], "not accepted"),
        ([{"start": 9, "end": 9, "text": "The", "move": 1, "source": [0, 3]}], "source"),
    ],
)
def test_a_bad_list_of_changes_is_refused(workspace, session, listed, message):
    with pytest.raises(InputError, match=message):
        decide(workspace, session, changes=listed)
