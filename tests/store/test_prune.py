"""What prune keeps."""

import json
import time
from pathlib import Path

import pytest

from store.records import REF, history, logged, methods, plant, record, snapshot
from support import hotset
from support.git import commit, git, init

STORE = ("--store", "store")


def days_ago(days):
    return int(time.time()) - days * 24 * 60 * 60


def prune(*flags, **options):
    return json.loads(hotset("prune", "--json", *flags, **options).stdout)["targets"]


@pytest.mark.parametrize("store", ["git", "store"])
def test_tags_branches_work_trees_and_recent_commits_find_what_they_found(store):
    ages = [400, 390, 380, 370, 360, 350, 340, 330, 20, 10, 5]
    ids = history([(days_ago(age), [at - 1] if at else []) for at, age in enumerate(ages)])
    git("tag", "-am", "release", "v1", ids[2])
    git("tag", "text", git("hash-object", "-w", "--stdin", input="not a commit"))
    git("branch", "old", ids[4])
    git("worktree", "add", "-q", "--detach", "../linked", ids[5])
    for index in (0, 1, 3, 4, 5, 6, 7, 9, 10):
        record(f"m{index}", "--store", store, "--revision", ids[index])
    flags = ("--store", store, "--keep", "0")
    needy = ["v1", "old", ids[5], *ids[8:]]
    found = [methods("--store", store, "--revision", revision) for revision in needy]

    before = snapshot(".")
    plan = hotset("prune", *flags, "--dry-run").stdout
    assert snapshot(".") == before
    unneeded = sorted(ids[index] for index in (0, 3, 6))
    assert plan.split("\n  ") == ["default: would remove 3 records, keep 6", *unneeded[:2],
                                  unneeded[2] + "\n"]
    assert prune(*flags) == [{"target": "default", "kept": 6, "unknown": 0, "removed": unneeded}]
    assert [methods("--store", store, "--revision", revision) for revision in needy] == found
    assert hotset("prune", *flags).stdout == "default: removed 0 records, kept 6\n"
    assert prune(*flags, "--keep-days", "7")[0]["removed"] == sorted([ids[7], ids[9]])
    assert git("fsck", "--strict", "--no-dangling") == ""


def test_the_ten_latest_records_stay():
    ids = history([(at + 1, [at - 1] if at else []) for at in range(12)])
    for index, revision in enumerate(ids):
        plant("store", "m", revision, sequence=100 - index)
    assert prune(*STORE)[0]["removed"] == [ids[10]]


def test_what_git_does_not_know_stays_unless_asked():
    init()
    git("tag", "v1")
    for revision in ("v1", "nightly", "e" * 40):
        plant("store", "m", revision)
    assert "--unknown also removes 2 records" in hotset("prune", *STORE, "--keep", "0").stdout
    assert prune(*STORE, "--keep", "0", "--unknown")[0]["removed"] == ["e" * 40, "nightly"]


def test_a_recent_commit_that_was_rebased_away_keeps_its_record():
    init()
    gone = commit()
    record("first")
    git("reset", "-q", "--hard", "HEAD~")
    assert prune("--keep", "0")[0]["removed"] == []
    assert prune("--keep", "0", "--keep-days", "0")[0]["removed"] == [gone]


def test_without_a_repository_only_the_latest_are_known_to_be_needed():
    assert prune(*STORE) == [] and not Path("store").exists()
    for sequence, name in enumerate("cab"):
        plant("store", name, name, sequence)
    prune(*STORE, "--keep", "2", "--unknown")
    assert logged(*STORE) == ["b", "a"]


def test_a_shallow_clone_is_refused():
    init()
    record("first")
    commit()
    git("clone", "-q", "--depth=1", f"file://{Path.cwd()}", "../clone")
    git("fetch", "-q", "origin", f"{REF}:{REF}", cwd="../clone")
    assert "--unshallow" in hotset("prune", cwd="../clone", status=3).stderr


def test_drop_takes_the_named_targets_from_the_stores_of_hotset_yaml():
    head = init()
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n  a: {store: git}\n  b: {store: store}\n")
    for target in "ab":
        record("first", target)
    assert "no target `c`" in hotset("prune", "c", status=3).stderr
    assert "no record of v9" in hotset("prune", "--drop", "HEAD", "--drop", "v9", status=3).stderr
    prune("b", "--drop", head[:7], "--drop", "HEAD")
    assert (logged("a"), logged("b")) == ([head], [])
    prune("--drop", "main")
    assert logged("a") == []


def test_an_ambiguous_abbreviation_drops_nothing():
    for last in "01":
        plant("store", "m", "a" * 39 + last)
    assert "could be" in hotset("prune", *STORE, "--drop", "a" * 7, status=3).stderr
    assert len(logged(*STORE)) == 2
