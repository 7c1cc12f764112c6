"""Uploading a style guide, and approving its rules, each beside the sentence it came from."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass

import streamlit as st

from core.documents.guides import Guide, read_guides
from core.documents.reading import File
from core.editorial.approval import Approval
from core.editorial.sheets import Rule, Sheet
from core.editorial.values import fingerprint
from core.views.inbox import counted

from .attachments import uploader
from .listing import paged, show
from .page import say, workspace
from .sheet_parts import PLACE
from .telling import hush, tell, telling_errors

#: Seconds between looks at the model's reading.
PACE = 2
ROWS = 40


@dataclass
class _Upload:
    guide: Guide
    approval: Approval
    #: The model's reading of the sentences that code left, until it has been added.
    further: Future[Guide] | None


def guide_uploader() -> None:
    def take(files: list[File]) -> None:
        with telling_errors(PLACE):
            guide = read_guides(files)
            approval = Approval.of(guide.rules, guide.rest)
            st.session_state["guide"] = _Upload(guide, approval, workspace().styles.read_on(guide))
            hush(PLACE)

    label = "Add rules from a style guide (Word, PDF, Markdown) or a list of terms (CSV, Vale)"
    uploader("guide", label, take, many=True)


def approval_form(name: str, sheet: Sheet) -> bool:
    """Draw the rules that wait for approval. Return whether there are any."""
    upload: _Upload | None = st.session_state.get("guide")
    if upload is None:
        return False
    if upload.further and upload.further.done():
        upload.guide, upload.further = upload.further.result(), None
        upload.approval.offer(upload.guide.rules)
    approval = upload.approval
    with st.container(key="line-guide", horizontal=True, vertical_alignment="bottom"):
        count = f"{counted(len(approval.ticks), 'rule')} found. Only those you tick are added."
        say(upload.guide.title, "title", count)
        st.button("Tick all", on_click=approval.tick_all, args=(True,), type="tertiary")
        st.button("Untick all", on_click=approval.tick_all, args=(False,), type="tertiary")
    _rules("found", approval.ticks, approval, sheet)
    with st.container():
        if upload.further:
            st.fragment(_waiting, run_every=PACE)(upload.further, len(upload.guide.rest))
        for notice in upload.guide.notices:
            say(notice, "info")
    with st.container():
        if approval.rest:
            with st.expander("Sentences in which no rule was found", key="guide-rest"):
                _rules("rest", approval.rest, approval, sheet)
    _buttons(name, upload)
    return True


def _waiting(further: Future[Guide], sentences: int) -> None:
    if further.done():
        st.rerun()
    reading = f"The model is reading {counted(sentences, 'sentence')} that code could not."
    say(f"{reading} What it finds will appear here. You need not wait.", "info")


def _rules(key: str, ticks: Mapping[Rule, bool], approval: Approval, sheet: Sheet) -> None:
    def changed(rule: Rule, box: str) -> None:
        approval.tick(rule, st.session_state[box])

    with st.container(gap=None):
        for number, rule in paged(key, list(enumerate(ticks, 1)), ROWS):
            box = f"tick-{fingerprint(rule)}"
            if st.session_state.get(box) != ticks[rule]:
                st.session_state[box] = ticks[rule]
            with st.container(key=f"found-{box}", horizontal=True):
                st.checkbox(
                    f"Keep {'rule' if ticks is approval.ticks else 'sentence'} {number}",
                    key=box,
                    on_change=changed,
                    args=(rule, box),
                    label_visibility="collapsed",
                )
                say(rule.wording, under=approval.remark(rule, sheet) if key == "found" else "")
                if key == "found":
                    say(rule.source, "source")


def _buttons(name: str, upload: _Upload) -> None:
    count = len(upload.approval.approved)
    with st.container(key="bar-guide", horizontal=True):
        label = f"Add {counted(count, 'rule')} to this sheet"
        st.button(
            label, "add-found", on_click=_add, args=(name,), type="primary", disabled=not count
        )
        st.button("Make a new sheet of them", on_click=_add, args=(None,), disabled=not count)
        st.button("Discard", on_click=_close)


def _add(name: str | None) -> None:
    if (upload := st.session_state.get("guide")) is None:  # a second click
        return
    sheets, rules = workspace().house.sheets, upload.approval.approved
    with telling_errors(PLACE):
        if name:
            undo = sheets.edit(name, add=rules).undo
            tell(PLACE, f"Added {counted(len(rules), 'rule')}. The next round uses them.", undo)
        else:
            show(PLACE, name := sheets.add(Sheet(title=upload.guide.title).with_rules(rules)))
            st.session_state["style"] = name
            tell(PLACE, f"Made a sheet of {counted(len(rules), 'rule')}, and chose it on New.")
        _close()


def _close() -> None:
    if (upload := st.session_state.pop("guide", None)) and upload.further:
        upload.further.cancel()
