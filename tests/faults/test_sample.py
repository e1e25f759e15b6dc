"""A few faults in each job, for a plain scripts/test, which leaves the sweeps to --all."""

import pytest

from faults.jobs import JOBS
from faults.trials import Trials


@pytest.mark.parametrize("job", JOBS)
def test_a_few_changes_go_wrong(job):
    trials = Trials(JOBS[job]())
    changes = trials.count("change")
    for quarter, action in enumerate(["fill", "kill", "fail"], 1):
        trials.check("change", action, max(1, changes * quarter // 4))
    assert trials.outcomes != {"new"}, "no fault took effect"
