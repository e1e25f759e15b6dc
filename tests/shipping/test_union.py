"""Flags expire as entries do, and a setting that does nothing says so."""

from pathlib import Path

import pytest

from support import hotset
from support.dex import apk, numbered, rules
from support.git import commit, init
from support.runs import listed, update


def step(flags, *more):
    commit()
    return update("--fresh", rules("fresh.txt", numbered(0, 200), flags), "--expire-after=3", *more)


def flags_listed():
    return {line[:line.index("L")] for line in listed()}


def test_each_flag_has_an_age_of_its_own():
    init()
    step("HSP")
    assert [step(flags)["methods"]["expired"] for flags in ("SP", "P")] == [0, 0]
    assert flags_listed() == {"HSP"}
    decision = step("P")
    assert (decision["reason"], decision["methods"]["expired"]) == ("empty", 200)
    step("P", "--force")
    assert flags_listed() == {"P"}


def test_a_flag_that_is_seen_again_is_new_again():
    init()
    for flags in ("HSP", "H", "H", "HS", "H"):
        step(flags)
    step("H", "--force")
    assert flags_listed() == {"HS"}


def test_a_pending_flag_expires():
    init()
    for flags in ("H", "HS", "H", "H"):
        step(flags)
    step("H", "--force")
    assert flags_listed() == {"H"}


@pytest.mark.parametrize("flags, idle", [
    ("--reference=kept.txt --expire-after=2", "--expire-after 2"),
    ("--store=none --expire-after=1", "--expire-after 1"),
    ("--merge=follow --expire-after=5", "--expire-after 5"),
    ("--reference=kept.txt --require-base", "--require-base"),
    ("--reference=kept.txt --no-carry", "--no-carry"),
    ("--app=app.apk --old-app=app.apk", "--old-app"),
    ("--reference=kept.txt --old-app=app.apk", "--old-app"),
    ("--old-mapping=kept.txt", "--old-mapping"),
    ("--dex-location=a.apk", "--dex-location"),
    ("--exclude-assembly=System", "--exclude-assembly"),
    ("--min-samples=3", "--min-samples"),
    ("--reference=kept.txt --expire-after=1", None),
    ("--expire-after=2 --no-carry", None),
])
def test_a_setting_without_effect_says_so_once(flags, idle):
    init()
    Path("kept.txt").touch()
    apk("app.apk", numbered(0, 5))
    said = hotset("update", "--out=out", "--fresh", rules("a.txt", numbered(0, 5)),
                  *flags.split()).stderr.splitlines()
    assert [line.split(" has no effect")[0] for line in said] == (
        [f"hotset: warning: {idle}"] if idle else [])
