"""The app: navigation, and background work that runs whether or not a tab is open."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress

import streamlit as st
from starlette.middleware import Middleware

from core.errors import StetError
from pages.parts.component import DESK_FILES
from pages.parts.guard import Guard
from pages.parts.page import ICON, SCREENS, STYLE, screen, showing_errors, workspace


def main() -> None:
    st.set_page_config(page_title="Stet", page_icon=ICON, layout="wide")
    page = st.navigation([screen(name) for name in SCREENS], position="top")
    st.html(STYLE)
    with showing_errors():
        page.run()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    with ExitStack() as stack:
        with suppress(StetError):  # every page will meet the same error, and show it
            stack.enter_context(workspace().background())
        yield


# Given a script instead of a callable, Streamlit would let a deep link run a page without `main`.
app = st.App(main, lifespan=lifespan, routes=[DESK_FILES], middleware=[Middleware(Guard)])
