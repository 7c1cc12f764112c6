"""From a Word file to a draft."""

from collections.abc import Iterator, Mapping

from ...errors import InputError
from ..limits import checked
from . import source_map
from .accept import accept_all
from .changes import Version, read_changes
from .comments import read_comments
from .groups import Groups
from .ooxml import P, R, T, find, holds, tag, tags
from .package import Package
from .stamp import saved_by, stamp_of
from .styles import Styles
from .tracking import CHANGES, RECORDS
from .transcript import Transcript
from .values import Change, Manuscript

PASSED_THROUGH = "are not shown. They stay tracked in Word, and a clean export accepts them."
_PICTURES = tags("drawing pict object")
_UNREAD = {
    "Equations": tags("m:oMath"),
    "Characters from symbol fonts": tags("sym"),
    "Pronunciation guides": tags("rt"),
    "Embedded documents": tags("altChunk subDoc"),
}
_OUT_OF_SIGHT = {
    "Hidden": (["vanish"], "hidden"),
    "Struck-through": (["strike", "dstrike"], "struck through"),
}


def read(data: bytes, labels: Mapping[str, str] | None = None) -> Manuscript:
    """Read a Word file as a draft, with its tracked changes and comments.

    `labels` renames the notes, which otherwise count from 1. See `Manuscript.labels`.
    """
    package = Package(data)
    checked("\n".join(_bare_paragraphs(package)))  # before the slow work on each letter
    where = source_map.positions(package)
    groups, formatted = Groups(package, where), _tracked_elsewhere(package)
    accept_all(package)
    transcript = Transcript(package, labels)
    if all(span.start == span.end for span, _ in transcript.pieces):
        raise InputError(
            "This document has no text to review. If its pages are pictures, "
            "run text recognition (OCR) on them first."
        )
    notices = [f"{what} are kept in the Word file, but not reviewed." for what in _unread(package)]
    notices += _out_of_sight(package)
    changes: list[Change] = []
    labels = transcript.labels
    if groups.marks:
        draft = Version.of(transcript, lambda piece: where[piece.site.leaf])
        changes, labels = read_changes(data, groups, draft)
    return Manuscript(
        transcript.text,
        tuple(read_comments(package, transcript.pieces, where)),
        (*formatted, *notices),
        source_map.dump(transcript.pieces, where, data, transcript.text, labels),
        tuple(changes),
        stamp_of(package),
        saved_by(package),
        transcript.labels,
        tuple(sorted(span for span, _ in transcript.pieces if span.start < span.end)),
    )


def _tracked_elsewhere(package: Package) -> list[str]:
    roots = {
        "of formatting": [(root, RECORDS) for root in package.stories().values()],
        "in page headers or footers": [(root, (*CHANGES, *RECORDS)) for root in package.margins()],
    }
    return [
        f"Tracked changes {where} {PASSED_THROUGH}"
        for where, found in roots.items()
        if any(holds(root, *names) for root, names in found)
    ]


def _bare_paragraphs(package: Package) -> Iterator[str]:
    for root in package.stories().values():
        yield "".join(found.text or "" if found.tag == T else "\n" for found in root.iter(P, T))


def _out_of_sight(package: Package) -> Iterator[str]:
    styles = Styles(package)
    runs = [run for root in package.stories().values() for run in root.iter(R)]
    styled = [run for run in runs if find(run, "rPr") is not None and holds(run, T)]
    for what, (names, stays) in _OUT_OF_SIGHT.items():
        if any(styles.is_on(run, name) for run in styled for name in names):
            yield f"{what} text is shown and reviewed like the rest. In Word it stays {stays}."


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
