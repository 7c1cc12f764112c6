"""A session's style sheet as a page for its author."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from ..editorial.rounds import Round
from ..editorial.sheets import CONVENTIONS, Sheet
from ..text.splice import Splice


def style_page(sheet: Sheet, piece: str = "", history: Sequence[Round] = ()) -> bytes:
    """The house's rules and, given a piece's rounds, the forms that were chosen for it."""
    source = Path(__file__).with_name("style_page.html").read_text("utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    return template.render(
        sheet=sheet,
        piece=piece,
        conventions=[(CONVENTIONS[kind].title, rule) for kind, rule in sheet.conventions.items()],
        terms=sorted(sheet.of_kind("term"), key=lambda rule: rule.value.casefold()),
        choices=_chosen(history),
    ).encode()


def _chosen(history: Sequence[Round]) -> list[tuple[str, str, list[str]]]:
    """Each topic, the form that a revision gave to every place, and the forms that it replaced."""
    found = {}
    for round, following in pairwise(history):
        splice = Splice(change.edit for change in following.origin.changes)
        for choice in round.critique.choices if round.critique else ():
            for option in choice.options:
                made = (splice.stretch(e.span).of(following.draft) == e.text for e in option.edits)
                if option.edits and all(made):
                    others = [other.label for other in choice.options if other is not option]
                    found[choice.group] = choice.topic, option.label, others
    return list(found.values())
