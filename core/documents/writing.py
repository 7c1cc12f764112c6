"""From a session's drafts to a file."""

from collections.abc import Sequence

from ..editorial.rounds import Round
from ..errors import InputError
from . import plain
from .reading import File

TEXT_SUFFIXES = (".md", ".markdown", ".txt")


def write_draft(
    history: Sequence[Round], suffix: str, original: File | None, map: str, tracked: bool
) -> bytes:
    """The last round's draft."""
    draft = history[-1].draft
    if suffix not in TEXT_SUFFIXES and not (original and suffix == original.suffix):
        raise InputError(f"Stet cannot write {suffix or 'that kind of'} files. Use .md or .txt.")
    if tracked:
        raise InputError("Tracked changes need a .docx file.")
    return plain.write(draft, original.data, map) if original else draft.encode()
