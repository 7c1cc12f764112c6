"""A session's history: a line for each round, and one round in full."""

from collections import defaultdict
from collections.abc import Container, Sequence
from typing import Any

from ..editorial.asks import Asked
from ..editorial.decisions import Decision, approved_notes, with_found
from ..editorial.lineage import Traced, trace
from ..editorial.making import BY_HAND, made
from ..editorial.notes import FIT, OVERALL, Critique, Note
from ..editorial.recorded import splice_of
from ..editorial.review import Reply
from ..editorial.rounds import Round
from ..editorial.threads import decided
from ..editorial.unattended import best_round
from ..storage.sessions import Entry
from ..text.forms import PROSE, Form
from ..text.spans import Span
from ..text.words import shorten
from .reading_text import as_read, note_as_read
from .record import entry_record, spent

#: Changes shown on a round's line, and characters of each.
GLIMPSES, GLIMPSE = 3, 120


def timeline(
    history: Sequence[Round],
    number: int,
    family: Sequence[Entry],
    replies: Sequence[Reply] = (),
    form: Form = PROSE,
    asked: Sequence[Asked] = (),
) -> dict[str, Any]:
    """Describe a session's timeline.

    `history` may leave out rounds before `number`. `asked` is that of the last one's pause.
    """
    first = history[0].number
    return {
        "rounds": [
            line(round, form, asked) | {"glimpses": glimpses(round, earlier, form)}
            for earlier, round in zip([None, *history], history, strict=False)
        ],
        "best": best_round(history) if first == 1 else None,
        "opened": in_full(history[number - first], replies, trace(history[number - first :]), form),
        "family": [entry_record(entry) for entry in family],
    }


def glimpses(round: Round, earlier: Round | None, form: Form) -> list[dict[str, Any]]:
    """The largest of the changes that led to a draft, in the order of the text. A move is one."""
    changes = [t for t in trace([round], earlier) if t.change.move is None or t.change.after]
    largest = sorted(changes, key=lambda t: -max(len(t.change.before), len(t.change.after)))
    return [
        {
            "before": shorten(as_read(round.draft, one.span, form, one.change.before), GLIMPSE),
            "after": shorten(as_read(round.draft, one.span, form), GLIMPSE),
            "why": shorten(" · ".join(dict.fromkeys(note.comment for note in one.notes)), GLIMPSE),
            "by": one.approvers,
            "moved": one.change.move is not None,
        }
        for one in sorted(largest[:GLIMPSES], key=lambda one: one.position)
    ]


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
        "decision": decision and _tally(decision, round.draft),
    }


def _tally(decision: Decision, draft: str) -> dict[str, Any]:
    in_place = {change.note for change in decision.changes}
    accepted = {id for id in decision.accept if id in in_place or not decision.overrides}
    by_hand = [note for run in made(draft, decision.changes) for note in run.by_hand]
    people = {*decision.authors.values(), *(note.author for note in by_hand)}
    return decision.model_dump(include={"action", "by", "at", "unattended", "stop_reason"}) | {
        "accepted": len((accepted | set(decision.edit)) - set(decision.reject)),
        "rejected": len(decision.reject),
        "added": len(decision.add),
        "typed": len({note.id for note in by_hand}),
        "others": sorted(people - {decision.by}),
        "overridden": decision.overrides,
        "returned": decision.returned and decision.returned.name,
    }


def line(round: Round, form: Form = PROSE, asked: Sequence[Asked] = ()) -> dict[str, Any]:
    return outline(round) | {"words": form.count_words(round.draft)} | spent(round, asked)


def in_full(
    round: Round, replies: Sequence[Reply] = (), later: Sequence[Traced] = (), form: Form = PROSE
) -> dict[str, Any]:
    """Describe a round. `later` has the changes since, to say what became of each approved note."""
    led_to = [traced for traced in later if traced.round.number == round.number + 1]
    critique, decision = round.critique or Critique(), round.decision
    approved, text = {}, splice_of(decision.changes if decision else ()).apply(round.draft)
    if decision:
        notes = approved_notes(round.draft, critique, decision)
        approved = {note.id: note_as_read(note, round.draft, form) for note in notes}
        critique = with_found(critique, decision)
    said = defaultdict(list)
    for reply in replies:
        if reply.round == round.number:
            said[reply.note].append(reply.plain())
    given = [
        note_as_read(note, round.draft, form)
        for id, note in critique.answerable.items()
        if id in approved
        or id in said
        or (note.comment if id == OVERALL else note not in critique.repeats)
        if note.serves != FIT or id in approved or (decision and id in decision.reject)
    ]
    points = [_point(note, approved.pop(note.id, None), decision) for note in given]
    points += _colleagues(round, approved, said)
    points += [{"given": None, "approved": n.plain(), "fate": "added"} for n in approved.values()]
    for point in points:
        id = (point["given"] or point["approved"])["id"]
        by_hand = point["fate"] == "added" and point["approved"]["category"] in BY_HAND
        by = point["approved"]["author"] if by_hand else decision and decision.author_of(id)
        point |= {"by": by if decision and by != decision.by else None, "replies": said.pop(id, [])}
        point["since"] = _since([traced for traced in led_to if id in traced.change.notes])
    return {
        "number": round.number,
        "draft": as_read(round.draft, Span(0, len(round.draft)), form),
        # On notes that were taken back, or that are in a review not yet sent.
        "replies": [reply for thread in said.values() for reply in thread],
        "scores": critique.scores,
        "panel": [scores.plain() for scores in critique.panel],
        "rubric": critique.rubric and critique.rubric.title,
        "notices": critique.notices,
        "tool_calls": [call.plain() for call in (*round.origin.tool_calls, *critique.tool_calls)],
        "points": points,
        "protected": [
            as_read(text if s.working else round.draft, s.span, form)
            for s in (decision.protect if decision else ())
        ],
    }


def _colleagues(
    round: Round, approved: dict[str, Note], said: Container[str]
) -> list[dict[str, Any]]:
    """List the tracked changes that were decided or discussed. Their undoing leaves `approved`."""
    points, answered = [], decided(round)
    for change in round.memory.tracked:
        if change.id in answered or change.id in said:
            for index in range(len(change.parts)):
                approved.pop(f"{change.id}.{index}" if index else change.id, None)
            given = Note(
                id=change.id, comment=change.comment, author=change.author, category=change.kind
            )
            point = _point(given, None, round.decision)
            # An override sets the critics aside, and not what was decided about a colleague's work.
            accepted = round.decision and change.id in round.decision.accept
            points.append(point | {"fate": "accepted"} if accepted else point)
    return points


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
