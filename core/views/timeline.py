"""A session's history: a line for each round, and one round in full."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ..editorial.decisions import Decision, approved_notes
from ..editorial.lineage import Traced, trace
from ..editorial.notes import OVERALL, Critique, Note
from ..editorial.review import Reply
from ..editorial.rounds import Round
from ..editorial.unattended import best_round
from ..storage.sessions import Entry
from ..text.forms import PROSE, Form
from .record import entry_record


def timeline(
    history: Sequence[Round],
    number: int,
    family: Sequence[Entry],
    replies: Sequence[Reply] = (),
    form: Form = PROSE,
) -> dict[str, Any]:
    """`history` may leave out rounds before `number`."""
    first = history[0].number
    return {
        "rounds": [line(round, form) for round in history],
        "best": best_round(history) if first == 1 else None,
        "opened": in_full(history[number - first], replies, trace(history[number - first :])),
        "family": [entry_record(entry) for entry in family],
    }


def outline(round: Round) -> dict[str, Any]:
    """What happened in a round, without its text."""
    critique, decision = round.critique, round.decision
    return {
        "number": round.number,
        "at": round.origin.at,
        "final": round.final,
        "unreviewed": round.origin.unreviewed,
        "changes": len(round.origin.changes),
        "notes": critique and len(critique.notes),
        "critiqued": critique and critique.at,
        "score": critique and critique.score,
        "decision": decision and _tally(decision),
    }


def _tally(decision: Decision) -> dict[str, Any]:
    accepted = set() if decision.overrides else set(decision.accept)
    return decision.model_dump(include={"action", "by", "at", "unattended", "stop_reason"}) | {
        "accepted": len((accepted | set(decision.edit)) - set(decision.reject)),
        "rejected": len(decision.reject),
        "added": len(decision.add),
        "others": sorted(set(decision.authors.values()) - {decision.by}),
        "overridden": decision.overrides,
    }


def line(round: Round, form: Form = PROSE) -> dict[str, Any]:
    return outline(round) | {
        "words": form.count_words(round.draft),
        "usage": [usage.plain() for usage in round.usage],
        "seconds": round.origin.seconds + (round.critique.seconds if round.critique else 0),
    }


def in_full(
    round: Round, replies: Sequence[Reply] = (), later: Sequence[Traced] = ()
) -> dict[str, Any]:
    """`later` has the changes since, to say what became of each approved note."""
    made = [traced for traced in later if traced.round.number == round.number + 1]
    critique, decision = round.critique or Critique(), round.decision
    approved = (
        {n.id: n for n in approved_notes(round.draft, critique, decision)} if decision else {}
    )
    said = defaultdict(list)
    for reply in replies:
        if reply.round == round.number:
            said[reply.note].append(reply.plain())
    given = [
        note
        for id, note in critique.answerable.items()
        if id in approved
        or id in said
        or (note.comment if id == OVERALL else note not in critique.repeats)
    ]
    points = [_point(note, approved.pop(note.id, None), decision) for note in given]
    points += [{"given": None, "approved": n.plain(), "fate": "added"} for n in approved.values()]
    for point in points:
        id = (point["given"] or point["approved"])["id"]
        point |= {"by": decision and decision.authors.get(id), "replies": said.pop(id, [])}
        point["since"] = _since([traced for traced in made if id in traced.change.notes])
    return {
        "number": round.number,
        "draft": round.draft,
        # On notes that were taken back, or that are in a review not yet sent.
        "replies": [reply for thread in said.values() for reply in thread],
        "scores": critique.scores,
        "panel": [scores.plain() for scores in critique.panel],
        "rubric": critique.rubric and critique.rubric.title,
        "notices": critique.notices,
        "tool_calls": [call.plain() for call in (*round.origin.tool_calls, *critique.tool_calls)],
        "points": points,
        "protected": [s.span.of(round.draft) for s in decision.protect] if decision else [],
    }


def _since(changes: Sequence[Traced]) -> str | None:
    altered = [traced.altered_in for traced in changes if traced.altered_in]
    if not altered:
        return None
    undone = all(traced.undone for traced in changes)
    return f"{'Restored' if undone else 'Changed again'} in draft {min(altered)}"


def _point(given: Note, approved: Note | None, decision: Decision | None) -> dict[str, Any]:
    if decision is None:
        fate = "waiting"
    elif approved:
        fate = "reworded" if given.id in decision.edit else "accepted"
    elif given.id in decision.accept and not decision.overrides:
        fate = "accepted"
    elif given.id in decision.reject:
        fate = "rejected"
    else:
        fate = "overridden" if decision.overrides else "undecided"
    return {"given": given.plain(), "approved": approved and approved.plain(), "fate": fate}
