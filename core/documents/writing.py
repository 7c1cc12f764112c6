"""From a session's drafts to a file."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from ..editorial.lineage import trace
from ..editorial.notes import Note
from ..editorial.rounds import Round
from ..errors import InputError
from ..text.forms import FORMATS, PROSE, Form
from ..text.words import shorten
from . import plain, word
from .reading import File

TEXT_SUFFIXES = (".md", ".markdown", ".txt")


def own_suffixes(original: File | None, form: Form) -> set[str]:
    """The extensions under which a draft is written just as it is."""
    given = [original.suffix] if original and original.kind == "text" else []
    return {*given, form.suffix, *(() if form.is_code else FORMATS[form.format].suffixes)}


def write_text(
    draft: str, suffix: str, original: File | None, map: str, form: Form = PROSE
) -> bytes:
    """In the original's encoding and line ends, if that was a text file."""
    as_given = original if original and original.kind == "text" else None
    if suffix not in (*TEXT_SUFFIXES, *own_suffixes(original, form)):
        usual = dict.fromkeys([form.suffix, ".md", ".txt", ".docx", ".html"])
        raise InputError(
            f"Stet cannot write {suffix or 'that kind of'} files. Use {', '.join(usual)} or .json."
        )
    return plain.write(draft, as_given.data, map) if as_given else draft.encode()


def write_word(
    history: Sequence[Round],
    open_notes: Sequence[Note],
    original: File | None,
    map: str,
    *,
    tracked: bool,
    form: Form = PROSE,
) -> bytes:
    """The last draft. Tracked, it shows every change from the first, with the notes behind them."""
    document = original.data if original and original.is_word else None
    authorship: list[word.Authorship] = []
    comments: dict[object, word.Comment] = {}
    for traced in trace(history) if tracked else ():
        if traced.decision and not traced.undone:
            at = datetime.fromisoformat(traced.decision.at)
            authorship.append(word.Authorship(traced.span, ", ".join(traced.approvers), at))
            for note in traced.notes:  # once, unless it is about the whole draft
                key = traced.round.number, note.id, note.span or traced.span
                comments.setdefault(key, word.Comment(traced.span, note.comment, note.author, at))
    return word.write(
        history[0].draft,
        history[-1].draft,
        original=document,
        map=map if document else None,
        tracked=tracked,
        authorship=authorship,
        comments=[*comments.values(), *_as_comments(open_notes)] if tracked else (),
        form=form,
    )


def _as_comments(notes: Sequence[Note]) -> Iterator[word.Comment]:
    for note in notes:
        about = f"“{shorten(note.quote, 200)}”: " * note.unplaced
        fix = "" if note.replacement is None else f" Suggested wording: “{note.replacement}”"
        yield word.Comment(note.span, about + note.comment + fix, note.author, None)
