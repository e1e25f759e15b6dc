"""An assembly that is compiled whole, as the main one of a .NET for Android app is."""

from pathlib import Path

import pytest
from support import git, hotset
from support.mono import profile_of
from support.runs import listed, update

SETTINGS = ["--whole-assembly", "My.App", "--min-new-methods", 2]


def recording(own, others):
    methods = [f"My.App Ns.Screen M{number}" for number in range(own)]
    methods += [f"My.App.Core Ns.Words M{number}" for number in range(others)]
    return profile_of(*methods).save("run.aprof")


def step(own, others, *flags):
    git.commit()
    return update("--fresh", recording(own, others), *SETTINGS, *flags)


def test_its_entries_are_kept_but_not_counted():
    git.init()
    step(100, 1)
    decision = step(200, 2)
    assert (decision["reason"], decision["methods"]["new"]) == ("small-delta", 1)

    # A fifth of the whole reference would be 20 methods.
    decision = step(0, 3)
    assert (decision["reason"], decision["methods"]["threshold"]) == ("new-methods", 2)
    assert sum(line.startswith("[My.App]Ns.Screen:") for line in listed()) == 200


@pytest.mark.parametrize("flags", [("--merge", "follow"), ("--expire-after", 1)])
def test_entries_that_a_record_had_before_never_become_stale(flags):
    git.init()
    update("--fresh", recording(100, 5), *flags)
    assert step(0, 5, *flags)["reason"] == "small-delta"
    assert step(100, 1, *flags)["reason"] == "stale"


def test_a_profile_of_nothing_else_is_empty():
    done = hotset("update", "--store=none", "--out=out", "--fresh", recording(3, 0), *SETTINGS)
    assert "skip (empty)" in done.stdout
    assert "compiled whole, such as My.App" in done.stderr


def test_it_has_no_effect_on_art():
    Path("rules.txt").write_text("HLa/B;->run()V\n")
    done = hotset("update", "--store=none", "--out=out", "--fresh=rules.txt", *SETTINGS)
    assert "compile (first-profile)" in done.stdout
    assert "warning: --whole-assembly has no effect" in done.stderr
