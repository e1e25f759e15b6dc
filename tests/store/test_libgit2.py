"""Where libgit2, left to itself, does not do what git does."""

import os
import re
import shutil
import zlib
from pathlib import Path

import pytest

from store.records import (REF, file_of, history, logged, methods, record, rule, snapshot,
                           update_words)
from support import HOTSET, hotset, run, skip, tool
from support.dex import apk, numbered, rules
from support.git import commit, git, init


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


@pytest.mark.parametrize("has_git", [True, False])
def test_a_short_id_of_an_object_that_is_cut_off_is_an_error(has_git, leaks_allowed):
    head = init()
    path = file_of(head)
    path.write_bytes(path.read_bytes()[:40])
    done = hotset(*update_words("m", "--revision", head[:8]), status=4,
                  env=None if has_git else dict(os.environ, PATH=""))
    assert f"{path} is cut off" in done.stderr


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


def test_a_large_record_goes_where_a_hook_is_told_to_keep_objects(monkeypatch):
    init()
    Path(".git/objects").rename("../objects")
    Path(".git/objects").mkdir()
    monkeypatch.setenv("GIT_DIR", ".git")
    monkeypatch.setenv("GIT_OBJECT_DIRECTORY", str(Path("../objects").resolve()))
    names = {f"m{index}" for index in range(20_000)}
    Path("fresh.txt").write_text("".join(rule(name) + "\n" for name in names))
    hotset("update", "--fresh=fresh.txt", "--out=out")
    assert methods() == names and git("fsck", "--strict", "--no-dangling") == ""
    assert not any(Path(".git/objects").iterdir())


def test_a_store_that_gc_has_packed_goes_on():
    init()
    record("first")
    git("gc", "--quiet", "--prune=now")
    record("second")
    assert methods() == {"first", "second"}


def test_objects_are_read_only_as_gits_own_are():
    init()
    Path("fresh.txt").write_text("".join(rule(f"m{index}") + "\n" for index in range(20_000)))
    hotset("update", "--fresh=fresh.txt", "--out=out", umask=0o022)
    assert not any(path.stat().st_mode & 0o222 for path in Path(".git/objects").glob("??/*"))


@pytest.mark.parametrize("command", [
    ["export", "--out=../exported"], ["export", "--out=../exported", "--base=latest"],
    ["log", "--json"], ["log", "--all", "--json"], ["prune", "--keep=0", "--keep-days=0"],
    ["update", "--fresh=../fresh.txt", "--out=../exported", "--force"], ["sync", "../copy.git"],
], ids=" ".join)
def test_a_damaged_object_changes_no_answer_in_silence(command, leaks_allowed):
    """Each object of a history with a merge, and of its store, is cut off in turn."""
    ids = history([(1, []), (2, [0]), (3, [0]), (4, [1]), (5, [3, 2]), (6, [4])])
    for number in 0, 1, 2:
        record(f"m{number}", "--revision", ids[number])
    for pack in Path(".git/objects/pack").glob("*.pack"):
        content = pack.read_bytes()
        shutil.rmtree(pack.parent)
        run("git", "unpack-objects", "-q", input=content, text=False)
    Path("../fresh.txt").write_text(rule("new") + "\n")
    shutil.copytree(".git", "../sound.git")

    def attempt(damaged):
        for folder in ".git", "../exported", "../copy.git":
            shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree("../sound.git", ".git")
        if command[0] == "sync":
            git("init", "-q", "--bare", "../copy.git")
        if damaged:
            damaged.chmod(0o644)
            damaged.write_bytes(damaged.read_bytes()[:12])
        done = hotset(*command, status=None)
        # A record does not need its commit, so one that cannot be read just has no subject.
        return done.returncode, re.sub('"subject": .*', "", done.stdout), snapshot("../exported")

    objects = sorted(Path(".git/objects").glob("??/*"))
    sound = attempt(None)
    outcomes = {path: attempt(path) for path in objects}
    assert sound[0] == 0 and any(status == 4 for status, _, _ in outcomes.values())
    assert {path: found for path, found in outcomes.items()
            if found != sound and found[0] != 4} == {}


def test_a_short_id_of_a_packed_commit_needs_no_git_program():
    first = init()
    record("first")
    git("gc", "--quiet")
    assert methods("--revision", first[:8], env=dict(os.environ, PATH="")) == {"first"}


def test_large_files_are_objects_like_gits_own():
    """Through libgit2, hotset packs these itself. One is text, and the outline is not."""
    init()
    names = numbered(0, 20000)
    words = ["update", "--app", apk("app.apk", names), "--fresh", rules("fresh.txt", names),
             "--out=out"]
    hotset(*words, umask=0o027)
    assert git("fsck", "--strict", "--no-dangling") == ""
    assert "garbage: 0" in git("count-objects", "-v")
    head = git("rev-parse", "HEAD")
    files = {name: f"{REF}:default/{head[:2]}/{head[2:]}/{name}"
             for name in ("reference.txt", "outline.bin")}
    for name in files.values():
        blob = git("rev-parse", name)
        assert int(git("cat-file", "-s", blob)) > 256 * 1024
        assert Path(".git/objects", blob[:2], blob[2:]).stat().st_mode & 0o777 == 0o440
    assert git("show", files["reference.txt"]).count("\n") == len(names) - 1
    # One that is there already is made young again, or `git gc` could take it.
    outline = file_of(files["outline.bin"])
    os.utime(outline, (0, 0))
    commit()
    hotset(*words, "--force")
    assert outline.stat().st_mtime > 0
