"""From a Word file to a draft."""

from collections.abc import Iterator

from ...errors import InputError
from . import source_map
from .accept import accept_all
from .comments import read_comments
from .ooxml import T, holds, tag, tags
from .package import Package
from .transcript import Transcript
from .values import Manuscript

_PICTURES = tags("drawing pict object")
_UNREAD = {
    "Equations": tags("m:oMath"),
    "Characters from symbol fonts": tags("sym"),
    "Pronunciation guides": tags("rt"),
    "Embedded documents": tags("altChunk subDoc"),
}


def read(data: bytes) -> Manuscript:
    package = Package(data)
    where = source_map.positions(package)
    had_changes = accept_all(package)
    transcript = Transcript(package)
    if all(span.start == span.end for span, _ in transcript.pieces):
        raise InputError(
            "This document has no text to review. If its pages are pictures, "
            "run text recognition (OCR) on them first."
        )
    notices = [f"{what} are kept in the Word file, but not reviewed." for what in _unread(package)]
    if had_changes:
        notices.insert(0, "This document's earlier tracked changes were taken as accepted.")
    return Manuscript(
        transcript.text,
        tuple(read_comments(package, transcript.pieces, where)),
        tuple(notices),
        source_map.dump(transcript.pieces, where, data, transcript.text),
    )


def _unread(package: Package) -> Iterator[str]:
    stories = package.stories().values()
    objects = (found for root in stories for found in root.iter(*_PICTURES))
    if any(not holds(found, tag("txbxContent")) for found in objects):
        yield "Images and charts"
    for kind in ("header", "footer"):
        parts = map(package.tree, package.related(kind, package.main))
        if any(holds(part, T, *_PICTURES) for part in parts):
            yield f"Page {kind}s"
    for what, names in _UNREAD.items():
        if any(holds(root, *names) for root in stories):
            yield what
