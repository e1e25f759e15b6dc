"""A store whose objects were pruned away."""

import os
import shutil
import signal
from pathlib import Path

import pytest

from store.records import REF, export, file_of, in_git, methods, record, with_git
from support import hotset
from support.git import commit, git, init

HUB = "../hub.git"


@pytest.fixture
def ids():
    """Three commits. The hub has a record of the first, and the second has one only here."""
    made = [init(), commit(), commit()]
    git("clone", "-q", "--bare", ".", HUB)
    git("remote", "add", "origin", HUB)
    record("sent", "--revision", made[0])
    hotset("sync")
    record("local", "--revision", made[1])
    return made


def folder_of(revision):
    return f"{REF}:default/{revision[:2]}/{revision[2:]}"


def lose(*revisions):
    for path in [file_of(revision) for revision in revisions]:
        path.unlink()


def mend(*flags):
    """Returns the warnings. Git must be content afterwards, and the next sync silent."""
    said = hotset("sync", *flags).stderr
    assert "is mended" in said
    assert git("fsck", "--strict", "--no-dangling") == ""
    git("gc", "--quiet")
    assert hotset("sync").stderr == "" and in_git() == in_git(cwd=HUB)
    return [line for line in said.splitlines() if "warning" in line]


def test_a_record_whose_object_is_lost_can_be_dropped(ids):
    lose(folder_of(ids[1]) + "/record.json")
    hotset("prune", "--drop", ids[1])
    assert methods("--revision", ids[1]) == {"sent"}


def test_what_the_remote_has_comes_back_with_no_warning(ids, either_git):
    lose(folder_of(ids[0]) + "/record.json", folder_of(ids[0]), REF + "~", REF + "~^{tree}")
    assert "hotset sync" in export("--revision", ids[0], status=4).stderr
    tip = git("rev-parse", REF)
    assert "warning" not in hotset("sync", "--no-push").stderr
    assert git("rev-parse", REF) == tip and git("fsck", "--no-dangling") == ""
    assert methods() == {"sent", "local"}


def test_a_lost_tip_is_replaced_by_the_remotes(ids, either_git):
    git("config", "core.logAllRefUpdates", "always")
    record("later")
    lose(REF)
    assert "hotset sync" in export(status=4).stderr
    [warning] = mend("--no-push")
    assert "no telling" in warning and in_git() == {ids[0]}


def test_a_lost_older_commit_costs_no_record(ids, either_git):
    record("later")
    lose(REF + "~")
    assert mend() == [] and in_git() == set(ids)


@pytest.mark.parametrize("part", ["", "/record.json"])
def test_a_record_that_was_never_sent_is_named(ids, part):
    record("later")
    lose(folder_of(ids[1]) + part)
    [warning] = mend("--no-push")
    assert f"default at {ids[1]} is lost" in warning
    assert in_git() == {ids[0], ids[2]} and methods() == {"sent", "local", "later"}


@pytest.mark.parametrize("index, left", [(0, {"sent"}), (1, {"sent", "local"})])
def test_a_record_that_comes_back_in_an_earlier_state_is_named(ids, index, left):
    record("again", "--revision", ids[index])
    lose(folder_of(ids[index]) + "/record.json")
    [warning] = mend()
    assert f"{ids[index]} came back only in an earlier state" in warning
    assert methods("--revision", ids[index]) == left


@pytest.mark.parametrize("path", ["", "default"])
def test_the_records_of_a_lost_folder_are_found_in_earlier_commits(ids, path):
    record("later")
    lose(f"{REF}:{path}")
    [warning] = mend()
    assert f"{REF}:{path} is gone" in warning and in_git() == set(ids[:2])


def test_a_lost_counter_is_left_out(ids):
    lose(REF + ":default/sequence")
    assert mend() == [] and in_git() == set(ids[:2])


def test_a_remote_with_no_store_leaves_what_is_whole(ids):
    git("update-ref", "-d", REF, cwd=HUB)
    lose(folder_of(ids[0]), git("hash-object", "--stdin", input=""))
    [warning] = mend()
    assert ids[0] in warning and methods() == {"sent", "local"}


def test_a_remote_out_of_reach_changes_nothing(ids):
    lose(folder_of(ids[0]))
    tip = git("rev-parse", REF)
    assert "cannot fetch" in hotset("sync", "nowhere", status=4).stderr
    assert git("rev-parse", REF) == tip


def test_an_object_that_is_cut_off_is_mended_once_it_is_removed(ids):
    path = file_of(folder_of(ids[1]))
    path.write_bytes(path.read_bytes()[:20])
    assert f"{path} is cut off" in hotset("sync", status=4).stderr
    path.unlink()
    assert len(mend()) == 1


def test_a_clone_whose_lender_pruned_the_store(ids, either_git):
    hotset("sync")
    git("clone", "-q", "--shared", ".", "../borrower")
    git("fetch", "-q", "origin", f"{REF}:{REF}", cwd="../borrower")
    git("update-ref", "-d", REF)
    git("gc", "--quiet", "--prune=now")
    os.chdir("../borrower")
    git("remote", "set-url", "origin", HUB)
    assert mend("--no-push") == [] and methods() == {"sent", "local"}


@pytest.mark.parametrize("ref", [REF, "refs/remotes/origin/store"])
@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_a_partial_clone_gets_the_files_that_it_left_out(ids, ref, kind, either_git):
    git("config", "uploadpack.allowFilter", "true", cwd=HUB)
    git("clone", "-q", f"--filter={kind}", f"file://{Path(HUB).resolve()}", "../partial")
    os.chdir("../partial")
    git("fetch", "-q", "origin", f"{REF}:{ref}")
    assert "warning" not in hotset("sync", "--no-push").stderr
    assert methods() == {"sent"}


@pytest.mark.parametrize("way", ["libgit2"], indirect=True)  # the mend itself is the same both ways
def test_a_mend_that_is_killed_loses_nothing(ids):
    """It is killed before each run of git in turn."""
    record("later")
    lose(folder_of(ids[0]), folder_of(ids[1]))
    shutil.copytree(".git", "../damaged.git")
    killing = with_git('echo >>../calls\n'
                       '[ "$(wc -l <../calls)" != "$AT" ] || { kill -9 $PPID; exit; }')
    for at in range(1, 100):
        shutil.rmtree(".git")
        shutil.copytree("../damaged.git", ".git")
        Path("../calls").write_text("")
        first = hotset("sync", "--no-push", env=dict(killing, AT=str(at)), status=None)
        if first.returncode == 0:
            break
        assert first.returncode == -signal.SIGKILL
        assert ids[1] in first.stderr + hotset("sync", "--no-push").stderr
        assert in_git() == {ids[0], ids[2]} and git("fsck", "--no-dangling") == ""
    assert 5 < at < 99
