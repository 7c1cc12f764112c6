"""Giving each change of a revision its warnings."""

import re
from collections.abc import Sequence

from ..editorial.guards import BROKEN, warnings
from ..editorial.rounds import Change
from ..text.forms import Form
from ..text.mending import breaks
from ..text.splice import Edit


def warned(draft: str, changes: Sequence[Change], form: Form) -> list[Change]:
    """The changes in the order of the text. A move is judged by what changed on the way."""
    changes = sorted(changes, key=lambda change: change.edit.span)
    arrivals = {c.move: c.after.strip() for c in changes if c.move is not None and c.after}
    by_move = {
        c.move: warnings(draft, Edit(*c.edit.span.strip(draft), arrivals[c.move]), form)
        for c in changes
        if c.move is not None and c.before
    }
    found = [warnings(draft, c.edit, form) if c.move is None else by_move[c.move] for c in changes]
    # One change may take a sign away and another put it back.
    if any(BROKEN in given for given in found) and not breaks(
        draft, [c.edit for c in changes], form
    ):
        found = [tuple(warning for warning in given if warning != BROKEN) for given in found]
    return [c.but(warnings=(*given, *c.warnings)) for c, given in zip(changes, found, strict=True)]


def stand_alone(draft: str, whole: Edit, parts: Sequence[Edit], form: Form) -> bool:
    """Whether each part of a rewrite can be judged, and restored, by itself.

    Not if one drops a name or a sign that another adds: the rewrite has only moved it.
    """
    apart = {_subject(warning) for part in parts for warning in warnings(draft, part, form)}
    return apart == set(map(_subject, warnings(draft, whole, form)))


def _subject(warning: str) -> str:
    return re.sub(r"\A\w+ |:.*| with another", "", warning, flags=re.S)
