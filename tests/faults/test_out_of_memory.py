"""Each allocation fails in turn, in hotset and in its libraries."""

import pytest

from faults.jobs import JOBS
from faults.trials import Trials

# libgit2 sets these up at its start, whatever the job.
TLS = "mbed|libssl|libcrypto"


@pytest.mark.parametrize("job", JOBS)
def test_an_allocation_that_fails(job):
    Trials(JOBS[job]()).sweep("allocate", "fail", 36, f"^(?!.*({TLS}))")


@pytest.mark.parametrize("library", ["libyaml", "libzip", TLS])
def test_one_of_a_library(library):
    Trials(JOBS["first-update-git"]()).sweep("allocate", "fail", 24, library)
