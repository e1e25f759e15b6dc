"""Writers that meet, fail or are killed."""

import itertools
import os
import re
import shutil
from pathlib import Path

import pytest

from store.records import (REF, at_once, history, logged, methods, record, rule, snapshot,
                           update_words)
from support import HOTSET, hotset, run, tool
from support.git import git, init

BOTH_STORES = pytest.mark.parametrize("store", ["git", "store"])


@BOTH_STORES
def test_sixteen_writers_of_one_revision_lose_no_method(store):
    init()
    names = {f"m{index}" for index in range(16)}
    at_once([(update_words(name, "--store", store), ".") for name in names])
    assert methods("--store", store) == names


@BOTH_STORES
def test_sixteen_writers_of_their_own_revisions_lose_no_record(store):
    ids = history([(time, []) for time in range(1, 17)])
    at_once([(update_words("m", "--store", store, "--revision", one), ".") for one in ids])
    assert sorted(logged("--all", "--store", store)) == sorted(ids)


def test_a_stale_lock_of_the_ref_is_named():
    init()
    record("first")
    lock = Path(".git", REF + ".lock").resolve()
    lock.touch()
    assert str(lock) in hotset(*update_words("second"), status=4).stderr
    lock.unlink()
    assert methods() == {"first"}


def start_with_two_targets(store):
    """Records "old" for the targets a and b, and returns a copy of the work folder from then."""
    init()
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n" + "".join(
        f"  {name}: {{fresh: fresh.txt, out: out-{name}, store: {store}}}\n" for name in "ab"))
    Path("fresh.txt").write_text(rule("old") + "\n")
    hotset("update", "--force")
    Path("fresh.txt").write_text(rule("new") + "\n")
    return shutil.copytree(".", "../start")


def with_each_fault(start, calls, fault):
    """Yields runs of update, each from `start` and with the fault at another system call."""
    # LeakSanitizer cannot work under a tracer.
    environment = dict(os.environ, ASAN_OPTIONS="exitcode=99:detect_leaks=0")
    for call in calls:
        for number in itertools.count(1):
            for path in Path().iterdir():
                (shutil.rmtree if path.is_dir() else os.unlink)(path)
            shutil.copytree(start, ".", dirs_exist_ok=True)
            done = run(tool("strace"), "-o", "../trace", "-e", f"trace=/{call}", "-e",
                       f"inject=/{call}:{fault}:when={number}", HOTSET, "update", "--force",
                       status=None, env=environment)
            if not re.search("INJECTED|SIGKILL", Path("../trace").read_text()):
                assert number > 1, f"no call matches {call}"
                break
            yield done


def has_landed():
    """Whether both targets have the new method. It must be both or neither."""
    before = snapshot("store")
    found = methods("a")
    assert found == methods("b") and found in ({"old"}, {"old", "new"})
    assert snapshot("store") == before
    return "new" in found


def finish():
    Path(".git", REF + ".lock").unlink(missing_ok=True)
    hotset("update", "--force")
    assert has_landed()


@pytest.mark.parametrize("store, calls", [("store", ["^rename", "^rmdir"]),
                                          ("git", ["^link", "^rename"])])
def test_a_kill_leaves_the_store_wholly_old_or_wholly_new(store, calls):
    outcomes = set()
    for _ in with_each_fault(start_with_two_targets(store), calls, "signal=KILL"):
        outcomes.add(has_landed())
        finish()
    assert outcomes == {False, True}
    assert git("fsck", "--strict", "--no-dangling") == ""


@BOTH_STORES
def test_a_disk_error_is_success_only_if_the_records_have_landed(store):
    outcomes = set()
    for done in with_each_fault(start_with_two_targets(store), ["^fsync"], "error=EIO"):
        assert done.returncode == (0 if has_landed() else 4), done.stderr
        outcomes.add(done.returncode)
    assert outcomes == {0, 4}
