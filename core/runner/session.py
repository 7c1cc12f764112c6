"""A session as it stands now."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..editorial.asks import Asked, with_asked
from ..editorial.notes import FIT, Critique, Note
from ..editorial.review import Reply, Review
from ..editorial.rounds import Round, Setup
from ..graph.context import step_name
from ..storage.jobs import Progress
from ..storage.sessions import Entry, Status
from .library import Library


@dataclass(frozen=True)
class Session:
    entry: Entry
    setup: Setup
    #: The current round.
    round: Round
    status: Status
    pause: str | None
    #: The node that is running, or that failed.
    step: str | None
    error: str | None
    progress: Progress
    #: The round's critique, or as much of it as has been found, and the notes asked for since.
    critique: Critique
    #: From every round, oldest first.
    replies: tuple[Reply, ...] = ()
    #: What has been asked for at this round's pause and, by id, how far each running one has got.
    asked: tuple[Asked, ...] = ()
    asking: Mapping[str, Progress] = field(default_factory=dict, hash=False)

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def title(self) -> str:
        return self.entry.title

    @property
    def open(self) -> bool:
        """Whether the current round's review still takes operations."""
        round = self.round
        return bool(round.draft or round.number > 1) and not round.decision and not round.final


def open_notes(session: Session, review: Review) -> list[Note]:
    """The notes on the current draft that nobody has rejected or carried out."""
    round = session.round
    rejected = {id for id, given in review.verdicts.items() if given.verdict == "rejected"}
    rejected.update(round.decision.reject if round.decision else ())
    notes = session.critique.notes or round.memory.carried
    return [note for note in notes if note.id not in rejected and note.serves != FIT]


def read_session(library: Library, id: str) -> Session:
    entry, job = library.sessions.get(id), library.jobs.get(id)
    with library.read(id) as thread:
        head, found = thread.head(), {}
        if head.pending == "critique":
            found = library.jobs.results(id, step_name(head.round.number, "critique"))
            if not library.jobs.get(id):
                head = thread.head()  # the job ended between the two reads, and its results went
    status: Status = "waiting" if head.pause else "finished"
    if head.pending or (head.pause and entry.delegation and job):
        status = "failed" if job and job.error else "working"
    round, progress = head.round, Progress()
    if job and status == "working":
        progress = Progress(label=library.trouble[id]) if id in library.trouble else job.progress
    rows = [] if round.decision else library.asks.of(id, round.number)
    asked = round.asked or tuple(row.asked for row in rows)
    critique = round.critique or (Critique() if round.final else _so_far(round, found.values()))
    return Session(
        entry=entry,
        setup=entry.setup_from(head.setup),
        round=round,
        status=status,
        pause=head.pause if status == "waiting" else None,
        step=head.pending,
        error=job.error if job and status == "failed" else None,
        progress=progress,
        critique=with_asked(critique, asked),
        replies=library.replies.of(id),
        asked=asked,
        asking={row.asked.id: row.progress for row in rows},
    )


def _so_far(round: Round, found: Iterable[str]) -> Critique:
    from ..critics.panel import so_far  # the critics are slow to import

    return so_far(round.draft, round.memory, found)
