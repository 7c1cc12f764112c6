"""Editing the words of neighbouring paragraphs, with the splits and merges between them."""

from collections.abc import Sequence
from copy import deepcopy
from itertools import accumulate, chain, groupby, pairwise, takewhile

from ...text.diff import Hunk, edits
from ...text.spans import Span
from ...text.splice import Splice
from .compose import Composer, emphasise
from .cursor import Cursor
from .moves import Moves
from .ooxml import Element, P, R, Site, above, find, holds, make, parent, properties, tag, tags
from .outline import PLAIN, Look, Paragraph
from .runs import cut, fields, is_anchor, is_blank, run_of, runs_in, split_paragraph
from .source_map import Place
from .tracking import Change, Signature, Tracker

#: Stands between paragraphs. It is white space to the diff, and never in a paragraph's text.
END = "\u2029"


class _Stream:
    """Paragraphs as one text."""

    def __init__(self, paragraphs: Sequence[Paragraph], moves: Moves) -> None:
        self.text = END.join(paragraph.text for paragraph in paragraphs)
        starts = accumulate((len(paragraph.text) + 1 for paragraph in paragraphs), initial=0)
        #: The indexes of the characters that a diff may match: all that were not moved.
        self.staying = [
            start + index
            for paragraph, start in zip(paragraphs, starts, strict=False)
            for index in (*moves.staying(paragraph), len(paragraph.text))
        ][:-1]
        self.looks = [look for paragraph in paragraphs for look in (*paragraph.looks, PLAIN)]
        self.offsets = [
            at for paragraph in paragraphs for at in (*paragraph.offsets, paragraph.end)
        ]

    def in_draft(self, span: Span) -> Span:
        start = self.offsets[span.start]
        return Span(start, self.offsets[span.end - 1] + 1 if span.end > span.start else start)


class Passage:
    def __init__(
        self,
        old: Sequence[tuple[Paragraph, Place]],
        composer: Composer,
        tracker: Tracker,
        moves: Moves,
    ) -> None:
        self._composer, self._tracker, self._moves = composer, tracker, moves
        self._old = _Stream([paragraph for paragraph, _ in old], moves)
        self._sites = [site for _, place in old for site in (*place.sites, None)]
        self._last = old[-1][1].element
        self._elements = [old[0][1].element]
        following = self._elements[0].itersiblings(P)
        while self._elements[-1] is not self._last:
            self._elements.append(next(following))
        ends = accumulate(len(paragraph.text) + 1 for paragraph, _ in old)
        self._ends = {end - 1: place.element for end, (_, place) in zip(ends, old, strict=True)}
        self._marked: dict[Element, tuple[Change, Signature]] = {}
        self._splits: list[tuple[Element, Signature]] = []
        self._joins: list[tuple[Element, Signature]] = []

    def become(self, paragraphs: Sequence[Paragraph]) -> None:
        new = _Stream(paragraphs, self._moves)
        hunks, kept = _compare(self._old, new)
        restyled = {i: j for i, j in kept.items() if self._old.looks[i] != new.looks[j]}
        bounds = {at for hunk in hunks for at in hunk.old} | {
            at
            for i, j in restyled.items()
            for at, step in ((i, -1), (i + 1, 1))
            if restyled.get(i + step) != j + step or new.looks[j + step] != new.looks[j]
        }
        self._prepare(bounds)
        sites: list[Site | None] = [None] * len(new.looks)
        for i, j in kept.items():
            sites[j] = self._sites[i]
        for hunk in hunks:
            signature = self._tracker.sign(new.in_draft(hunk.new))
            self._delete(hunk.old, signature)
            if hunk.new.start < hunk.new.end:
                sites[hunk.new.start : hunk.new.end] = self._insert(hunk, new, signature)
        self._emphasise(restyled, new)
        self._apply()
        at = 0
        for paragraph in paragraphs:
            place = Place(self._last, sites[at : at + len(paragraph.text)])
            self._composer.places[paragraph] = place
            at += len(paragraph.text) + 1

    def vanish(self, signature: Signature) -> None:
        """Delete the paragraph. A picture or section break was never in the draft, so it stays."""
        self._prepare(set())
        self._marked |= {run: ("del", signature) for run in self._order if self._is_text(run)}
        self._apply()
        left = (run for run in runs_in(self._last) if run not in self._marked)
        if all(map(is_anchor, left)) and not holds(self._last, tag("sectPr"), tag("m:oMath")):
            self._tracker.mark_end(self._last, "del", signature)

    def _prepare(self, bounds: set[int]) -> None:
        self._sites = cut(self._sites, bounds)
        self._runs = [site and run_of(site) for site in self._sites]
        self._drafted = set(self._runs)
        self._order = self._all_runs()
        self._index = {run: index for index, run in enumerate(self._order)}

    def _is_text(self, run: Element) -> bool:
        return run in self._drafted or is_blank(run)

    def _run(self, index: int) -> Element | None:
        return self._runs[index] if 0 <= index < len(self._runs) else None

    def _delete(self, span: Span, signature: Signature) -> None:
        found = [self._index[run] for run in self._runs[span.start : span.end] if run is not None]
        # The white space around a line end is not in the draft, and goes with it.
        if {"\n", END} & set(span.of(self._old.text)):
            for outside, step in ((span.start - 1, 1), (span.end, -1)):
                if (run := self._run(outside)) is not None:
                    found.append(self._index[run] + step)
        inside = set(self._runs[span.start : span.end])
        for run in self._order[min(found) : max(found) + 1] if found else []:
            if run in inside or (run not in self._drafted and is_blank(run)):
                self._marked[run] = "del", signature
        for at in range(*span):
            if at in self._ends:
                self._joins.append((self._ends[at], signature))

    def _insert(self, hunk: Hunk, new: _Stream, signature: Signature) -> list[Site | None]:
        sites: list[Site | None] = []
        cursor = self._cursor(hunk.old, new.looks[hunk.new.start].link)
        for (look, ends), group in groupby(
            range(*hunk.new), key=lambda j: (new.looks[j], new.text[j] == END)
        ):
            cursor.enter(look.link, self._composer.hyperlink)
            if ends:
                self._splits.append((make("split"), signature))
                cursor.add(self._splits[-1][0])
                sites.append(None)
                continue
            text = "".join(new.text[j] for j in group)
            runs, found = self._composer.runs(text, look, *self._font(hunk.old, look))
            for run in runs:
                cursor.add(run)
                self._marked[run] = "ins", signature
            sites += found
        cursor.close()
        return sites

    def _cursor(self, old: Span, link: str) -> Cursor:
        """Find where new text goes: after the deleted text, or beside a neighbour with its link."""
        looks = self._old.looks
        deleted = [(run, looks[i]) for i in range(*old) if (run := self._run(i)) is not None]
        if deleted:
            (first, _), (last, look) = deleted[0], deleted[-1]
            between = self._order[self._index[first] : self._index[last]]
            in_one_field = not any(holds(run, tag("fldChar")) for run in between)
            replacing = in_one_field and parent(first) is parent(last)
            return Cursor(last.addnext, look.link, replacing=replacing)
        before, after = self._run(old.start - 1), self._run(old.end)
        begins_link = looks[old.start - 1].link != link == looks[old.end].link
        if after is not None and (before is None or (link and begins_link)):
            return Cursor(after.addprevious, looks[old.end].link, replacing=False)
        if before is not None:
            return Cursor(before.addnext, looks[old.start - 1].link, replacing=False)
        return Cursor(self._last.append, "", replacing=False)

    def _font(self, old: Span, look: Look) -> tuple[Element | None, Look]:
        """The run properties that new text copies, and the look that they give."""
        beside = [i for i in (old.start - 1, old.end) if self._run(i) is not None]
        # A word typed after "19th" or "m2" is not raised too.
        beside.sort(key=lambda i: find(self._run(i), "rPr/vertAlign") is not None)
        near = chain(range(*old), beside, range(old.start - 1, -1, -1), range(len(self._runs)))
        best: tuple[Element | None, Look] | None = None
        for i in near:
            run, was = self._run(i), self._old.looks[i]
            if run is not None and was == look:
                return find(run, "rPr"), was
            if (
                run is not None
                and not was.note
                and (best is None or (best[1].link and not was.link))
            ):
                best = find(run, "rPr"), was
        return best or (None, PLAIN)

    def _emphasise(self, restyled: dict[int, int], new: _Stream) -> None:
        for run, (i, j) in {self._run(i): (i, j) for i, j in restyled.items()}.items():
            if run is not None:
                before = deepcopy(properties(run, "rPr"))
                emphasise(run, self._old.looks[i], new.looks[j])
                signature = self._tracker.sign(new.in_draft(Span(j, j + 1)))
                record = find(run, "rPr/rPrChange")  # a colleague's knows the earliest look
                if record is None:
                    record = self._tracker.record("rPrChange", signature, before)
                properties(run, "rPr").append(record)

    def _apply(self) -> None:
        for element in self._elements:
            self._delete_emptied_fields(element)
        runs = self._all_runs()
        for marker, signature in self._splits:
            self._tracker.mark_end(split_paragraph(marker), "ins", signature)
        for run in runs:
            if run in self._marked:
                self._tracker.mark_run(run, *self._marked[run])
        for element, signature in self._joins:
            later = self._elements[self._elements.index(element) + 1 :]
            for joined in [element, *takewhile(lambda p: p not in self._ends.values(), later)]:
                self._tracker.mark_end(joined, "del", signature)

    def _delete_emptied_fields(self, paragraph: Element) -> None:
        """Delete a field whose words are all deleted, or Word's update would bring them back."""
        for field in fields(paragraph):
            result = [run for run in field if not holds(run, *tags("fldChar instrText"))]
            marks = [self._marked.get(run) for run in result if not is_anchor(run)]
            if marks and marks[0] and all(mark and mark[0] == "del" for mark in marks):
                self._marked |= {run: marks[0] for run in field if run not in result}

    def _all_runs(self) -> list[Element]:
        runs = ((run, element) for element in self._elements for run in element.iter(R))
        return [run for run, element in runs if above(run, P) is element]


def _compare(old: _Stream, new: _Stream) -> tuple[list[Hunk], dict[int, int]]:
    """Return what is replaced, and the new index of each character that is kept.

    Word can track a change of emphasis, but words whose link or note changed must be replaced.
    """
    splice = Splice(edits(*("".join(side.text[i] for i in side.staying) for side in (old, new))))
    changed = [Hunk(edit.span, to) for edit, to in zip(splice.edits, splice.placed, strict=True)]
    ends = Hunk(*(Span(len(side.staying), len(side.staying)) for side in (old, new)))
    kept, at = {}, (0, 0)
    for hunk in [*changed, ends]:
        same = old.staying[at[0] : hunk.old.start], new.staying[at[1] : hunk.new.start]
        for i, j in zip(*same, strict=True):
            was, now = old.looks[i], new.looks[j]
            if (was.code, was.link, was.note) == (now.code, now.link, now.note):
                kept[i] = j
        at = hunk.old.end, hunk.new.end
    pairs = pairwise([(-1, -1), *kept.items(), (len(old.text), len(new.text))])
    gaps = ((i + 1, k, j + 1, m) for (i, j), (k, m) in pairs if (k, m) != (i + 1, j + 1))
    return [Hunk(Span(i, k), Span(j, m)) for i, k, j, m in gaps], kept
