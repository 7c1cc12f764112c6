"""Who is signed in, and signing out."""

import streamlit as st

from pages.parts.gate import leave
from pages.parts.page import say, workspace

with st.container(key="narrow"):
    st.title("Account", anchor=False)
    say(f"You are signed in as {workspace().user}. Others share sessions with you by that address.")
    if workspace().team.admin:
        say("As an admin, you choose the models, endpoints and keys for everyone.", "quiet")
    if st.button("Sign out"):
        leave()
