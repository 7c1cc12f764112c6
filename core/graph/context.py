"""What the nodes need from outside. It travels as runtime context, which is never stored."""

from collections.abc import Callable
from dataclasses import dataclass

from ..editorial.rubrics import Rubric
from ..models.work import Work
from ..settings import Settings


@dataclass(frozen=True)
class Context:
    settings: Callable[[], Settings]
    rubric: Callable[[str], Rubric]
    #: The work of one step, by `step_name`.
    work: Callable[[str], Work]


def step_name(number: int, node: str) -> str:
    return f"{number}:{node}"
