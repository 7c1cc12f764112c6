"""The main loop in Firefox."""

from shutil import which

import pytest

from ..scripted import remark, review
from ..support import DRAFT, drafts, missing
from .firefox import firefox


@pytest.fixture
def fox(app, tmp_path_factory):
    program = which("firefox-esr") or which("firefox") or missing("Firefox is not installed")
    with firefox(program, tmp_path_factory.mktemp("firefox")) as opened:
        yield opened
    assert opened.faults == []


def test_paste_type_decide_revise_restore_and_finish(fox, app, model, workspace):
    model.on("review", review(notes=[remark("rose", "Weak verb.", "surged")]), review("Better."))
    model.on("rewrite", "At dawn the bridge was gone.")
    fox.open(f"{app.url}/new")
    fox.click("", "textarea")
    fox.type(DRAFT.replace("\n", "\ue006"))
    fox.key("Control+Enter")
    fox.click("Start")
    fox.sees("Weak verb.")
    fox.click("Accept", ".card button")
    fox.reads(fixed := DRAFT.replace("rose", "surged"))

    fox.select("in the town")
    fox.type("upstreamm")
    fox.key("Backspace", "Control+End", "Enter")
    fox.type("We rowed.")
    fox.reads(typed := fixed.replace("in the town", "upstream") + "\n\nWe rowed.")
    fox.select("By morning")
    fox.click("Add note")
    fox.type("Use dawn.")
    fox.key("Control+Enter")
    fox.click("Revise with 4 changes")

    fox.sees("Use dawn.", ".why")
    assert fox.each(".sheet del") == ["rose", "in the town", "By morning"]
    fox.click("Restore")
    fox.sees("✓ Restored.")
    fox.click("Finish")
    fox.sees("✓ Finished.")
    [entry] = workspace.list()
    revised = typed.replace("By morning", "At dawn")
    assert drafts(workspace, entry.id)[1:] == [revised, revised.replace("surged", "rose")]
