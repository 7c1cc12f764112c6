"""What waits for a person, what runs, what failed and what is finished."""

import streamlit as st

from core.views.inbox import GROUPS, byline
from pages.parts.page import say, screen, showing_errors, workspace

SHOWN = 20


@st.fragment(run_every=3)
def sessions(search: str) -> None:
    with showing_errors():
        limit = st.session_state.get("inbox-limit", SHOWN)
        found = {status: workspace().list(status, search, limit + 1) for status in GROUPS}
        if not any(found.values()):
            say("No session has those words. Try fewer." if search else "Nothing here yet.", "info")
        for status, (heading, action) in GROUPS.items():
            if found[status]:
                st.subheader(heading, anchor=False)
            for entry in found[status][:limit]:
                with st.container(
                    key=f"entry-{entry.id}",
                    border=True,
                    horizontal=True,
                    vertical_alignment="center",
                ):
                    with st.container(gap=None):
                        say(entry.title, "title")
                        say(byline(entry), "quiet")
                    st.page_link(
                        screen("review"),
                        label=action,
                        icon=":material/arrow_forward:",
                        icon_position="right",
                        query_params={"session": entry.id},
                    )
            if len(found[status]) > limit and st.button("Show more", key=f"more-{status}"):
                st.session_state["inbox-limit"] = limit + SHOWN * 2
                st.rerun(scope="fragment")


with st.container(key="narrow"):
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Inbox", anchor=False)
        if st.button("New session", type="primary", icon=":material/add:"):
            st.switch_page(screen("new"))
    if workspace().list(limit=1):
        sessions(
            st.text_input("Search", key="search", type="search", placeholder="Words in a title")
        )
    else:
        st.subheader("Revise with a model, and keep the last word", anchor=False)
        say(
            "Stet critiques your draft and then stops. You accept, reword or reject each note, and "
            "only what you approve is changed. Start a session with a draft, a brief or the sample."
        )
    say(f"Model: {workspace().settings().whereabouts}", "quiet")
