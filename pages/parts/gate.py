"""What stands in place of every screen until a person has signed in."""

import streamlit as st

from . import unsent
from .page import say


def gate(why: str) -> None:
    unsent.keep()
    with st.container(key="gate", border=True):
        st.title("Stet", anchor=False)
        say("Revise with a model, and keep the last word.", "quiet")
        say(why)
        if st.button("Sign in", type="primary", width="stretch"):
            st.login()
