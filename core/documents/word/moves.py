"""Writing a passage that was moved as a tracked move, where a diff would see a cut and new words.

Whole paragraphs are moved by the alignment. Anything less is first deleted in one place and
inserted in the other, and those two changes are then made into a move.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...text.diff import edits
from ...text.spans import Span
from ...text.splice import Splice
from .ooxml import Element, P, Site, T, above, parent, remove, tag
from .outline import NOTE_MARK, Outline, Paragraph
from .package import Package
from .runs import cut, lift, run_of, runs_in
from .tracking import CHANGES, Change, Signature, Tracker, signed
from .values import Move

#: Characters on either side that show a passage to be back where it began.
_CONTEXT = 20
#: In Word these are elements, and not text.
_NOT_LETTERS = re.compile(f"[\t\n\u2011{NOTE_MARK}]")
_DELETED = tag("delText")


class _Part(NamedTuple):
    """As much of a passage as is in one paragraph."""

    paragraph: Paragraph
    span: Span

    @property
    def is_whole(self) -> bool:
        text = self.paragraph.text
        return self.span == Span(0, len(text)).strip(text)

    @property
    def words(self) -> str:
        return _NOT_LETTERS.sub("", self.span.of(self.paragraph.text))


class Moves:
    def __init__(self) -> None:
        #: Paragraphs of the latest draft that were moved whole.
        self.arrived: set[Paragraph] = set()
        self._lifted: dict[Paragraph, set[int]] = defaultdict(set)
        self._passages: list[tuple[str, str]] = []

    def add(self, move: Move, first: tuple[str, Outline], latest: tuple[str, Outline]) -> None:
        """Find the move in the two drafts. One that is not found is left to the diff."""
        targets = list(_parts(latest[1], move.to))
        self.arrived.update(part.paragraph for part in targets if part.is_whole)
        source = _source(move, first[0])
        if source is None or _around(first[0], source) == _around(latest[0], move.to):
            return
        sources = list(_parts(first[1], source))
        for was, now in zip(sources, targets, strict=True) if len(sources) == len(targets) else ():
            if not (was.is_whole and now.is_whole):
                self._passages.append((was.words, now.words))
                for paragraph, span in (was, now):
                    self._lifted[paragraph].update(range(*span))

    def staying(self, paragraph: Paragraph) -> Sequence[int]:
        """List the indexes of its characters that are not moved out of it or into it."""
        indexes, lifted = range(len(paragraph.text)), self._lifted.get(paragraph)
        return [index for index in indexes if index not in lifted] if lifted else indexes

    def mark(self, package: Package, tracker: Tracker) -> None:
        """Turn each deletion and its insertion into a move. Words edited on the way stay apart."""
        if not self._passages:
            return
        changed = {
            kind: [
                _Changed(paragraph, kind)
                for root in package.stories().values()
                for paragraph in dict.fromkeys(above(change, P) for change in root.iter(tag(kind)))
                if paragraph is not None
            ]
            for kind in ("del", "ins")
        }
        for was, now in self._passages:
            left = next((one for one in changed["del"] if was in one.text), None)
            came = next((one for one in changed["ins"] if now in one.text), None)
            splice = Splice(edits(was, now))
            edited = [edit.span for edit in splice.edits]
            if left and came and sum(end - start for start, end in edited) * 2 < len(was):
                runs = left.take(was, edited), came.take(now, splice.placed)
                name, signature = tracker.move_name(), signed(parent(runs[1][0]))
                _mark_end(runs[0], "moveFrom", name, signature, tracker)
                _mark_end(runs[1], "moveTo", name, signature, tracker)
                left.read()
                came.read()


class _Changed:
    """The text that one paragraph has had deleted, or inserted."""

    def __init__(self, paragraph: Element, kind: str) -> None:
        self._paragraph, self._kind = paragraph, tag(kind)
        self.read()

    def read(self) -> None:
        self._leaves = [
            leaf
            for run in runs_in(self._paragraph)
            if parent(run).tag == self._kind and above(parent(run), *CHANGES) is None
            for leaf in run.iterchildren(T, _DELETED)
        ]
        self.text = "".join(leaf.text or "" for leaf in self._leaves)

    def take(self, words: str, edited: Sequence[Span]) -> list[Element]:
        """Cut out the runs of those words and of one space beside them, less what was edited."""
        start = self.text.index(words)
        end = start + len(words)
        skipped = {start + index for span in edited for index in range(*span)}
        if self.text[end : end + 1] == " ":
            end += 1
        elif self.text[start - 1 : start] == " ":
            start -= 1
        taken = set(range(start, end)) - skipped
        bounds = {at for at in range(start, end + 1) if (at in taken) != (at - 1 in taken)}
        whole = [Site(leaf, at) for leaf in self._leaves for at in range(len(leaf.text or ""))]
        sites = [site for site in cut(whole, bounds) if site]
        for index, site in enumerate(sites):
            site.leaf.tag = _DELETED if self._kind == tag("del") and index not in taken else T
        return list(dict.fromkeys(run_of(sites[index]) for index in sorted(taken)))


def _mark_end(
    runs: Sequence[Element], change: Change, name: str, signature: Signature, tracker: Tracker
) -> None:
    start, end = tracker.move_range(change, name, signature)
    for run in runs:
        holder = parent(run)
        lift(run)
        if not len(holder):
            remove(holder)
        if run is runs[0]:
            run.addprevious(start)
        tracker.mark_run(run, change, signature)
    parent(runs[-1]).addnext(end)


def _source(move: Move, first: str) -> Span | None:
    before = first.rfind(move.words, 0, move.near + len(move.words))
    found = [at for at in (before, first.find(move.words, move.near)) if at >= 0]
    start = min(found, key=lambda at: abs(at - move.near), default=None)
    return None if start is None else Span(start, start + len(move.words))


def _around(text: str, span: Span) -> tuple[str, str]:
    return text[max(span.start - _CONTEXT, 0) : span.start], text[span.end : span.end + _CONTEXT]


def _parts(outline: Outline, span: Span) -> Iterator[_Part]:
    for paragraph in outline.paragraphs():
        if paragraph.start < span.end and span.start < paragraph.end:
            inside = Span(*(bisect_left(paragraph.offsets, at) for at in span))
            if (part := _Part(paragraph, inside.strip(paragraph.text))).words:
                yield part
