"""Timing things side by side."""

import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from shutil import which

from playwright.sync_api import Browser, sync_playwright


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - started)


def medians(actions: Sequence[Callable[[], object]], times: int = 9) -> list[float]:
    """In milliseconds. They take turns, so that noise falls on all, after one turn to warm up."""
    turns = [[milliseconds(action) for action in actions] for _ in range(times + 1)]
    return [statistics.median(taken) for taken in zip(*turns[1:], strict=True)]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking"]
        program = which("chromium-headless-shell") or which("chromium")
        yield playwright.chromium.launch(executable_path=program, args=quiet)
