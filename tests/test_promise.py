"""A short, seeded run of the search for a broken promise. `benchmarks.promise` is the long one."""

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from .promise import Promise


@pytest.mark.slow
def test_nothing_changes_unless_a_person_approved_it_and_nothing_is_lost():
    short = settings(
        max_examples=8,
        stateful_step_count=25,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Promise, settings=short)
