"""Rewriting one passage. Whatever the model returns, only the passage's free words can change."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import Indel

from ..editorial.notes import Note
from ..text.diff import edits
from ..text.spans import Span, subtract
from ..text.splice import Edit, Splice


@dataclass(frozen=True)
class Request:
    """What is asked of one stretch of the draft, and the approved note that asks it."""

    span: Span
    instruction: str
    note: Note


@dataclass(frozen=True)
class Passage:
    span: Span
    requests: tuple[Request, ...]


def group(requests: Iterable[Request]) -> list[Passage]:
    """Group requests on the same sentences, which go to the model together."""
    passages: list[Passage] = []
    for request in sorted(requests, key=lambda request: request.span):
        span, together = request.span, (request,)
        if passages and span.start < passages[-1].span.end:
            last = passages.pop()
            span = Span(last.span.start, max(last.span.end, span.end))
            passages.append(Passage(span, last.requests + together))
        else:
            passages.append(Passage(span, together))
    return passages


def fixed_parts(draft: str, exact: Sequence[Edit], held: Iterable[Span]) -> list[Edit]:
    """Return exact edits and held words, each with the text that it will have."""
    kept = subtract(held, [edit.span for edit in exact])
    points = [edit.start for edit in exact if edit.start == edit.end]
    cuts = (sorted({*span, *(p for p in points if span.start < p < span.end)}) for span in kept)
    same = (Edit(a, b, draft[a:b]) for bounds in cuts for a, b in pairwise(bounds))
    return sorted([*exact, *same], key=lambda edit: edit.span)


class Frame:
    """A passage as the model sees it, with the exact edits already made."""

    def __init__(self, draft: str, span: Span, fixed: Sequence[Edit]) -> None:
        inside = [edit for edit in fixed if edit.span.overlaps(span) or span.covers(edit.span)]
        self.span = Span(
            min([span.start, *(edit.start for edit in inside)]),
            max([span.end, *(edit.end for edit in inside)]),
        )
        self._draft = draft
        self._fixed = inside
        self._splice = Splice(edit.shift(-self.span.start) for edit in inside)
        self.text = self._splice.apply(self.span.of(draft))

    @property
    def fixed_words(self) -> list[str]:
        return [edit.text for edit in self._fixed if edit.text.strip()]

    def words_of(self, span: Span) -> str:
        start, end = max(span.start, self.span.start), min(span.end, self.span.end)
        return self._splice.stretch(Span(start, end).shift(-self.span.start)).of(self.text)

    def edits_for(self, reply: str) -> list[Edit] | None:
        """The edits, in the draft, that give `reply`; None if it did not keep the fixed parts."""
        found = self._find_fixed(reply)
        if found is None:
            return None
        old = [self.span.start, *(at for edit in self._fixed for at in edit.span), self.span.end]
        new = [0, *(at for span in found for at in span), len(reply)]
        gaps = zip(old[::2], old[1::2], new[::2], new[1::2], strict=True)
        made = (_narrowed(self._draft, Edit(a, b, reply[c:d])) for a, b, c, d in gaps)
        return [edit for edit in made if edit]

    def sparing(self, reply: str, held: Sequence[Span]) -> str:
        """Put the words of `held` back into `reply`, wherever it changed those words alone."""
        inside = [span.clip(self.span) for span in held if span.overlaps(self.span)]
        spared = [self._splice.stretch(span.shift(-self.span.start)) for span in inside]
        made = edits(self.text, reply, readable=False)
        own = (
            e
            for e in made
            if e.start < e.end and any(s.covers(e.span.strip(self.text)) for s in spared)
        )
        added = (e for e in made if any(s.start < e.start == e.end < s.end for s in spared))
        unwanted = {*own, *added}
        return Splice(edit for edit in made if edit not in unwanted).apply(self.text)

    def _find_fixed(self, reply: str) -> list[Span] | None:
        blocks = Indel.opcodes(self.text, reply).as_list() if self._fixed else []
        found, cursor = [], 0
        for span in self._splice.placed:
            expected = next(
                (min(j + span.start - i, m) for _, i, k, j, m in blocks if i <= span.start < k),
                len(reply),
            )
            words = span.of(self.text)
            starts = [m.start() for m in self._pattern(span).finditer(reply, cursor)]
            if not starts:
                return None
            start = min(starts, key=lambda at: abs(at - expected))
            cursor = start + len(words)
            found.append(Span(start, cursor))
        return found

    def _pattern(self, span: Span) -> re.Pattern[str]:
        """The fixed words, as whole words if that is how they stood."""
        words, text = span.of(self.text), self.text
        opens = words[:1].isalnum() and not text[span.start - 1 : span.start].isalnum()
        closes = words[-1:].isalnum() and not text[span.end : span.end + 1].isalnum()
        before = "(?<![A-Za-z0-9])" if opens else ""
        after = "(?![A-Za-z0-9])" if closes else ""
        return re.compile(f"{before}(?={re.escape(words)}{after})")


def _narrowed(draft: str, edit: Edit) -> Edit | None:
    """Narrow an edit to run from the first word that differs to the last."""
    before = edit.span.of(draft)
    inner = edits(before, edit.text)
    if not inner:
        return None
    start, tail = inner[0].start, len(before) - inner[-1].end
    return Edit(edit.start + start, edit.end - tail, edit.text[start : len(edit.text) - tail])


def causes(draft: str, edit: Edit, requests: Sequence[Request]) -> list[str]:
    """The notes that `edit` carries out, judged by where words changed and not by any claim."""
    ids = [request.note.id for request in requests if request.note.span is None]
    placed = [(r.note.span, r.note.id) for r in requests if r.note.span]
    for part in edits(edit.span.of(draft), edit.text, readable=False):
        at = part.span.shift(edit.start)
        touched = [id for span, id in placed if span.touches(at)]
        if placed and not touched and not any(r.note.span is None for r in requests):
            touched = [min(placed, key=lambda p: max(p[0].start - at.end, at.start - p[0].end))[1]]
        ids += touched
    return list(dict.fromkeys(ids))
