"""The app: navigation, sign-in, and background work that runs whether or not a tab is open."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from core.errors import AccessError, StetError
from pages.parts.desk_files import DESK_FILES
from pages.parts.gate import gate, watch
from pages.parts.page import ICON, SCREENS, STYLE, screen, showing_errors, workspace
from pages.parts.sign_in_failures import SignInFailures
from pages.server.access import check_server, needs_sign_in
from pages.server.guard import Guard
from pages.server.health import HEALTH
from pages.server.lifecycle import serving
from pages.server.returning import Returning


def main() -> None:
    st.set_page_config(page_title="Stet", page_icon=ICON, layout="wide")
    st.html(STYLE)
    screens = [screen(name) for name in SCREENS if name != "account" or needs_sign_in()]
    signed_out = needs_sign_in() and not st.user.get("is_logged_in")
    page = st.navigation(screens, position="hidden" if signed_out else "top")
    with showing_errors():
        try:
            workspace()
        except AccessError as refusal:
            gate(str(refusal))
        else:
            page.run()
            if needs_sign_in() and page.url_path in ("new", "settings", "account"):
                watch()


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    with serving():
        yield


try:
    check_server()
except StetError as error:
    sys.exit(f"Error: {error}")

# Given a script instead of a callable, Streamlit would let a deep link run a page without `main`.
app = st.App(
    main,
    lifespan=lifespan,
    routes=[DESK_FILES, HEALTH],
    middleware=[Middleware(Guard), Middleware(SignInFailures), Middleware(Returning)],
)
