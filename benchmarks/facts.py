"""A second opinion on the guards, which shares no pattern with them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from core.editorial.guards import warnings
from core.text.diff import edits
from core.text.splice import Edit, Splice


def facts(text: str) -> tuple[list[str], list[str], list[str]]:
    """Runs of digits, web addresses, and the words between double quote marks that pair up."""
    numbers = ["".join(run) for digits, run in groupby(text, str.isdigit) if digits]
    links = [word.strip("()<>.,;") for word in text.split() if "://" in word or "www." in word]
    quoted = []
    for paragraph in text.replace("“", '"').replace("”", '"').split("\n\n"):
        parts = paragraph.split('"')
        quoted += [" ".join(part.split()) for part in parts[1::2] if len(parts) % 2]
    return numbers, links, quoted


def alters_facts(draft: str, edit: Edit) -> bool:
    return facts(draft) != facts(Splice([edit]).apply(draft))


def unwarned(draft: str, edit: Edit, given: Sequence[str]) -> bool:
    named = any(what in warning for warning in given for what in ("number", "link", "quotation"))
    return alters_facts(draft, edit) and not named


def revisions(rows: Iterable[dict[str, Any]]) -> str:
    """The guards on people's own revisions, each change taken alone."""
    changes = [(row["before"], e) for row in rows for e in edits(row["before"], row["after"])]
    altering = [change for change in changes if alters_facts(*change)]
    silent = sum(unwarned(*change, warnings(*change)) for change in altering)
    return (
        f"People's revisions: {len(changes)} changes, of which {len(altering)} alter a number, "
        f"link or quotation; {silent} of those get no warning"
    )
