"""A draft's prose as one text, for checks that compare one part of it with another."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from ..editorial.notes import Evidence, Note
from ..text.diff import edits
from ..text.mending import breaks, mended
from ..text.quotes import Quotation, Quoted, quoted
from ..text.spans import Span, hull, merge, overlapping
from ..text.splice import Edit, Splice
from ..text.structure import OBJECT, Block, Prose
from ..text.words import ADDRESS, shorten, word_set
from .reading import Reading

#: Words that hold a sentence together, and say nothing of its subject.
GLUE = word_set(
    "a about after all also an and any are as at be because been before being between both but by "
    "can could did do does each either every for from had has have he her here him his how i if in "
    "into is it its may me might more most much must my no nor not of off on only or other our out "
    "over own same shall she should so some such than that the their them then there these they "
    "this those through to too under until up upon us very was we were what when where which while "
    "who whom whose why will with would yet you your"
)
#: File names, paths, handles and calls that are not marked as code.
_UNMARKED_CODE = re.compile(
    r"(?<![\w/.@#-])(?:[@#/~][\w/.-]*\w|[\w-]+(?:(?:_|::|\\|\.(?=[a-z]{2}))[\w/-]+)+|\w+(?=\(\)))"
)
_OPENS = re.compile(
    r"(?:\n|(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)(?<!\bProf)[.!?:…][\"”’')\]\ufffc]* )"
    r"[\W\d]*\Z|[\"“‘(\[]\Z"
)
#: Signs that a format would take for markup, if a fix brought them in.
_ESCAPES = {
    "latex": {ord(sign): f"\\{sign}" for sign in "%&#$_"},
    "html": {ord("&"): "&amp;", ord("<"): "&lt;"},
}


class Running:
    """`text`, `own` and `english` are of one length, with a passage on each line.

    Spans are in them, and not in the draft, unless they are an edit's or a note's.
    """

    def __init__(self, reading: Reading) -> None:
        self.reading, structure = reading, reading.structure
        self.passages = reading.blocks if reading.form.is_code else structure.passages
        self._prose = [structure.prose(passage.body) for passage in self.passages]
        self._starts = list(accumulate((len(p.text) + 1 for p in self._prose), initial=1))
        self.text = "".join(f"\n{prose.text}" for prose in self._prose) + "\n"

    def lines(self) -> Iterator[tuple[Block, Span]]:
        for passage, start, after in zip(
            self.passages, self._starts, self._starts[1:], strict=False
        ):
            yield passage, Span(start, after - 1)

    def passage_at(self, at: int) -> Block:
        return self.passages[self._index(at)]

    def _index(self, at: int) -> int:
        return bisect_right(self._starts, at) - 1

    @cached_property
    def quoted(self) -> list[Quoted]:
        """For each passage, counting from its start."""
        return [quoted(prose.text) for prose in self._prose]

    @cached_property
    def quotations(self) -> list[Quotation]:
        return [
            quotation._replace(span=quotation.span.shift(start))
            for found, start in zip(self.quoted, self._starts, strict=False)
            for quotation in found.quotations
        ]

    @cached_property
    def plain(self) -> str:
        """Without addresses and names from programs."""
        found = (m for kind in (ADDRESS, _UNMARKED_CODE) for m in kind.finditer(self.text))
        return _masked(self.text, (Span(*match.span()) for match in found))

    @cached_property
    def own(self) -> str:
        """The writer's own words: no quotations, titles in italics or links either."""
        if self.reading.form.is_code:
            return self.text
        blocks = (span for passage, span in self.lines() if passage.kind == "quote")
        return _masked(self.plain, [*blocks, *(q.span for q in self.quotations), *self._titles()])

    @cached_property
    def english(self) -> str:
        """Those of them that are in English."""
        lines = (
            (passage.body, span) for passage, span in self.lines() if span.end - span.start > 60
        )
        foreign = [span for body, span in lines if not self.reading.in_english(body)]
        mostly = 2 * sum(span.end - span.start for span in foreign) > len(self.text)
        return _masked(self.own, [span for _, span in self.lines()] if mostly else foreign)

    def _titles(self) -> Iterator[Span]:
        structure = self.reading.structure
        for passage, prose, start in zip(self.passages, self._prose, self._starts, strict=False):
            pairs = [p for p in structure.pairs_in(passage.body) if p.kind in ("em", "link")]
            forward = prose.back.invert(prose.text) if pairs else Splice([])
            for pair in pairs:
                span = forward.stretch(pair.span.clip(passage.body).shift(-prose.start))
                words = span.of(prose.text)
                if pair.kind == "link" or (not words.islower() and not words.endswith(".")):
                    yield span.shift(start)

    def before(self, at: int, length: int = 60) -> str:
        return self.text[max(0, at - length) : at]

    def after(self, at: int, length: int = 60) -> str:
        return self.text[at : at + length]

    def word_before(self, at: int) -> str:
        """Empty if anything but a space lies between."""
        found = re.search(r"([\w’'-]+) +\Z", self.before(at, 32))
        return found[1] if found else ""

    def word_after(self, at: int) -> str:
        found = re.match(r" +([\w’'-]+)", self.after(at, 32))
        return found[1] if found else ""

    def opens_sentence(self, at: int) -> bool:
        return bool(_OPENS.search(self.before(at, 12)))

    def is_display(self, at: int) -> bool:
        """Whether it is in a heading, a cell or a short line, whose capitals say nothing."""
        index = self._index(at)
        line = self._prose[index].text.rstrip()
        unfinished = len(line) < 90 and line[-1:].isalnum()
        return self.passages[index].kind in ("heading", "table") or unfinished

    def is_in_a_name(self, span: Span) -> bool:
        """Whether its capital is not merely that of a sentence or a heading."""
        if not self.text[span.start].isupper() or self.passage_at(span.start).kind == "heading":
            return False
        following = self.word_after(span.end)
        return not self.opens_sentence(span.start) or (following.istitle() and following != "I")

    def place(self, span: Span) -> Span:
        """Return where the span stands in the draft."""
        index = self._index(span.start)
        return self._prose[index].source(span.shift(-self._starts[index]))

    def edit(self, span: Span, words: str) -> Edit | None:
        index = self._index(span.start)
        return fix_for(self.reading, self._prose[index], span.shift(-self._starts[index]), words)

    def note(self, span: Span, comment: str, words: str | None = None) -> Note:
        """Make a note with `words` as its fix, unless markup is in their way."""
        edit = None if words is None else self.edit(span, words)
        note = Note(comment=comment, replacement=edit.text if edit else None)
        return note.at(edit.span if edit else self.place(span), self.reading.draft)

    def evidence(self, span: Span, label: str) -> Evidence:
        start, end = self.place(span)
        return Evidence(source=label, quote=shorten(span.of(self.text), 300), start=start, end=end)

    def is_chosen(self, note: Note) -> bool:
        """Whether it is in the chapters that a person chose."""
        focus = self.reading.memory.focus
        return not focus or not note.span or bool(overlapping(focus, note.span))


def _masked(text: str, spans: Iterable[Span]) -> str:
    return Splice(Edit(*s, OBJECT * (s.end - s.start)) for s in merge(spans)).apply(text)


def fix_for(reading: Reading, prose: Prose, span: Span, words: str) -> Edit | None:
    """The edit in the draft that makes `span` read as `words`, and keeps its wraps and markup."""
    draft, form, whole = reading.draft, reading.form, prose.source(span)
    escapes = _ESCAPES.get(form.format, {})
    parts = [
        Edit(*prose.source(part.span.shift(span.start)), part.text.translate(escapes))
        for part in edits(span.of(prose.text), words, readable=False)
    ]
    if not parts:
        return None
    if reading.structure.marks_in(whole):
        across = any(reading.structure.marks_in(part.span) for part in parts)
        parts = mended(draft, parts, form)
        if not parts or (across and (form.is_code or breaks(draft, parts, form))):
            return None
        whole = hull(part.span for part in parts)
    return Edit(*whole, Splice(p.shift(-whole.start) for p in parts).apply(whole.of(draft)))


def cased(words: str, like: str) -> str:
    """Give the words the capitals of those that they replace."""
    if like.isupper() and sum(map(str.isalpha, like)) > 1:
        return words.upper()
    return words[:1].upper() + words[1:] if like[:1].isupper() else words
