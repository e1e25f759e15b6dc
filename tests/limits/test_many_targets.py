"""A run may have more targets than it can have open files."""

import json
from pathlib import Path

import pytest

from support import HOTSET, run
from support.dex import numbered, rules
from support.git import git, init
from support.runs import listed


def configure(count, store):
    init()
    rules("a.txt", numbered(0, 1))
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n" + "".join(
        f"  t{number}: {{fresh: a.txt, out: out/{number}, store: {store.format(number)}}}\n"
        for number in range(count)))


def limited(limit, *words):
    return run("sh", "-c", f'ulimit {limit} && exec "$0" "$@"', HOTSET, *words).stdout


def check_outputs(count):
    assert [listed(path) for path in Path("out").rglob("methods.txt")] == [listed("a.txt")] * count
    assert list(Path("out").rglob(".*")) == []


@pytest.mark.parametrize("store", ["git", "store"])
def test_the_open_files_do_not_grow_with_the_targets(store):
    configure(100, store)
    limited("-n 40", "update")
    check_outputs(100)
    limited("-n 40", "check")
    Path("other").mkdir()
    if store == "git":
        git("init", "-q", "--bare", "other")
    assert json.loads(limited("-n 40", "sync", "other", "--json"))["there"]["added"] == 100
    pruned = json.loads(limited("-n 40", "prune", "--drop=HEAD", "--json"))
    assert [len(target["removed"]) for target in pruned["targets"]] == [1] * 100


@pytest.mark.parametrize("limit", ["-n 120", "-S -n 40"])
def test_a_store_for_each_target_takes_one_open_file_each(limit):
    configure(100, "stores/{}")
    limited(limit, "update")
    check_outputs(100)
    pruned = json.loads(limited(limit, "prune", "--drop=HEAD", "--json"))
    assert [len(target["removed"]) for target in pruned["targets"]] == [1] * 100
