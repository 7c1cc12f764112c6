"""What waits for me, what I wait for, what runs, what failed and what is finished."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from core.errors import AccessError
from core.views.inbox import AGES, TRAYS, WHOSE, Entry, Glance, Tray, action, byline
from pages.parts.page import say, screen, showing_errors, workspace

if TYPE_CHECKING:
    from core.workspace import Workspace

SHOWN = 10
EVERYTHING = "Everything"
#: Seconds between looks at the library.
EVERY = 3
STYLE = Path(__file__).parent / "parts" / "inbox.css"


def still_mine() -> "Workspace":
    try:
        return workspace()
    except AccessError:  # the sign-in ended while the page was open
        st.rerun()


@st.fragment(run_every=EVERY)
def sessions(search: str, chosen: str, owned: bool | None, days: int | None) -> None:
    with showing_errors():
        mine = still_mine()
        limit = st.session_state.get("inbox-limit", SHOWN)
        trays = TRAYS if chosen == EVERYTHING else {chosen: TRAYS[chosen]}
        if search and chosen == EVERYTHING:
            trays = {"Found": Tray()}
        found = {
            name: mine.list(tray.status, search, limit + 1, turn=tray.turn, owned=owned, days=days)
            for name, tray in trays.items()
        }
        if not any(found.values()):
            fewer = "No session has those words. Try fewer."
            say(fewer if search else "No session fits these filters.", "info")
        for name, entries in found.items():
            if entries:
                st.subheader(name, anchor=False)
                rows(mine, entries[:limit], trays[name], search)
            if len(entries) > limit and st.button("Show more", key=f"more-{name}"):
                st.session_state["inbox-limit"] = limit * 3
                st.rerun(scope="fragment")


@st.fragment(run_every=EVERY)
def welcome() -> None:
    with showing_errors():
        if still_mine().list(limit=1):
            st.rerun()
    st.subheader("Revise with a model, and keep the last word", anchor=False)
    say(
        "Stet critiques your draft and then stops. You accept, reword or reject each note, and "
        "only what you approve is changed. Start a session with a draft, a brief or the sample."
    )


def rows(mine: "Workspace", entries: Sequence[Entry], tray: Tray, search: str) -> None:
    review, glances = screen("review"), mine.team.glances(entries, search)
    for entry in entries:
        key = f"entry-{entry.id}"
        with st.container(key=key, border=True, horizontal=True, vertical_alignment="center"):
            st.html(row(entry, glances.get(entry.id, Glance(False, None)), mine.user))
            st.page_link(
                review,
                label=action(entry, tray),
                icon=":material/arrow_forward:",
                icon_position="right",
                query_params={"session": entry.id},
            )


def row(entry: Entry, glance: Glance, me: str) -> str:
    mark = '<span class="stet-unread">Unread</span> ' if glance.unread else ""
    lines = {"title": f"{mark}<bdi>{escape(entry.title)}</bdi>"}
    if glance.excerpt:
        before, match, after = map(escape, glance.excerpt)
        lines["excerpt"] = f"<bdi>{before}<mark>{match}</mark>{after}</bdi>"
    lines["quiet"] = escape(byline(entry, me))
    return "".join(f'<p class="stet-text stet-{look}">{line}</p>' for look, line in lines.items())


def choice(label: str, options: Sequence[str], key: str, width: int = 140) -> str:
    """Draw a filter that, like the search, is still there after a visit to a session."""
    return st.selectbox(label, options, key=key, width=width, persist_state="session")


st.html(STYLE)
with st.container(key="narrow"):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Inbox", anchor=False)
        if st.button("New session", type="primary", icon=":material/add:"):
            st.switch_page(screen("new"))
    if workspace().list(limit=1):
        with st.container(horizontal=True):
            hint = "Words in a title, draft or note"
            search = st.text_input(
                "Search", key="search", type="search", placeholder=hint, persist_state="session"
            )
            chosen = choice("Show", [EVERYTHING, *TRAYS], "tray", 180)
            whose = choice("Owner", [*WHOSE], "whose") if workspace().team.person else "Anyone"
            age = choice("Last changed", [*AGES], "age")
        sessions(search.strip(), chosen, WHOSE[whose], AGES[age])
    else:
        welcome()
    say(f"Model: {workspace().team.whereabouts}", "quiet")
