"""What people say to each other about a note, and whether that has been settled."""

from collections.abc import Iterable, Iterator

from .notes import Critique
from .review import Reply, Review
from .rounds import Round


def by_note(replies: Iterable[Reply]) -> dict[str, list[Reply]]:
    threads: dict[str, list[Reply]] = {}
    for reply in replies:
        threads.setdefault(reply.note, []).append(reply)
    return threads


def resolved(replies: Iterable[Reply]) -> set[str]:
    """The notes whose threads were resolved, and have had no reply since."""
    return {note for note, thread in by_note(replies).items() if thread[-1].resolves}


def ids_in(rounds: Iterable[Round]) -> Iterator[str]:
    """Of everything in those rounds that can be replied to."""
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
    for note in notes:
        if note.id not in answered and (note.id not in settled if note.query else not round.final):
            yield note.id
    yield from (change.id for change in round.memory.tracked if change.id not in answered)
