"""What the benchmarks share."""

import argparse
import os
import re
import subprocess
import tarfile
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from core.workspace import Workspace

#: The last release with SmolLM2 as its built-in model, and with a desk that was not an editor.
RELEASE = "a502710"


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


def released(folder: Path) -> Path:
    """Unpack the source of `RELEASE` under that folder, and return where it is."""
    archive, source = folder / "release.tar", folder / "release"
    subprocess.run(
        ["git", "archive", "-o", archive, RELEASE], cwd=Path(__file__).parents[1], check=True
    )
    with tarfile.open(archive) as files:
        files.extractall(source, filter="data")
    return source


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, row)), "|")
    print()


def verdict(met: bool) -> str:
    return "met" if met else "missed"
