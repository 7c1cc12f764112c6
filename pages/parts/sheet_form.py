"""The screen for style sheets: which one, what is done to it as a whole, and its parts."""

from functools import partial

import streamlit as st

from core.editorial.sheets import DEFAULT_SHEET, Sheet
from core.views.style_page import style_page

from .guide_form import approval_form, guide_uploader
from .listing import entry_form, picked, show
from .model_form import KEPT
from .page import say, workspace
from .sheet_parts import PLACE, conventions, dictionary, free_rules, lessons, terms
from .telling import tell, telling_errors, told

OF_A_SHEET = {"Conventions": conventions, "Terms": terms, "Other rules": free_rules}
OF_THE_HOUSE = {"Lessons": lessons, "Dictionary": dictionary}


def sheet_form() -> None:
    sheets = workspace().house.sheets.listed()
    if linked := st.query_params.pop("sheet", None):
        show(PLACE, linked)
    with st.container(key="fields-sheet", horizontal=True, vertical_alignment="bottom"):
        titles = {name: sheet.title for name, sheet in sheets.items()}
        name = picked(PLACE, "Style sheet", titles, DEFAULT_SHEET)
        _menus(name, sheet := sheets[name])
    say(sheet.summary, "quiet")
    with st.container():
        if not approval_form(name, sheet):
            guide_uploader()
            _parts(name, sheet)
    told(PLACE)


def _parts(name: str, sheet: Sheet) -> None:
    part = st.segmented_control(
        "Part of the sheet",
        [*OF_A_SHEET, *OF_THE_HOUSE],
        default="Conventions",
        required=True,
        key="sheet-part",
        label_visibility="collapsed",
        **KEPT,
    )
    with st.container(key=f"part-{part}"):
        if part in OF_A_SHEET:
            OF_A_SHEET[part](name, sheet)
        else:
            OF_THE_HOUSE[part]()


def _menus(name: str, sheet: Sheet) -> None:
    sheets = workspace().house.sheets
    # A new key closes a menu whose work is done.
    turn = f"{name}-{sheet.title}"
    with st.popover("New sheet", key=f"new-sheet-{turn}"):
        fields: dict[str, str | bool] = {"Its title": "", "Start from this sheet's rules": False}
        entry_form("new-sheet", fields, "Create", partial(_create, sheet))
        for other, removed in sheets.removed().items():
            key = f"line-removed-{other}"
            with st.container(key=key, horizontal=True, vertical_alignment="center"):
                say(removed.title, under="Removed")
                st.button("Restore", f"restore-{other}", on_click=_restore, args=(other,))
    with st.popover("Export"):
        page = partial(style_page, sheet)
        st.download_button("A page for authors (.html)", page, f"{name}.html", on_click="ignore")
        label = "For another Stet (.toml)"
        st.download_button(label, sheet.as_toml, f"{name}.toml", on_click="ignore")
    with st.popover("More", key=f"more-sheet-{turn}"):
        entry_form(f"title-{turn}", {"Title": sheet.title}, "Rename", partial(sheets.rename, name))
        if name != DEFAULT_SHEET:
            st.button("Remove this sheet", on_click=_remove, args=(name, sheet.title))


def _create(shown: Sheet, title: str, copy: bool) -> None:
    show(PLACE, workspace().house.sheets.create(title, shown.rules if copy else ()))
    tell(PLACE, "Created. Choose it on New when you start a session.")


def _remove(name: str, title: str) -> None:
    with telling_errors(PLACE):
        workspace().house.sheets.remove(name)
        tell(PLACE, f"Removed {title}. Sessions that use it keep it.", partial(_restore, name))


def _restore(name: str) -> None:
    with telling_errors(PLACE):
        workspace().house.sheets.restore(name)
        show(PLACE, name)
        tell(PLACE, "Restored.")
