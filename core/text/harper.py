"""Harper, the English checker, behind the few questions Stet asks of it."""

import threading
from functools import cache, lru_cache
from typing import NamedTuple

import harper

from .spans import Span

_ONE_AT_A_TIME = threading.Lock()  # a Linter raises if two threads use it at once
_SPELLING = "SpellCheck"


class Lint(NamedTuple):
    span: Span
    #: Harper's name for the rule, such as "OxfordComma".
    rule: str
    kind: str
    message: str
    fixes: tuple[str, ...]


@cache
def rule_names() -> frozenset[str]:
    return frozenset(harper.get_default_lint_config())


@cache
def _linter(dialect: str, without: frozenset[str]) -> harper.Linter:
    made = harper.Linter(harper.Dialect[dialect.upper()])
    made.set_lint_config(dict.fromkeys(without, False))
    return made


@lru_cache(maxsize=16_384)
def lint(
    text: str, dialect: str = "american", without: frozenset[str] = frozenset()
) -> tuple[Lint, ...]:
    """What all the rules but those in `without` find in prose, in the order of the text."""
    with _ONE_AT_A_TIME:
        linter = _linter(dialect, without)
        # Naming each finding's rule costs more than finding nothing, as it mostly does.
        clean = not linter.lint(text, language=harper.Language.PLAINTEXT)
        found = {} if clean else linter.organized_lints(text, language=harper.Language.PLAINTEXT)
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
    return (problem if after else "") + suggestion.replacement_text


def is_common_word(word: str) -> bool:
    """Whether America or Britain has it in lower case, as they have "rose" and not "london"."""
    return any(is_spelt_in(dialect, word.lower()) for dialect in ("american", "british"))


def is_spelt_in(dialect: str, word: str) -> bool:
    return suggestions(dialect, word) is None


@lru_cache(maxsize=65_536)
def suggestions(dialect: str, word: str) -> tuple[str, ...] | None:
    """Return what Harper would put for a word, or None if that dialect's dictionary has it."""
    with _ONE_AT_A_TIME:
        found = _speller(dialect).lint(word, language=harper.Language.PLAINTEXT)
    return tuple(fix.replacement_text for fix in found[0].suggestions) if found else None


@cache
def _speller(dialect: str) -> harper.Linter:
    return _linter(dialect, rule_names() - {_SPELLING})
