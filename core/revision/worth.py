"""What a piece would lose with each of its sentences, as far as code can tell."""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ..editorial.guards import quotations
from ..text.gist import Gist, covered, gist, shared
from ..text.spans import Span, hull, overlapping
from ..text.structure import Block, Structure
from ..text.words import shorten, unwrap
from .arranging import top
from .manuscript import Manuscript

#: The share of a sentence's telling words that another must have for it to be a repetition.
REPEATS = 0.65
#: A word in more sentences than this is the subject, and no lead to a repetition.
COMMON = 12
#: It makes no sense without the sentence before it.
_LEANS = re.compile(
    r"\W*(?:(?:this|that|these|those|such|it|its|he|she|they|his|her|their|but|yet|however|instead"
    r"|so|thus|therefore|hence|otherwise|nor|neither|second(?:ly)?|third(?:ly)?|another|others?"
    r"|the (?:former|latter|other)|as a result|for (?:example|instance)|in other words)\b)",
    re.I,
)
_ILLUSTRATES = re.compile(r"\W*(?:for (?:example|instance)|e\.g\.|consider|imagine|take)\b", re.I)
_RESTATES = re.compile(
    r"\W*(?:in other words|that is(?: to say)?,|put (?:simply|another way))", re.I
)
_ASIDE = re.compile(r"\(.*\)\Z|\W*(?:incidentally|by the way|of course|needless to say)\b", re.I)
_CONCLUDES = re.compile(
    r"(?i)\b(?:must|should|therefore|in (?:short|sum|conclusion)|most important|the (?:main|key)"
    r"|we (?:propose|show|found|recommend|conclude|ask))\b"
)


class Cut(NamedTuple):
    span: Span
    #: For each word, where about 1 is what an ordinary sentence loses.
    loss: float
    reason: str


@dataclass(frozen=True)
class Unit:
    """A sentence, or several that one quotation or one pair of signs runs through."""

    span: Span
    text: str
    words: int
    gist: Gist
    #: The numbers of its block, and of the run of blocks under one heading.
    block: int
    section: int
    is_item: bool


def units_of(manuscript: Manuscript) -> list[Unit]:
    """Return the prose, in order. Headings, tables, code, footnotes and set quotations are not."""
    read, found, section = manuscript.form.read(manuscript.text), [], 0
    begins = top(manuscript.text, manuscript.form)
    for number, block in enumerate(read.blocks):
        section += block.kind == "heading"
        if (
            block.kind in ("paragraph", "item")
            and not block.footnote
            and block.span.start >= begins
        ):
            for span in _unbroken(read, block):
                text = unwrap(read.shown(span))
                words = manuscript.form.count_words(span.of(read.text))
                is_item = block.kind == "item"
                found.append(Unit(span, text, words, gist(text), number, section, is_item))
    return [unit for unit in found if unit.words and unit.text]


def _unbroken(read: Structure, block: Block) -> list[Span]:
    prose = read.prose(block.body)
    ties = [prose.source(span) for span in quotations(prose.text)]
    ties += [pair.span for pair in read.pairs_in(block.body)]
    ties += [prose.source(Span(*m.span())) for m in re.finditer(r"\([^()]*\)", prose.text)]
    spans: list[Span] = []
    for sentence in read.sentences_of(block):
        tied = spans and any(tie.overlaps(spans[-1]) and tie.overlaps(sentence) for tie in ties)
        spans.append(hull([spans.pop(), sentence]) if tied else sentence)
    return spans


class Worth:
    """Weighs the units that are left, as cuts are taken one after another."""

    def __init__(
        self, units: Sequence[Unit], main: Sequence[str], advised: Mapping[int, str]
    ) -> None:
        """`main` states the main points. `advised` has a model's reason to cut a unit, by index."""
        self._units, self._advised = units, advised
        self._gone: set[int] = set()
        self._left = Counter(unit.section for unit in units)
        self._having: dict[str, list[int]] = defaultdict(list)
        for index, unit in enumerate(units):
            for term in unit.gist:
                self._having[term].append(index)
        self._central = _ranks([self._centrality(unit) for unit in units])
        self._main = self._carrying(main)

    def _centrality(self, unit: Unit) -> float:
        recurring = (w * math.log(len(self._having[term])) for term, w in unit.gist.items())
        return sum(recurring) / (unit.words + 10)

    def _carrying(self, points: Sequence[str]) -> dict[int, float]:
        """Return, for the two units most like each point, how much of it they carry."""
        found: dict[int, float] = defaultdict(float)
        for point in map(gist, points):
            near = {index for term in point for index in self._having.get(term, ())}
            shares = sorted((covered(point, self._units[n].gist), -n) for n in near)
            for share, index in shares[-2:]:
                found[-index] = max(found[-index], share)
        return found

    def cuts(self, kept: Sequence[Span]) -> Iterator[Cut]:
        """Yield cuts that are apart, least loss first. None touches the `kept` spans."""
        free = (run for run in self._runs() if not overlapping(kept, self._span(run)))
        waiting = [(self._weigh(run).loss, run.start, run.stop) for run in free]
        heapq.heapify(waiting)
        while waiting:
            loss, *bounds = heapq.heappop(waiting)
            if self._gone.isdisjoint(run := range(*bounds)):
                # A cut makes others dearer: the second of two twins is no repetition any more.
                if (cut := self._weigh(run)).loss > loss:
                    heapq.heappush(waiting, (cut.loss, run.start, run.stop))
                elif len(self._gone) + len(run) < len(self._units):
                    self._gone.update(run)
                    self._left[self._units[run.start].section] -= len(run)
                    yield cut

    def _runs(self) -> set[range]:
        """Return each unit, each with those that lean on it, and each paragraph."""
        runs, units = set(), self._units
        for _, together in groupby(range(len(units)), lambda index: units[index].block):
            block = list(together)
            runs.add(range(block[0], block[-1] + 1))
            stop = block[-1] + 1
            for index in reversed(block):
                runs |= {range(index, index + 1), range(index, stop)}
                stop = stop if _LEANS.match(units[index].text) else index
        # What brings in a list, a table or some code cannot go while that stays.
        return {run for run in runs if not units[run[-1]].text.endswith(":")}

    def _span(self, run: range) -> Span:
        return hull([self._units[run.start].span, self._units[run.stop - 1].span])

    def _weigh(self, run: range) -> Cut:
        units = self._units
        weighed = [(units[index].words, *self._alone(index, run)) for index in run]
        words = sum(count for count, _, _ in weighed)
        loss = sum(count * loss for count, loss, _ in weighed) / words
        first, last = units[run.start], units[run.stop - 1]
        after = units[run.stop] if run.stop < len(units) and run.stop not in self._gone else None
        opens = run.start == 0 or units[run.start - 1].block != first.block
        closes = run.stop == len(units) or units[run.stop].block != last.block
        answered = last.text.endswith("?") and not closes
        if after and (answered or _LEANS.match(after.text)):
            loss *= 1.5 if closes else 2.5
        if opens and run.start and units[run.start - 1].text.endswith(":"):
            loss *= 2
        if self._left[first.section] == len(run):  # it would leave a heading over nothing
            loss *= 4
        loss *= 1.4 if opens and not closes else 1
        # A very short cut is a card to read for next to nothing.
        loss *= 1 + 2 / words
        _, _, reason = max(weighed)
        what = (
            "A supporting paragraph" if opens and closes and len(run) > 1 else "Supporting detail"
        )
        reason = reason or f"{what} that the rest can do without."
        if loss > 2.5:
            reason = "This is a real loss, offered because the lighter cuts do not save enough."
        return Cut(self._span(run), loss, reason)

    def _alone(self, index: int, run: range) -> tuple[float, str]:
        unit = self._units[index]
        loss = (0.6 + 0.8 * self._central[index]) * (1 + 4 * self._main.get(index, 0) ** 1.5)
        # Most writing says what matters most early, and enlarges on it later.
        loss *= 1.55 - 0.8 * math.sqrt(index / len(self._units))
        loss *= 3 if index == 0 else 1.6 if index == len(self._units) - 1 else 1
        loss *= 1.3 if unit.is_item or _CONCLUDES.search(unit.text) else 1
        loss *= 1.15 if re.search(r"\d", unit.text) else 1
        if index in self._advised:
            return loss * 0.35, self._advised[index]
        if twin := self._twin(index, run):
            return loss * 0.3, f"Much the same is said in “{shorten(twin.text, 80)}”"
        for pattern, reason in [
            (_RESTATES, "It says the sentence before it again."),
            (_ASIDE, "An aside."),
            (_ILLUSTRATES, "An example. The point stands without it."),
        ]:
            if pattern.match(unit.text):
                return loss * 0.6, reason
        return loss, ""

    def _twin(self, index: int, run: range) -> Unit | None:
        """Return a unit that stays and has most of this one's words: of equals, the earlier."""
        if self._units[index].is_item:  # items are alike in form, and differ in what matters
            return None
        own = self._units[index].gist
        rare = (self._having[term] for term in own if len(self._having[term]) <= COMMON)
        near = {n for having in rare for n in having if n not in self._gone and n not in run}
        for other in sorted(near):
            theirs = self._units[other].gist
            is_fuller = other < index or covered(theirs, own) < REPEATS
            if (
                is_fuller
                and len(own) >= 3
                and covered(own, theirs) >= REPEATS
                and shared(own, theirs) >= 4
            ):
                return self._units[other]
        return None


def _ranks(values: Sequence[float]) -> list[float]:
    """Return each value's place among them, from 0 for the least to 1."""
    order = sorted(range(len(values)), key=values.__getitem__)
    places = {index: place / max(1, len(values) - 1) for place, index in enumerate(order)}
    return [places[index] for index in range(len(values))]
