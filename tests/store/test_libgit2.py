"""Where libgit2, left to itself, does not do what git does."""

import os
import zlib
from pathlib import Path

import pytest

from store.records import REF, logged, methods, record, update_words
from support import HOTSET, hotset, run, skip, tool
from support.git import commit, git, init


def file_of(revision):
    name = git("rev-parse", revision)
    path = Path(".git/objects", name[:2], name[2:]).resolve()
    path.chmod(0o644)
    return path


@pytest.fixture
def leaks_allowed(monkeypatch):
    """libgit2 1.5 leaks a ref whose object it cannot read."""
    monkeypatch.setenv("LSAN_OPTIONS", "detect_leaks=0")


@pytest.mark.parametrize("revision", ["HEAD", "HEAD~", REF, REF + ":default"])
def test_an_object_that_is_cut_off_is_named(revision, leaks_allowed):
    init()
    record("first")
    commit()
    path = file_of(revision)
    path.write_bytes(path.read_bytes()[:40])
    assert f"{path} is cut off" in hotset(*update_words("second"), status=4).stderr


@pytest.mark.parametrize("content", [b"", b"commit 9\0short", b"commit x\0", b"OFS_DELTA 0\0",
                                     b"commit 18446744073709551615\0"])
def test_a_damaged_commit_is_not_taken_for_a_name(content, leaks_allowed):
    init()
    file_of("HEAD").write_bytes(zlib.compress(content))
    done = hotset(*update_words("m", "--store=store", "--revision=main"), status=4)
    assert "git fsck" in done.stderr and not Path("store").exists()


@pytest.mark.parametrize("revision", ["HEAD~9", "HEAD^{tree}", "a..b", "HEAD^{nothing}", ":/(",
                                      "HEAD@{99}", "HEAD@{upstream}", ":file", "HEAD:"])
def test_a_revision_that_names_no_commit_is_not_taken_for_damage(revision):
    init()
    assert "names no commit" in hotset(*update_words("m", "--revision", revision), status=3).stderr


def test_prune_stops_at_a_tag_that_cannot_be_read():
    init()
    record("released")
    git("tag", "-am", "release", "v1")
    git("tag", "of-a-tree", "HEAD^{tree}")
    git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/gone")
    commit()
    record("later")
    hotset("prune", "--keep=0", "--keep-days=0")
    file_of("v1").unlink()
    assert "refs/tags/v1" in hotset("prune", "--keep=0", "--keep-days=0", status=4).stderr
    assert len(logged("--all")) == 2


def test_a_namespace_does_not_hide_the_store():
    init()
    record("first")
    assert methods(env=dict(os.environ, GIT_DIR=".git", GIT_NAMESPACE="other")) == {"first"}


def test_the_search_crosses_a_mount_when_git_is_told_to():
    init()
    record("first")
    Path("mounted").mkdir()
    inside = [tool("unshare"), "--map-root-user", "--mount", "sh", "-c",
              'mount -t tmpfs none mounted && cd mounted && exec "$@"', "sh"]
    if run(*inside, "true", status=None).returncode:
        skip("this user may not make a mount namespace")
    for value, status in [("", 2), ("false", 2), ("true", 0), ("perhaps", 4)]:
        run(*inside, HOTSET, "log", status=status,
            env=dict(os.environ, GIT_DISCOVERY_ACROSS_FILESYSTEM=value))


def test_a_store_that_gc_has_packed_goes_on():
    init()
    record("first")
    git("gc", "--quiet", "--prune=now")
    record("second")
    assert methods() == {"first", "second"}
