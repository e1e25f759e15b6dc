"""Writers that meet."""

import os
from pathlib import Path

import pytest

from store.records import REF, at_once, history, logged, methods, record, rule, update_words
from support import hotset
from support.git import init

BOTH_STORES = pytest.mark.parametrize("store", ["git", "store"])


@BOTH_STORES
def test_sixteen_writers_of_one_revision_lose_no_method(store):
    init()
    names = {f"m{index}" for index in range(16)}
    at_once([(update_words(name, "--store", store), ".") for name in names])
    assert methods("--store", store) == names


@BOTH_STORES
def test_sixteen_writers_of_one_folder_leave_the_outputs_of_the_last(store):
    init()
    names = {f"m{index}" for index in range(16)}
    at_once([(update_words(name, "--store", store, "--out", "a/out"), ".") for name in names])
    assert methods("--store", store) == names
    assert Path("a/out/methods.txt").read_text().split() == sorted(map(rule, names))
    assert sorted(os.listdir("a/out")) == ["decision.json", "methods.txt"]


@BOTH_STORES
@pytest.mark.parametrize("count", [4, 16])
def test_sixteen_writers_of_several_revisions_lose_no_record_and_no_method(store, count):
    ids = history([(time, []) for time in range(1, count + 1)])
    at_once([(update_words(f"m{index}", "--store", store, "--revision", ids[index % count]), ".")
             for index in range(16)])
    assert sorted(logged("--all", "--store", store)) == sorted(ids)
    for first, one in enumerate(ids):
        assert methods("--store", store, "--revision", one) == {
            f"m{index}" for index in range(first, 16, count)}


def test_a_stale_lock_of_the_ref_is_named():
    init()
    record("first")
    lock = Path(".git", REF + ".lock").resolve()
    lock.touch()
    assert str(lock) in hotset(*update_words("second"), status=4).stderr
    lock.unlink()
    assert methods() == {"first"}
