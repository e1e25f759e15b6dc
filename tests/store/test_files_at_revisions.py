"""`diff` with a side that is REV:path."""

import json
import os
from pathlib import Path

import pytest

from support import HOTSET, git, hotset, run
from support.dex import apk, numbered, rules
from support.runs import refusal, update


@pytest.fixture(autouse=True)
def history(way):
    """The file has 1 method in the first commit, 2 in the second, 3 staged and 4 on disk."""
    git.init()
    for count in 1, 2, 3:
        git.git("add", rules("app/prof.txt", numbered(0, count)))
        if count < 3:
            git.commit(f"fix: {count}")
    rules("app/prof.txt", numbered(0, 4))


def diff(*words, **options):
    return json.loads(hotset("diff", *words, "--json", **options).stdout)


@pytest.mark.parametrize("name, added", [
    ("HEAD~:app/prof.txt", 3), ("main:app/prof.txt", 2), ("HEAD:./prof.txt", 2),
    ("HEAD:../app/prof.txt", 2), (":app/prof.txt", 1), (":./prof.txt", 1), (":0:app/prof.txt", 1),
    ("HEAD^{/fix: 1}:app/prof.txt", 3)])
def test_as_git_names_it(name, added):
    assert diff(name, "prof.txt", cwd="app")["methods"]["added"] == added


def test_a_binary_profile_and_no_need_of_a_target():
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n  a: {}\n  b: {}\n")
    app = apk("app.apk", numbered(0, 4))
    hotset("convert", "app/prof.txt", "--app", app, "--to=art-015", "-o", "a.prof")
    git.git("add", "a.prof")
    git.commit()
    assert diff("HEAD:a.prof", "a.prof")["apart_from"] == []
    assert diff("HEAD:app/prof.txt", "HEAD:a.prof", "--app", app)["methods"]["added"] == 1


def test_wildcards_need_an_app_only_against_a_record():
    update("--fresh", "app/prof.txt")
    git.git("add", rules("app/prof.txt", ["Lapp/**->**(**)**"]))
    git.commit()
    assert diff("HEAD:app/prof.txt", "app/prof.txt")["equal"]
    assert "only an app can expand" in refusal("diff", "HEAD", "app/prof.txt")


def test_a_file_of_that_name_wins():
    assert diff(rules("HEAD:app/prof.txt", numbered(0, 4)), "app/prof.txt")["equal"]


@pytest.mark.parametrize("name", [":/fix: 2", "HEAD^{/fix: 2}"])
def test_a_revision_may_have_a_colon(name):
    update("--fresh", "app/prof.txt")
    assert diff(name, "app/prof.txt")["equal"]


@pytest.mark.parametrize("name, says", [
    ("HEAD:prof.txt", "HEAD:./prof.txt starts here"), (":none.txt", "no none.txt in the index"),
    ("v9:app/prof.txt", '"v9" names no commit'), ("HEAD:app", "is a folder"),
    ("--all:app/prof.txt", "names no commit"), ("C:/app/prof.txt", "neither a file nor"),
    ("C:\\app\\prof.txt", "neither a file nor")])
def test_what_is_not_there(name, says):
    assert says in refusal("diff", "--", name, "prof.txt", cwd="app")


def test_outside_a_repository():
    assert "not in a git repository" in refusal("diff", "HEAD:a", "HEAD:b", cwd=Path.home())


def test_a_partial_clone_that_lacks_the_file():
    git.git("config", "uploadpack.allowFilter", "true")
    git.git("clone", "-q", "--filter=blob:none", Path.cwd().as_uri(), "clone")
    words = ["HEAD~:app/prof.txt", "app/prof.txt"]
    assert "`git cat-file -s HEAD~:app/prof.txt` fetches" in refusal("diff", *words, cwd="clone")
    git.git("cat-file", "-s", words[0], cwd="clone")
    assert diff(*words, cwd="clone")["methods"]["added"] == 1


def test_without_the_git_program():
    done = run(HOTSET, "diff", "HEAD:app/prof.txt", "app/prof.txt", env=os.environ | {"PATH": "/-"})
    assert "2 added" in done.stdout
