"""Tests for hotset.exe alone. They run on Windows, and under wine from test_programs.py."""

import os
from pathlib import Path

import pytest

from store.records import methods, record
from support import hotset
from support.dex import numbered, rules
from support.git import git, init


def with_drive(path):
    """As Windows spells it. Wine's drive Z: is the root folder."""
    return ("" if os.name == "nt" else "Z:") + str(Path(path).absolute()).replace("/", "\\")


@pytest.mark.parametrize("spell", [
    lambda path: path.replace("/", "\\"), with_drive, lambda path: with_drive(path).lower(),
    lambda path: with_drive(path).replace("\\", "/"), lambda path: "\\\\?\\" + with_drive(path),
], ids=["backslashes", "drive", "lower case", "drive and slashes", "long prefix"])
def test_a_path_in_any_spelling(spell):
    rules("in/fresh/one.txt", numbered(0, 200))
    said = hotset("update", "--fresh", spell("in/fresh"), "--out", spell("a/new/out"),
                  "--store", spell("a/store"), "--revision=v1", "--json").stdout
    assert '"one.txt"' in said
    assert len(Path("a/new/out/methods.txt").read_text().split()) == 200
    assert len(methods("--store=a/store", "--revision=v1")) == 200


def test_paths_in_hotset_yaml_start_at_its_folder():
    init()
    rules("app/in/fresh.txt", numbered(0, 200))
    Path("app/hotset.yaml").write_text(
        "schema: 1\ntargets:\n  app:\n    fresh: in\\fresh.txt\n    out: build\\hotset\n")
    hotset("update", "--config", with_drive("app/hotset.yaml"))
    assert Path("app/build/hotset/methods.txt").exists()


@pytest.mark.parametrize("output", ["IN\\Fresh.TXT", "in\\..\\in\\fresh.txt"])
def test_an_input_is_not_overwritten_under_another_spelling(output):
    before = rules("in/fresh.txt", numbered(0, 9)).read_bytes()
    hotset("convert", with_drive("in/fresh.txt"), "--to=startup", "-o", output, status=2)
    assert Path("in/fresh.txt").read_bytes() == before


@pytest.mark.parametrize("store", ["fresh.txt\\store", "Q:\\store"])
def test_a_store_out_of_reach_is_not_taken_for_an_empty_one(store):
    hotset("update", "--fresh", rules("fresh.txt", numbered(0, 9)), "--out=out", "--store", store,
           "--revision=v1", "--no-record", status=4)
    assert not Path("out/methods.txt").exists()


def test_an_output_is_not_lost_to_a_device():
    words = ["convert", rules("fresh.txt", numbered(0, 9)), "--to=text", "-o"]
    hotset(*words, "NUL")
    Path("out").mkdir()
    done = hotset(*words, "out/nul.txt", status=None)
    # Windows 11 takes that for a file.
    assert done.returncode == 4 or os.listdir("out") == ["nul.txt"]


def test_a_class_file_is_named_with_backslashes():
    Path("classes/app").mkdir(parents=True)
    Path("classes/app/A.class").write_bytes(
        b"\xca\xfe\xba\xbe\0\0\0\x3d\0\3\1\0\5app/A\7\0\1\0\1\0\2" + bytes(10))
    Path("rules.txt").write_text("Lapp/*;\n")
    hotset("profgen", "expandWildcards", "-p", "rules.txt", "-o", "exact.txt",
           with_drive("classes") + ":app\\A.class")
    assert Path("exact.txt").read_text() == "Lapp/A;\n"


def test_a_depfile_has_no_backslashes():
    rules("in/fresh.txt", numbered(0, 9))
    hotset("update", "--fresh=in\\fresh.txt", "--out=a\\out", "--depfile=a\\out.d", "--store=store",
           "--revision=v1")
    assert "in/fresh.txt" in Path("a/out.d").read_text()


def test_a_git_in_the_checkout_is_not_started():
    init()
    git("clone", "-q", "--bare", ".", "../hub.git")
    Path("git.exe").write_bytes(b"MZ, and no more of a program")
    Path("git.bat").write_text("@exit /b 9\n")
    record("first")
    hotset("sync", "../hub.git")
    assert git("rev-parse", "refs/hotset/store", cwd="../hub.git")


def test_no_wildcard_is_expanded():
    rules("one.txt", numbered(0, 9))
    assert "*.txt" in hotset("show", "*.txt", status=3).stderr
