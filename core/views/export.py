"""A session as a file of the kind asked for."""

from collections.abc import Sequence

from ..documents.reading import File
from ..documents.writing import write_text, write_word
from ..editorial.rounds import Round
from ..errors import InputError
from ..runner.library import Library
from ..runner.opening import Opening
from ..runner.session import Session, open_notes
from . import archive
from .report import report


def export(
    library: Library, session: Session, history: Sequence[Round], suffix: str, tracked: bool
) -> bytes:
    original = library.sessions.original(session.id)
    review = library.reviews.get(session.id, session.round.number)
    if tracked and suffix != ".docx":
        raise InputError("Tracked changes need a .docx file.")
    if suffix == ".json":
        sources = library.sessions.sources(session.id)
        whole = Opening(
            session.title, session.setup, history, original, sources, review, session.replies
        )
        return archive.pack(session, whole)
    if suffix in (".html", ".htm"):
        return report(session, history, library.house.rubric(session.setup.rubric).form)
    if not history[0].draft:
        raise InputError("This session has no draft yet.")
    file, map = (File(original.name, original.data), original.map) if original else (None, "")
    if suffix == ".docx":
        return write_word(history, open_notes(session, review), file, map, tracked=tracked)
    return write_text(session.round.draft, suffix, file, map)
