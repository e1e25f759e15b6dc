"""Each allocation fails in turn, in hotset and in its libraries."""

import pytest

from faults.jobs import JOBS
from faults.trials import Trials, logged_calls

# libgit2 sets these up at its start, whatever the job.
TLS = "mbed|libssl|libcrypto"


@pytest.mark.parametrize("job", JOBS)
def test_an_allocation_that_fails(job):
    Trials(JOBS[job]()).sweep("allocate", "fail", 36, f"^(?!.*({TLS}))")


@pytest.mark.parametrize("library", ["libyaml", "libzip", TLS])
def test_one_of_a_library(library):
    Trials(JOBS["first-update-git"]()).sweep("allocate", "fail", 24, library)


def test_none_goes_to_certificates():
    Trials(JOBS["first-update-git"]()).count("allocate")
    # The log does name libraries, though not libgit2, which allocates through hotset.
    assert any("libyaml" in call for call in logged_calls())
    assert not any("libmbedx509" in call for call in logged_calls())
