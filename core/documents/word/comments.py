"""Word comments: reading a document's own, and adding ours."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from ...text.spans import Span
from .ooxml import (
    Element,
    P,
    Site,
    T,
    above,
    legal,
    make,
    next_id,
    outermost,
    parent,
    put,
    set_text,
    tag,
    tags,
)
from .outline import Outline, Paragraph, note_marks, paragraphs
from .package import Package
from .runs import cut, lift, run_of
from .source_map import Piece, Places, Position
from .tracking import CHANGES, timestamp
from .values import Comment

_SPACES = {tag("br"): "\n", tag("cr"): "\n", tag("tab"): "\t"}


def read_comments(
    package: Package, pieces: list[Piece], where: dict[Element, Position]
) -> Iterator[Comment]:
    ordered = sorted((where[site.leaf], span) for span, site in pieces if span.start < span.end)
    anchors: dict[str | None, list[Position]] = defaultdict(list)
    for root in package.stories().values():
        for anchor in root.iter(*tags("commentRangeStart commentRangeEnd commentReference")):
            if above(anchor, tag("mc:Fallback")) is None:
                anchors[anchor.get(tag("id"))].append(where[anchor])
    for comment in _existing(package):
        if text := _text(comment):
            span = _span(anchors[comment.get(tag("id"))][:2], ordered)
            yield Comment(span, text, comment.get(tag("author"), ""), _date(comment))


def _existing(package: Package) -> list[Element]:
    root = package.part("comments")
    return [] if root is None else root.findall(tag("comment"))


def _text(comment: Element) -> str:
    lines = (
        "".join(_SPACES.get(str(leaf.tag), leaf.text or "") for leaf in paragraph.iter(T, *_SPACES))
        for paragraph in comment.iter(P)
    )
    return "\n".join(lines).strip()


def _date(comment: Element) -> datetime | None:
    try:
        at = datetime.fromisoformat(comment.get(tag("date"), ""))
    except ValueError:
        return None
    return at if at.tzinfo else at.replace(tzinfo=UTC)


def _span(anchors: list[Position], pieces: list[tuple[Position, Span]]) -> Span | None:
    """A comment on a point, a picture or deleted words goes on the text just before."""
    if not anchors:
        return None
    first, last = (
        bisect_left(pieces, at, key=lambda p: p[0]) for at in (min(anchors), max(anchors))
    )
    spans = [span for _, span in pieces[first:last] or pieces[max(first - 1, 0) :][:1]]
    return Span(min(span.start for span in spans), max(span.end for span in spans))


def add_comments(
    package: Package, comments: Sequence[Comment], latest: Outline, places: Places
) -> None:
    present = {_identity(c.get(tag("author"), ""), _text(c)) for c in _existing(package)}
    fresh = [
        comment for comment in comments if _identity(comment.author, comment.text) not in present
    ]
    if not fresh:
        return
    root = package.ensure("comments")
    finder = _Finder(latest, places)
    ends = [finder.ends(comment.span) for comment in fresh]
    bounds: dict[Paragraph, set[int]] = defaultdict(set)
    for (first, start), (last, end) in filter(None, ends):
        bounds[first].add(start)
        bounds[last].add(end + 1)
    sites = {paragraph: cut(places[paragraph].sites, at) for paragraph, at in bounds.items()}
    for key, (comment, found) in enumerate(zip(fresh, ends, strict=True), start=next_id(root)):
        root.append(_element(comment, key))
        _anchor(key, [sites[paragraph][index] for paragraph, index in found or ()], package.body)


def _identity(author: str, text: str) -> tuple[str, ...]:
    return legal(author), *legal(text).split()


class _Finder:
    """From a span of the latest draft to its first and last character in the body."""

    def __init__(self, outline: Outline, places: Places) -> None:
        marks = {part.looks[i].note: (part, i) for part, i in note_marks(outline.body)}
        #: Not every program shows a comment inside a note, so it goes on the note's mark.
        self._marks = {
            part: marks[label] for label, note in outline.notes.items() for part in paragraphs(note)
        }
        found = (part for part in outline.paragraphs() if part.text and part in places)
        self._paragraphs = sorted(found, key=lambda part: part.start)

    def ends(self, span: Span | None) -> tuple[tuple[Paragraph, int], ...]:
        if span is None or not self._paragraphs:
            return ()
        first = self._at_or_after(span.start)
        last = self._before(span.end)
        if first[0].offsets[first[1]] > last[0].offsets[last[1]]:
            first = last
        ends = (self._marks.get(part, (part, index)) for part, index in (first, last))
        return tuple(sorted(ends, key=lambda end: end[0].offsets[end[1]]))

    def _at_or_after(self, at: int) -> tuple[Paragraph, int]:
        index = bisect_left(self._paragraphs, at + 1, key=lambda part: part.end)
        part = self._paragraphs[min(index, len(self._paragraphs) - 1)]
        return part, min(bisect_left(part.offsets, at), len(part.text) - 1)

    def _before(self, at: int) -> tuple[Paragraph, int]:
        index = bisect_left(self._paragraphs, at, key=lambda part: part.offsets[0])
        part = self._paragraphs[max(index - 1, 0)]
        return part, max(bisect_left(part.offsets, at) - 1, 0)


def _element(comment: Comment, key: int) -> Element:
    lines = [
        make("p", make("r", set_text(make("t"), legal(line))))
        for line in comment.text.splitlines() or [""]
    ]
    lines[0].insert(0, make("r", make("annotationRef")))
    initials = "".join(name[0] for name in comment.author.split())[:3].upper()
    date = timestamp(comment.at) if comment.at else None
    return make("comment", *lines, id=key, author=comment.author, date=date, initials=initials)


def _anchor(key: int, ends: list[Site | None], body: Element) -> None:
    """Without ends, at the very start. Word allows none in a text box, so that goes on the box."""
    start, end = make("commentRangeStart", id=key), make("commentRangeEnd", id=key)
    runs = [outermost(run_of(site), "r") for site in ends if site]
    if runs:
        runs[0].addprevious(start)
        runs[-1].addnext(end)
    else:
        opening = next(body.iter(P))
        put(opening, start, after=tags("pPr"))
        start.addnext(end)
    for marker in (start, end):
        while parent(marker).tag in CHANGES:
            lift(marker)
    end.addnext(make("r", make("commentReference", id=key)))
