"""The second critique's time against the first's: the built-in model, loaded, on 600 words."""

from pathlib import Path

from .common import data_folder, print_table, scratch_workspace, verdict
from .drafts import essay, replaced, revised, spread
from .reflection import load

WORDS, CHANGES, SHARE = 600, 5, 0.2


def run(data: Path) -> None:
    draft = essay(data, WORDS)
    with scratch_workspace(STET_MODEL="builtin") as workspace:
        load(workspace.settings().model)
        first = workspace.start(draft)
        second = revised(workspace, first, add=replaced(draft, spread(draft, CHANGES)))
    given = {"Round 1": first.critique, f"Round 2, after {CHANGES} small changes": second.critique}
    print_table(
        ["Critique", "Time", "Requests"],
        ([name, f"{c.seconds} s", sum(u.calls for u in c.usage)] for name, c in given.items()),
    )
    share = second.critique.seconds / first.critique.seconds
    print(f"Round 2 takes {share:.2f} of round 1.")
    print(f"Target: at most {SHARE}, {verdict(share <= SHARE)}.\n")


if __name__ == "__main__":
    run(data_folder(__doc__))
