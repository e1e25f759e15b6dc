"""Each allocation fails in turn, in hotset and in its libraries."""

import pytest

from faults.jobs import JOBS
from faults.trials import Trials

# Thousands go to the certificates that libgit2 loads at its start, whatever the job.
CERTIFICATES = "mbed|libssl|libcrypto"


@pytest.mark.parametrize("job", JOBS)
def test_an_allocation_that_fails(job):
    Trials(JOBS[job]()).sweep("allocate", "fail", 36, f"^(?!.*({CERTIFICATES}))")


@pytest.mark.parametrize("library", ["libyaml", "libzip", CERTIFICATES])
def test_one_of_a_library(library):
    Trials(JOBS["first-update-git"]()).sweep("allocate", "fail", 24, library)
