"""The choices on the New screen that most sessions leave alone."""

import streamlit as st

from core.documents.reading import File
from core.editorial.unattended import Delegation

from .page import say, screen, showing_errors, workspace

#: Fewer characters or bytes than this are quick to critique whole.
LONG = 8000


def chapter_choice(draft: str | File) -> list[int]:
    if st.session_state.get("chapters-of", ("", []))[0] != draft:  # a book takes seconds to read
        long = len(draft if isinstance(draft, str) else draft.data) > LONG
        st.session_state["chapters-of"] = draft, workspace().chapters(draft) if long else []
    titles = st.session_state.get("chapters-of", ("", []))[1]
    if not titles:
        return []
    return st.multiselect(
        "Chapters to critique",
        range(1, len(titles) + 1),
        format_func=lambda number: f"{number}. {titles[number - 1]}",
        placeholder="All of them",
    )


def compare_files() -> None:
    uploads = [
        st.file_uploader(f"The {which} version", key=which) for which in ("earlier", "later")
    ]
    files = [File(upload.name, upload.getvalue()) for upload in uploads if upload]
    say("No model reads them. The comparison can be exported as Word's tracked changes.", "quiet")
    if st.button("Compare", type="primary", disabled=len(files) < 2):
        with showing_errors():
            session = workspace().compare(*files)
            st.switch_page(screen("changes"), query_params={"session": session.id})


def fact_options() -> tuple[list[File], bool]:
    with st.expander("Sources and fact checks"):
        say("Claims are checked against these, and a brief is written from them.", "quiet")
        label = "Sources: Word, Markdown, text or PDF"
        uploads = st.file_uploader(label, accept_multiple_files=True, key="sources")
        keyed = bool(workspace().settings().search.api_key.get_secret_value())
        web = st.checkbox("Search the web as well", key="web", disabled=not keyed)
        needs = "" if keyed else " It needs a key in Settings."
        say(
            f"Web search sends the model's queries, which may quote you, to Tavily.{needs}", "quiet"
        )
    return [File(upload.name, upload.getvalue()) for upload in uploads], web and keyed


def unattended_options() -> Delegation | None:
    with st.expander("Run unattended"):
        say(
            "Stet approves its own critiques, skips any change that carries a warning, "
            "and marks the drafts unreviewed. You can take over at any round.",
            "quiet",
        )
        auto = st.checkbox("Do not pause for my approval", key="auto")
        rounds = st.number_input("Most revisions", 1, 100, 3, key="rounds")
        tokens = st.number_input("Token budget (optional)", 1, value=None, step=1000, key="tokens")
    return Delegation(rounds=rounds, tokens=tokens) if auto else None
