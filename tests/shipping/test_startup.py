"""The startup profile is a list of its own."""

from pathlib import Path

import pytest

from support import hotset
from support.dex import apk, numbered, rules
from support.git import commit, init
from support.runs import listed, refusal, state, update

ALL = numbered(0, 1000)


def generate(baseline, startup):
    rules("generated/baseline-prof.txt", baseline)
    rules("generated/startup-prof.txt", startup)
    return "--fresh", "generated"


def spelled(methods):
    return [f"HSP{name}" for name in methods]


def test_what_goes_in_comes_out_and_still_joins_the_profile():
    init()
    decision = update(*generate(ALL, numbered(900, 1200)), "--emit", "startup=s.txt")
    assert listed("out/startup.txt") == listed("s.txt") == spelled(numbered(900, 1200))
    assert listed() == spelled(numbered(0, 1200)) and decision["startup_rules"] == 300
    commit()
    hotset("export", "--out=exported", "--emit", "startup=e.txt")
    assert listed("exported/startup.txt") == listed("e.txt") == listed("s.txt")


@pytest.mark.parametrize("given", ["generated", "generated/startup-prof.txt"])
def test_fresh_startup_does_not_join_it(given):
    generate(ALL, numbered(2000, 2010))
    update("--fresh=generated/baseline-prof.txt", "--fresh-startup", given, "--store=none",
           "--depfile=d")
    assert listed("out/startup.txt") == spelled(numbered(2000, 2010))
    assert listed() == spelled(ALL) and "startup-prof.txt" in Path("d").read_text()


@pytest.mark.parametrize("kept", [(), ("--reference=b.txt", "--emit=text=b.txt")])
@pytest.mark.parametrize("merge", ["union", "follow"])
def test_it_changes_under_the_same_verdict(merge, kept):
    def step(baseline, startup):
        commit()
        return hotset("update", "--out=out", "--merge", merge, *kept, "--emit=startup=s.txt",
                      *generate(baseline, startup))

    init()
    Path("b.txt").touch()
    step(ALL, numbered(0, 10))
    before = state("out")[Path("out/startup.txt")], Path("s.txt").stat().st_mtime_ns
    assert "differ from the startup list" in step(ALL, numbered(10, 20)).stderr
    assert (state("out")[Path("out/startup.txt")], Path("s.txt").stat().st_mtime_ns) == before
    step(numbered(0, 1300), numbered(20, 30))
    earlier = [] if merge == "follow" else numbered(0, 10 if kept else 20)
    assert listed("s.txt") == listed("out/startup.txt") == spelled(earlier + numbered(20, 30))


def test_a_recording_without_one_leaves_it():
    init()
    update("--merge=follow", *generate(ALL, numbered(0, 10)))
    commit()
    update("--merge=follow", "--fresh", rules("b.txt", numbered(0, 1300)))
    assert len(listed()) == 1300 and listed("out/startup.txt") == spelled(numbered(0, 10))


def test_a_first_list_does_not_wait_for_a_compile():
    init()
    update("--fresh", rules("a.txt", ALL), "--emit=startup=s.txt")
    assert listed("s.txt") == spelled(ALL) and not Path("out/startup.txt").exists()
    commit()
    assert update(*generate(ALL, numbered(0, 10)), "--emit=startup=s.txt")["verdict"] == "skip"
    assert listed("s.txt") == spelled(numbered(0, 10))


def test_its_entries_expire():
    init()
    for first in (0, 10, 20):
        commit()
        update(*generate(ALL, numbered(first, first + 10)), "--expire-after=2", "--force")
    assert listed("out/startup.txt") == spelled(numbered(10, 30))


def test_a_repeated_run_writes_it_again():
    init()
    flags = [*generate(ALL, numbered(0, 10)), "--app", apk("app.apk", ALL)]
    update(*flags)
    Path("out/startup.txt").unlink()
    update(*flags)
    assert listed("out/startup.txt") == spelled(numbered(0, 10))


def test_only_its_own_outdated_file_is_removed():
    first = init()
    update("--fresh", rules("a.txt", ALL))
    Path("out/startup.txt").write_text("the user's\n")
    update("--fresh", rules("a.txt", numbered(0, 1300)))
    assert listed("out/startup.txt") == ["the user's"]
    commit()
    update(*generate(ALL, numbered(0, 10)))
    hotset("export", "--out=out", "--revision", first)
    assert not Path("out/startup.txt").exists()


def test_it_replaces_no_input():
    assert "an output would replace it" in refusal(
        "update", "--store=none", "--out=.", "--fresh", rules("a.txt", ALL),
        "--fresh-startup", rules("startup.txt", ALL), status=2)


def test_a_collapse_and_a_missing_list_draw_warnings():
    init()
    words = ["update", "--merge=follow", "--out=out", "--emit=startup=s.txt"]
    assert "has no startup list" in hotset(*words, "--fresh", rules("a.txt", ALL)).stderr
    assert hotset(*words, *generate(ALL, ALL[:100])).stderr == ""
    assert "falls from 100 hot methods to 10" in hotset(
        *words, *generate(numbered(0, 1300), ALL[:10])).stderr
