"""Terms from a table, a CSV file or a Vale rule."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

import yaml

from ..editorial.guide import split_terms
from ..editorial.guide_terms import unquoted
from ..editorial.sheets import Rule
from ..errors import InputError
from ..text.words import shorten

#: Terms that one of Vale's patterns may stand for.
MOST_EXPANDED = 50
_AVOID = re.compile(
    r"avoid|\bnot\b|don['’]?t\b|never|instead of|wrong|incorrect|ban|bad|old|from|replace\Z|find"
    r"|deprecated"
)
_REASON = re.compile(r"why|reason|note|comment|expla|rationale")
_USE = re.compile(
    r"use|prefer|write|say|right|correct|instead|replace|good|new|\b[td]o\b|alternative|try|suggest"
)
_TERM = re.compile(r"(?:term|word|phrase)s?\Z")
_PIECE = re.compile(
    r"(?:\((?:\?:)?(?P<group>[^()?]*)\)|\[(?P<set>[^\]\\^]+)\]|\\(?P<escaped>[\Ws])|(?P<plain>[^\\()\[\]|?*+{}^$]))"
    r"(?P<optional>\?)?(?:(?<=\\s)\+)?"
)


class Columns(NamedTuple):
    avoid: int = 0
    use: int | None = 1
    reason: int | None = 2


def columns_of(header: Sequence[str]) -> Columns | None:
    """Find the columns of a table of terms by its head. None if it is no such table."""
    found: dict[re.Pattern[str], int] = {}
    for index, cell in enumerate(header):
        name = unquoted(cell).lower().replace("_", " ")
        kinds = (
            kind
            for kind in (_AVOID, _REASON, _USE, _TERM)
            if re.search(rf"\b(?:{kind.pattern})", name)
        )
        if len(name.split()) <= 4 and (kind := next(kinds, None)):
            found.setdefault(kind, index)
    if _TERM in found and (_AVOID in found) != (_USE in found):
        found[_USE if _AVOID in found else _AVOID] = found[_TERM]
    if _AVOID not in found or len(found) < min(2, len(header)):
        return None
    return Columns(found[_AVOID], found.get(_USE), found.get(_REASON))


def rules_of_row(row: Sequence[str], columns: Columns) -> list[Rule]:
    avoid, use, reason = (row[at] if at is not None and at < len(row) else "" for at in columns)
    first, *others = split_terms(use) or [""]
    if re.fullmatch(r"(?i)[—–-]|n/a|\(.*\)|\[.*\]", first):  # such as "(leave it out)"
        first, reason = "", reason or first.strip("—–-()[]")
    reason = reason or (f"Or {', '.join(others)}" if others else "")
    source = shorten(" | ".join(filter(None, row)), 900)
    return [
        Rule(value=term, use=first, reason=reason[:500], source=source)
        for term in split_terms(avoid)
        if term != first and max(len(term), len(first)) <= 100
    ]


def from_csv(name: str, text: str) -> tuple[list[Rule], list[str]]:
    """The rules, and the rows that gave none. With no header, a row is: avoid, use, reason."""
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    try:
        rows = [
            row
            for row in csv.reader(io.StringIO(text), delimiter=delimiter)
            if "".join(row).strip()
        ]
    except csv.Error as error:
        raise InputError(f"{name} cannot be read as CSV: {error}.") from None
    columns = columns_of(rows[0]) if rows else None
    read = [(row, rules_of_row(row, columns or Columns())) for row in rows[bool(columns) :]]
    return [rule for _, rules in read for rule in rules], [
        ", ".join(row) for row, rules in read if not rules
    ]


def from_vale(name: str, text: str) -> tuple[list[Rule], list[str]]:
    """The rules, and the patterns that stand for more than a few words, and so gave none."""
    try:
        rule: Any = yaml.load(text, yaml.BaseLoader)  # all strings: "no" is a word here
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{name} is not valid YAML: {shorten(str(error), 200)}") from None
    if not isinstance(rule, dict) or rule.get("extends") not in ("substitution", "existence"):
        raise InputError(f"{name} is not one of Vale's substitution or existence rules.")
    message = rule.get("message")
    reason = message if isinstance(message, str) and "%" not in message else ""
    rules, left = [], []
    for pattern, use in _entries(rule):
        terms = [] if "$" in use or len(use) > 100 else _expanded(pattern)
        use = use.partition("|")[0].strip()
        source = shorten(f"{name}: {pattern}", 900)
        cased = {term.casefold(): term.strip() for term in terms if term.strip() not in ("", use)}
        rules += [
            Rule(value=t, use=use, reason=reason[:500], source=source) for t in cased.values()
        ]
        left += [] if cased else [pattern]
    return rules, left


def _entries(rule: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key in ("swap", "tokens", "raw"):
        given = rule.get(key) or []
        for entry in given if isinstance(given, list) else [given]:
            pairs = entry.items() if isinstance(entry, dict) else [(entry, "")]
            yield from ((a, b) for a, b in pairs if isinstance(a, str) and isinstance(b, str))


def _expanded(pattern: str) -> list[str]:
    """Each text that a simple pattern matches. No pattern from a file is ever run."""
    pattern = re.sub(r"\\b|\(\?i\)", "", pattern)
    terms = []
    for branch in re.split(r"\|(?![^(]*\))", pattern) if len(pattern) <= 500 else []:
        pieces = list(_PIECE.finditer(branch))
        choices = [_choices(piece) for piece in pieces]
        whole = sum(len(piece[0]) for piece in pieces) == len(branch)
        if not whole or not 0 < prod(map(len, choices)) <= MOST_EXPANDED:
            return []
        terms += ["".join(parts) for parts in product(*choices)]
    return [term for term in terms if len(term) <= 100]


def _choices(piece: re.Match[str]) -> list[str]:
    if piece["group"] is not None:
        found = _expanded(piece["group"])
    elif piece["set"]:
        found = [] if re.search(".-.", piece["set"]) else list(piece["set"])
    else:
        found = [" " if piece["escaped"] == "s" else piece["escaped"] or piece["plain"]]
    return [*found, ""] if piece["optional"] and found else found
