"""The policy that decides in a person's place, when a person has asked it to."""

from bisect import insort
from collections.abc import Sequence

from pydantic import Field

from ..text.spans import Span, overlapping
from . import colleagues
from .decisions import Decision, StopReason
from .notes import OVERALL, Critique, Note
from .rounds import Round
from .values import Value


class Delegation(Value):
    #: How many revisions the policy may make.
    rounds: int = Field(3, ge=1, le=100)
    #: It starts no further revision once the session has used this many tokens.
    tokens: int | None = Field(None, ge=1)
    #: The round at which it was handed over.
    since: int = 1


def decide_unattended(history: Sequence[Round], pause: str, delegation: Delegation) -> Decision:
    round = history[-1]
    critique = round.critique or Critique()
    safe = _safe(critique.notes, colleagues.held(round.draft, critique.tracked))
    # Only a reviewer that can score is trusted to steer a rewrite that nobody watches.
    accept = [*safe, OVERALL] if critique.scores and critique.summary else safe
    spent = sum(u.input_tokens + u.output_tokens for past in history for u in past.usage)
    reasons: dict[StopReason, bool] = {
        "passed": critique.passed and all(note.severity != "major" for note in critique.notes),
        "no_changes": not accept or (round.number > delegation.since and not round.origin.changes),
        "budget": delegation.tokens is not None and spent >= delegation.tokens,
        "limit": round.number - delegation.since >= delegation.rounds,
    }
    for reason, holds in reasons.items():
        if holds:
            return Decision(pause=pause, action="finish", unattended=True, stop_reason=reason)
    return Decision(pause=pause, action="revise", accept=tuple(accept), unattended=True)


def _safe(notes: Sequence[Note], held: Sequence[Span]) -> list[str]:
    """The ids of those that need no person's eye. Of rival fixes, the major or earlier one."""
    taken: list[Span] = []
    safe = set()
    for note in sorted(notes, key=lambda note: note.severity != "major"):
        if note.query or note.proposal or (note.span and any(map(note.span.touches, held))):
            continue
        if not (
            note.warnings or note.unplaced or (note.edit and overlapping(taken, note.edit.span))
        ):
            safe.add(note.id)
            if note.edit:
                insort(taken, note.edit.span)
    return [note.id for note in notes if note.id in safe]


def best_round(history: Sequence[Round]) -> int | None:
    """The round with the highest mean score, the later of equals.

    None if the latest critique has no score, for then its draft may be the best.
    """
    scores = [(round.critique.score, round.number) for round in history if round.critique]
    if not scores or scores[-1][0] is None:
        return None
    return max((score, number) for score, number in scores if score is not None)[1]
