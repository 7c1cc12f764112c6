"""The desk component, which draws Review, Changes and Timeline."""

import streamlit as st

from core.desk.messages import Screen
from core.desk.tab import Tab
from core.editorial.values import fingerprint

from ..desk.bundle import FOLDER
from .desk_files import ADDRESS
from .desk_files import DESK_FILES as DESK_FILES  # programs import it from here
from .page import say, screen, showing_errors, workspace

_STYLE = "\n".join(file.read_text("utf-8") for file in sorted(FOLDER.glob("styles/*.css")))
_LOADER = f"""const desk = await import(location.origin + "{ADDRESS}");
export default desk.default;"""


def desk(name: Screen) -> None:
    """Draw the desk for the session in the URL or, failing that, the last seen."""
    id = st.query_params.get("session") or st.session_state.get("session")
    if not id:
        with st.container(key="narrow"):
            st.title("No session is open", anchor=False)
            say("Open one from the Inbox, or start with a draft or a brief.")
            st.page_link(screen("inbox"), label="Go to the Inbox")
            st.page_link(screen("new"), label="Start a new session")
        return
    if "session" not in st.query_params:
        st.query_params["session"] = id
    _draw(name, id)


def _draw(name: Screen, id: str) -> None:
    """Draw the component.

    Not a fragment: a restarted server would not know it, and would ignore the tab for good.
    """
    mine = workspace()
    key = f"desk-{name}-{fingerprint(id, mine.team.person)}"
    server = st.session_state.setdefault(f"{key}-server", Tab(mine, name, id))
    # Before anything slow: a click on the navigation bar ends this run wherever it has got to.
    st.session_state["session"] = id
    with showing_errors():
        message, destination = server.receive(st.session_state.get(key, {}).get("outbox") or {})
        params = st.query_params.to_dict()
        if destination and destination != (name, params):
            st.session_state["session"] = destination[1].get("session")
            st.switch_page(screen(destination[0]), query_params=destination[1])
        data = server.show(message, params)
        component = st.components.v2.component("desk", css=_STYLE, js=_LOADER)
        component(key=key, data=data, on_outbox_change=lambda: None)
        return
    del st.session_state["session"]
    st.page_link(screen("inbox"), label="Back to the Inbox")
