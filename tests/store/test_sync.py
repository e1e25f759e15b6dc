"""Clones that share records through a bare repository."""

import os
import shutil
from pathlib import Path

import pytest

from store.records import (REF, at_once, hook, in_git, logged, methods, record, snapshot,
                           update_words, with_git)
from store.team import clone, sync
from support import HOTSET, hotset
from support.git import commit, git, init

HUB = "../hub.git"
NOTHING = {"added": 0, "changed": 0, "removed": 0}


@pytest.fixture
def ids():
    """Three commits, here and in the hub, which is origin."""
    made = [init(), commit(), commit()]
    git("clone", "-q", "--bare", ".", HUB)
    git("config", "uploadpack.allowFilter", "true", cwd=HUB)
    git("remote", "add", "origin", HUB)
    return made


def test_two_clones_end_with_both_records(ids):
    other = clone("other")
    assert sync()["there"] == NOTHING
    record("first", "--revision", ids[0])
    record("second", "--revision", ids[1], cwd=other)
    assert hotset("sync").stdout == ("here: 0 records added, 0 changed, 0 removed\n"
                                     "origin: 1 record added, 0 changed, 0 removed\n")
    hotset("sync", cwd=other)
    assert sync()["here"] == dict(NOTHING, added=1)
    tip = git("rev-parse", REF)
    for folder in (".", other, HUB):
        assert in_git(cwd=folder) == set(ids[:2])
        assert git("for-each-ref", "--format=%(objectname)", "refs/hotset", cwd=folder) == tip
        assert git("fsck", "--strict", "--no-dangling", cwd=folder) == ""
    assert sync() == {"schema": 1, "remote": "origin", "here": NOTHING, "there": NOTHING}
    assert git("rev-parse", REF) == tip
    assert not Path(".git/FETCH_HEAD").exists()


def test_two_records_of_one_revision_are_united_once(ids):
    other = clone("other")
    record("ours")
    record("theirs", cwd=other)
    for folder in (".", other, "."):
        sync(cwd=folder)
    assert methods() == methods(cwd=other) == {"ours", "theirs"}
    assert sync(cwd=other)["there"] == sync()["there"] == NOTHING


@pytest.mark.parametrize("ours, theirs", ["ab", "ba"])
def test_a_later_state_of_a_record_replaces_the_earlier(ours, theirs):
    record("lost", "--store", "a", "--revision", "v1")
    shutil.copytree("a", "b")
    record("later", "--store", "a", "--revision", "v1")
    # As if that compile had found the method renamed.
    lines = Path("a/default/named/v1/reference.txt")
    lines.write_text(lines.read_text().replace("lost", "renamed"))
    sync(theirs, "--store", ours)
    for store in "ab":
        assert methods("--store", store, "--revision", "v1") == {"later", "renamed"}


def test_a_record_written_after_a_sync_is_the_latest(ids):
    other = clone("other")
    for name in "abc":
        record(name, "--revision", ids[0])
    sync()
    sync(cwd=other)
    record("last", "--revision", ids[1], cwd=other)
    assert logged("--all", cwd=other) == [ids[1], ids[0]]


def test_pipelines_that_push_at_once_all_land(ids):
    clones = [clone(f"clone{index}") for index in range(6)]
    for index, folder in enumerate(clones):
        record(f"m{index}", cwd=folder)
    at_once([(["sync"], folder) for folder in clones + clones[:1]])
    sync()
    assert methods() == {f"m{index}" for index in range(6)}


def test_a_push_that_loses_the_race_is_made_again(ids):
    other = Path(clone("other")).resolve()
    record("ours", "--revision", ids[0])
    record("theirs", "--revision", ids[1], cwd=other)
    # The rival's push lands between our fetch and our push.
    hook("../receive", f'git -C "{other}" push -q origin {REF} >/dev/null 2>&1 </dev/null\n'
                       'exec git receive-pack "$@"')
    git("config", "remote.origin.receivepack", Path("../receive").resolve())
    assert sync()["here"] == dict(NOTHING, added=1)
    assert in_git() == in_git(cwd=HUB) == set(ids[:2])


@pytest.mark.parametrize("flag", ["--depth=1", "--filter=blob:none", "--filter=tree:0"])
def test_shallow_and_partial_clones_get_the_whole_store(ids, flag):
    record("first")
    sync()
    other = clone("other", flag)
    sync(cwd=other)
    record("second", cwd=other)
    sync(cwd=other)
    sync()
    assert methods() == {"first", "second"}


def test_a_refused_push_says_why_and_keeps_what_was_fetched(ids):
    other = clone("other")
    record("theirs", "--revision", ids[0], cwd=other)
    sync(cwd=other)
    record("ours")
    hook(f"{HUB}/hooks/pre-receive", "echo this token only reads; exit 1")
    message = hotset("sync", status=4).stderr
    assert "this token only reads" in message and "--no-push" in message
    assert in_git() == {ids[0], ids[2]}
    assert sync("--no-push")["there"] == NOTHING
    assert in_git(cwd=HUB) == {ids[0]}


def test_a_pruned_record_leaves_every_clone_and_its_history(ids):
    other = clone("other")
    for index in (0, 2):
        record(f"m{index}", "--revision", ids[index])
    sync()
    sync(cwd=other)
    summary = git("rev-parse", f"{REF}:default/{ids[0][:2]}/{ids[0][2:]}/record.json")
    hotset("prune", "--drop", ids[0])
    record("meanwhile", "--revision", ids[1], cwd=other)
    sync(cwd=other)
    assert sync()["there"] == dict(NOTHING, removed=1)
    assert sync(cwd=other)["here"] == dict(NOTHING, removed=1)
    for folder in (".", other, HUB):
        assert in_git(cwd=folder) == set(ids[1:])
        assert summary not in git("rev-list", "--objects", "--all", cwd=folder)
    record("m0", "--revision", ids[0])
    assert sync()["there"] == dict(NOTHING, added=1)


def test_work_that_the_pruner_has_not_seen_survives(ids):
    other = clone("other")
    record("first")
    sync()
    sync(cwd=other)
    hotset("prune", "--drop", "HEAD")
    sync()
    record("unseen", cwd=other)
    sync(cwd=other)
    sync()
    assert methods() == {"first", "unseen"}


def test_a_remote_that_allows_no_forced_push_still_takes_a_prune(ids):
    record("first", "--revision", ids[0])
    record("last")
    sync()
    hook(f"{HUB}/hooks/update", 'git merge-base --is-ancestor "$2" "$3"')
    hotset("prune", "--drop", ids[0])
    sync()
    assert in_git(cwd=HUB) == {ids[2]}


def test_the_users_refspecs_and_push_hook_do_not_interfere(ids):
    other = clone("other")
    record("theirs", cwd=other)
    sync(cwd=other)
    record("ours")
    git("config", "--add", "remote.origin.fetch", "+refs/hotset/*:refs/hotset/*")
    hook(".git/hooks/pre-push", "exit 1")
    sync()
    assert methods() == {"ours", "theirs"}


def test_a_mirror_clone_syncs_and_pushes_nothing_else(ids, either_git):
    mirror = clone("mirror", "--mirror")
    git("branch", "unsent", cwd=mirror)
    record("first", cwd=mirror)
    assert sync(cwd=mirror)["there"] == dict(NOTHING, added=1)
    assert in_git(cwd=HUB) == {ids[2]} and "unsent" not in git("branch", cwd=HUB)


@pytest.mark.parametrize("refspec", ["+refs/*:refs/*", "+refs/hotset/*:refs/hotset/*",
                                     f"+{REF}:{REF}"])
def test_a_push_does_not_undo_a_record_written_meanwhile(ids, refspec, either_git):
    record("sent", "--revision", ids[0])
    git("config", "remote.origin.fetch", refspec)
    update = " ".join(map(str, [HOTSET, *update_words("meanwhile")]))
    sync(env=with_git(f'case "$*" in *" push "*) {update} >/dev/null;; esac'))
    assert in_git() == {ids[0], ids[2]} and in_git(cwd=HUB) == {ids[0]}


def test_a_bad_remote_is_an_error_and_never_an_option(ids):
    record("first")
    assert "does not appear to be a git repository" in hotset("sync", "nowhere", status=4).stderr
    assert "cannot name a remote" in hotset("sync", "--", "--all", status=2).stderr
    message = hotset("sync", env=dict(os.environ, PATH="missing"), status=4).stderr
    assert "needs the git program" in message


def test_a_password_in_the_remotes_url_is_not_printed(ids):
    git("config", f"url.{HUB}.insteadOf", "file://user:secret@hub/app.git")
    assert sync("file://user:secret@hub/app.git")["remote"] == "file://hub/app.git"


def test_a_first_push_between_the_fetch_and_the_look_is_fetched(ids):
    other = clone("other")
    record("theirs", cwd=other)
    rival = with_git(f'[ "$3" != ls-remote ] || "$git" -C {other} push -q origin {REF}')
    assert sync(env=rival)["here"] == dict(NOTHING, added=1)
    assert methods() == {"theirs"}


def test_a_remote_that_goes_away_after_the_fetch_is_an_error(ids):
    record("first")
    vanishing = with_git(f'case "$*" in *" push "*) rm -r {HUB};; esac')
    assert "cannot fetch the store" in hotset("sync", env=vanishing, status=4).stderr
    assert methods() == {"first"}


def test_a_push_that_breaks_off_is_not_made_again(ids):
    record("first")
    broken = with_git('case "$*" in *" push "*) echo reset | tee -a ../pushes; exit 128;; esac')
    assert "git says: reset" in hotset("sync", env=broken, status=4).stderr
    assert Path("../pushes").read_text() == "reset\n"


def test_a_missing_git_is_named(ids):
    assert "needs the git program" in hotset("sync", env=dict(os.environ, PATH=""), status=4).stderr


def test_sync_in_a_hook_uses_the_hooks_repository(ids):
    record("first")
    url = f"file://{Path(HUB).resolve()}"
    said = hotset("sync", url, env=dict(os.environ, GIT_DIR=str(Path(".git").resolve())),
                  cwd=Path.home()).stdout
    assert f"{url}: 1 record added" in said and in_git(cwd=HUB) == {ids[2]}


def test_a_remote_whose_ref_is_no_store_is_an_error(ids):
    git("update-ref", REF, git("hash-object", "-w", "--stdin", input="text", cwd=HUB), cwd=HUB)
    assert "cannot read" in hotset("sync", status=4).stderr


def test_folder_stores_sync_with_each_other():
    for store, revision in (("a", "v1"), ("b", "v2"), ("a", "v3"), ("b", "v3")):
        record(store + revision, "--store", store, "--revision", revision)
    before = snapshot("b")
    assert sync("b", "--store", "a", "--no-push")["here"] == dict(NOTHING, added=1, changed=1)
    assert snapshot("b") == before
    hotset("prune", "--store", "a", "--drop", "v2")
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n  default: {store: a}\n")
    assert sync("b")["there"] == {"added": 1, "changed": 1, "removed": 1}
    for store in "ab":
        assert sorted(logged("--store", store)) == ["v1", "v3"]
        assert methods("--store", store, "--revision", "v3") == {"av3", "bv3"}
    for words in ([], ["origin"], ["a"], ["--store", "none"]):
        hotset("sync", *words, status=2)
