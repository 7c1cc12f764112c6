"""The policy that decides in a person's place, when a person has asked it to."""

from collections.abc import Sequence

from pydantic import Field

from .decisions import Decision, StopReason
from .notes import OVERALL, Critique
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
    safe = [note.id for note in critique.notes if not note.warnings and not note.unplaced]
    # Only a reviewer that can score is trusted to steer a rewrite that nobody watches.
    accept = safe + [OVERALL] * bool(critique.scores and critique.summary)
    spent = sum(u.input_tokens + u.output_tokens for past in history for u in past.usage)
    reasons: dict[StopReason, bool] = {
        "passed": critique.passed,
        "no_changes": not accept or (round.number > delegation.since and not round.origin.changes),
        "budget": delegation.tokens is not None and spent >= delegation.tokens,
        "limit": round.number - delegation.since >= delegation.rounds,
    }
    for reason, holds in reasons.items():
        if holds:
            return Decision(pause=pause, action="finish", unattended=True, stop_reason=reason)
    return Decision(pause=pause, action="revise", accept=tuple(accept), unattended=True)


def best_round(history: Sequence[Round]) -> int | None:
    """The round with the highest mean score, the later of equals; None with no scores."""
    scored = [
        (round.critique.score, round.number)
        for round in history
        if round.critique and round.critique.score is not None
    ]
    return max(scored)[1] if scored else None
