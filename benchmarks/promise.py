"""The search for a broken promise in tests/promise.py, at length. It stops at the first one.

python -m benchmarks.promise [STEPS [SEED]]
"""

import sys
import time
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.promise import Promise, steps

STEPS = 20_000
BATCH = settings(
    max_examples=10,
    stateful_step_count=50,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def run(_: Path | None = None, wanted: int = STEPS, first_seed: int = 0) -> None:
    started, seeds = time.monotonic(), count(first_seed)
    while steps["checked"] < wanted:
        run_state_machine_as_test(seed(next(seeds))(lambda: Promise()), settings=BATCH)
        print(
            f"{steps['checked']:,} steps, 0 violations, {time.monotonic() - started:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    run(None, *map(int, sys.argv[1:]))
