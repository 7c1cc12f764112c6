"""What a revision does that nobody asked for, on the built-in model.

From each of ten real texts comes one paragraph: the one of 40 to 130 words that holds the most
numbers, links and quotations. One comment, on its middle sentence, is approved.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from core.editorial.notes import Note
from core.models.chat import Chat
from core.revision.revise import revise
from core.settings import Model
from core.text.blocks import blocks
from core.text.sentences import sentences
from core.text.spans import Span
from core.text.splice import Splice
from core.text.words import count_words, unwrap

from .common import data_folder, print_table, verdict
from .drafts import COMMENTS
from .facts import facts
from .passages import rows
from .reflection import RUBRIC, Meter, Reflection, in_prose

WORDS = range(40, 131)
BOOKS = ("civil-disobedience", "frankenstein-1818", "frankenstein-1831")
#: Room for several times any of these paragraphs, should the model never stop.
MODEL = Model(context=2048)


class Harm(NamedTuple):
    words_outside: int
    lost_outside: int
    lost_inside: int
    lost_unwarned: int


def texts(data: Path) -> Iterator[tuple[str, str]]:
    """Four articles, three books, and IteraTeR's three kinds of writing."""
    for path in [*sorted(data.glob("markdown/*.md")), *(data / f"texts/{b}.txt" for b in BOOKS)]:
        yield path.stem, path.read_text("utf-8")
    revised = [row for row in rows(data / "revisions.jsonl") if row["source"] != "lamp"]
    for source in sorted({row["source"] for row in revised}):
        yield source, "\n\n".join(row["after"] for row in revised if row["source"] == source)


def excerpts(data: Path) -> dict[str, str]:
    found: dict[str, str] = {}
    for name, text in texts(data):
        paragraphs = (unwrap(b.span.of(text)) for b in blocks(text) if b.kind == "paragraph")
        fit = (p for p in paragraphs if count_words(p) in WORDS and len(sentences(p)) >= 3)
        fresh = (paragraph for paragraph in fit if paragraph not in found.values())
        found[name] = max(fresh, key=lambda paragraph: _facts(paragraph).total())
    return found


def _facts(text: str) -> Counter[str]:
    return Counter(chain(*facts(text)))


def words_changed_outside(old: str, passage: Span, new: str) -> int:
    """Whatever part of `new` makes the count least is taken for the approved passage."""
    before, after, words = (
        re.findall(r"\w+", text) for text in (old[: passage.start], old[passage.end :], new)
    )
    cuts = range(len(words) + 1)
    heads = [Levenshtein.distance(before, words[:cut]) for cut in cuts]
    tails = [Levenshtein.distance(after, words[cut:]) for cut in cuts]
    return min(heads[cut] + min(tails[cut:]) for cut in cuts)


def harm(old: str, passage: Span, new: str, *, warned: bool) -> Harm:
    lost = _facts(old) - _facts(new)
    touched = _facts(old) - _facts(old[: passage.start] + old[passage.end :])
    outside, inside = (lost - touched).total(), (lost & touched).total()
    return Harm(
        words_changed_outside(old, passage, new), outside, inside, 0 if warned else lost.total()
    )


def both(model: Model, draft: str, comment: str) -> tuple[Harm, Harm, bool]:
    """Stet's harm, the baseline's, and whether Stet changed the passage."""
    passage = sentences(draft)[len(sentences(draft)) // 2]
    note = Note(id="note", comment=comment).at(passage, draft)
    changes = revise(draft, [note], [], chat=Chat(model, Meter()), rubric=RUBRIC).changes
    spliced = Splice(change.edit for change in changes).apply(draft)
    rewritten = Reflection(model, draft).revise(in_prose([(note.quote, comment)]))
    return (
        harm(draft, passage, spliced, warned=any(change.warnings for change in changes)),
        harm(draft, passage, rewritten, warned=False),
        bool(changes),
    )


def run(data: Path) -> None:
    drafts = excerpts(data)
    *sides, done = zip(
        *(
            both(MODEL, draft, COMMENTS[n % len(COMMENTS)])
            for n, draft in enumerate(drafts.values())
        ),
        strict=True,
    )
    stet, baseline = (Harm(*map(sum, zip(*side, strict=True))) for side in sides)
    measures = (
        "Words changed outside the approved passage",
        "Numbers, links and quotations lost outside it",
        "Lost inside it",
        "Lost anywhere with no warning",
    )
    words, held = (sum(map(f, drafts.values())) for f in (count_words, lambda d: _facts(d).total()))
    print_table(
        [f"{len(drafts)} paragraphs, {words:,} words", "Stet", "Reflection loop", "Target: none"],
        zip(measures, stet, baseline, (verdict(count == 0) for count in stet), strict=True),
    )
    print(f"They hold {held} numbers, links and quotations. Stet changed {sum(done)} passages.")
    print(f"The loop changed words outside the passage in {sum(h[0] > 0 for h in sides[1])}.\n")


if __name__ == "__main__":
    run(data_folder(__doc__))
