"""From the fields of the rubric form to a rubric."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import InputError
from ..text.words import unwrap
from .filling import filled
from .rubrics import Rubric

_ADVICE = {
    "title": "Give the rubric a title.",
    "criteria": "Give at least one criterion.",
    "prompts": "Under Instructions, say something to each of the writer, critic and reviser.",
    "personas": "A rubric has at most eight personas.",
    "": "The fewest words cannot be more than the most.",
}


def rubric_from(fields: Mapping[str, Any]) -> Rubric:
    """Make a rubric of a form's fields.

    Criteria, personas and terms come as rows of two texts. An empty row is ignored.
    """
    given = dict(fields)
    terms = _named(given.pop("terms"), "term", needs_text=False)
    given |= {
        "title": given["title"].strip(),
        "criteria": _named(given["criteria"], "criterion"),
        "personas": _named(given["personas"], "persona"),
        "prompts": {role: text if text.strip() else "" for role, text in given["prompts"].items()},
        "banned": [term for term, use in terms.items() if not use],
        "preferred": {term: use for term, use in terms.items() if use},
    }
    return filled(Rubric, given, _ADVICE)


def rows_of(rubric: Rubric) -> dict[str, list[tuple[str, str]]]:
    return {
        "criteria": list(rubric.criteria.items()),
        "personas": list(rubric.personas.items()),
        "terms": list((dict.fromkeys(rubric.banned, "") | rubric.preferred).items()),
    }


def _named(rows: Iterable[tuple[str, str]], what: str, needs_text: bool = True) -> dict[str, str]:
    named: dict[str, str] = {}
    for number, (written, text) in enumerate(rows, 1):
        name = unwrap(written)
        if not name and text.strip():
            raise InputError(f"The first box of {what} {number} is empty. Fill it in.")
        if name and needs_text and not text.strip():
            raise InputError(f"Describe the {what} “{name}”, or remove it.")
        if name in named:
            raise InputError(f"The {what} “{name}” is there twice. Rename or remove one.")
        if name:
            named[name] = text if text.strip() else ""
    return named
