"""One session's checkpoints. Whoever writes to them must hold the session's lock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.types import Command

from ..editorial.decisions import Decision
from ..editorial.rounds import Round, Setup
from ..editorial.values import fingerprint
from ..errors import NotFoundError
from .build import build
from .context import Context
from .state import first_state, round_of, setup_of, state_of

#: Checkpoints read at once. A round leaves three.
PAGE = 48


@dataclass(frozen=True)
class Head:
    setup: Setup
    round: Round
    #: LangGraph's id for the pending interrupt.
    interrupt: str | None
    #: The same for people: a fork inherits its parent's interrupt id, but not its token.
    pause: str | None
    #: The node that has yet to finish.
    pending: str | None


class Thread:
    def __init__(self, saver: BaseCheckpointSaver[Any], id: str) -> None:
        self._saver = saver
        self._id = id
        self._graph = build().copy({"checkpointer": saver})
        self._config: RunnableConfig = {"configurable": {"thread_id": id, "checkpoint_ns": ""}}

    def head(self) -> Head:
        state = self._graph.get_state({"configurable": {"thread_id": self._id}})
        if "setup" not in state.values:
            raise NotFoundError(f"There is no session {self._id}.")
        interrupt = state.interrupts[0].id if state.interrupts else None
        return Head(
            setup=setup_of(state.values),
            round=round_of(state.values),
            interrupt=interrupt,
            pause=interrupt and fingerprint(self._id, interrupt),
            # Not `state.next`, which is empty after a crash between a node and its checkpoint.
            pending=state.tasks[0].name if state.tasks and not interrupt else None,
        )

    def begin(self, setup: Setup, round: Round) -> None:
        self._invoke(first_state(setup, round), interrupt_before=["draft"])

    def record(self, interrupt: str, decision: Decision) -> None:
        self._invoke(Command(resume={interrupt: decision.plain()}), interrupt_before=["revise"])

    def run(self, context: Context, *, only_revise: bool = False) -> None:
        """Run to the next pause, or the end."""
        self._invoke(None, context=context, interrupt_after=["revise"] if only_revise else None)

    def withdraw(self) -> None:
        """Take back the decision that is yet to be carried out. The round then pauses afresh."""
        self._graph.update_state(self._config, {"decision": None}, as_node="critique")

    def go_back(self, round: Round) -> None:
        """Make that the current round again, undecided. It then pauses afresh."""
        undecided = state_of(round.but(decision=None, final=False))
        self._graph.update_state(self._config, undecided, as_node="critique")

    def round_at(self, pause: str) -> int | None:
        """The number of the round whose decision answered `pause`, if it is a recent one."""
        for saved in islice(self._checkpoints(), PAGE):
            state = saved.checkpoint["channel_values"]
            if (state.get("decision") or {}).get("pause") == pause:
                return int(state["number"])
        return None

    def _invoke(self, given: Any, **options: Any) -> None:
        config: RunnableConfig = {"configurable": {"thread_id": self._id}}
        self._graph.invoke(given, config, durability="sync", **options)

    def _checkpoints(self, page: int = PAGE) -> Iterator[CheckpointTuple]:
        """The latest first, read no further than they are wanted."""
        before = None
        while found := list(self._saver.list(self._config, before=before, limit=page)):
            yield from found
            before = found[-1].config

    def rounds_before(self, number: int, since: int = 1) -> tuple[Round, ...]:
        """Each earlier round as its last checkpoint has it."""
        rounds: dict[int, Round] = {}
        if since >= number:
            return ()
        for saved in self._checkpoints(min(PAGE, 3 * (number - since) + 1)):
            state = saved.checkpoint["channel_values"]
            if state.get("number", number) < number and state["number"] not in rounds:
                rounds[state["number"]] = round_of(state)
            if since in rounds:
                break
        return tuple(rounds[n] for n in sorted(rounds))

    def _copying(self, to: "Thread") -> Iterator[tuple[CheckpointTuple, RunnableConfig]]:
        """Copy one more checkpoint, oldest first, for each that is taken."""
        config = to._config
        for saved in reversed(list(self._checkpoints())):
            versions = saved.checkpoint["channel_versions"]
            config = to._saver.put(config, saved.checkpoint, saved.metadata, versions)
            yield saved, config

    def copy_to(self, fork: "Thread", number: int) -> None:
        """Copy history up to round `number`'s critique or, if it had none, up to its draft."""
        state = {}
        for saved, _ in self._copying(fork):
            state = saved.checkpoint["channel_values"]
            if state.get("number") == number and state["critique"]:
                return
        if state["final"]:
            fork._graph.update_state(fork._config, {"final": False}, as_node="draft")

    def copy_whole(self, to: "Thread") -> None:
        """Copy every checkpoint and the pending interrupt, so that the pause keeps its token."""
        for saved, config in self._copying(to):
            for task, writes in groupby(saved.pending_writes or (), key=itemgetter(0)):
                to._saver.put_writes(config, [write[1:] for write in writes], task)

    def restore(self, setup: Setup, rounds: Sequence[Round]) -> None:
        """Write the checkpoints that these rounds would have left."""
        for round in rounds:
            undecided = round.but(decision=None, final=round.final and not round.decision)
            node = "critique" if round.critique else "revise"
            self._graph.update_state(self._config, first_state(setup, undecided), as_node=node)
            if round.decision:
                self._graph.update_state(
                    self._config, state_of(round, "decision"), as_node="review"
                )
                if round.final:
                    self._graph.update_state(self._config, {"final": True}, as_node="revise")

    def erase(self) -> None:
        self._saver.delete_thread(self._id)
