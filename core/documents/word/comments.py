"""Word comments: reading a document's own, and adding ours."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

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
    remove,
    set_text,
    tag,
    tags,
)
from .outline import Outline, Paragraph, note_marks, paragraphs
from .package import Package
from .runs import cut, is_anchor, lift, run_of
from .source_map import Piece, Places, Position
from .threads import KIND, Threads
from .tracking import CHANGES, timestamp
from .values import Comment

_ANCHOR_NAMES = "commentRangeStart commentRangeEnd commentReference"
_ANCHORS = tags(_ANCHOR_NAMES)
_SPACES = {tag("br"): "\n", tag("cr"): "\n", tag("tab"): "\t"}


def read_comments(
    package: Package, pieces: list[Piece], where: dict[Element, Position]
) -> Iterator[Comment]:
    ordered = sorted((where[site.leaf], span) for span, site in pieces if span.start < span.end)
    anchors: dict[str | None, list[Position]] = defaultdict(list)
    for root in package.stories().values():
        for anchor in root.iter(*_ANCHORS):
            if above(anchor, tag("mc:Fallback")) is None:
                anchors[anchor.get(tag("id"))].append(where[anchor])
    threads = Threads(package)
    members: dict[Element, list[Comment]] = {}
    for comment in _existing(package):
        key, author = comment.get(tag("id")), comment.get(tag("author"), "")
        span = _span(anchors[key][:2], ordered)
        said = Comment(span, _text(comment), author, _date(comment), key=key)
        first = threads.first_of(comment)
        thread = members.setdefault(first, [])
        thread.insert(0 if comment is first else len(thread), said)
    for first, thread in members.items():
        if spoken := [said for said in thread if said.text]:
            replies, resolved = tuple(spoken[1:]), threads.is_resolved(first)
            yield replace(spoken[0], replies=replies, resolved=resolved)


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
    return moment(comment.get(tag("date"), ""))


def moment(date: str) -> datetime | None:
    """Parse a date from the file. A time without a zone is taken to be UTC."""
    try:
        at = datetime.fromisoformat(date)
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def _span(anchors: list[Position], pieces: list[tuple[Position, Span]]) -> Span | None:
    """Find a comment's words. One on a point, a picture or a deletion takes the text before."""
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
    """Add the comments that the file lacks, and bring the threads of all up to date."""
    known = _by_key(package)
    keys = map(str, count(next_id(*known.values())))
    old = [(comment, comment.key or "") for comment in comments if comment.key in known]
    fresh = [(comment, next(keys)) for comment in comments if comment.key not in known]
    if fresh:
        _place(package, fresh, latest, places)
    threads, anchors = Threads(package), _anchors_by_id(package)
    known = _by_key(package)
    for comment, key in [*old, *fresh]:
        thread = [known[key]]
        last: str | None = key
        for reply in comment.replies:
            if reply.key not in known:
                reply = replace(reply, key=next(keys))
                package.ensure("comments").append(element := _element(reply, reply.key or ""))
                known[reply.key], anchors[reply.key] = element, _beside(anchors[last], reply.key)
            thread.append(known[reply.key])
            threads.join(thread[-1], thread[0])
            last = reply.key if anchors[reply.key] else last
        if threads.is_resolved(thread[0]) != comment.resolved:
            for member in thread:
                threads.resolve(member, comment.resolved)


def _by_key(package: Package) -> dict[str | None, Element]:
    return {comment.get(tag("id"), ""): comment for comment in _existing(package)}


def recognised(package: Package, comments: Sequence[Comment]) -> list[Comment]:
    """Give each comment the key and state of one in the file with its author and words."""
    known = {_identity(c.get(tag("author"), ""), _text(c)): c for c in _existing(package)}
    threads = Threads(package)

    def found(comment: Comment) -> Comment:
        element = known.get(_identity(comment.author, comment.text))
        if element is None:
            return comment
        resolved = comment.resolved or threads.is_resolved(element)
        return replace(comment, key=element.get(tag("id")), resolved=resolved)

    return list(map(found, comments))


def remove_comments(package: Package) -> None:
    for anchors in _anchors_by_id(package, *package.margins()).values():
        for anchor in anchors:
            holder = parent(anchor)
            remove(anchor)
            if holder.tag == tag("r") and is_anchor(holder):
                remove(holder)
    for kind in ("comments", KIND, "commentsIds", "commentsExtensible", "people"):
        package.detach(kind)


def _anchors_by_id(package: Package, *more: Element) -> dict[str | None, list[Element]]:
    anchors: dict[str | None, list[Element]] = defaultdict(list)
    for root in (*package.stories().values(), *more):
        for anchor in root.iter(*_ANCHORS):
            anchors[anchor.get(tag("id"))].append(anchor)
    return anchors


def _beside(anchors: list[Element], key: str | None) -> list[Element]:
    """Add a reply's anchors, each just after that of the comment before it."""
    found = {anchor.tag: anchor for anchor in reversed(anchors)}
    start, _, reference = map(found.get, _ANCHORS)
    if reference is None:
        return []
    ours = [make(name, id=key) for name in _ANCHOR_NAMES.split()]
    parent(reference).addnext(make("r", ours[2]))
    if start is None:
        return ours[2:]
    start.addnext(ours[0])
    parent(reference).addnext(ours[1])
    return ours


def _place(
    package: Package, fresh: list[tuple[Comment, str]], latest: Outline, places: Places
) -> None:
    root = package.ensure("comments")
    finder = _Finder(latest, places)
    ends = [finder.ends(comment.span) for comment, _ in fresh]
    bounds: dict[Paragraph, set[int]] = defaultdict(set)
    for (first, start), (last, end) in filter(None, ends):
        bounds[first].add(start)
        bounds[last].add(end + 1)
    sites = {paragraph: cut(places[paragraph].sites, at) for paragraph, at in bounds.items()}
    for (comment, key), found in zip(fresh, ends, strict=True):
        root.append(_element(comment, key))
        _anchor(key, [sites[paragraph][index] for paragraph, index in found or ()], package.body)


def _identity(author: str, text: str) -> tuple[str, ...]:
    return legal(author), *legal(text).split()


class _Finder:
    """Finds the first and last character in the body for a span of the latest draft."""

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


def _element(comment: Comment, key: str) -> Element:
    lines = [
        make("p", make("r", set_text(make("t"), legal(line))))
        for line in comment.text.splitlines() or [""]
    ]
    lines[0].insert(0, make("r", make("annotationRef")))
    initials = "".join(name[0] for name in comment.author.split())[:3].upper()
    date = timestamp(comment.at) if comment.at else None
    return make("comment", *lines, id=key, author=comment.author, date=date, initials=initials)


def _anchor(key: str, ends: list[Site | None], body: Element) -> None:
    """Anchor a comment between `ends`, or else at the very start. A text box's goes on the box."""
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
