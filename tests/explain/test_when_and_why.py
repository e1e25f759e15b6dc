"""When an entry came, from which input, and why it waits or went."""

import gzip
import shutil
from pathlib import Path

from explain.asking import explain, record, story
from support import git, hotset
from support.dex import apk, numbered, rules
from support.runs import refusal, update

BASE = numbered(0, 20)
EXTRA = "Lapp/Extra;->run()V"
ONE = [("seen", "one", "one.txt"), ("entered", "one")]


def test_a_method_waits_and_then_enters():
    git.init()
    record("one", BASE)
    seen = record("two", [EXTRA])
    assert story(EXTRA) == ["pending", ("seen", "two", "two.txt")]
    assert hotset("explain", "Extra.run").stdout == (
        f"{EXTRA}\n  pending until the next compile: hot, startup, post-startup\n"
        "  a compile takes 100 new hot methods, and there is 1 so far\n"
        f"  at {seen[:7]}  two\n    seen     in two.txt\n")
    entered = record("three", [EXTRA, *BASE], "--force")
    assert story(EXTRA) == ["listed", ("seen", "two", "two.txt"), ("entered", "three")]
    events = explain(EXTRA)["matches"][0]["events"]
    assert [event["revision"] for event in events] == [seen, entered]
    assert story(BASE[0]) == ["listed", *ONE]
    assert story(EXTRA, "--revision", "HEAD~")[0] == "pending"


def test_a_listed_method_becomes_hot():
    git.init()
    update("--fresh", rules("base.txt", BASE), "--fresh", rules("start.txt", [EXTRA], "S"))
    record("two", [EXTRA])
    assert "listed: startup; pending: hot, post-startup" in hotset("explain", EXTRA).stdout
    assert story(EXTRA) == ["listed", ("seen", "first", "start.txt", 1, 2), ("entered", "first"),
                            ("seen", "two", "two.txt")]
    record("three", BASE, "--force")
    assert story(EXTRA) == ["listed", ("seen", "two", "two.txt"), ("entered", "three")]


def test_a_lost_method_stays_until_a_compile_and_may_return():
    git.init()
    record("one", [EXTRA, *BASE], app=[EXTRA, *BASE])
    record("two", BASE, app=BASE)
    record("three", BASE, app=BASE)
    assert story(EXTRA) == ["leaving", *ONE, ("stale", "two", "lost")]
    record("four", BASE, "--force", app=BASE)
    gone = [*ONE, ("stale", "two", "lost"), ("left", "four", "lost")]
    assert story(EXTRA) == ["left", *gone]
    assert "left     lost: the app no longer defines it" in hotset("explain", EXTRA).stdout
    record("five", [EXTRA], "--force", app=[EXTRA, *BASE])
    assert story(EXTRA) == ["listed", *gone, ("seen", "five", "five.txt"), ("entered", "five")]


def test_a_method_that_is_back_before_a_compile_never_left():
    git.init()
    record("one", [EXTRA, *BASE], app=[EXTRA, *BASE])
    record("two", BASE, app=BASE)
    record("three", BASE, app=[EXTRA, *BASE])
    assert story(EXTRA) == ["listed", *ONE]


def test_expired_and_excluded_are_told_from_lost():
    git.init()
    record("one", [EXTRA, *BASE], app=[EXTRA, *BASE])
    record("two", BASE[2:], "--force", "--expire-after", "1", "--exclude-type", "Extra",
           app=[EXTRA, *BASE[1:]])
    assert [story(name)[-1] for name in (BASE[0], BASE[1], EXTRA)] == [
        ("left", "two", "lost"), ("left", "two", "expired"), ("left", "two", "excluded")]


def test_a_pending_method_goes_at_once():
    git.init()
    record("one", BASE)
    record("two", [EXTRA])
    record("three", BASE, "--expire-after", "1")
    assert story(EXTRA) == ["left", ("seen", "two", "two.txt"), ("left", "three", "expired")]


def test_what_a_shrinker_removed_stays_listed():
    git.init()
    Path("mapping.txt").write_text("app.Main -> app.Main:\n")
    record("one", BASE, "--mapping", "mapping.txt", app=BASE)
    record("two", BASE[1:], "--mapping", "mapping.txt", "--force", app=BASE[1:])
    record("three", BASE[1:], "--mapping", "mapping.txt", app=BASE[1:])
    assert story(BASE[0]) == ["listed", *ONE, ("stale", "two", "shrunk")]


def test_a_later_run_at_a_revision_keeps_what_an_earlier_one_removed():
    git.init()
    record("one", [EXTRA, *BASE], app=[EXTRA, *BASE])
    record("two", BASE, "--force", app=BASE)
    update("--fresh", rules("again.txt", BASE[:5]))
    assert story(EXTRA) == ["left", *ONE, ("left", "two", "lost")]


def test_the_input_is_the_first_that_has_it_hot_whatever_the_order():
    rules("fleet/a/primary.txt", [EXTRA, BASE[0]], "S")
    rules("fleet/b/primary.txt", [EXTRA])
    rules("fleet/c/primary.txt", [EXTRA])
    inputs = [["--fresh", Path("fleet").resolve()],
              ["--fresh", rules("lab.txt", BASE[1:]).resolve()]]
    for store, (first, second) in {"x": inputs, "y": inputs[::-1]}.items():
        update(*first, *second, "--store", store, "--revision", "v1")
    assert [story(name, "--store", "x")[1] for name in (EXTRA, BASE[0], BASE[1])] == [
        ("seen", "v1", "b/primary.txt", 3, 4), ("seen", "v1", "a/primary.txt", 1, 4),
        ("seen", "v1", "lab.txt", 1, 4)]
    x, y = (Path(store, "default/named/v1/reference.txt").read_text() for store in "xy")
    assert x == y and str(Path.cwd()) not in x


def test_binary_profiles_and_tallies_are_named_too():
    git.init()
    app = apk("app.apk", [EXTRA, *BASE])
    for name, methods in {"a": BASE, "b": [EXTRA, BASE[0], "Lapp/Extra;"]}.items():
        hotset("convert", rules("rules.txt", methods), "--app", app, "--to", "art-015",
               "-o", f"devices/{name}.prof")
    update("--fresh", "devices", "--app", app)
    assert [story(name)[1] for name in (BASE[0], EXTRA, "Lapp/Extra;")] == [
        ("seen", "first", "a.prof", 2, 2), *[("seen", "first", "b.prof", 1, 2)] * 2]
    hotset("tally", "devices", "--app", app, "-o", "fleet.tally")
    update("fleet", "--fresh", "fleet.tally", "--app", app)
    assert "in fleet.tally, held by 1 of 2 profiles" in hotset(
        "explain", EXTRA, "--target", "fleet").stdout


def test_one_input_adds_a_few_bytes_to_a_record():
    update("--fresh", rules("a.txt", numbered(0, 5000)), "--store", "store", "--revision", "v1")
    packed = Path("store/default/named/v1/reference.txt.gz").read_bytes()
    lines = gzip.decompress(packed).decode().splitlines()
    assert lines[0] == f"HSP\t{BASE[0]}\tentered=v1\tseen=v1\tinput=a.txt"
    assert lines[1:] == [f"HSP\t{name}" for name in numbered(1, 5000)]


def test_an_origin_outlives_its_record():
    git.init()
    first = record("one", BASE)
    record("two", [EXTRA], "--force")
    hotset("prune", "--drop", first)
    assert story(BASE[0]) == ["listed", *ONE]
    assert explain(BASE[0])["matches"][0]["events"][0]["revision"] == first
    git.commit("three")
    update("--exclude-type", "Main")
    assert story(BASE[0]) == ["leaving", *ONE, ("stale", "three", "excluded")]


def test_both_sides_of_a_merge_keep_their_origins():
    git.init()
    record("one", BASE[:10])
    git.git("checkout", "-qb", "side")
    record("side", [EXTRA], "--force")
    git.git("checkout", "-q", "main")
    record("two", BASE[10:])
    git.git("merge", "-q", "--no-edit", "side")
    assert story(EXTRA) == ["listed", ("seen", "side", "side.txt"), ("entered", "side")]
    assert story(BASE[10]) == ["pending", ("seen", "two", "two.txt")]


def test_a_squashed_branch_is_followed_through_its_base():
    git.init()
    record("one", [EXTRA, *BASE], app=[EXTRA, *BASE])
    git.git("checkout", "-qb", "side")
    side = record("side", BASE, "--force", app=BASE)
    git.git("checkout", "-q", "main")
    record("squash", BASE, "--base", side, app=BASE)
    assert story(EXTRA) == ["left", *ONE, ("left", "side", "lost")]


def test_a_folder_store_needs_no_repository():
    flags = ["--store", "store", "--force", "--fresh", rules("a.txt", [EXTRA, *BASE])]
    update(*flags, "--revision", "v9")
    update(*flags, "--revision", "v10", "--base", "latest", "--exclude-type", "Extra")
    assert story(EXTRA, "--store", "store")[-1] == ("left", "v10", "excluded")
    assert story(EXTRA, "--store", "store", "--revision", "v9")[-1] == ("entered", "v9")
    Path("store/default/named/v9/gone.txt").write_text("junk\n")
    assert "gone.txt:1" in refusal("explain", EXTRA, "--store", "store", status=4)
    shutil.rmtree("store")
    assert "hotset sync" in refusal("explain", EXTRA, "--store", "store")
    assert "no store" in refusal("explain", EXTRA, "--store", "none", status=2)


def test_an_input_name_cannot_forge_a_line():
    git.init()
    update("--fresh", rules("a\tb\n\x1b[2J.txt", BASE))
    assert story(BASE[0])[1] == ("seen", "first", "a\tb\n\x1b[2J.txt")
    assert "in a\\x09b\\x0a\\x1b[2J.txt\n" in hotset("explain", BASE[0]).stdout
