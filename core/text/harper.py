"""Harper, the English checker, behind the two questions Stet asks of it."""

import threading
from functools import cache, lru_cache
from typing import NamedTuple

import harper

from .spans import Span

_ONE_AT_A_TIME = threading.Lock()  # a Linter raises if two threads use it at once


class Lint(NamedTuple):
    span: Span
    kind: str
    message: str
    fixes: tuple[str, ...]


@cache
def _linter(dialect: str) -> harper.Linter:
    return harper.Linter(harper.Dialect[dialect.upper()])


def lint(text: str, dialect: str = "american") -> list[Lint]:
    with _ONE_AT_A_TIME:
        found = _linter(dialect).lint(text, language=harper.Language.MARKDOWN)
    return [
        Lint(
            Span(item.span.start, item.span.end),
            item.lint_kind,
            item.message,
            tuple(_fix(item.problem_text, suggestion) for suggestion in item.suggestions),
        )
        for item in found
    ]


def _fix(problem: str, suggestion: harper.Suggestion) -> str:
    after = suggestion.kind == harper.SuggestionKind.INSERT_AFTER
    return problem * after + suggestion.replacement_text


@lru_cache(maxsize=4096)
def is_common_word(word: str) -> bool:
    """Whether the dictionary has it in lower case, as it has "rose" and not "london"."""
    return not any(
        found.kind in ("Spelling", "Capitalization") for found in lint(f"the {word.lower()}")
    )
