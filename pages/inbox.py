"""What waits for me, what I wait for, what runs, what failed and what is finished."""

from collections.abc import Sequence

import streamlit as st

from core.errors import AccessError
from core.views.inbox import AGES, TRAYS, WHOSE, Entry, Tray, action, byline
from pages.parts.page import say, screen, showing_errors, workspace

SHOWN = 10
EVERYTHING = "Everything"


@st.fragment(run_every=3)
def sessions(search: str, chosen: str, owned: bool | None, days: int | None) -> None:
    with showing_errors():
        try:
            mine = workspace()
        except AccessError:  # the sign-in ran out while the page was open
            st.rerun()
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
                rows(entries[:limit], trays[name], mine.user)
            if len(entries) > limit and st.button("Show more", key=f"more-{name}"):
                st.session_state["inbox-limit"] = limit * 3
                st.rerun(scope="fragment")


def rows(entries: Sequence[Entry], tray: Tray, me: str) -> None:
    review = screen("review")
    for entry in entries:
        key = f"entry-{entry.id}"
        with st.container(key=key, border=True, horizontal=True, vertical_alignment="center"):
            say(entry.title, "title", under=byline(entry, me))
            st.page_link(
                review,
                label=action(entry, tray),
                icon=":material/arrow_forward:",
                icon_position="right",
                query_params={"session": entry.id},
            )


with st.container(key="narrow"):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Inbox", anchor=False)
        if st.button("New session", type="primary", icon=":material/add:"):
            st.switch_page(screen("new"))
    if workspace().list(limit=1):
        with st.container(horizontal=True):
            hint = "Words in a title, draft or note"
            search = st.text_input("Search", key="search", type="search", placeholder=hint)
            chosen = st.selectbox("Show", [EVERYTHING, *TRAYS], key="tray", width=180)
            whose = "Anyone"
            if workspace().team.person:
                whose = st.selectbox("Owner", WHOSE, key="whose", width=140)
            age = st.selectbox("Last changed", AGES, key="age", width=140)
        sessions(search.strip(), chosen, WHOSE[whose], AGES[age])
    else:
        st.subheader("Revise with a model, and keep the last word", anchor=False)
        say(
            "Stet critiques your draft and then stops. You accept, reword or reject each note, and "
            "only what you approve is changed. Start a session with a draft, a brief or the sample."
        )
    say(f"Model: {workspace().team.whereabouts}", "quiet")
