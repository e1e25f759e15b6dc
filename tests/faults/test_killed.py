"""A run that is killed at each change in turn. Anywhere between two changes, as at a sync or an
allocation, a kill leaves what it would leave at the second."""

import pytest

from faults.jobs import JOBS
from faults.trials import Trials


@pytest.mark.parametrize("job", JOBS)
def test_a_kill(job):
    trials = Trials(JOBS[job]())
    trials.sweep("change", "kill", 40, "^(?!fsync|flock)")
    for first_or_last in 1, trials.count("change"):
        trials.check("change", "kill", first_or_last)
    assert {"old", "new"} <= trials.outcomes
