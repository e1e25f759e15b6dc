"""Which way hotset takes into a repository, and the repositories that only the program opens."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from store.records import (REF, export, hook, in_git, logged, methods, record, update_words,
                           with_git)
from support import HOTSET, hotset, run, skip, tool
from support.git import commit, git, init

# These tests give hotset their own reason to take the program.
UNFORCED = pytest.mark.parametrize("way", ["libgit2"], indirect=True)
ALICE, BOB, TEAM = 60001, 60002, 60000


def test_each_way_is_the_one_taken(way):
    init()
    record("first")
    commit()
    watched = with_git('echo "$@" >>../calls')
    Path("../calls").touch()
    hotset(*update_words("second"), env=watched)
    calls = Path("../calls").read_text()
    if way == "libgit2":
        assert calls == ""
    else:
        assert "hash-object" in calls and "update-ref" in calls
        assert calls.count("cat-file --batch\n") == 1
    assert methods() == {"first", "second"}


def test_without_the_program_libgit2_does_all_that_it_can():
    first = init()
    commit()
    git("config", "core.sharedRepository", "group")
    without = dict(os.environ, PATH="")
    record("first", "--revision=HEAD~", env=without)
    assert logged(env=without) == [first]


def test_a_repository_that_needs_the_missing_program_says_so():
    git("init", "-q", "--object-format=sha256")
    said = export(env=dict(os.environ, PATH=""), status=4).stderr
    assert "needs the git program" in said and "put git on PATH" in said


@UNFORCED
@pytest.mark.parametrize("flags", [["--object-format=sha256"], ["--ref-format=reftable"],
                                   ["--object-format=sha256", "--ref-format=reftable"]],
                         ids=" ".join)
def test_every_command_works_in_the_newer_formats(flags, request):
    if "--ref-format=reftable" in flags:
        request.getfixturevalue("new_git")
    git("init", "-q", *flags)
    assert "make the first commit" in hotset(*update_words("m"), status=3).stderr
    first = commit("first")
    record("first")
    record("first", "--store=../folder")
    second = commit("second")
    assert record("second")["base"] == first
    assert methods("--store=../folder", "--revision", second) == {"first"}
    assert "second" in hotset("log").stdout and logged() == [second, first]

    git("clone", "-q", "--bare", ".", "../hub.git")
    git("clone", "-q", "../hub.git", "../other")
    record("theirs", cwd="../other")
    hotset("sync", cwd="../other")
    hotset("sync", "../hub.git")
    assert methods() == {"first", "second", "theirs"}
    hotset("prune", "--keep=0", "--keep-days=0")
    hotset("sync", "../hub.git")
    assert in_git() == in_git(cwd="../hub.git") == {second}
    assert git("fsck", "--strict", "--no-dangling") == ""


@UNFORCED
def test_a_stale_lock_of_a_reftable_is_named(new_git):
    git("init", "-q", "--ref-format=reftable")
    commit()
    lock = Path(".git/reftable/tables.list.lock").resolve()
    lock.touch()
    assert str(lock) in hotset(*update_words("m"), status=4).stderr


@UNFORCED
@pytest.mark.parametrize("kind", ["replace", "grafts", "GIT_GRAFT_FILE"])
def test_rewritten_ancestry_is_seen_as_git_sees_it(kind, monkeypatch):
    old = init()
    record("old")
    git("checkout", "-q", "--orphan", "new")
    new = commit("new")
    if kind == "replace":
        git("replace", "--graft", new, old)
        assert methods() == {"old"}
    else:
        grafts = Path(".git/info/grafts" if kind == "grafts" else "../grafts")
        grafts.write_text(f"{new} {old}\n")
        if kind != "grafts":
            monkeypatch.setenv(kind, str(grafts.resolve()))
    assert methods("--revision=HEAD~") == {"old"}


@pytest.mark.parametrize("revision", ["@~", "@{-1}", "side@{push}", ":/!-later", "HEAD^{/first}",
                                      "v1", "v1^{}"])
def test_a_revision_means_what_it_does_to_git(revision):
    first = init()
    git("tag", "-am", "release", "v1")
    git("update-ref", "refs/remotes/origin/side", first)
    git("remote", "add", "origin", "../nowhere")
    git("config", "push.default", "current")
    git("checkout", "-qb", "side")
    git("checkout", "-q", "main")
    commit("later")
    assert record("m", "--dry-run", "--revision", revision)["revision"] == first


@pytest.mark.parametrize("revision", ["--all", "--git-dir", "^HEAD", "HEAD\nHEAD", "corrupt"])
def test_a_revision_is_never_an_option_or_a_list(revision):
    init()
    assert "names no commit" in export(f"--revision={revision}", status=3).stderr


def test_objects_are_found_where_the_environment_lends_them():
    init()
    record("first")
    Path(".git/objects").rename("../lent")
    Path(".git/objects").mkdir()
    lent = dict(os.environ, GIT_ALTERNATE_OBJECT_DIRECTORIES=str(Path("../lent").resolve()))
    assert methods(env=lent) == {"first"}


def test_the_users_settings_and_hooks_change_nothing(either_git, monkeypatch):
    first = init()
    for key, value in [("log.showSignature", "true"), ("color.ui", "always"), ("core.abbrev", "4"),
                       ("core.autocrlf", "true"), ("i18n.logOutputEncoding", "UTF-16"),
                       ("pager.cat-file", "false"), ("core.bigFileThreshold", "1")]:
        git("config", "--global", key, value)
    hook(".git/hooks/reference-transaction", "exit 1")
    Path(".gitattributes").write_text("* text eol=crlf working-tree-encoding=UTF-16\n")
    noisy = dict(os.environ, GIT_TRACE="1", GIT_TRACE2="1", GIT_FLUSH="0", LANGUAGE="de",
                 LC_ALL="C.UTF-8")
    assert hotset(*update_words("first"), env=noisy).stderr == ""
    hotset("prune", "--keep=0", "--keep-days=0", env=noisy)
    assert logged(env=noisy) == [first] and methods(env=noisy) == {"first"}
    assert "trace" not in hotset("sync", "nowhere", env=noisy, status=4).stderr
    outside = export(env=noisy, cwd=Path.home(), status=2).stderr
    assert "not in a git repository" in outside


@pytest.mark.parametrize("way", ["program"], indirect=True)
@pytest.mark.parametrize("answer", ["exit 0", "echo nonsense", 'echo "$id commit 99"; echo short',
                                    "yes | tr -d '\\n'", 'echo "$id commit 99999999999999"; yes'])
def test_a_git_that_answers_nonsense_is_an_error(answer):
    init()
    record("first")
    odd = with_git(f'case "$*" in *--batch) read id; {answer}; exit;; esac')
    assert "hotset: error: cannot read" in export(env=odd, status=4).stderr


@pytest.mark.parametrize("way", ["program"], indirect=True)
def test_a_git_that_says_much_does_not_block():
    init()
    Path("fresh.txt").write_text("".join(f"HLa;->m{index}()V\n" for index in range(20_000)))
    talkative = with_git("yes | head -c 300000 >&2")
    hotset("update", "--fresh=fresh.txt", "--out=out", env=talkative)
    assert len(methods(env=talkative)) == 20_000


@pytest.mark.parametrize("way", ["program"], indirect=True)
def test_git_does_not_inherit_the_lock():
    init()
    record("first", env=with_git("ls -l /proc/$$/fd >>../open"))
    assert "pipe:" in Path("../open").read_text()
    assert "hotset-writer" not in Path("../open").read_text()


@UNFORCED
def test_the_program_does_again_what_libgit2_fails_to_do(other_users):
    """libgit2 takes a temporary file from the folder of objects, and git from one below it."""
    init()
    for number in range(256):
        Path(f".git/objects/{number:02x}").mkdir(exist_ok=True)
    alice = give_to(ALICE)
    Path(".git/objects").chmod(0o555)
    alice(*update_words_for_all("first"), env=dict(os.environ, PATH=""), status=4)
    alice(*update_words_for_all("first"))
    assert "first" in alice("log").stdout


@pytest.fixture
def other_users(monkeypatch):
    """Moves the test and the program to a folder that other users can reach, unlike pytest's."""
    if os.geteuid() != 0:
        skip("only root can act as another user")
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        shutil.copy(HOTSET, top / "hotset")
        for folder in top, top / "home", top / "work":
            folder.mkdir(exist_ok=True)
            folder.chmod(0o755)
        for variable in "HOME", "XDG_CONFIG_HOME":
            monkeypatch.setenv(variable, str(top / "home"))
        monkeypatch.chdir(top / "work")
        yield


def as_user(user, umask=0o022):
    """A function that runs hotset as a member of the team. It needs `other_users`."""
    become = [tool("setpriv"), f"--reuid={user}", f"--regid={TEAM}", "--clear-groups"]

    def start(*words, env=None, **options):
        # A sanitizer could not read its suppressions.
        return run(*become, "../hotset", *words, umask=umask,
                   env=dict(env or os.environ, LSAN_OPTIONS="detect_leaks=0"), **options)
    return start


def give_to(user):
    start = as_user(user)
    run("chown", "-R", f"{user}:{TEAM}", ".")
    return start


def update_words_for_all(name):
    words = update_words(name)
    words[2].parent.chmod(0o777)
    return words


@UNFORCED
@pytest.mark.parametrize("how", ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_COUNT", "*", "~", "SUDO_UID"])
def test_another_users_repository_opens_wherever_git_trusts_it(how, other_users, monkeypatch):
    init()
    record("first")
    give_to(ALICE)
    assert "belongs to another user" in export(status=4).stderr
    if how == "GIT_CONFIG_COUNT":
        monkeypatch.setenv(how, "1")
        monkeypatch.setenv("GIT_CONFIG_KEY_0", "safe.directory")
        monkeypatch.setenv("GIT_CONFIG_VALUE_0", str(Path.cwd()))
    elif how == "SUDO_UID":
        monkeypatch.setenv(how, str(ALICE))
    else:
        monkeypatch.setenv("HOME", str(Path.cwd().parent))
        if how == "GIT_CONFIG_GLOBAL":
            monkeypatch.setenv(how, str(Path.home() / "elsewhere"))
        git("config", "--global", "safe.directory", {"*": "*", "~": "~/work"}.get(how, Path.cwd()))
    assert methods() == {"first"}


@UNFORCED
@pytest.mark.parametrize("variable", ["HOME", "XDG_CONFIG_HOME"])
def test_a_home_that_is_of_no_use_does_not_matter(variable, other_users):
    init()
    record("first")
    alice = give_to(ALICE)
    closed = Path("../closed").resolve()
    closed.mkdir(mode=0o700)
    without = {name: value for name, value in os.environ.items() if name != variable}
    assert "first" in alice("log", env=without).stdout
    for value in str(closed), "/dev/null", str(closed) + "-not", "", "a:b":
        assert "first" in alice("log", env={**without, variable: value}).stdout


@pytest.mark.parametrize("sharing", ["group", "0660"])
def test_a_shared_repository_stays_usable_for_the_next_user(sharing, other_users):
    alice, bob = as_user(ALICE, umask=0o077), as_user(BOB, umask=0o077)
    git("config", "--global", "safe.directory", "*")
    git("init", "-q", f"--shared={sharing}")
    commit()
    git("clone", "-q", "--bare", f"--config=core.sharedRepository={sharing}", ".", "../hub.git")
    run("chgrp", "-R", TEAM, ".", "../hub.git")
    run("chmod", "-R", "g+rwX", "../hub.git")
    for user, name in (alice, "alice"), (bob, "bob"):
        user(*update_words_for_all(name))
        user("sync", "../hub.git")
    made = [path for path in Path(".git").rglob("*") if path.stat().st_uid in (ALICE, BOB)]
    assert Path(".git/hotset-sync") in made
    for path in made:
        needed = 0o070 if path.is_dir() else 0o040 if "objects" in path.parts else 0o060
        assert path.stat().st_mode & needed == needed, path
    assert methods() == {"alice", "bob"}


@pytest.mark.parametrize("variable", ["GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM"])
def test_a_file_that_the_environment_names_can_share_the_repository(variable, monkeypatch):
    init()
    Path("../settings").write_text("[core]\nsharedRepository = 0666\n")
    monkeypatch.delenv("GIT_CONFIG_NOSYSTEM")
    monkeypatch.setenv(variable, str(Path("../settings").resolve()))
    record("first")
    assert Path(".git", REF).stat().st_mode & 0o777 == 0o666
