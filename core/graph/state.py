"""What a checkpoint holds: the current round alone, as plain JSON."""

from collections.abc import Mapping
from typing import Any, TypedDict, cast

from ..editorial.rounds import Round, Setup
from ..errors import StorageError

FORMAT = 2


class State(TypedDict, total=False):
    """`format` and `setup`, then the fields of `Round`."""

    format: int
    setup: dict[str, Any]
    number: int
    draft: str
    origin: dict[str, Any]
    memory: dict[str, Any]
    critique: dict[str, Any] | None
    decision: dict[str, Any] | None
    final: bool


def state_of(round: Round, *only: str) -> State:
    fields = round.model_dump(mode="json", include=set(only) or None)
    return cast(State, {"format": FORMAT, **fields})


def first_state(setup: Setup, round: Round) -> State:
    return {"setup": setup.plain(), **state_of(round)}


def round_of(state: Mapping[str, Any]) -> Round:
    if state.get("format", FORMAT) > FORMAT:
        raise StorageError("A newer version of Stet saved this session. Upgrade Stet to open it.")
    return Round.model_validate({name: state[name] for name in Round.model_fields if name in state})


def setup_of(state: Mapping[str, Any]) -> Setup:
    return Setup.model_validate(state["setup"])
