"""A disk that fails once, or fills up, at each change in turn."""

import pytest

from faults.jobs import JOBS
from faults.trials import Trials, faulty


@pytest.mark.parametrize("action, most", [("fail", 60), ("fill", 6)])
@pytest.mark.parametrize("job", JOBS)
def test_a_change_that_fails(job, action, most):
    Trials(JOBS[job]()).sweep("change", action, most)


@pytest.mark.parametrize("job", ["later-update-folder", "sync-folders", "prune-folder"])
def test_what_cannot_be_read_in_a_store_is_not_taken_for_missing(job):
    Trials(JOBS[job]()).sweep("read", "fail", 48, r" (store|ours|theirs)\b")


@pytest.mark.parametrize("job", ["sync-folders", "prune-folder"])
def test_a_record_that_cannot_be_read_is_not_taken_for_damaged(job):
    Trials(JOBS[job]()).sweep("read", "fail", 1000, r"^open .*/record\.json$")


def test_a_folder_out_of_reach_is_not_the_users_mistake():
    trials = Trials(JOBS["sync-folders"]())
    runs = [trials.start(faulty("read", "fail", number))
            for number in trials.choose("read", 1000, "^l?stat theirs$")]
    assert {done.returncode for done in runs} <= {0, 4}
    assert any("cannot reach theirs: Input/output error" in done.stderr for done in runs)


@pytest.mark.parametrize("job", ["later-update-git", "prune-git"])
def test_a_change_that_fails_on_the_way_through_the_git_program(job, monkeypatch):
    """A pipe that breaks must not give git a part of an object for all of it."""
    monkeypatch.setenv("GIT_CONFIG_COUNT", "0")
    Trials(JOBS[job]()).sweep("change", "fail", 24, "^write")
