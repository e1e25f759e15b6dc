"""A disk that fails once, or fills up, at each change in turn."""

import pytest

from faults.jobs import JOBS
from faults.trials import Trials


@pytest.mark.parametrize("action, most", [("fail", 60), ("fill", 6)])
@pytest.mark.parametrize("job", JOBS)
def test_a_change_that_fails(job, action, most):
    Trials(JOBS[job]()).sweep("change", action, most)


@pytest.mark.parametrize("job", ["later-update-folder", "sync-folders", "prune-folder"])
def test_what_cannot_be_read_in_a_store_is_not_taken_for_missing(job):
    Trials(JOBS[job]()).sweep("read", "fail", 48, r" (store|ours|theirs)\b")
