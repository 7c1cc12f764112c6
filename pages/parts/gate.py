"""What stands in place of every screen until a person has signed in, and signing out."""

import streamlit as st

from core.sign_in import lapsed, sign_out, signed_out

from . import unsent
from .page import library, say
from .sign_in_failures import CAUSES, PARAMETER


def gate(why: str) -> None:
    unsent.keep()
    # Out of the address, which a later sign-in returns to.
    if cause := st.query_params.pop(PARAMETER, None):
        st.session_state[PARAMETER] = CAUSES.get(cause, "")
    with st.container(key="gate", border=True):
        st.title("Stet", anchor=False)
        say("Revise with a model, and keep the last word.", "quiet")
        if failure := st.session_state.get(PARAMETER):
            say(failure, "error")
        say(why)
        if st.button("Sign in", type="primary", width="stretch"):
            st.login()
        turned_away = st.user.get("is_logged_in") and not lapsed(library(), st.user)
        if turned_away and st.button("Sign out", width="stretch"):
            leave()


def leave() -> None:
    """Sign out, in every tab of this browser."""
    sign_out(library(), st.user)
    st.logout()


@st.fragment(run_every=2)
def watch() -> None:
    """Leave a page that asks the server nothing by itself, once another tab has signed out.

    An expiry waits for the next click, since a field that is being typed in has not been sent.
    """
    if signed_out(library(), st.user):
        st.rerun()
