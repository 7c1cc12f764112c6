"""Harper, the English checker, behind the few questions Stet asks of it."""

import threading
from functools import cache, lru_cache
from typing import NamedTuple

import harper

from .spans import Span

_ONE_AT_A_TIME = threading.Lock()  # a Linter raises if two threads use it at once
_MISSPELT = ("Spelling", "Typo", "Capitalization", "BoundaryError")


class Lint(NamedTuple):
    span: Span
    #: Harper's name for the rule, such as "OxfordComma".
    rule: str
    kind: str
    message: str
    fixes: tuple[str, ...]


@cache
def _linter(dialect: str) -> harper.Linter:
    return harper.Linter(harper.Dialect[dialect.upper()])


@lru_cache(maxsize=16_384)
def lint(text: str, dialect: str = "american") -> tuple[Lint, ...]:
    """In the order of the text. Remembered, since most paragraphs are the same next round."""
    with _ONE_AT_A_TIME:
        found = _linter(dialect).organized_lints(text, language=harper.Language.MARKDOWN)
    lints = (
        Lint(
            Span(item.span.start, item.span.end),
            rule,
            item.lint_kind,
            item.message,
            tuple(_fix(item.problem_text, suggestion) for suggestion in item.suggestions),
        )
        for rule, items in found.items()
        for item in items
    )
    return tuple(sorted(lints))


def _fix(problem: str, suggestion: harper.Suggestion) -> str:
    after = suggestion.kind == harper.SuggestionKind.INSERT_AFTER
    return problem * after + suggestion.replacement_text


def is_common_word(word: str) -> bool:
    """Whether America or Britain has it in lower case, as they have "rose" and not "london"."""
    return any(is_spelt_in(dialect, word.lower()) for dialect in ("american", "british"))


@lru_cache(maxsize=8192)
def is_spelt_in(dialect: str, word: str) -> bool:
    """Harper reports some unknown words as typos or as two words run together."""
    place = Span(0, len(word)).shift(len("the "))
    return not any(
        found.span == place and found.kind in _MISSPELT for found in lint(f"the {word}", dialect)
    )
