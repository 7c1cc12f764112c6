"""What the nodes need from outside. It travels as runtime context, which is never stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from ..editorial.rounds import Setup, Source
from ..editorial.rubrics import Rubric
from ..editorial.sheets import Sheet
from ..models.work import Work
from ..settings import Settings


class House(Protocol):
    def rubric(self, name: str) -> Rubric: ...
    def sheet(self, name: str) -> Sheet: ...
    def lessons(self, rubric: str) -> Sequence[tuple[int, str]]: ...
    def dictionary(self) -> frozenset[str]: ...


@dataclass(frozen=True)
class Context:
    settings: Callable[[], Settings]
    house: House
    sources: Callable[[], tuple[Source, ...]]
    #: The work of one step, by `step_name`.
    work: Callable[[str], Work]
    #: Called once a revision is ready to be stored. It raises if that is no longer wanted.
    confirm: Callable[[], None] = lambda: None
    #: The stored setup, with any brief or word target that has been given since.
    amended: Callable[[Setup], Setup] = lambda setup: setup


def step_name(number: int, node: str) -> str:
    return f"{number}:{node}"
