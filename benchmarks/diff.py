"""The diff of the 1818 and 1831 editions of Frankenstein, beside difflib's and git's."""

import difflib
import re
import subprocess
from pathlib import Path

from rapidfuzz.distance import Indel

from core.text.diff import diff

from .common import data_folder, print_table, verdict
from .timing import medians

RUNS = 5
THAN_DIFFLIB, OF_GIT, OF_MINIMUM = 10, 3, 1.15


def word_diff(old: Path, new: Path) -> None:
    done = subprocess.run(
        ["git", "diff", "--no-index", "--word-diff", old, new], capture_output=True
    )
    if not done.stdout:
        raise RuntimeError(done.stderr.decode())


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def run(data: Path) -> None:
    files = [data / f"texts/frankenstein-{year}.txt" for year in (1818, 1831)]
    old, new = (file.read_text("utf-8") for file in files)
    ways = {
        "Stet": lambda: diff(old, new),
        "difflib on words": lambda: difflib.SequenceMatcher(
            None, old.split(), new.split()
        ).get_opcodes(),
        "git diff --word-diff": lambda: word_diff(*files),
    }
    stet, python, git = taken = medians(list(ways.values()), RUNS)
    print_table(["", "Time"], zip(ways, (f"{ms:,.0f} ms" for ms in taken), strict=True))
    fewest = Indel.distance(words(old), words(new))
    changed = sum(
        len(words(op.text)) for op in diff(old, new, readable=False) if op.kind != "equal"
    )
    faster, slower, excess = python / stet, stet / git, changed / fewest
    rows = [
        ["Times as fast as difflib", faster, f"at least {THAN_DIFFLIB}", faster >= THAN_DIFFLIB],
        ["Times as long as git", slower, f"at most {OF_GIT}", slower <= OF_GIT],
        [
            f"Changed words ({changed:,}) over the fewest possible ({fewest:,}), before merging",
            excess,
            f"at most {OF_MINIMUM}",
            excess <= OF_MINIMUM,
        ],
    ]
    print_table(
        ["Measure", "Figure", "Target", ""],
        ([name, f"{figure:.2f}", target, verdict(met)] for name, figure, target, met in rows),
    )


if __name__ == "__main__":
    run(data_folder(__doc__))
