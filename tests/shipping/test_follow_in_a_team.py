"""Which recordings replace one another, and which are united."""

from pathlib import Path

import pytest

from store import team
from support import hotset
from support.dex import numbered, rules
from support.git import git
from support.runs import listed, update


def record(*groups, revision="HEAD", cwd="."):
    """Follows a recording of 200 methods for each letter; with none, runs without one."""
    methods = [name for group in "".join(groups) for name in numbered(0, 200, f"Lapp/{group};")]
    fresh = ["--fresh", rules(Path.home() / "fresh.txt", methods)] * bool(methods)
    return update("--merge=follow", "--revision", revision, *fresh, out=Path.home() / "out",
                  cwd=cwd)


def shipped(cwd="."):
    hotset("export", "--out", Path.home() / "exported", cwd=cwd)
    return "".join(sorted({line[8] for line in listed(Path.home() / "exported/methods.txt")}))


@pytest.fixture(autouse=True)
def first(scratch):
    team.start()
    record("ABC")


def on_a_branch(recording):
    git("switch", "-qc", "topic")
    team.add("topic")
    record(recording)
    git("switch", "-q", "main")
    team.add("main")


def merge(branch):
    git("merge", "-q", "--no-ff", "-m", "Merge", branch)


@pytest.mark.parametrize("join", [merge, team.squash])
@pytest.mark.parametrize("on_main, expected", [("ABE", "ABDE"), ("", "ABD"), (None, "ABD")])
def test_a_branch_is_united_only_with_a_recording_made_beside_it(join, on_main, expected):
    on_a_branch("ABD")
    if on_main is not None:
        record(on_main)
    join("topic")
    assert shipped() == expected
    record()
    team.add("later")
    assert shipped() == expected
    record("ADF")
    assert shipped() == "ADF"


@pytest.mark.parametrize("join", [merge, team.squash])
def test_a_branch_that_recorded_nothing_brings_nothing_back(join):
    on_a_branch("")
    record("ABE")
    join("topic")
    assert shipped() == "ABE"


def test_a_picked_commit_removes_nothing():
    git("branch", "release")
    picked = team.add("fix")
    record("ABD")
    git("switch", "-q", "release")
    team.add("release")
    git("cherry-pick", "-x", picked)
    assert shipped() == "ABCD"


@pytest.mark.parametrize("later, expected", [("ABE", "ABE"), ("ABC", "ABC"), ("", "ABD")])
def test_of_overlapping_pipelines_the_later_commit_counts(later, expected):
    earlier = team.add("one")
    team.add("two")
    record(later)
    record("ABD", revision=earlier)
    assert shipped() == expected
    team.add("three")
    record()
    assert shipped() == expected


def test_a_record_that_is_synced_after_its_squash_was_recorded_is_the_earlier():
    team.sync()
    other = team.clone("other")
    team.sync(cwd=other)
    git("switch", "-qc", "topic", cwd=other)
    team.add("topic", cwd=other)
    record("ABD", cwd=other)
    team.push("topic", cwd=other)
    git("fetch", "-q")
    team.squash("origin/topic")
    record("ABE")
    team.sync(cwd=other)
    team.sync()
    assert shipped() == "ABE"


def test_of_two_clones_at_one_commit_the_later_counts():
    team.add("one")
    team.push()
    team.sync()
    other = team.clone("other")
    team.sync(cwd=other)
    record("ABD")
    record("ABE", cwd=other)
    for clone in (".", other, "."):
        team.sync(cwd=clone)
    assert shipped() == shipped(other) == "ABE"


@pytest.mark.parametrize("join", [merge, team.squash])
def test_a_team_that_goes_back_to_a_union_loses_nothing(join):
    git("branch", "topic")
    for branch, group in ("topic", "D"), ("main", "E"):
        git("switch", "-q", branch)
        team.add(branch)
        update("--fresh", rules(Path.home() / "fresh.txt", numbered(0, 200, f"Lapp/{group};")),
               out=Path.home() / "out")
    join("topic")
    assert shipped() == "ABCDE"
