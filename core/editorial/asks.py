"""Work that a person asks for at a pause. It adds to the round, and never changes the text."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from .notes import Critique, Note, Usage
from .proposals import Proposal
from .values import Text, Value

Wanted = Literal["wordings", "answer", "plan", "fit"]
State = Literal["working", "done", "failed", "cancelled"]
MOST_WORDINGS = 5
LONGEST_QUESTION = 10_000


class Asked(Value):
    """One request, and what came of it."""

    id: Text
    what: Wanted
    #: The id of the note that it is about, and the note's comment at the time.
    note: Text = ""
    about: Text = ""
    question: Text = Field("", max_length=LONGEST_QUESTION)
    #: How many wordings.
    count: int = Field(1, ge=1, le=MOST_WORDINGS)
    #: It is about the working text and the unsent review, not the draft alone.
    working: bool = False
    #: Nobody has asked for it yet, and nobody sees it. This fingerprints what it was prepared for.
    ahead: str = ""
    by: Text = ""
    at: str = ""
    state: State = "working"
    #: Why it failed, or gave less than was asked for.
    notice: Text = ""
    proposals: tuple[Proposal, ...] = ()
    #: A plan's steps or Cut to fit's list, in order, placed in the draft.
    notes: tuple[Note, ...] = ()
    usage: tuple[Usage, ...] = ()
    seconds: float = 0

    @property
    def topic(self) -> tuple[Wanted, str]:
        """A later request on the same topic takes this one's place."""
        return self.what, self.note


def with_asked(critique: Critique, asked: Iterable[Asked]) -> Critique:
    """Return the critique with the notes that were asked for after its own, each once."""
    if not (notes := {note.id: note for one in asked for note in one.notes}):
        return critique
    given = (note for note in critique.notes if note.id not in notes)
    return critique.but(notes=(*given, *notes.values()))


def wordings_by_note(asked: Iterable[Asked]) -> dict[str, dict[str, Proposal]]:
    """Return the proposals that people have been shown, by note and then by their own ids."""
    found: dict[str, dict[str, Proposal]] = {}
    for one in asked:
        for proposal in () if one.ahead else one.proposals:
            found.setdefault(one.note, {})[proposal.id] = proposal
    return found


def latest(asked: Iterable[Asked]) -> list[Asked]:
    """Return the last request of each kind on each note, oldest first."""
    last: dict[tuple[Wanted, str], Asked] = {}
    for one in asked:
        if not one.ahead:
            last.pop(one.topic, None)
            last[one.topic] = one
    return list(last.values())


def ranks(asked: Iterable[Asked]) -> dict[str, int]:
    """Return each note's place in its plan or list, from 1. Those of an earlier list come first."""
    lists: dict[str, list[str]] = {}
    for note in (note for one in asked for note in one.notes):
        lists.setdefault(note.serves, []).append(note.id)
    return {id: rank for ids in lists.values() for rank, id in enumerate(ids, 1)}


def elsewhere(asked: Sequence[Asked]) -> tuple[Asked, ...]:
    """Return them for a branch or an imported copy, whose typed words are numbered afresh."""

    def stale(proposal: Proposal) -> Proposal:
        return proposal.but(began=proposal.began and "elsewhere")

    return tuple(
        one.but(
            proposals=tuple(map(stale, one.proposals)),
            notes=tuple(n.but(proposal=n.proposal and stale(n.proposal)) for n in one.notes),
        )
        for one in at_rest(asked)
    )


def at_rest(asked: Sequence[Asked]) -> tuple[Asked, ...]:
    """Return them as they are kept once their pause is over, with nothing running or unseen."""
    stopped = (one.but(state="cancelled") if one.state == "working" else one for one in asked)
    return tuple(one.but(proposals=(), state="cancelled") if one.ahead else one for one in stopped)
