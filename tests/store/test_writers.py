"""Writers that meet."""

import os
import subprocess
from pathlib import Path

import pytest

from store.records import REF, at_once, history, logged, methods, record, rule, update_words
from support import HOTSET, hotset
from support.dex import apk
from support.git import commit, git, init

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


@BOTH_STORES
def test_a_record_that_is_written_while_the_app_is_read_is_taken_in(store):
    """The slow run has found its base by the time that it opens the pipe."""
    init()
    record("first", "--store", store)
    commit()
    app = Path(apk("app.apk", [rule(name)[3:] for name in ("first", "quick", "slow")]))
    os.mkfifo("pipe.apk")
    words = update_words("slow", "--store", store, "--app=pipe.apk")
    with subprocess.Popen([HOTSET, *words]) as slow, open("pipe.apk", "wb") as pipe:
        record("quick", "--store", store)
        pipe.write(app.read_bytes())
    assert slow.returncode == 0
    assert methods("--store", store) == {"first", "quick", "slow"}


def test_updates_go_on_beside_a_looping_gc():
    ids = history([(1, [])] + [(time, [time - 2]) for time in range(2, 21)])
    loop = "until [ -e ../stop ]; do git gc --quiet; done"
    with subprocess.Popen(["sh", "-c", loop], stderr=subprocess.DEVNULL):
        try:
            for index, one in enumerate(ids):
                record(f"m{index}", "--revision", one)
        finally:
            Path("../stop").touch()
    assert methods() == {f"m{index}" for index in range(20)}


def test_a_stale_lock_of_the_ref_is_named():
    init()
    record("first")
    lock = Path(".git", REF + ".lock").resolve()
    lock.touch()
    assert str(lock) in hotset(*update_words("second"), status=4).stderr
    lock.unlink()
    assert methods() == {"first"}


def commits():
    return git("cat-file", "--batch-all-objects", "--batch-check=%(objecttype)").count("commit")


def overtaken(*words, deletes=False):
    """Runs hotset while plain git, which takes no lock of ours, adds the method `theirs` or deletes
    the store: git has locked the ref when hotset comes to move it, and then goes first."""
    record("theirs")
    ref, lock = Path(".git", REF), Path(".git", REF + ".lock")
    lock.write_text(git("rev-parse", REF) + "\n")
    ref.write_text(git("rev-parse", REF + "~") + "\n")
    before = commits()
    with subprocess.Popen([HOTSET, *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True) as running:
        while commits() == before and running.poll() is None:
            pass
        if deletes:
            ref.unlink()
            lock.unlink()
        else:
            lock.rename(ref)
        said = running.communicate(timeout=60)[1]
    return running.returncode, said


def test_an_update_that_git_overtakes_takes_in_what_git_brought():
    init()
    record("first")
    assert overtaken(*update_words("ours")) == (0, "")
    assert methods() == {"first", "ours", "theirs"}


def test_an_update_whose_store_git_deletes_keeps_what_it_had_read():
    init()
    record("first")
    assert overtaken(*update_words("ours"), deletes=True) == (0, "")
    assert methods() == {"first", "ours"}


@pytest.mark.parametrize("unsent", [set(), {"local"}], ids=["behind", "diverged"])
def test_a_sync_that_git_overtakes_is_planned_again(unsent):
    init()
    record("first")
    git("clone", "-q", "--mirror", ".", "../hub.git")
    git("clone", "-q", "../hub.git", "../other")
    record("remote", cwd="../other")
    hotset("sync", cwd="../other")
    for name in unsent:
        record(name)
    assert overtaken("sync", "../hub.git") == (0, "")
    hotset("sync", cwd="../other")
    assert methods() == methods(cwd="../other") == {"first", "remote", "theirs", *unsent}


def test_a_prune_that_git_overtakes_removes_nothing():
    head = init()
    record("first")
    status, said = overtaken("prune", "--drop", head)
    assert status == 4 and f"{REF} changed during the prune, so nothing was removed" in said
    assert methods() == {"first", "theirs"}


@pytest.mark.parametrize("words", [["sync", "../hub.git"], ["prune", "--drop=HEAD"]], ids=" ".join)
def test_a_writers_lock_that_cannot_be_taken_is_named(words):
    init()
    record("first")
    git("clone", "-q", "--mirror", ".", "../hub.git")
    lock = Path(".git/hotset-writer")
    lock.unlink(missing_ok=True)
    lock.mkdir()
    assert "hotset-writer" in hotset(*words, status=4).stderr
    assert methods() == {"first"}
