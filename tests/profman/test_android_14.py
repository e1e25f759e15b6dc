"""A build that was written against the profman of Android 14."""

import os
from pathlib import Path

import pytest

from support.dex import apk, archive, numbered, rules
from support.profman import create, merge, methods_of, profile, profman

REKEY = ["--android=14", "--copy-and-update-profile-key", "--reference-profile-file=out.prof"]


def test_two_percent_is_enough_unless_a_flag_says_otherwise():
    profile("ref.prof", 0, 1000)
    arguments = merge("ref.prof", profile("new.prof", 1000, 1100))
    profman(*arguments, status=2)
    profman(*arguments, "--android=14", "--min-new-methods-percent-change=11", status=2)
    profman(*arguments, "--android=14", status=1)


def test_the_floor_of_a_hundred_methods_stays():
    profile("ref.prof", 0, 1000)
    profman(*merge("ref.prof", profile("new.prof", 1000, 1099)), "--android=14", status=2)


def test_a_usage_error_is_100_by_flag_or_by_variable():
    variable = {**os.environ, "HOTSET_PROFMAN_ANDROID": "14"}
    profman("--no-such-flag", "--android=14", status=100)
    profman("--no-such-flag", status=100, env=variable)
    profman("--no-such-flag", "--android=13", status=1, env=variable)


@pytest.mark.parametrize("release", ["13", "14"])
def test_force_merge_and_analyze_saves_any_news_and_skips_bad_inputs(release):
    flags = [f"--android={release}", "--force-merge-and-analyze"]
    Path("ref.prof").touch()
    Path("bad.prof").write_text("no profile")
    profman(*flags, *merge("ref.prof", "bad.prof"), status=7)
    arguments = merge("ref.prof", "bad.prof", profile("new.prof", 0, 1))
    assert "bad.prof" in profman(*flags, *arguments, status=1).stderr
    assert methods_of("ref.prof") == numbered(0, 1)
    profman(*flags, *arguments, status=2)
    profman(*flags, *arguments, "--force-merge", status=0)


def test_a_merge_needs_no_input():
    Path("empty.prof").touch()
    profman("--android=14", *merge("empty.prof"), status=7)
    profman("--android=14", *merge(profile("ref.prof", 0, 10)), status=2)


def test_an_apk_without_code_filters_nothing():
    Path("ref.prof").touch()
    arguments = [*merge("ref.prof", profile("new.prof", 0, 200)),
                 f"--apk={archive('assets.apk', {'readme': b''})}"]
    profman(*arguments, status=4)
    profman(*arguments, "--android=14", status=1)


def test_a_key_update_creates_its_output_and_has_statuses_of_its_own():
    profile("in.prof", 0, 10)
    apk("other.apk", numbered(0, 5))
    Path("bad.prof").write_text("no profile")
    profman(*REKEY, "--profile-file=bad.prof", "--apk=base.apk", status=24)
    profman(*REKEY, "--profile-file=in.prof", "--apk=other.apk", status=21)
    assert Path("out.prof").read_bytes() == Path("in.prof").read_bytes()
    profman(*REKEY, "--profile-file=in.prof", "--apk=base.apk", "--dex-location=split_a.apk")
    assert "split_a.apk [index=0]" in profman("--dump-only", "--profile-file=out.prof").stdout
    profman(*REKEY, "--profile-file=in.prof", "--apk=base.apk",
            "--reference-profile-file=missing/out.prof", status=23)


def test_keys_may_swap_but_not_collide():
    apk("a.apk", ["La/A;->f()V"])
    apk("b.apk", ["La/B;->f()V"])
    create(rules("rules.txt", ["La/A;->f()V", "La/B;"]), "in.prof", "--apk=b.apk",
           "--dex-location=b.apk", app="a.apk")
    one = ["--profile-file=in.prof", "--apk=a.apk", "--dex-location=b.apk"]
    both = [*one, "--apk=b.apk", "--dex-location=a.apk"]
    profman(*REKEY, *one, status=22)
    profman(*REKEY, *both)
    assert "b.apk [index=0]" in profman("--dump-only", "--profile-file=out.prof").stdout
    profman(*REKEY, *both, "--android=13", status=255)


def test_a_test_profile_has_keys_in_place_of_locations():
    apk("base.apk", numbered(0, 10))
    profman("--android=14", "--generate-test-profile=out.prof", "--apk=base.apk",
            "--dex-location=/data/app/base.apk")
    assert "\nbase.apk [index=0]" in profman("--dump-only", "--profile-file=out.prof").stdout
