"""One step of background work, as the code that calls models sees it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol

from ..editorial.notes import Usage
from ..errors import ModelError, StoppedError


class Work(Protocol):
    """Progress goes out, a person's "stop" comes in, and results outlive a crash."""

    #: 1, or more after Retry.
    attempt: int

    def check(self) -> None:
        """Raise `StoppedError` if a person cancelled the step or chose to skip the rest of it."""

    def skipping(self) -> bool:
        """Whether the step should end with what it has."""

    def show(self, label: str, done: float = 0, total: float = 0) -> None: ...

    def preparing(self, label: str, done: float = 0, total: float = 0) -> None:
        """Show this in place of the step's own progress, until the label is empty."""

    def stream(self, text: str) -> None: ...

    def results(self) -> dict[str, str]:
        """Return what this step has kept, by key, oldest first."""

    def keep(self, key: str, result: str) -> None: ...

    def spend(self, usage: Usage) -> None: ...

    def spent(self) -> list[Usage]:
        """Every call of this step, failed attempts included."""


@dataclass(frozen=True)
class Task:
    """A piece of a step. Once it has finished it is not run again, even after a restart."""

    key: str
    #: Who does it. When a task fails, those with the same label are not tried.
    label: str
    run: Callable[[], str]


def run_tasks(
    work: Work, tasks: Sequence[Task], at_once: int = 1, doing: str = ""
) -> dict[str, str]:
    """The step's results. A task that a person skipped has none."""
    kept = work.results()
    left = [task for task in tasks if task.key not in kept]
    failures: dict[str, ModelError] = {}
    finished = [task for task in tasks if task.key in kept]

    def attempt(task: Task) -> None:
        if task.label in failures:
            return
        try:
            if not work.skipping():
                work.check()
            work.show(task.label + doing, len(finished), len(tasks))
            work.keep(task.key, task.run())
        except ModelError as error:
            failures[task.label] = error
        except StoppedError:
            if not work.skipping():
                raise
        finished.append(task)

    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(attempt, left))
    if failures and not work.skipping():
        raise ModelError(_told(failures, several=len({task.label for task in tasks}) > 1))
    return work.results()


def _told(failures: dict[str, ModelError], *, several: bool) -> str:
    """Each message once, after the names of those whom it stopped."""
    stopped: dict[str, list[str]] = defaultdict(list)
    for label, error in sorted(failures.items()):
        stopped[str(error)].append(label)
    named = (f"{', '.join(who)}: {message}" for message, who in stopped.items())
    return " ".join(named if several else stopped)
