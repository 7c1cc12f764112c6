"""The session as the command line prints it. Fields may be added, never removed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..editorial.lineage import Traced, trace
from ..editorial.notes import Critique
from ..editorial.rounds import Round
from ..editorial.tracked import Tracked
from ..editorial.unattended import best_round
from ..runner.session import Session
from ..storage.sessions import Entry


def entry_record(entry: Entry) -> dict[str, Any]:
    fields = ("id", "title", "status", "round", "owner", "created", "updated", "parent")
    return {
        name: getattr(entry, name)
        for name in (*fields, "parent_round", "family", "reviewer", "exclusive")
    }


def session_record(session: Session, history: Sequence[Round]) -> dict[str, Any]:
    last = next((round.decision for round in reversed(history) if round.decision), None)
    lineage = defaultdict(list)
    for traced in trace(history):
        lineage[traced.round.number].append(traced)
    return entry_record(session.entry) | {
        "status": session.status,
        "round": session.round.number,
        "pause": session.pause,
        "error": session.error,
        "stop_reason": last.stop_reason if last else None,
        "best_round": best_round(history),
        "brief": session.setup.brief,
        "rubric": session.setup.rubric,
        "format": session.setup.format,
        "notices": list(session.setup.notices),
        "replies": [reply.plain() for reply in session.replies],
        "rounds": [
            _round(
                round,
                session.critique if round is history[-1] else round.critique or Critique(),
                lineage[round.number],
            )
            for round in history
        ],
    }


def _round(round: Round, critique: Critique, changes: Sequence[Traced]) -> dict[str, Any]:
    return {
        "number": round.number,
        "draft": round.draft,
        "changes": [
            one.change.plain()
            | {"approved_by": one.approvers, "undone": one.undone, "altered_in": one.altered_in}
            for one in changes
        ],
        "approved": [note.plain() for note in round.origin.approved],
        "not_done": list(round.origin.not_done),
        "not_done_because": round.origin.not_done,
        "unreviewed": round.origin.unreviewed,
        "summary": critique.summary,
        "scores": critique.scores,
        "panel": [scores.plain() for scores in critique.panel],
        "notes": [note.plain() for note in critique.notes],
        "claims": [claim.plain() for claim in critique.claims],
        "sums_up": critique.sums_up and list(critique.sums_up),
        "tracked": [_tracked(change) for change in round.memory.tracked],
        "previously_rejected": [note.plain() for note in critique.repeats],
        "notices": list(critique.notices),
        "protected": [span._asdict() for span in round.memory.protected],
        "usage": [usage.plain() for usage in round.usage],
        "tool_calls": [call.plain() for call in (*round.origin.tool_calls, *critique.tool_calls)],
        "seconds": round.origin.seconds + critique.seconds,
        "decision": round.decision and round.decision.plain(),
    }


def _tracked(change: Tracked) -> dict[str, Any]:
    """With its first part in the fields of a note whose replacement would take it back."""
    part = change.parts[0]
    place = {"start": part.start, "end": part.end}
    return change.plain() | place | {"quote": part.after, "replacement": part.before}
