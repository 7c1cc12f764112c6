"""Keeping a writer's typography when a model retypes their words."""

import re

from .diff import edits
from .splice import Edit, Splice
from .structure import composed
from .words import PARAGRAPH_BREAK, unwrap

_PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "…": "..."})


def conform(original: str, retyped: str) -> str:
    """Return `retyped` in the original's typography.

    It has its wraps, quote marks, dashes and accents where nothing else differs, and with curly
    quotes if the original has them.
    """
    if re.search("[“”’]", original) and not re.search("[\"'`]", original) and "`" not in retyped:
        retyped = re.sub(r"(?<![^\s(\[—])'", "‘", re.sub(r'(?<![^\s(\[—])"', "“", retyped))
        retyped = retyped.replace('"', "”").replace("'", "’")
    real = [edit for edit in edits(original, retyped, readable=False) if _matters(original, edit)]
    return Splice(real).apply(original)


def _matters(original: str, edit: Edit) -> bool:
    before, after = edit.span.of(original), edit.text
    if len(PARAGRAPH_BREAK.findall(before)) != len(PARAGRAPH_BREAK.findall(after)):
        return True
    if "\n" in after and "\n" not in before:
        return True
    if not before or not after:  # a space that parts or joins words
        return True
    before, after = (unwrap(composed(side).translate(_PLAIN)) for side in (before, after))
    return before != after
