"""Choosing among the profiles of many devices, and letting old entries go."""

import os
import random
import re
from pathlib import Path

import pytest

from support import IS_SANITIZED, git, hotset, peak_megabytes, shared
from support.dex import apk, numbered, rules
from support.runs import as_text, listed, refusal, update

METHODS = numbered(0, 40)
APP = ["--app", "app.apk"]


@pytest.fixture(autouse=True)
def app(scratch):
    apk("app.apk", METHODS)


def device(number, methods, flags="HSP"):
    """Every other one is a binary profile."""
    path = Path(f"fleet/{number}")
    rules(path, methods, flags)
    if number % 2:
        hotset("convert", path, *APP, "--to", "art-015", "-o", path)
    return path


@pytest.mark.parametrize("share, kept", [(0, 10), (10, 10), (11, 9), (50, 6), (100, 1)])
def test_min_share_keeps_what_enough_profiles_hold(share, kept):
    for number in range(10):
        device(number, METHODS[:number + 1])
    hotset("tally", "fleet", *APP, "-o", "fleet.tally")
    for fresh in ("fleet", "fleet.tally"):
        update(*APP, "--fresh", fresh, "--min-share", share, "--store", "none")
        assert listed() == ["HSP" + name for name in METHODS[:kept]]


def test_a_flag_needs_the_share_too():
    for number, flags in enumerate(["HS", "HP", "HP", "P"]):
        device(number, METHODS[:1], flags)
    assert as_text("fleet", *APP, "--min-share", "50") == ["HP" + METHODS[0]]


def test_the_file():
    device(0, [METHODS[0], "Lapp/Main;"], "HS")
    device(1, METHODS[:2], "H")
    assert hotset("tally", "fleet", *APP, "-o", "-").stdout == (
        "hotset tally 1\nruntime art\nprofiles 2\n1 0 0 0\tC\tLapp/Main;\n"
        "2 2 1 0\tHS\tLapp/Main;->m00000()V\n1 1 0 0\tH\tLapp/Main;->m00001()V\nend\n")


@pytest.mark.parametrize("seed", range(3))
def test_any_sharding_gives_the_same_bytes(seed):
    choose = random.Random(seed)
    parts = [device(number, choose.sample(METHODS + ["Lapp/Main;"], choose.randint(1, 30)),
                    choose.choice(["H", "SP", "HP", "HS"])) for number in range(16)]
    hotset("tally", "fleet", *APP, "-o", "whole")
    for shard in range(100):
        choose.shuffle(parts)
        size = choose.randint(1, 5)
        hotset("tally", *parts[:size], *APP, "-o", f"shard{shard}")
        parts[:size] = [Path(f"shard{shard}")]
        if len(parts) == 1:
            break
    assert parts[0].read_bytes() == Path("whole").read_bytes()


def test_bad_profiles_are_named_and_counted():
    device(1, METHODS[:3])
    Path("fleet/cut").write_bytes(Path("fleet/1").read_bytes()[:-5])
    Path("fleet/junk").write_text("<html>502 Bad Gateway</html>")
    hotset("convert", rules("a.txt", METHODS), "--app", apk("old.apk", METHODS + ["La/B;->f()V"]),
           "--to", "art-015", "-o", "fleet/old")
    flags = [*APP, "--fresh", "fleet", "--store", "none", "--min-share", "100"]
    assert "fleet/cut" in refusal("update", "--out", "out", *flags)
    assert update(*flags, "--skip-bad")["skipped_count"] == 3
    assert len(listed()) == 3
    said = hotset("tally", "fleet", *APP, "--skip-bad", "-o", "a.tally").stderr
    assert all(part in said for part in ("fleet/cut", "fleet/junk", "fleet/old", "3 skipped"))

    Path("fleet/1").unlink()
    assert "every profile is bad" in refusal("update", "--out", "out", *flags, "--skip-bad")


def test_profiles_that_are_parsed_ahead_are_taken_in_order():
    whole = device(1, METHODS[:3]).read_bytes()
    for number in range(100, 160):
        Path(f"fleet/{number}").write_bytes(whole[:-5] if number % 20 == 10 else whole)
    assert re.findall(r"fleet/(\d+)", refusal("tally", "fleet", *APP, "-o", "a.tally")) == ["110"]
    said = hotset("tally", "fleet", *APP, "--skip-bad", "-o", "a.tally").stderr
    assert re.findall(r"fleet/(\d+)", said) == ["110", "130", "150"]
    assert listed("a.tally")[2:4] == ["profiles 58", f"58 58 58 58\tHSP\t{METHODS[0]}"]


def test_a_shard_of_only_bad_profiles_adds_up_but_is_no_fresh_profile():
    Path("junk").write_text("<html>")
    hotset("tally", "junk", "--skip-bad", "-o", "none.tally")
    hotset("tally", device(0, METHODS), "-o", "one.tally")
    hotset("tally", "none.tally", "one.tally", "-o", "both.tally")
    assert listed("both.tally") == listed("one.tally")
    assert "is empty" in refusal("update", "--fresh", "none.tally", "--out", "o", "--store", "none")


def test_a_damaged_tally_is_refused():
    device(0, METHODS[:3])
    whole = hotset("tally", "fleet", "-o", "-").stdout
    for damaged, cause in [(whole[:-4], "cut off"), (whole * 2, "hotset tally"),
                           (whole.replace("1 1 1 1", "2 1 1 1"), "damaged"),
                           (whole.replace("tally 1", "tally 2"), "version 1")]:
        Path("a.tally").write_text(damaged)
        assert cause in refusal("tally", "a.tally", "-o", "b.tally")
    Path("a.tally").write_bytes(b"\xef\xbb\xbf" + whole.replace("\n", "\r\n").encode())
    assert hotset("tally", "a.tally", "-o", "-").stdout == whole


def test_what_no_profile_holds_for_long_expires():
    git.init()
    seen = []
    for count in (10, 4, 6, 4, 4, 4):
        git.commit()
        flags = ["--fresh", rules("a.txt", METHODS[:count]), "--expire-after", "3"]
        decision = update(*flags, "--min-new-methods", "3")
        assert update(*flags, "--min-new-methods", "3") == decision
        seen.append((decision["reason"], decision["methods"]["expired"], len(listed())))
    assert seen == [("first-profile", 0, 10), ("small-delta", 0, 10), ("small-delta", 0, 10),
                    ("stale", 4, 6), ("small-delta", 0, 6), ("small-delta", 2, 6)]
    assert "stale          +0 -4 " in hotset("log").stdout


def test_memory_hardly_grows_with_the_fleet():
    flags = ["--app", shared("corpus/android/countdown.apk"), "-o", "a.tally"]
    peaks = []
    for count in (100, 200 if IS_SANITIZED else 2000):
        Path(str(count)).mkdir()
        for number in range(count):
            os.symlink(shared("corpus/android/profiles/countdown.prof"), f"{count}/{number}")
        peaks.append(peak_megabytes("tally", count, *flags))
        assert listed("a.tally")[2] == f"profiles {count}"
    assert IS_SANITIZED or peaks[1] < peaks[0] + 3
