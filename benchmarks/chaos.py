"""1,000 decisions on each database, two editors racing for each, workers killed throughout."""

import time
from pathlib import Path

from tests.chaos import trial
from tests.scripted import ScriptedModel

from .common import print_table, scratch_workspace
from .databases import both

SESSIONS, DECISIONS = 20, 50


def run(data: Path) -> None:
    rows, faults = [], []
    for databases in both():
        model, started = ScriptedModel(), time.monotonic()
        with scratch_workspace(STET_MODEL="scripted", STET_BASE_URL=model.url, **databases.new()):
            outcome = trial(model, SESSIONS, DECISIONS, pace=3)
        repeated = len(model.asked("rewrite")) - outcome.acknowledged
        taken = f"{time.monotonic() - started:.0f} s"
        rows.append([databases.name, *outcome[:4], repeated, len(outcome.faults), taken])
        faults += outcome.faults
    counts = ["Acknowledged", "Refused as stale", "Kills", "with work due", "Rewrites repeated"]
    print_table(["", *counts, "Lost or doubled", "Time"], rows)
    if faults:
        raise SystemExit("\n".join(faults))
