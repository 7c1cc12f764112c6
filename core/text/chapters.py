"""A long draft's chapters, for choosing which of them to critique."""

import re
from collections import Counter
from typing import NamedTuple

from .forms import PROSE, Form
from .spans import Span
from .words import shorten

_PLAIN_HEADING = re.compile(
    r"(?:(?:chapter|letter|part|book|volume|vol\.|section|act|chapitre|kapitel|cap[ií]tulo)\s+\S+"
    r"|prologue|epilogue|preface|introduction|afterword|appendix|第\S{1,5}[章回節节])"
    r"(?:\W*|\s*[:.—–-]\s*[^\n]{0,60})",
    re.I,
)


class Chapter(NamedTuple):
    title: str
    span: Span


def chapters(text: str, form: Form = PROSE) -> list[Chapter]:
    """Divide the whole text into chapters. Empty when it has no more than one."""
    headings = [block for block in form.blocks(text) if block.kind == "heading"]
    ranks = Counter(block.level for block in headings)
    rank = min((level for level, count in ranks.items() if count > 1), default=0)
    starts = [block for block in headings if block.level <= rank] or [
        block for block in form.blocks(text) if _PLAIN_HEADING.fullmatch(block.body.of(text))
    ]
    titles = {block.span.start: shorten(form.read(text).shown(block.body)) for block in starts}
    if starts and text[: starts[0].span.start].strip():
        titles = {0: "The opening", **titles}
    bounds = [0, *list(titles)[1:], len(text)]
    found = list(map(Chapter, titles.values(), map(Span, bounds, bounds[1:])))
    return found if len(found) > 1 else []
