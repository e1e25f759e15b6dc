"""The depfile as Make and Ninja themselves read it."""

import os
import re
import shlex
import string
from pathlib import Path

import pytest

from support import HOTSET, hotset, run, tool
from support.dex import numbered, rules

LONG_AGO = 1_000_000_000
EVERYDAY = ["a b.txt", "a (1).txt", "run (2)/a.txt", "a#1.txt", "a$b.txt", "12:30.txt", "é.txt",
            "a@b+c,d!{e}~.txt", "a\\b.txt"]
ODD = [*(f"a{mark}b" for mark in string.punctuation if mark != "/"),
       *(f"ab{mark}" for mark in ")&:\\ "), "a(b)", "a[b]", "a\\ b", "a\\#b", "a\\[b]", "a%b%c",
       "day=1/a=b", "a\tb", "a\nb", "a\x0cb"]
AT_THE_TOP = ["~root", "-lm", ".PHONY", ".profile", "include", "define", "export a", "=a", "%"]


class Build:
    """One step, whose arguments pass through a script and not through the tool's own syntax."""

    def __init__(self, name, *flags):
        self.tool = tool(name)
        words = shlex.join([str(HOTSET), "update", "--store=none", "--out=out", "--depfile=d",
                            *flags])
        Path("step").write_text(f"{words} && touch out/methods.txt && echo stepped\n")
        Path("Makefile").write_text("out/methods.txt:\n\t@sh step\n-include d\n")
        # With no `deps = gcc`, Ninja also checks the names before each colon.
        Path("build.ninja").write_text(
            "rule step\n  command = sh step\n  depfile = d\nbuild out/methods.txt: step\n")

    def runs(self):
        return "stepped" in run(self.tool).stdout


def age(*paths):
    for path in paths:
        os.utime(path, (LONG_AGO, LONG_AGO))


def check_follows(build, profile, folders):
    """The step runs when the profile changes or is removed, and only then."""
    age(profile, *folders)
    assert [build.runs(), build.runs()] == [True, False]
    later = Path("out/methods.txt").stat().st_mtime + 2
    os.utime(profile, (later, later))
    assert build.runs()
    profile.unlink()
    age(*folders)
    Path("step").write_text("echo stepped\n")
    assert build.runs()


def in_folder(name):
    age(rules("fresh/kept.txt", numbered(0, 1)), rules("fresh/ab", numbered(0, 1)))
    profile = rules(Path("fresh", name), numbered(1, 2))
    return profile, {"fresh", profile.parent}


def refuses(program, path, *flags):
    done = hotset("update", "--store=none", "--out=out", "--depfile=d", "--dry-run", *flags,
                  status=None, env=os.environ | ({"MAKELEVEL": "1"} if program == "make" else {}))
    if done.returncode:
        named = re.search("a depfile cannot name (.*): ", done.stderr)[1]
        assert done.returncode == 2
        assert str(path).startswith(named) or not str(path).isprintable()
    return done.returncode != 0


def needs_a_newer_ninja(name):
    """A limit that the manual states."""
    version = [int(part) for part in run(tool("ninja"), "--version").stdout.split(".")[:2]]
    return set(name) & set("'\"&?") and version < [1, 12]


@pytest.mark.parametrize("name", EVERYDAY)
@pytest.mark.parametrize("program", ["make", "ninja"])
def test_a_profile_may_change_or_be_removed(program, name):
    check_follows(Build(program, "--fresh=fresh"), *in_folder(name))


@pytest.mark.parametrize("name", ODD)
@pytest.mark.parametrize("program, flags", [
    ("make", []), ("ninja", []), ("make", ["--depfile-for=make"]),
    ("ninja", ["--depfile-for=ninja"])])
def test_any_name_works_or_is_refused(program, flags, name):
    profile, folders = in_folder(name)
    if not (refuses(program, profile, "--fresh=fresh", *flags) or
            "--depfile-for=ninja" in flags and needs_a_newer_ninja(name)):
        check_follows(Build(program, "--fresh=fresh", *flags), profile, folders)


@pytest.mark.parametrize("name", AT_THE_TOP)
@pytest.mark.parametrize("flags", [[], ["--depfile-for=make"]])
def test_make_takes_no_name_for_one_of_its_own_words(flags, name):
    profile = rules(name, numbered(0, 1))
    if not refuses("make", profile, f"--fresh={name}", *flags):
        check_follows(Build("make", f"--fresh={name}", *flags), profile, [])


@pytest.mark.parametrize("folder", ["feature%2Fx", "label=linux", "a[1]"])
@pytest.mark.parametrize("program", ["make", "ninja"])
def test_a_name_that_the_tools_spell_differently_suits_the_one_that_runs(program, folder):
    """Jenkins names its workspaces so."""
    profile, folders = in_folder(f"{folder}/a.txt")
    build = Build(program, "--fresh=fresh")
    check_follows(build, profile, folders)
    assert f"do not read fresh/{folder} alike, so the depfile is for Ninja" in hotset(
        "update", "--store=none", "--out=out", "--depfile=d", "--fresh=fresh").stderr


@pytest.mark.parametrize("name, tools", [("Sam's", "make|ninja"), ("a*b", "make")])
def test_a_refusal_names_the_tools_that_could_read_the_name(name, tools):
    profile = rules(name, numbered(0, 1))
    message = hotset("update", "--store=none", "--out=out", "--depfile=d", "--fresh", profile,
                     status=2).stderr
    assert f"--depfile-for {tools}\n" in message and not Path("out").exists()
    for one in tools.split("|"):
        assert not refuses(one, profile, "--fresh", profile, "--depfile-for", one)


def test_a_reference_in_the_out_folder_is_no_cycle():
    rules("out/methods.txt", [])
    profile, folders = in_folder("a.txt")
    build = Build("ninja", "--fresh=fresh", "--reference=out/methods.txt")
    check_follows(build, profile, folders)


def test_a_tool_without_a_depfile_is_not_passed_in_silence():
    assert "--depfile-for has no effect" in hotset(
        "update", "--store=none", "--out=out", "--depfile-for=make").stderr
