"""Starting a session from pasted text, a file or a brief."""

import streamlit as st

from core.documents.reading import File
from core.models.weights import pending_download
from pages.parts import unsent
from pages.parts.options import (
    chapter_choice,
    compare_files,
    fact_options,
    format_choice,
    suggest_rubric,
    unattended_options,
)
from pages.parts.page import HERE, say, screen, showing_errors, workspace

PASTE, UPLOAD, BRIEF = "Paste a draft", "Upload a file", "Write from a brief"
COMPARE = "Compare two files"
EXAMPLE = "A five-paragraph essay on why The Little Prince still matters"

unsent.recall()
unsent.keep()
with st.container(key="narrow"):
    st.title("New session", anchor=False)
    ways = [PASTE, UPLOAD, BRIEF, COMPARE]
    way = st.segmented_control("Start from", ways, default=PASTE, required=True, key="way")
    if way == COMPARE:
        compare_files()
        st.stop()
    draft: str | File = ""
    format = ""
    with st.container():  # so that what follows keeps its place, and an open expander stays open
        if way == PASTE:
            hint = "Paste or type the piece here"
            draft = st.text_area(
                "Draft", "", 260, key="draft", placeholder=hint, persist_state="session"
            )
            format = format_choice()
        elif way == UPLOAD:
            label = "Word, .odt, .rtf, text, Markdown, LaTeX, HTML, source code or a session file"
            if upload := st.file_uploader(label, key="upload"):
                draft = File(upload.name, upload.getvalue())
    brief = st.text_area(
        "Brief" if way == BRIEF else "Brief (optional)",
        key="brief",
        height=140 if way == BRIEF else 68,
        placeholder=EXAMPLE if way == BRIEF else "Who it is for, and what it should do",
        persist_state="session",
    )
    rubrics = workspace().house.rubrics()
    with st.container(gap="xsmall"):
        suggest_rubric(workspace().rubric_for(draft, format))
        rubric = st.selectbox(
            "Rubric", list(rubrics), format_func=lambda name: rubrics[name].title, key="rubric"
        )
        say(rubrics[rubric].description, "quiet")
    with st.container():
        chapters = chapter_choice(draft, format)
    sources, web = fact_options()
    unattended = unattended_options()

    settings = workspace().settings()
    download = pending_download(settings.model_for("critic")) or ""
    searches = " Web searches go to Tavily." * web
    if sources:
        say(f"Checked against: {', '.join(source.name for source in sources)}", "quiet")
    say(f"Read by: {workspace().team.whereabouts}{searches} {download}".strip(), "info")
    with st.container(horizontal=True, vertical_alignment="center"):
        start = st.button("Start", type="primary", width=120)
        sample = st.button("Try the sample")
        if workspace().team.admin:
            st.page_link(screen("settings"), label="Change the model")
    with showing_errors():
        if sample:
            session = workspace().start((HERE / "sample.md").read_text("utf-8"), rubric=rubric)
        elif start:
            session = workspace().start(
                draft,
                brief=brief,
                rubric=rubric,
                sources=sources,
                web=web,
                chapters=chapters,
                unattended=unattended,
                format=format,
            )
            unsent.forget()
        if sample or start:
            st.switch_page(screen("review"), query_params={"session": session.id})
