"""A developer refactors a small app between two updates."""

import json
import re
from pathlib import Path

import pytest

from carry.outputs import counts, exported, in_profile, names
from carry.shop import TOTAL, lambda_of
from support import hotset
from support.dex import archive, rules
from support.git import commit, git
from support.runs import as_text, listed, refusal, state, update, validate

AMOUNT = "Lshop/Cart;->amount()V"
START = "Lshop/Main;->start()V"
STORE = ("--store", "store")


def run_of(name):
    return f"{name}->run()V"


@pytest.mark.parametrize("build, fates", [
    ("moved", {TOTAL: "Lstore/front/Cart;->total()V", "Lshop/Item;": "Lstore/front/Item;",
               "Lshop/Cart;->add(Lshop/Item;)V": "Lstore/front/Cart;->add(Lstore/front/Item;)V"}),
    ("class", {"Lshop/Item;->price()V": "Lshop/Product;->price()V",
               "[Lshop/Item;": "[Lshop/Product;",
               "Lshop/Cart;->add(Lshop/Item;)V": "Lshop/Cart;->add(Lshop/Product;)V"}),
    ("outer", {run_of("Lshop/Cart$2;"): run_of("Lshop/Basket$2;"),
               lambda_of(0): "Lshop/Basket$$ExternalSyntheticLambda0;"}),
    ("method", {TOTAL: AMOUNT}),
    ("edited", {TOTAL: AMOUNT}),
    ("signature", {TOTAL: "Lshop/Cart;->total(Z)V"}),
    ("other-class", {TOTAL: "Lshop/Main;->total()V"}),
    ("lambda-added", {run_of(lambda_of(0)): run_of(lambda_of(1)), lambda_of(1): lambda_of(2),
                      "Lshop/Cart;->lambda$show$0()V": "Lshop/Cart;->lambda$show$1()V"}),
    ("lambda-removed", {run_of(lambda_of(0)): None, lambda_of(1): lambda_of(0),
                        "Lshop/Cart;->lambda$show$0()V": None}),
    ("lambda-edited", {name: name for name in (run_of(lambda_of(0)),
                                               "Lshop/Cart;->lambda$show$0()V")}),
    ("task-added", {run_of("Lshop/Cart$1;"): run_of("Lshop/Cart$2;")}),
    ("tasks-swapped", {run_of("Lshop/Cart$1;"): run_of("Lshop/Cart$2;"),
                       "Lshop/Cart$2;": "Lshop/Cart$1;"}),
    ("methods-swapped", {"Lshop/Item;->price()V": "Lshop/Item;->label()V"}),
    ("name-reused", {TOTAL: AMOUNT}),
    ("interface", {"Lshop/Item;->price()V": "Lshop/RealItem;->price()V",
                   "Lshop/Cart;->add(Lshop/Item;)V": "Lshop/Cart;->add(Lshop/Item;)V"}),
    ("twins", {TOTAL: None}),
    ("unlike", {TOTAL: None}),
])
def test_export_follows(step, app, build, fates):
    step("first", fresh=[START, *fates])
    start = "Lstore/front/Main;->start()V" if build == "moved" else START
    assert exported(*app(build)) == {start, *filter(None, fates.values())}


@pytest.mark.parametrize("first, build, fates", [
    ("first", "moved-rewritten", {"Lshop/Item;->price()V": "Lstore/Item;->price()V"}),
    ("inner-package", "inner-package-rewritten",
     {"Lshop/ui/Page;->draw()V": "Lstore/ui/Page;->draw()V"}),
    ("first", "signature-rewritten", {TOTAL: "Lshop/Cart;->total(Z)V"}),
    ("utility", "utility-split",
     {f"Lshop/Utils;->{name}()V": f"Lshop/{owner};->{name}()V" for owner, name in [
         ("Primes", "gcd"), ("Digits", "round"), ("Digits", "clamp"), ("Arrays", "copy")]}),
])
def test_a_name_that_has_stayed_outweighs_changed_code(step, app, first, build, fates):
    step(first, fresh=fates)
    assert exported(*app(build)) == set(fates.values())


def test_a_namesake_in_another_class_needs_some_of_the_code(step, app):
    step("utility", fresh=[START, "Lshop/Utils;->gcd()V"])
    assert exported(*app("utility-replaced")) == {START}


def test_a_deleted_package_is_not_taken_for_a_new_one_with_the_same_class_names(step, app):
    step("chat", fresh=[START, "Lchat/Adapter;", "Lchat/Presenter;-><init>()V"])
    assert exported(*app("pay")) == {START}


def test_a_kept_name_in_a_minified_app_still_counts(step, app):
    step("worker", fresh=[run_of("Lq/Worker;")])
    assert exported(*app("worker-rewritten")) == {run_of("Lq/Worker;")}


def test_letters_are_followed_where_only_the_methods_have_them(step, app):
    step("members", fresh=["Lshop/Cart;->a()V"])
    assert exported(*app("members-anew")) == {"Lshop/Cart;->b()V"}


def test_a_minifiers_letters_follow_the_code_with_no_mapping(step, app):
    cart, item, shelf, till = (f"Lq/{letter};" for letter in "abcd")
    step("lettered", fresh=[cart, f"{cart}->a()V", f"{item}->a()V", shelf, f"{shelf}->b()V",
                            f"{till}->b()V"])
    assert exported(*app("lettered-anew")) == {"Lq/b;", "Lq/b;->b()V", "Lq/c;->a()V", "Lq/d;->b()V"}


def test_nothing_is_carried_to_an_invalid_name(step, builds):
    step("first", fresh=[START, TOTAL])
    code = (builds / "method.dex").read_bytes()
    Path("broken.dex").write_bytes(code.replace(b"amount", b"am#unt"))
    assert exported("--app", "broken.dex") == {START}


def test_a_skip_keeps_the_list_and_binds_the_new_names(step, app):
    step("first", fresh=[START, TOTAL])
    before = state("out")[Path("out/methods.txt")]
    decision = step("method")
    assert (decision["verdict"], counts(decision)) == ("skip", [2, 0, 0, 1])
    assert state("out")[Path("out/methods.txt")] == before
    assert in_profile(app("method")) == exported(*app("method")) == {START, AMOUNT}
    assert exported() == {START, TOTAL}


def test_renames_add_up_until_a_compile_publishes_them(step):
    step("first", fresh=[START, TOTAL])
    step("method")
    assert counts(step("method")) == counts(step("method-again")) == [2, 0, 0, 1]
    step("method-again", "--force")
    assert names() == {START, "Lshop/Cart;->due()V"}
    assert counts(step("method-again")) == [2, 0, 0, 0]


def test_a_rename_that_is_undone_counts_no_more(step):
    step("first", fresh=[START, TOTAL])
    step("method")
    assert counts(step("first")) == [2, 0, 0, 0]


def test_carried_and_lost_together_make_the_list_stale(step):
    step("first", fresh=[run_of(lambda_of(0)), run_of(lambda_of(1)), START])
    assert step("lambda-removed", "--min-new-methods", "3")["verdict"] == "skip"
    decision = step("lambda-removed", "--min-new-methods", "2")
    assert (decision["reason"], counts(decision)) == ("stale", [3, 0, 1, 1])
    assert names() == {START, run_of(lambda_of(0))}


def test_a_fresh_profile_in_the_new_names_brings_nothing_new(step):
    step("first", fresh=[START, TOTAL])
    assert counts(step("method", fresh=[AMOUNT])) == [2, 0, 0, 1]


def test_new_code_under_an_old_number_is_new(step, app):
    step("first", fresh=[run_of(lambda_of(0))])
    assert counts(step("lambda-added", fresh=[run_of(lambda_of(0))])) == [1, 1, 0, 1]
    step("lambda-added", "--force")
    assert names() == {run_of(lambda_of(0)), run_of(lambda_of(1))}


def test_pending_entries_are_carried(step):
    step("first", fresh=[START])
    assert step("first", fresh=[TOTAL])["verdict"] == "skip"
    assert counts(step("method", "--force")) == [1, 1, 0, 0]
    assert names() == {START, AMOUNT}


def test_an_entry_ages_under_its_current_name(step):
    step("first", fresh=[START, TOTAL])
    for _ in range(2):
        step("method", "--expire-after", "2", fresh=[AMOUNT])
    step("method", "--expire-after", "2", "--force", fresh=[START])
    assert names() == {START, AMOUNT}


def test_each_side_of_a_merge_is_carried_from_its_own_build(step, app):
    step("first", fresh=[START])
    git("checkout", "-qb", "side")
    step("task-added", "--force", fresh=[run_of("Lshop/Cart$3;")])
    git("checkout", "-q", "main")
    step("first", "--force", fresh=[run_of("Lshop/Cart$1;")])
    git("merge", "-q", "--no-ff", "-m", "merge", "side")
    assert exported(*app("task-added")) == {START, run_of("Lshop/Cart$2;"), run_of("Lshop/Cart$3;")}


def test_a_merge_keeps_both_meanings_of_one_name(step):
    step("first", fresh=[START])
    git("checkout", "-qb", "side")
    step("task-added", "--force", fresh=[run_of("Lshop/Cart$1;")])
    git("checkout", "-q", "main")
    step("first", "--force", fresh=[run_of("Lshop/Cart$1;")])
    git("merge", "-q", "--no-ff", "-m", "merge", "side")
    step("task-added", "--force")
    assert names() == {START, run_of("Lshop/Cart$1;"), run_of("Lshop/Cart$2;")}


def record_twice_and_sync(here, there):
    """Two stores start from one record, and each records the revision `b` with its own flags."""
    for store, flags in (("here", here), ("there", there)):
        update(*flags[0], "--store", store, "--revision", "a", "--fresh",
               rules("fresh.txt", [START, TOTAL]))
        update(*flags[1], "--store", store, "--revision", "b", "--base", "a")
    hotset("sync", "--store", "here", "there")


@pytest.mark.parametrize("store", ["here", "there"])
def test_a_record_that_sync_has_united_is_still_carried(app, store):
    price, label = "Lshop/Item;->price()V", "Lshop/Item;->label()V"
    record_twice_and_sync(*[
        (app("first"), [*app("method"), "--force", "--fresh", rules(f"{number}.txt", [name])])
        for number, name in enumerate((price, label))])
    assert exported(*app("method-again"), "--store", store, "--revision", "b") == {
        START, "Lshop/Cart;->due()V", price, label}


def test_an_update_with_no_app_hands_the_outline_on(step, app):
    step("first", fresh=[START, TOTAL])
    commit()
    update()
    assert exported(*app("method")) == {START, AMOUNT}


def test_no_carry_goes_by_names(step, app):
    step("first", fresh=[START, TOTAL])
    assert exported(*app("method"), "--no-carry") == {START}
    assert counts(step("method", "--no-carry")) == [2, 0, 1, 0]


def test_the_summary_says_what_was_carried(step, app):
    step("first", fresh=[START, TOTAL])
    commit()
    assert "1 of them carried" in hotset("export", "--out", "o", *app("method")).stdout
    assert "2 in the reference, 1 carried" in hotset("update", "--out", "o", *app("method")).stdout
    assert " +0 -0 ~1 " in hotset("log").stdout
    assert "| hot methods | 2 | 0 | 100 | 0 | 1 | 0 | 0 |" in hotset("summary", "o").stdout


def test_receivers_of_an_inline_cache_follow_their_class(step, app):
    Path("cached.txt").write_text("HSPLshop/Cart;->sync()V+]Ljava/lang/Runnable;Lshop/Cart$1;\n")
    update(*app("first"), "--fresh", "cached.txt")
    step("class")
    assert "Lshop/Cart$1;" in as_text("out/reference.prof", *app("class"), to="text-profman")[0]
    step("tasks-swapped")
    line, = as_text("out/reference.prof", *app("tasks-swapped"), to="text-profman")
    assert "Lshop/Cart$2;" in line and "Lshop/Cart$1;" not in line


def test_source_names_are_carried_through_mappings(step, app):
    step("shrunk", fresh=[TOTAL, run_of(lambda_of(0)), "Lshop/Item;->price()V",
                          "Lshop/Item;->inlined()V"])
    assert exported(*app("shrunk-next")) == {AMOUNT, run_of(lambda_of(1)),
                                             "Lshop/Product;->price()V",
                                             "Lshop/Product;->inlined()V"}


@pytest.mark.parametrize("build, fates", [
    ("shrunk-next", {"Lshop/Item$Gone;->f()V": "Lshop/Product$Gone;->f()V",
                     "Lshop/Gone;": "Lshop/Gone;"}),
    ("shrunk-moved", {"Lshop/Gone;->f(Lshop/Item;)V": "Lstore/Gone;->f(Lstore/Item;)V",
                      "Lshop/sub/Gone;": "Lshop/sub/Gone;"}),
])
def test_a_class_that_the_shrinker_removed_goes_with_its_surroundings(step, app, build, fates):
    step("shrunk", fresh=[START, *fates])
    assert {name for name in exported(*app(build)) if "Gone" in name} == set(fates.values())


def test_with_a_mapping_a_numbered_name_is_dropped_only_if_other_code_has_it(step, app):
    task = {"Lshop/Cart$2;", run_of("Lshop/Cart$2;")}
    step("shrunk", fresh=[START, *task, lambda_of(0), run_of(lambda_of(0)),
                          "Lshop/Cart;->lambda$show$0()V"])
    assert task < exported(*app("shrunk-rewritten"))
    assert exported(*app("shrunk-lambda-removed")) == {START, *task}


def test_a_method_inlined_into_a_new_one_keeps_its_name(step, builds):
    step("shrunk", fresh=[START, TOTAL])
    Path("mapping.txt").write_text(re.sub(
        r"void amount\(\)(.*\n)", r"1:1:void total():5:5\1    1:1:void amount():9\1",
        (builds / "shrunk-next.txt").read_text()))
    flags = ("--app", builds / "shrunk-next.dex", "--mapping", "mapping.txt")
    assert exported(*flags) == {START, TOTAL}


def test_a_build_with_a_mapping_is_not_matched_to_one_without(step, app):
    step("first", fresh=[START, TOTAL])
    assert "by names alone" in hotset("export", "--out", "out", *app("shrunk-next")).stderr
    assert AMOUNT not in names()


def test_the_record_has_the_old_name_and_the_new(app):
    update(*app("first"), *STORE, "--revision", "a", "--fresh", rules("fresh.txt", [START, TOTAL]))
    update(*app("method"), *STORE, "--revision", "b", "--base", "a")
    record = Path("store/default/named/b")
    validate(json.loads((record / "record.json").read_text()), "record")
    gone, = listed(record / "gone.txt")
    assert {TOTAL, "cause=carried", f"now={AMOUNT}"} <= set(gone.split("\t"))


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"outline")])
def test_a_damaged_outline_is_an_error(app, damage):
    update(*app("first"), *STORE, "--revision", "a", "--fresh", rules("fresh.txt", [START]))
    damage(Path("store/default/named/a/outline.bin"))
    message = refusal("export", *app("method"), *STORE, "--revision", "a", "--out", "o", status=4)
    assert "outline.bin is" in message and "--drop a" in message


def test_a_repeat_with_its_outputs_in_place_does_not_open_the_app(builds):
    apk = archive("app.apk", {"classes.dex": (builds / "first.dex").read_bytes()})
    flags = ("--app", apk, *STORE, "--revision", "a", "--fresh", rules("fresh.txt", [START]),
             "--emit", "dm=app.dm", "--depfile", "out.d")
    first = update(*flags)
    sound = apk.read_bytes()
    apk.write_bytes(sound[:60] + bytes(40) + sound[100:])
    before = state()
    assert update(*flags) == first and state() == before
    Path("app.dm").write_bytes(b"changed")
    assert "classes.dex" in refusal("update", "--out", "out", *flags)
    apk.write_bytes(sound)
    assert update(*flags) == first
    assert Path("app.dm").read_bytes() == before[Path("app.dm")][0]


@pytest.mark.parametrize("builds_after, is_listed", [
    (["lambda-removed", "first"], True),
    (["lambda-added", "lambda-removed", "lambda-added", "first"], True),
    (["lambda-removed", "lambda-replaced"], False)])
def test_a_lost_name_comes_back_only_with_its_code(step, builds_after, is_listed):
    body = "Lshop/Cart;->lambda$show$0()V"
    step("first", fresh=[START, body])
    for name in builds_after:
        step(name)
    assert exported("--names=current") == {START, *[body] * is_listed}


def test_an_entry_that_was_renamed_and_then_lost_comes_back_under_its_last_name(step):
    step("first", fresh=[START, "Lshop/Cart;->lambda$show$0()V"])
    for name in ("lambda-added", "lambda-removed", "lambda-added"):
        step(name)
    assert exported("--names=current") == {START, "Lshop/Cart;->lambda$show$1()V"}
