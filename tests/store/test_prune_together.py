"""Pruning in a team, whose clones do not all have the same refs or records."""

import os
import shutil

import pytest

from store import team
from store.records import logged, methods, record
from support import hotset
from support.git import git

PRUNE = ("prune", "--keep=0", "--keep-days=0")


@pytest.fixture
def ids():
    """Three recorded commits, here and in the clone `other`."""
    made = [team.start(), team.add("b"), team.add("c")]
    for name, revision in zip("abc", made):
        record(name, "--revision", revision)
    team.push()
    team.sync()
    team.sync(cwd=team.clone("other"))
    return made


def tag(commit):
    git("tag", "-am", "release", "wanted", commit)


def branch(commit):
    git("checkout", "-qb", "wanted", commit)
    team.add("unrecorded")


@pytest.mark.parametrize("make", [tag, branch])
def test_prune_keeps_what_a_ref_needs_that_it_has_not_fetched(ids, make):
    make(ids[1])
    team.push("wanted")
    refs = git("for-each-ref", "refs/tags", "refs/remotes", cwd="../other")
    hotset(*PRUNE, cwd="../other")
    assert logged(cwd="../other") == [ids[2], ids[1]]
    assert git("for-each-ref", "refs/tags", "refs/remotes", cwd="../other") == refs
    assert not os.path.exists("../other/.git/objects/hotset-history")


@pytest.mark.parametrize("make", [tag, branch])
@pytest.mark.parametrize("is_pushed", [False, True])
def test_sync_restores_what_a_ref_needs_that_the_prune_could_not_know(ids, make, is_pushed):
    hotset(*PRUNE, cwd="../other")
    make(ids[1])
    if is_pushed:
        team.push("wanted")
    said = hotset("sync", cwd="../other").stderr + hotset("sync").stderr
    assert said.count(f"at {ids[1][:7]} stays") == 1
    team.sync(cwd="../other")
    assert logged("--all") == logged("--all", cwd="../other") == [ids[2], ids[1]]
    assert methods("--revision=wanted") == {"a", "b"}


def test_a_main_that_is_only_out_of_date_restores_nothing(ids):
    git("reset", "-q", "--hard", ids[0])
    hotset(*PRUNE, cwd="../other")
    team.sync(cwd="../other")
    team.sync()
    assert logged("--all") == [ids[2]]


def test_prune_says_that_it_could_not_ask_the_remote(ids):
    shutil.rmtree("../hub.git")
    assert "only its tags and branches need" in hotset(*PRUNE).stderr
    assert logged() == [ids[2]]


def test_a_dropped_record_does_not_come_back_from_an_earlier_state(ids):
    record("again")
    git("tag", "v1")
    hotset("prune", "--drop=v1")
    for cwd in ".", "../other", ".":
        team.sync(cwd=cwd)
        assert logged(cwd=cwd) == [ids[1], ids[0]]
