"""The fields of one rubric. What is typed in them lasts until it is saved or discarded."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import uuid4

import streamlit as st

from core.editorial.rubric_fields import rows_of
from core.editorial.rubrics import Rubric

from .model_form import KEPT
from .page import say

KINDS = {
    "prose": "Prose",
    "fiction": "Fiction: voice and dialogue are left alone",
    "code": "Source code",
}


class _Columns(NamedTuple):
    one: str
    first: str
    second: str


_COLUMNS = {
    "criteria": _Columns("criterion", "Criterion", "What earns a high score"),
    "personas": _Columns("persona", "Persona", "What they look for"),
    "terms": _Columns("term", "Avoid", "Use instead (empty to ban it)"),
}


def _fresh() -> str:
    return uuid4().hex[:8]


@dataclass
class Editing:
    """A rubric as it was when its form was opened, and what the form now holds."""

    base: Rubric
    key: str = field(default_factory=_fresh)
    #: For each list, its rows by key, as they began.
    rows: dict[str, dict[str, tuple[str, str]]] = field(init=False)
    #: What the form holds, and what it held when it was first drawn.
    fields: dict[str, Any] = field(default_factory=dict)
    opened: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rows = {
            part: {_fresh(): row for row in rows} for part, rows in rows_of(self.base).items()
        }

    @property
    def changed(self) -> bool:
        return self.fields != self.opened


def rubric_fields(editing: Editing) -> None:
    base, fields = editing.base, editing.fields

    def kept(name: str, **more: Any) -> dict[str, Any]:
        return {"value": getattr(base, name), "key": f"{editing.key}-{name}", **KEPT, **more}

    with st.container(key="fields-rubric-title", horizontal=True):
        fields["title"] = st.text_input("Title", **kept("title"))
        fields["description"] = st.text_input("Description (optional)", **kept("description"))
    _rows(editing, "criteria")
    with st.container(key="fields-limits", horizontal=True):
        label = "Pass mark, out of 10"
        mark = kept("pass_mark", value=float(base.pass_mark))
        fields["pass_mark"] = st.number_input(label, 0.0, 10.0, step=0.5, format="%g", **mark)
        for name, label in [("min_words", "Fewest words"), ("max_words", "Most words")]:
            # Only a field that begins empty can be emptied.
            limit = kept(name, value=None)
            st.session_state.setdefault(limit["key"], getattr(base, name))
            fields[name] = st.number_input(label, 1, step=50, placeholder="No limit", **limit)
    label = "Every criterion must reach the pass mark, not only their mean"
    fields["every_criterion_must_pass"] = st.checkbox(label, **kept("every_criterion_must_pass"))
    with st.expander("Personas", expanded=bool(base.personas)):
        say("Further reviewers, who read beside the critic. They need a capable model.", "quiet")
        _rows(editing, "personas")
    with st.expander("Instructions"):
        at, key = list(KINDS).index(base.kind), f"{editing.key}-kind"
        fields["kind"] = st.selectbox(
            "Kind of writing", KINDS, at, KINDS.__getitem__, key=key, **KEPT
        )
        fields["prompts"] = {
            role: st.text_area(f"To the {role}", text, key=f"{editing.key}-{role}", **KEPT)
            for role, text in base.prompts
        }
    with st.expander("Terms for this rubric only"):
        _rows(editing, "terms")
    editing.opened = editing.opened or dict(fields)


def _rows(editing: Editing, part: str) -> None:
    rows, columns, given = editing.rows[part], _COLUMNS[part], []

    def add() -> None:
        rows[_fresh()] = "", ""

    def remove(key: str) -> None:
        rows.pop(key, None)

    with st.container(gap="xsmall"):
        for number, (key, (name, text)) in enumerate(rows.items(), 1):
            seen: Any = {"label_visibility": "visible" if number == 1 else "collapsed", **KEPT}
            with st.container(key=f"pair-{key}", horizontal=True):
                name = st.text_input(columns.first, name, key=f"{key}-name", **seen)
                text = st.text_area(columns.second, text, "content", key=f"{key}-text", **seen)
                st.button("Remove", f"{key}-x", on_click=remove, args=(key,), type="tertiary")
            given.append((name, text))
        st.button(f"Add a {columns.one}", f"{editing.key}-add-{part}", on_click=add)
    editing.fields[part] = given
