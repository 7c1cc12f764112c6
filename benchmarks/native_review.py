"""The desk benchmark's baseline: the same review in Streamlit's own widgets."""

import json
import sys
from pathlib import Path

import streamlit as st

draft, notes = json.loads(Path(sys.argv[1]).read_text("utf-8"))
accepted = st.session_state.setdefault("accepted", set())


def card(n, note, shortcut=None):
    with st.container(border=True):
        st.text(note["quote"])
        st.text_area("Comment", note["comment"], key=f"comment{n}")
        st.button("Accept", f"accept{n}", on_click=accepted.add, args=[n], shortcut=shortcut)
        st.button("Reject", f"reject{n}")
        st.text(f"Accepted {n}." if n in accepted else "Open")


left, right = st.columns([2, 1])
left.text(draft)
with right:
    for n, note in enumerate(notes):
        if "fragments" in st.query_params:
            st.fragment(card)(n, note)
        else:
            card(n, note, "A" if n == len(accepted) else None)
    st.text("Ready.")
