"""What code can say of a critique as a whole: its weightiest notes, and the count of claims."""

from collections import Counter
from collections.abc import Sequence

from ..editorial.notes import Claim, Critique, Note
from ..text.words import shorten
from . import argument
from .claims import CATEGORY as FACT

#: Notes that are told one by one. The rest are counted.
MOST = 5
#: The gravest first.
_ORDER = (FACT, argument.CONTRADICTION, argument.OMISSION, argument.FOCUS, argument.REPETITION)
NOTHING = "The checks found nothing to raise. They do not judge how good the piece is."


def summed_up(critique: Critique) -> Critique:
    """Return it with an overall critique made of what was found, the gravest first."""
    notes = [note for note in critique.notes if not note.own and not note.query]
    weighty = sorted((n for n in notes if n.severity == "major" or n.category in _ORDER), key=_rank)
    told = weighty[:MOST]
    lines = [f"{number}. {_told(note)}" for number, note in enumerate(told, 1)]
    if rest := Counter(note.category for note in notes if note not in told):
        kinds = ", ".join(f"{category} ({count})" for category, count in rest.most_common())
        lines.append(f"{'Also' if told else 'Only'} notes in the margin on {kinds}.")
    return critique.but(summary="\n".join(lines) or NOTHING, sums_up=tuple(n.id for n in told))


def _rank(note: Note) -> tuple[bool, int]:
    kind = _ORDER.index(note.category) if note.category in _ORDER else len(_ORDER)
    return note.severity != "major", kind


def _told(note: Note) -> str:
    quote = f"“{shorten(note.quote, 60)}”"
    said = {
        argument.CONTRADICTION: f"{quote} seems to contradict an earlier sentence.",
        argument.REPETITION: f"{quote} repeats an earlier point.",
        argument.FOCUS: f"The paragraph {quote} strays from the subject.",
    }
    self_evident = not note.quote or (note.category == FACT and note.replacement is not None)
    return said.get(note.category) or (note.comment if self_evident else f"{quote}: {note.comment}")


def counted(claims: Sequence[Claim]) -> str:
    states = Counter(claim.state for claim in claims)
    return (
        f"{len(claims):,} {'claim' if len(claims) == 1 else 'claims'} checked: "
        f"{states['supported']:,} supported, {states['contradicted']:,} contradicted, "
        f"{states['not_found']:,} not found."
    )
