"""The first critique of 600 sound words against a502710's, and the second against the first.

Each release runs its own built-in model, which has already read two other sentences.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from core.editorial.notes import Critique

from .common import RELEASE, data_folder, print_table, released, scratch_workspace, verdict
from .drafts import essay, replaced, revised, spread

WORDS, CHANGES, SHARE = 600, 5, 0.2
WARM_UP = "She have went to the market. It was closed for the winter."
FIRST_CRITIQUE = """
import sys
from core.workspace import Workspace
Workspace().start(sys.argv[1])
print(Workspace().start(sys.argv[2]).critique.model_dump_json())
"""


def as_released(draft: str) -> Critique:
    with tempfile.TemporaryDirectory() as folder:
        source = released(Path(folder))
        settings = {"STET_HOME": folder, "STET_MODEL": "builtin", "PYTHONPATH": str(source)}
        given = subprocess.check_output(
            [sys.executable, "-c", FIRST_CRITIQUE, WARM_UP, draft],
            cwd=source,
            env=os.environ | settings | {"STET_DATABASE_URL": ""},
        )
    return Critique.model_validate_json(given)


def run(data: Path) -> None:
    draft = essay(data, WORDS)
    old = as_released(draft)
    with scratch_workspace(STET_MODEL="builtin-granite") as workspace:
        workspace.start(WARM_UP)
        first = workspace.start(draft)
        second = revised(workspace, first, add=replaced(draft, spread(draft, CHANGES)))
    given = {
        f"Round 1 of {RELEASE}": old,
        "Round 1": first.critique,
        f"Round 2, after {CHANGES} small changes": second.critique,
    }
    print_table(
        ["Critique", "Time", "Requests", "Notes"],
        (
            [name, f"{c.seconds} s", sum(u.calls for u in c.usage), len(c.notes)]
            for name, c in given.items()
        ),
    )
    for name, share, most in [
        (f"Round 1 against {RELEASE}", first.critique.seconds / old.seconds, 1),
        ("Round 2 against round 1", second.critique.seconds / first.critique.seconds, SHARE),
    ]:
        print(f"{name}: {share:.2f}. Target: at most {most}, {verdict(share <= most)}.")


if __name__ == "__main__":
    run(data_folder(__doc__))
