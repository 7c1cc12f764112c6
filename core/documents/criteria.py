"""From a funder's or a teacher's criteria, as they were pasted, to those of a rubric."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..text.forms import PLAIN
from ..text.words import shorten
from .outline import Part, typed_outline

_FIGURE = r"(\d{1,3}(?:,\d{3})+|\d{1,6})"
_RANGE = re.compile(rf"{_FIGURE} ?(?:[–-]|to|and) ?{_FIGURE} words", re.I)
_MOST = re.compile(
    rf"(?:(?:no|not)(?: be)? (?:more|longer) than|not exceed|up to|at most|under|within"
    rf"|max\w*\.?(?: of)?:?"
    rf"|limit(?: is| of|:)?) {_FIGURE} words|word limit(?: is| of|:)? {_FIGURE}"
    rf"|{_FIGURE} words (?:max|or (?:fewer|less))",
    re.I,
)
_LEAST = re.compile(
    rf"(?:at least|min\w*\.?(?: of)?:?|no (?:fewer|less) than) {_FIGURE} words", re.I
)
_WEIGHT = r"\s*[(\[]?(?P<weight>\d{1,3} ?(?:%|per ?cent|points?|marks?|pts))[)\]]?"
_NAMED = re.compile(
    rf"(?P<name>[^:.?—–(\[]{{2,50}}?)(?:{_WEIGHT})?(?:(?:[:.]| [–—-]|—)\s*(?P<asks>.*)|)\Z"
)
_COLUMN_HEADS = re.compile(r"(?i)criteri(?:on|a)|category")


class Criteria(NamedTuple):
    title: str
    #: Each name, and what earns a high score.
    criteria: dict[str, str]
    min_words: int | None
    max_words: int | None
    #: Whether they were set out one by one, and not in running prose.
    listed: bool
    weighted: bool


def read_criteria(text: str) -> Criteria:
    parts = typed_outline(re.sub(r"\*\*|__", "", text))
    title = parts.pop(0).text.rstrip(":") if len(parts) > 2 and _is_a_title(*parts[:2]) else ""
    found = list(_listed(parts))
    listed = len(found) > 1
    if not listed:
        sentences = (s.of(p.text) for p in parts for s in PLAIN.parse(p.text).sentences)
        found = [(_name_for(s), s) for s in sentences if not any(_limits(s))]
    criteria: dict[str, str] = {}
    for name, asks in found:
        criteria[name] = f"{criteria.get(name, '')} {asks}".strip()
    return Criteria(title, criteria, *_limits(text), listed, bool(re.search(_WEIGHT, text)))


def _is_a_title(first: Part, second: Part) -> bool:
    if first.kind in ("item", "row") or len(first.text) > 80 or first.text.endswith("."):
        return False
    says_so = re.search(r"(?i)criteria|rubric|mark scheme", first.text)
    return bool(says_so) or (
        second.kind in ("item", "row", "heading") and not first.text.endswith(":")
    )


def _limits(text: str) -> tuple[int | None, int | None]:
    def figure(match: re.Match[str] | None, group: int = 0) -> int | None:
        return int(match[group or match.lastindex or 0].replace(",", "")) or None if match else None

    if both := _RANGE.search(text):
        return figure(both, 1), figure(both, 2)
    return figure(_LEAST.search(text)), figure(_MOST.search(text))


def _listed(parts: list[Part]) -> Iterator[tuple[str, str]]:
    """A short name, with what follows it on its line or under it."""
    name, bare = "", False
    has_items = any(part.kind == "item" for part in parts)
    for part in parts:
        if part.kind == "row":
            if not _COLUMN_HEADS.fullmatch(part.cells[0]):
                yield part.cells[0], max(part.cells[1:], key=lambda cell: len(cell.split()) > 2)
            continue
        if (any(_limits(part.text)) and len(part.text.split()) < 20) or (
            part.text.endswith(":") and len(part.text.split()) > 3
        ):
            continue
        match = _NAMED.match(part.text)
        short = (
            match and len(match["name"].split()) <= 5 and (match["asks"] or part.text[-1] != ".")
        )
        if match and short:
            if bare:
                yield name, f"{name} is strong."
            name, bare = match["name"].strip(), not match["asks"]
            if match["asks"]:
                yield name, match["asks"][0].upper() + match["asks"][1:]
                name = name if part.kind != "item" else ""
        elif name and (bare or part.kind == "item" or not has_items):
            bare = False
            yield name, part.text
        elif part.kind == "item" or (not has_items and len(parts) > 2):
            yield _name_for(part.text), part.text
    if bare:
        yield name, f"{name} is strong."


def _name_for(sentence: str) -> str:
    return shorten(sentence.rstrip(".?"), 40)
