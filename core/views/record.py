"""The session as the command line prints it. Fields may be added, never removed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ..editorial.asks import Asked, ranks, with_asked, wordings_by_note
from ..editorial.lineage import Traced, trace
from ..editorial.notes import Critique, Note
from ..editorial.proposals import Proposal, words_saved
from ..editorial.rounds import Round, total
from ..editorial.tracked import Tracked
from ..editorial.unattended import best_round
from ..runner.session import Session
from ..storage.sessions import Entry
from ..text.forms import Form
from ..text.spans import surroundings

_TOLD = {"id", "what", "note", "question", "by", "at", "state", "notice"}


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
        "words": session.setup.words,
        "rubric": session.setup.rubric,
        "format": session.setup.format,
        "notices": list(session.setup.notices),
        "replies": [reply.plain() for reply in session.replies],
        "rounds": [
            _round(
                round,
                session.critique if round is history[-1] else round.critique or Critique(),
                lineage[round.number],
                session.asked if round is history[-1] else round.asked,
                Form(session.setup.format),
            )
            for round in history
        ],
    }


def spent(round: Round, asked: Sequence[Asked] = ()) -> dict[str, Any]:
    """Count a round's requests, tokens and time. `asked` counts only while it is undecided."""
    pending = () if round.decision else asked
    usage = total((*round.usage, *(used for one in pending for used in one.usage)))
    asked, critique = round.asked or pending, round.critique or Critique()
    return {
        "asked": dict(Counter(one.what for one in asked if not one.ahead)),
        "usage": [used.plain() for used in usage],
        "seconds": round.origin.seconds + critique.seconds + sum(one.seconds for one in asked),
    }


def _round(
    round: Round, critique: Critique, changes: Sequence[Traced], asked: Sequence[Asked], form: Form
) -> dict[str, Any]:
    wordings, rank = wordings_by_note(asked), ranks(asked)
    return {
        "number": round.number,
        "draft": round.draft,
        "words": form.count_words(round.draft),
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
        "notes": [
            _note(note, list(wordings.get(note.id, {}).values()), round.draft, form)
            | {"rank": rank.get(note.id)}
            for note in with_asked(critique, asked).notes
        ],
        "requests": [one.model_dump(include=_TOLD) for one in asked if not one.ahead],
        "claims": [claim.plain() for claim in critique.claims],
        "sums_up": critique.sums_up and list(critique.sums_up),
        "tracked": [_tracked(change) for change in round.memory.tracked],
        "previously_rejected": [note.plain() for note in critique.repeats],
        "notices": list(critique.notices),
        "protected": [span._asdict() for span in round.memory.protected],
        **spent(round, asked),
        "tool_calls": [call.plain() for call in (*round.origin.tool_calls, *critique.tool_calls)],
        "decision": round.decision and round.decision.plain(),
    }


def _note(note: Note, asked: Sequence[Proposal], draft: str, form: Form) -> dict[str, Any]:
    """Describe a note with its wordings, its own first, and the words that the first saves."""
    proposals = [*filter(None, [note.proposal]), *asked]
    saves = proposals[0].saves if proposals else 0
    if note.edit:
        near = surroundings(draft, note.edit.span, 0)
        saves = words_saved(near.of(draft), [note.edit.shift(-near.start)], form)
    return note.plain() | {"proposals": [one.plain() for one in proposals], "saves": saves}


def _tracked(change: Tracked) -> dict[str, Any]:
    """Describe a change, with its first part as a note whose replacement would take it back."""
    part = change.parts[0]
    place = {"start": part.start, "end": part.end}
    return change.plain() | place | {"quote": part.after, "replacement": part.before}
