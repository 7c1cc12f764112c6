"""What a tab is sent: no more than has changed, and always enough."""

import random

import pytest

from core.documents.reading import File
from core.text.forms import PROSE
from core.text.splice import Edit, Splice
from core.text.touched import Touched
from core.views import layout

from .editor import Editor, units
from .support import DRAFT, decide, replace

PARAGRAPH = "Some **bold** words, a [link](https://example.org) and 😀, which we recieve.\n\n"
PAGE = (
    f"# Title\n\n{PARAGRAPH}- one\n- two\n\n```\ncode\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n"
)
KEYS = ["a", " ", "\n", "\n\n", "**", "# ", "```\n", "- ", "😀", "", ""]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_changes_to_the_layers_add_up_to_what_a_new_tab_is_sent(workspace, seed):
    chance, session = random.Random(seed), workspace.start(PAGE * 2)
    editor = Editor(workspace, session.id)
    for _ in range(25):
        start = chance.randrange(len(editor.text))
        ends = (units(editor.text[:at]) for at in (start, start + chance.choice([0, 1, 30])))
        update = editor.update(dict(zip(("start", "end"), ends, strict=True)), chance.choice(KEYS))
        editor.send(updates=[update], typing=True)
        if chance.random() < 0.3 and editor.cards:
            verdict = chance.choice(["accepted", None])
            judge = editor.operation(
                "judge", notes=[chance.choice(editor.cards)["id"]], verdict=verdict
            )
            editor.send(operations=[judge], typing=True)
        assert editor.view() == Editor(workspace, session.id, typing=True).view()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_reading_again_around_an_edit_is_as_good_as_reading_it_all(monkeypatch, seed):
    monkeypatch.setattr(layout, "REACH", 100)
    chance, text = random.Random(seed), PAGE * 8
    page = layout.layout(PROSE.parse(text), PROSE)
    for _ in range(10):
        steps = []
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(text) - 30)
            steps.append([Edit(start, start + chance.choice([0, 1, 30]), chance.choice(KEYS))])
            text = Splice(steps[-1]).apply(text)
        page, whole = (
            layout.edited(page, Touched(steps), text, PROSE),
            layout.layout(PROSE.parse(text), PROSE),
        )
        assert (page.blocks, set(page.styles)) == (whole.blocks, set(whole.styles))


@pytest.mark.slow
def test_a_typed_word_costs_the_same_bytes_in_a_long_draft(workspace):
    sizes = []
    for paragraphs in (3, 300):
        editor = Editor(workspace, workspace.start(PARAGRAPH * paragraphs).id)
        editor.send()
        editor.type("Some", " new")
        sizes.append(editor.bytes)
    assert sizes[1] < 1.1 * sizes[0]


def test_an_idle_tab_asks_the_database_twice_and_misses_nothing(workspace, database, monkeypatch):
    ann = workspace.signed_in("ann@example.org")
    session = ann.start(DRAFT)
    idle, other = Editor(ann, session.id), Editor(ann, session.id)
    store, opened = workspace._library.database, []
    for name in ("transaction", "saver"):
        real = getattr(store, name)
        monkeypatch.setattr(store, name, lambda real=real: opened.append(1) or real())

    def settled():
        for _ in range(4):
            opened.clear()
            idle.send()
        assert len(opened) == 2
        return idle

    other.replace("town", "city")
    assert "city" in settled().text
    other.do("write", note="n", comment="Why?")
    assert settled().card("Why?")
    other.do("reply", note="n", text="Because.")
    assert "Because." in str(settled().parts)
    ann.rename(session.id, "Flood")
    ann.team.share(session.id, "bob@example.org")
    assert (settled().session["title"], len(idle.session["members"])) == ("Flood", 2)
    decide(ann, session)
    assert settled().session["round"] == 2


def test_a_colleagues_later_verdict_is_not_overwritten_unseen(workspace):
    ann, bob = map(workspace.signed_in, ("ann@example.org", "bob@example.org"))
    session = ann.start("We recieve it.")
    ann.team.share(session.id, bob.user)
    first, second = Editor(ann, session.id), Editor(bob, session.id)
    accepted, id = first.judge("recieve"), first.card("recieve")["id"]
    assert "has changed that" in second.attempt("judge", notes=[id], verdict="rejected")["error"]
    assert second.card("recieve")["by"] == ann.user
    second.judge("recieve", "rejected")
    assert "has changed that" in first.attempt("undo", operation=accepted)["error"]
    assert first.text == "We recieve it."


def test_a_bad_operation_is_refused_alone_and_holds_back_the_decision(workspace):
    editor = Editor(workspace, workspace.start(DRAFT).id)
    operations = [
        editor.operation("judge", notes=["overall"], verdict="maybe"),
        editor.operation("protect", span={"start": 0, "end": 999}),
        editor.operation("write", note="n", comment="Kept."),
        editor.operation("submit", action="revise"),
    ]
    bad, outside, good, submit = (o["error"] for o in editor.send(operations=operations).values())
    assert ("verdict" in bad, "not in the text" in outside, good) == (True, True, None)
    assert "not sent" in submit and editor.session["round"] == 1


def test_a_change_is_restored_from_the_changes_screen(workspace):
    session = decide(workspace, workspace.start(DRAFT), add=[replace("town", "city")])
    changes = Editor(workspace, session.id, "changes")
    [reason] = (why for row in changes.parts["comparison"]["rows"] for why in row["reasons"])
    changes.do("restore", change=reason["id"])
    assert changes.parts["comparison"]["restored"] == [reason["id"]]
    assert Editor(workspace, session.id).text == DRAFT
    changes.do("restore", change=reason["id"], restored=False)
    assert "city" in Editor(workspace, session.id).text


def test_a_word_file_shows_no_markdown_on_any_screen(workspace):
    marked = workspace.start("# Title\n\nThe **river** rose by 53 feet.\n\nIt *fell* again.")
    session = workspace.start(File("a.docx", workspace.export(marked.id, ".docx")))
    editor = Editor(workspace, session.id)
    editor.do("write", note="n", comment="Why?", span=editor.span("*fell* again"))
    editor.replace("The **river** rose by 53", "It rose by **six**")
    assert editor.card("Why?")["note"]["quote"] == "fell again"
    assert [item["before"] for item in editor.layers["tracked"].values()] == [
        "The river rose by 53"
    ]
    editor.do("submit", action="revise")
    changes = Editor(workspace, session.id, "changes").parts["comparison"]
    timeline = Editor(workspace, session.id, "timeline", params={"round": "1"}).parts["timeline"]
    shown = [[row["ops"] for row in changes["rows"]], changes["notDone"], timeline["opened"]]
    shown.append(timeline["rounds"][1]["glimpses"])
    assert "six" in str(shown[-1]) and not set(str(shown)) & set("*#")
