"""Ten published texts of 400 to 900 words, each with five key points.

The points are model-labelled, and were chosen before any list of cuts was seen. Each is given as
words that one sentence must still have; "|" parts other ways to say it.
"""

import re
from pathlib import Path
from typing import NamedTuple

from core.text.forms import PROSE
from core.text.words import count_words

from .passages import rows


class Article(NamedTuple):
    name: str
    text: str
    points: tuple[str, ...]

    def kept_in(self, text: str) -> int:
        sentences = [" ".join(s.of(text).lower().split()) for s in PROSE.parse(text).sentences]
        return sum(
            any(all(re.search(word, sentence) for word in point.split()) for sentence in sentences)
            for point in self.points
        )


_LISTED = {
    "news-0": "suspend production; recall 19; shares 9%; injuries; 31 vehicles six",
    "news-4": "paint embassy dumped; anniversary; donkeys responsible|activist; four arrested; "
    "170 litres",
    "news-10": "poilievre tiktok shut|scrapped; government devices cybersecurity; march 3; "
    "singh suspend|pause; trudeau account",
    "news-12": "banned airspace oman; oman announced open; three hours; saudi july; netanyahu",
    "news-14": "extend 30 days; arrested dec; charged; house arrest; six women",
    "news-18": "19.3bn; 30% decrease|drop|fell; 2023 \\$5bn; rsv filings|file; "
    "breakthrough melanoma",
    "markdown/i128-layout-update.md": "inconsistency alignment; resolved|fixed; "
    "performance memory increase; alignment addresses; abi numbers|says",
    "markdown/async-fn-rpit-in-traits.md": "1.75 support async; missing features; "
    "sugar future; discouraged public; internal traits",
    "markdown/keyword-generics.md": "announce initiative; functions generic input; "
    "not generic keywords; keyword generics const async; applies modifier keywords",
    "texts/civil-disobedience.txt": "best governs least; government expedient inexpedient; "
    "mexican war; character american people; better government",
}
POINTS = {name: tuple(points.split("; ")) for name, points in _LISTED.items()}
#: A file, the words that its passage begins with, and the most words of whole paragraphs taken.
OPENINGS = {
    "markdown/i128-layout-update.md": ("Rust has long", 520),
    "markdown/async-fn-rpit-in-traits.md": ("The Rust Async", 520),
    "markdown/keyword-generics.md": ("We (", 480),
    "texts/civil-disobedience.txt": ("I heartily", 700),
}


def articles(data: Path) -> list[Article]:
    """Return them shortest first."""
    texts = {row["id"]: row["source"] for row in rows(data / "claims.jsonl")}
    for name, (start, most) in OPENINGS.items():
        texts[name] = _opening((data / name).read_text("utf-8"), start, most)
    found = (Article(name, texts[name], points) for name, points in POINTS.items())
    return sorted(found, key=lambda article: count_words(article.text))


def _opening(text: str, start: str, most: int) -> str:
    text = text[text.index(start) :]
    ends = (block.span.end for block in PROSE.blocks(text) if block.kind == "paragraph")
    return text[: max(end for end in ends if count_words(text[:end]) <= most)]
