"""Uploaded files that stay attached while a person visits another screen.

Streamlit's uploader forgets its files then, so they are moved out of it as they arrive.
"""

from collections.abc import Callable

import streamlit as st

from core.documents.reading import File
from core.errors import explained

from .page import say
from .telling import tell, told


def uploader(name: str, label: str, take: Callable[[list[File]], None], *, many: bool) -> None:
    """Draw an uploader that hands its files to `take`, and is then empty again."""
    turn = st.session_state.get(f"{name}-turn", 0)

    def arrived() -> None:
        given = st.session_state.get(f"{name}-{turn}")
        if uploads := given if isinstance(given, list) else [given] if given else []:
            st.session_state[f"{name}-turn"] = turn + 1
            take([File(upload.name, upload.getvalue()) for upload in uploads])

    st.file_uploader(label, accept_multiple_files=many, key=f"{name}-{turn}", on_change=arrived)


def attached(
    name: str, label: str, *, many: bool = False, check: Callable[[File], object] | None = None
) -> list[File]:
    """Draw an uploader and the files held under `name`. One that fails `check` is turned away."""
    held: list[File] = st.session_state.setdefault(f"{name}-files", [])

    def take(files: list[File]) -> None:
        refusals = []
        for file in files:
            try:
                if check:
                    check(file)
            except Exception as error:
                why = explained(error).removeprefix(f"{file.name}: ")
                refusals.append(f"{file.name} was not attached. {why}")
            else:
                held[:] = [*(other for other in held if many and other != file), file]
        if refusals:
            tell(name, "\n".join(refusals), look="error")

    def remove(file: File) -> None:
        held[:] = [other for other in held if other != file]

    with st.container(key=f"{name}-attached", gap="xsmall"):
        uploader(name, label, take, many=many)
        for index, file in enumerate(held):
            key = f"row-{name}-{index}"
            with st.container(key=key, horizontal=True, vertical_alignment="center", wrap=False):
                say(file.name)
                st.button("Remove", f"drop-{key}", on_click=remove, args=(file,), type="tertiary")
        told(name)
    return list(held)


def detach(name: str) -> None:
    st.session_state.pop(f"{name}-files", None)
