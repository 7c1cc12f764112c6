"""Answering a pause, and taking an answer back. Whoever decides names the pause that they saw."""

from typing import TYPE_CHECKING

from ..editorial.asks import at_rest, with_asked
from ..editorial.decisions import Decision, approved_notes, summed_up
from ..editorial.lineage import restored_since, with_restores
from ..editorial.notes import Critique
from ..editorial.review import Review, Submit
from ..editorial.rounds import Round
from ..editorial.values import now
from ..errors import InputError, StaleError
from .library import Library
from .taking import with_proposals

if TYPE_CHECKING:
    from ..graph.thread import Head, Thread


def stale(thread: "Thread", number: int | None = None) -> StaleError:
    """The refusal for whoever saw round `number`, or an earlier pause, and has been overtaken."""
    round = thread.head().round
    rounds = [*thread.rounds_before(round.number, max(1, number or round.number - 1)), round]
    decided = [r for r in rounds if r.decision and (number is None or r.number == number)]
    state = "finished" if round.final else f"at round {round.number}"
    if decided and (decision := decided[-1].decision):
        who = "Stet, unattended" if decision.unattended else decision.by
        why = f"round {decided[-1].number} has already been decided, by {who}"
    else:
        why = "it was already answered, or the answer was withdrawn"
    return StaleError(f"That pause is stale: {why}. The session is {state}.")


def check_pause(thread: "Thread", pause: str) -> "Head":
    """The session as it stands, if `pause` is still the one waiting. "" stands for none."""
    head = thread.head()
    if (head.pause or "") != pause:
        raise stale(thread, thread.round_at(pause) if pause else None)
    return head


def record(library: Library, thread: "Thread", id: str, decision: Decision, by: str) -> None:
    """Check a decision and store it durably.

    The caller holds the session's lock and its review's.
    """
    head = check_pause(thread, decision.pause)
    if head.interrupt is None:
        raise stale(thread)
    round = head.round
    asked = at_rest([row.asked for row in library.asks.of(id, round.number)])
    decision = summed_up(round.critique or Critique(), decision.but(asked=asked)).signed(by, now())
    if since := restored_since(decision, round.number):
        decision = with_restores(decision, [*thread.rounds_before(round.number, since), round])
    form = library.house.rubric(head.setup.rubric).form_for(head.setup.format)
    decision = with_proposals(round, decision, form)
    approved_notes(round.draft, round.critique or Critique(), decision)
    library.jobs.add(id)  # first, so that a crash leaves at worst a job with nothing to do
    library.sessions.mark(id, "working", round.number)
    thread.record(head.interrupt, decision)
    if asked:
        library.asks.clear(id)


def is_disowned(library: Library, id: str, head: "Head") -> bool:
    """Whether Stet's decision is yet to be carried out, and its delegation has ended."""
    decision = head.round.decision
    by_stet = head.pending == "revise" and decision is not None and decision.unattended
    return by_stet and library.sessions.get(id).delegation is None


def withdraw(library: Library, thread: "Thread", id: str, head: "Head") -> None:
    """Take back a decision that is not yet carried out. A person's becomes their unsent review."""
    round, decision = head.round, head.round.decision
    with library.own_review(id):
        if decision and not decision.unattended:
            _unsend(library, id, round, decision)
        library.asks.add(id, round.number, round.asked)
        library.jobs.retry(id)
        thread.withdraw()


def unfinish(library: Library, thread: "Thread", id: str) -> None:
    """Take back the decision to finish, and the last draft if that made one."""
    round = thread.head().round
    if not round.final:
        raise StaleError("This session is not finished.")
    if round.decision is None and round.number > 1:
        [round] = thread.rounds_before(round.number, round.number - 1)
    if round.decision is None or not round.critique:
        raise InputError("This session had no review to go back to. Branch from it to go on.")
    with library.own_review(id):
        _unsend(library, id, round, round.decision)
        library.asks.add(id, round.number, round.asked)
        library.jobs.add(id)
        library.sessions.mark(id, "working", round.number)
        thread.go_back(round)


def _unsend(library: Library, id: str, round: Round, decision: Decision) -> None:
    """Make the round's review what was decided, unless it was sent from there and still is."""
    review, start = library.reviews.get(id, round.number), library.updates.log(id).start
    ours = Review() if decision.unattended else Review.of(decision)
    if decision.version is not None:
        unchanged = start is not None and (start.round, start.final) == (round.number, False)
    else:
        submit = Submit(pause="", action="revise")
        critique = with_asked(round.critique or Critique(), round.asked)
        unchanged = ours == Review.of(review.decision(round.draft, critique, submit))
    if not unchanged:
        parts = review.but(late={}).as_patch().items()
        library.reviews.restore(
            id, round.number, {decision.by: {p: dict.fromkeys(e) for p, e in parts}}
        )
        library.reviews.restore(id, round.number, ours.by_author(decision.author_of))


def end_delegation(library: Library, id: str) -> bool:
    """End a delegation. Return whether that disowns a decision, for the next worker to withdraw."""
    with library.own_review(id):
        if library.sessions.get(id).delegation is None:
            return False
        library.sessions.delegate(id, None)
        with library.read(id) as thread:
            disowned = is_disowned(library, id, thread.head())
        if disowned:
            library.jobs.retry(id)
    return disowned
