"""A session as a file of the kind asked for."""

from collections.abc import Sequence

from ..documents.reading import File
from ..documents.writing import base_of, own_suffixes, write_text, write_word
from ..editorial.rounds import Round
from ..editorial.threads import threads
from ..errors import InputError
from ..runner.library import Library
from ..runner.opening import Opening
from ..runner.session import Session, open_notes
from ..runner.working import portable_review
from . import archive
from .report import report


def export(
    library: Library,
    session: Session,
    history: Sequence[Round],
    suffix: str,
    tracked: bool,
    as_report: bool = False,
) -> bytes:
    original = library.sessions.original(session.id)
    review, authors = portable_review(library, session)
    if tracked and suffix != ".docx":
        raise InputError("Tracked changes need a .docx file.")
    if as_report and suffix not in (".html", ".htm", ".json"):
        raise InputError("A report needs an .html file, or a .json file for the whole session.")
    form = library.house.rubric(session.setup.rubric).form_for(session.setup.format)
    file, map = (File(original.name, original.data), original.map) if original else (None, "")
    about_the_session = as_report or suffix not in own_suffixes(file, form)
    if suffix == ".json" and about_the_session:
        sources = library.sessions.sources(session.id)
        whole = Opening(
            session.title,
            session.setup,
            history,
            original,
            sources,
            review,
            session.replies,
            authors,
            returns=library.sessions.returns(session.id),
            asked=() if session.round.decision else session.asked,
        )
        return archive.pack(session, whole)
    if suffix in (".html", ".htm") and about_the_session:
        return report(session, history, form)
    if not history[0].draft:
        raise InputError("This session has no draft yet.")
    if suffix == ".docx":
        return write_word(
            history,
            open_notes(session, review),
            file,
            map,
            tracked=tracked,
            form=form,
            base=base_of(history, file, map, library.sessions.returns(session.id)),
            threads=threads(history, session.critique, session.replies),
        )
    return write_text(session.round.draft, suffix, file, map, form)
