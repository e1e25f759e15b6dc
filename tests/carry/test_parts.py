"""A hot method becomes a bridge or a wrapper, and its code runs somewhere else."""

import json

import pytest

from carry.outputs import counts, exported, in_profile, names
from carry.shop import STAGES, TOTAL
from support import hotset
from support.dex import rules
from support.git import commit, git
from support.runs import listed, update

START = "Lshop/Main;->start()V"
OVERLOAD = "Lshop/Cart;->total(Z)V"
DEFAULT = "Lshop/Cart;->total$default(ZI)V"
FOLLOW = ("--merge", "follow")


@pytest.mark.parametrize("build, wanted", [
    ("overload", {TOTAL, OVERLOAD}),
    ("jvm-overloads", {TOTAL, DEFAULT, OVERLOAD}),
    ("default", {DEFAULT, OVERLOAD}),
    ("extracted", {TOTAL, "Lshop/Cart;->amount()V"}),
    ("helper", {TOTAL, "Lshop/Cart;->tax()V"}),
    ("delegate", {TOTAL, "Lshop/Retail;->price()V"}),
    ("in-lambda", {TOTAL, "Lshop/Cart$3;->run()V"}),
    ("overload-grown", {TOTAL, OVERLOAD}),
    ("cached", {TOTAL, "Lshop/Cart;->cached()V", "Lshop/Cart;->compute()V"}),
    ("runnable", {TOTAL, "Lshop/Task;->run()V"}),
    ("other-work", {TOTAL}),
])
def test_the_code_that_came_out_is_listed_and_no_other(step, app, build, wanted):
    step("first", fresh=[TOTAL])
    assert exported(*app(build)) == wanted


def test_a_long_method_is_split_among_many_helpers(step, app):
    step("long", fresh=[TOTAL])
    assert exported(*app("long-in-stages")) == {TOTAL, *(f"Lshop/Cart;->{w}()V" for w in STAGES)}


def test_nothing_is_listed_for_a_cold_method(step, app):
    step("first", fresh=[START])
    assert exported(*app("overload")) == {START}


def test_a_call_of_a_cold_overload_is_no_bridge(step, app):
    step("cold-overload", fresh=[TOTAL])
    assert exported(*app("cold-overload-called")) == {TOTAL}


def test_a_class_that_forwards_everything_keeps_its_entries(step, app):
    step("first", fresh=["Lshop/Item;->price()V"])
    assert exported(*app("item-forwards")) == {"Lshop/Item;->price()V", "Lshop/RealItem;->price()V"}


def test_the_body_behind_a_bridge_is_listed_though_it_was_rewritten(step, app):
    old, narrowed = (f"Lshop/Reel;->next()Ljava/lang/{result};" for result in ("Object", "String"))
    step("reel", fresh=[old])
    assert exported(*app("reel-narrowed")) == {old, narrowed}


def test_twins_that_are_pulled_up_into_one_method(step, app):
    step("siblings", fresh=[START, "Lshop/Box;->ship()V"])
    assert exported(*app("siblings-pulled-up")) == {START, "Lshop/Parcel;->ship()V"}


def test_a_class_is_joined_by_its_delegate(step, app):
    step("first", fresh=[START, "Lshop/Cart;"])
    assert exported(*app("delegate")) == {START, "Lshop/Cart;", "Lshop/Retail;"}


def test_a_part_has_the_flags_of_its_entry(step, app, scratch):
    (scratch / "fresh.txt").write_text(f"HSP{START}\nS{TOTAL}\n")
    step("first", "--fresh", "fresh.txt")
    exported(*app("overload"))
    assert f"S{OVERLOAD}" in listed("exported/methods.txt")


@pytest.mark.parametrize("merge", [(), FOLLOW])
def test_a_part_ships_at_once_and_counts_as_new_until_a_compile(step, app, merge):
    step("first", *merge, fresh=[START, TOTAL])
    for fresh in [], [START, TOTAL, OVERLOAD], []:
        decision = step("overload", *merge, "--min-new-methods=5", fresh=fresh)
        assert (decision["verdict"], counts(decision)) == ("skip", [2, 1, 0, 0])
        assert names() == exported() == {START, TOTAL}
        assert (in_profile(app("overload")) == exported("--names", "current")
                == exported(*app("overload")) == {START, TOTAL, OVERLOAD})
    step("overload", *merge, "--force")
    assert names() == {START, TOTAL, OVERLOAD}


def test_the_part_of_a_pending_entry_waits_with_it(step, app):
    step("first", fresh=[START])
    step("first", fresh=[TOTAL])
    assert counts(step("overload")) == [1, 2, 0, 0]
    assert in_profile(app("overload")) == {START}


@pytest.mark.parametrize("inputs", ["az", "za"])
def test_a_part_stays_one_when_more_flags_come(app, scratch, inputs):
    def step(build, revision, base, rule):
        (scratch / "fresh.txt").write_text(rule + "\n")
        update(*app(build), "--store=store", "--revision", revision, *["--base", base] * bool(base),
               "--fresh=fresh.txt")

    step("first", inputs[0], "", f"SP{TOTAL}\nHSP{START}")
    step("first", inputs[1], inputs[0], f"P{TOTAL}\nHP{TOTAL}")
    step("overload", "m", inputs[1], f"HSP{OVERLOAD}")
    assert OVERLOAD in in_profile(app("overload"))


def test_a_part_is_carried_on_and_leaves_with_a_revert(step, app):
    step("first", fresh=[START, TOTAL])
    step("extracted")
    assert exported(*app("extracted-renamed")) == {START, TOTAL, "Lshop/Cart;->due()V"}
    assert counts(step("first")) == [2, 0, 0, 0]
    assert in_profile(app("first")) == {START, TOTAL}


def test_a_part_follows_a_squashed_branch(step, app):
    step("first", fresh=[START, TOTAL])
    git("checkout", "-qb", "topic")
    step("overload")
    git("checkout", "-q", "-")
    commit("squashed")
    update(*app("overload"))
    assert in_profile(app("overload")) == {START, TOTAL, OVERLOAD}


def test_through_a_mapping_the_part_of_a_recorded_entry_counts_as_recorded(app, scratch):
    store = ["--store=store", "--revision=one"]
    rules("a.txt", [START, TOTAL])
    hotset("convert", "a.txt", *app("shrunk"), "--to=art-015", "-o", "a.prof")
    update(*app("shrunk"), *store, "--fresh=a.prof")
    update(*app("shrunk-extracted"), *store)
    assert in_profile(app("shrunk-extracted")) == {START, TOTAL, "Lshop/Cart;->amount()V"}
    assert "recorded" not in json.loads(next(scratch.rglob("record.json")).read_text())


def test_a_checked_in_reference_gets_the_part(app):
    rules("baseline.txt", [START, TOTAL])
    flags = ["--reference", "baseline.txt", "--old-app", app("first")[1], *app("overload")]
    assert exported(*flags) == {START, TOTAL, OVERLOAD}
    assert "keep this --old-app" in hotset("update", "--out", "out", *flags).stderr
    assert in_profile(app("overload")) == {START, TOTAL, OVERLOAD}


def test_explain_says_where_a_part_came_from(step):
    step("first", fresh=[START, TOTAL])
    step("overload")
    assert (f"  its code came out of {TOTAL}, so the binary profile has it already\n"
            in hotset("explain", OVERLOAD).stdout)
    step("overload", "--force")
    (story,) = json.loads(hotset("explain", OVERLOAD, "--json").stdout)["matches"]
    assert (story["status"], story["part_of"]) == ("listed", TOTAL)
    assert [(event["event"], event["subject"]) for event in story["events"]] == [
        ("seen", "overload"), ("entered", "overload")]
