"""What people say to each other about a note, and whether that has been settled."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..text.spans import Span
from ..text.splice import Splice
from .decisions import added_notes
from .notes import FIT, Critique, Note
from .review import Reply, Review
from .rounds import Round


class Thread(NamedTuple):
    """A note, or a colleague's change told as one, with what was said under it."""

    note: Note
    #: The last round that had it, and where its words are, or were, in the latest draft.
    round: int
    span: Span | None
    #: It is on the latest draft, and no decision has answered it.
    open: bool
    replies: Sequence[Reply] = ()

    @property
    def resolved(self) -> bool:
        return self.replies[-1].resolves if self.replies else not self.open


def threads(
    rounds: Sequence[Round], critique: Critique, replies: Iterable[Reply]
) -> dict[str, Thread]:
    """Build a thread for each note in those consecutive rounds. `critique` is the last one's."""
    found: dict[str, Thread] = {}
    for round in rounds:
        splice = Splice(change.edit for change in round.origin.changes)
        found = {
            id: thread._replace(span=thread.span and splice.stretch(thread.span), open=False)
            for id, thread in found.items()
        }
        answered = decided(round)
        for note in _notes(round, critique if round is rounds[-1] else round.critique):
            if note.id in found and (asked := found[note.id].note).query:
                note = note.but(query=True, date=asked.date)
            found[note.id] = Thread(note, round.number, note.span, open=note.id not in answered)
    said = by_note(replies)
    return {id: thread._replace(replies=said.get(id, ())) for id, thread in found.items()}


def _notes(round: Round, critique: Critique | None) -> Iterator[Note]:
    yield from round.memory.carried
    yield from (*critique.notes, *critique.repeats) if critique else ()
    for change in round.memory.tracked:
        start, end = change.parts[0].span
        told = Note(id=change.id, comment=change.comment, author=change.author, category="tracked")
        yield told.at(Span(start, end), round.draft)
    if round.decision:
        for note in added_notes(round.draft, round.decision):
            yield note.but(date=round.decision.at)


def by_note(replies: Iterable[Reply]) -> dict[str, list[Reply]]:
    """Group what people said to each other. Questions to the critic go to no colleague's file."""
    threads: dict[str, list[Reply]] = {}
    for reply in (reply for reply in replies if not reply.with_the_critic):
        threads.setdefault(reply.note, []).append(reply)
    return threads


def resolved(replies: Iterable[Reply]) -> set[str]:
    """The notes whose threads were resolved, and have had no reply since."""
    return {note for note, thread in by_note(replies).items() if thread[-1].resolves}


def ids_in(rounds: Iterable[Round]) -> Iterator[str]:
    """Yield the id of everything in those rounds that can be replied to."""
    for round in rounds:
        yield from (note.id for note in round.memory.carried)
        yield from (change.id for change in round.memory.tracked)
        yield from round.critique.answerable if round.critique else ()
        yield from (item.id for item in round.decision.add) if round.decision else ()


def decided(round: Round, review: Review | None = None) -> set[str]:
    """The ids that the round's decision answers or, until there is one, its unsent review."""
    if decision := round.decision:
        return {*decision.accept, *decision.reject, *decision.edit}
    return set(review.verdicts) if review else set()


def waiting(
    round: Round, critique: Critique, review: Review, replies: Iterable[Reply]
) -> Iterator[str]:
    """The ids of what still wants an answer. After Finish, that is only what colleagues left."""
    answered, settled = decided(round, review), resolved(replies)
    notes = critique.notes or round.memory.carried
    for note in (note for note in notes if note.serves != FIT):
        if note.id not in answered and (note.id not in settled if note.query else not round.final):
            yield note.id
    yield from (change.id for change in round.memory.tracked if change.id not in answered)
