"""What the benchmarks share."""

import argparse
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from core.workspace import Workspace


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the folder of texts")
    return Path(parser.parse_args().data)


def prose(data: Path, words: int) -> str:
    """The first so many words of the two editions of Frankenstein, end to end."""
    book = "\n\n".join(p.read_text("utf-8") for p in sorted(data.glob("texts/frankenstein-*.txt")))
    return book[: list(re.finditer(r"\S+", book))[words - 1].end()]


@contextmanager
def scratch_workspace(**settings: str) -> Iterator[Workspace]:
    """Far from the user's own library, and with no model unless a variable given here names one."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(STET_HOME=home, STET_DATABASE_URL="", STET_MODEL="none")
        os.environ.update(settings)
        yield Workspace()


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, row)), "|")
    print()


def verdict(met: bool) -> str:
    return "met" if met else "missed"
