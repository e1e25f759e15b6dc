"""After a sync, a shallow or partial clone finds what a full one finds."""

import os
import random
from pathlib import Path

import pytest

from store import team
from store.records import export, logged, methods, record, snapshot
from support import hotset
from support.git import git


def size_of(folder):
    return sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())


def merged_history():
    """A record on main, one on a merged branch, and commits above both."""
    team.start()
    record("first")
    git("checkout", "-qb", "side")
    team.add("side")
    record("side")
    team.add("more")
    team.add("still more")
    git("checkout", "-q", "main")
    team.add("main")
    record("main")
    git("merge", "-q", "--no-ff", "--no-edit", "side")
    team.push()
    team.sync()


def test_a_clone_of_depth_one_finds_the_same_and_is_not_changed():
    merged_history()
    for number in range(5):
        Path("large").write_bytes(random.Random(number).randbytes(300_000))
        team.commit_all("Large")
    team.push()
    ci = team.clone("ci", "--depth=1")

    def state():
        return (git("for-each-ref", "refs/heads", "refs/remotes", "refs/tags", cwd=ci),
                git("rev-list", "HEAD", cwd=ci), Path(ci, ".git/config").read_text())

    before, size = state(), size_of(ci)
    assert hotset("sync", "--no-push", cwd=ci).stderr == ""
    assert methods("--require-base", cwd=ci) == {"first", "side", "main"}
    assert logged(cwd=ci) == logged()
    assert record("last", cwd=ci) == record("last")
    assert state() == before and size_of(ci) < size + 50_000
    git("gc", "-q", "--prune=now", cwd=ci)
    assert git("fsck", "--strict", "--no-dangling", cwd=ci) == ""
    git("fetch", "-q", "--unshallow", cwd=ci)
    team.sync(cwd=ci)
    assert not Path(ci, ".git/objects/hotset-history").exists()
    assert methods(cwd=ci) == {"first", "side", "main", "last"}


def test_a_second_sync_fetches_nothing_more():
    merged_history()
    ci = team.clone("ci", "--depth=1")
    team.sync("--no-push", cwd=ci)
    before = snapshot(Path(ci, ".git/objects/hotset-history"))
    team.sync("--no-push", cwd=ci)
    assert snapshot(Path(ci, ".git/objects/hotset-history")) == before


def test_what_a_shallow_run_left_out_is_taken_in_later():
    merged_history()
    ci = team.clone("ci", "--depth=2")
    git("fetch", "-q", "origin", "refs/hotset/store:refs/hotset/store", cwd=ci)
    assert "hotset sync --no-push" in export(cwd=ci).stderr
    record("shallow", cwd=ci)
    assert methods(cwd=ci) == {"first", "main", "shallow"}
    team.sync(cwd=ci)
    team.sync()
    assert methods() == methods(cwd=ci) == {"first", "side", "main", "shallow"}


@pytest.mark.parametrize("flag", ["--depth=1", "--filter=blob:none", "--filter=tree:0"])
def test_a_branch_recorded_in_such_a_clone_follows_its_squash_into_another(flag):
    team.start()
    git("config", "uploadpack.allowFilter", "true", cwd="../hub.git")
    record("first")
    team.sync()
    git("checkout", "-qb", "side")
    team.edit(10)
    team.edit(20)
    git("checkout", "-q", "main")
    team.edit(12)
    team.push("main", "side")
    review = team.clone("review", flag, "--branch=side")
    team.sync("--no-push", cwd=review)
    record("side", cwd=review)
    team.sync(cwd=review)
    team.squash("side")
    team.edit(14)
    team.push("main", ":side")
    ci = team.clone("ci", flag)
    git("fetch", "-q", "--no-filter", "origin", "refs/hotset/store:refs/hotset/store", cwd=ci)
    assert "hotset sync --no-push" in export(cwd=ci, status=None).stderr
    team.sync("--no-push", cwd=ci)
    assert methods(cwd=ci) == {"first", "side"}


def test_the_history_comes_from_origin_if_the_store_is_kept_elsewhere():
    merged_history()
    git("init", "-q", "--bare", "../records.git")
    team.sync("../records.git")
    ci = team.clone("ci", "--depth=1")
    team.sync("--no-push", "../records.git", cwd=ci)
    assert methods(cwd=ci) == {"first", "side", "main"}


def test_the_history_comes_from_a_url_if_origin_is_gone():
    merged_history()
    ci = team.clone("ci", "--depth=1")
    git("init", "-q", "--bare", "../records.git")
    os.rename("../hub.git", "../moved=here.git")
    assert "cannot fetch the history" in hotset("sync", "../records.git", cwd=ci).stderr
    assert hotset("sync", "../moved=here.git", cwd=ci).stderr == ""
    assert methods(cwd=ci) == {"first", "side", "main"}


@pytest.mark.parametrize("version, note", [(2, "sent the history with its files"),
                                           (0, "now has the whole history")])
def test_a_server_that_cannot_leave_the_files_out_is_named(version, note):
    merged_history()
    ci = team.clone("ci", "--depth=1")
    refs = git("for-each-ref", "refs/heads", "refs/remotes", cwd=ci)
    git("config", "protocol.ext.allow", "always", cwd=ci)
    server = f"env -i PATH={os.defpath} GIT_PROTOCOL=version={version} git %s ../hub.git"
    git("remote", "set-url", "origin", f"ext::{server}", cwd=ci)
    assert note in hotset("sync", "--no-push", cwd=ci).stderr
    assert methods(cwd=ci) == {"first", "side", "main"}
    assert git("for-each-ref", "refs/heads", "refs/remotes", cwd=ci) == refs


def test_the_history_of_a_shared_clone_is_shared_too():
    merged_history()
    ci = team.clone("ci", "--depth=1")
    git("init", "-q", "--shared=group", cwd=ci)
    Path(ci, ".git/objects").chmod(0o2775)
    team.sync("--no-push", cwd=ci, umask=0o077)
    # Git only checks that a .promisor file is there.
    fetched = [path for path in Path(ci, ".git/objects").glob("hotset-history/**/*")
               if path.suffix != ".promisor"]
    wanted = [0o070 if path.is_dir() else 0o040 for path in fetched]
    assert fetched and [path.stat().st_mode & bits for path, bits in zip(fetched, wanted)] == wanted


def test_a_kept_runner_does_not_gather_packs_for_ever():
    merged_history()
    ci = team.clone("ci", "--depth=1")
    team.sync("--no-push", cwd=ci)
    packs = Path(ci, ".git/objects/hotset-history/pack")
    before = len(list(packs.iterdir()))
    for number in range(200):
        (packs / f"old{number}").touch()
    team.sync("--no-push", cwd=ci)
    assert len(list(packs.iterdir())) == before
    assert methods(cwd=ci) == {"first", "side", "main"}
