"""A profile that grows and shrinks from commit to commit."""

from pathlib import Path

import pytest

from support import git, hotset
from support.dex import apk, numbered, rules
from support.runs import listed, state, update


def record(methods, *flags, letters="HSP"):
    git.commit()
    return update("--fresh", rules("fresh.txt", methods, letters), *flags)


def outcome(decision, kind="methods"):
    return decision["reason"], decision[kind]["new"], decision[kind]["threshold"]


@pytest.fixture(autouse=True)
def repository(scratch):
    git.init()


@pytest.mark.parametrize("store", ["git", "../store"])
def test_small_changes_add_up_and_every_run_can_be_repeated(store):
    app = apk("app.apk", numbered(0, 1500))
    steps = [(numbered(0, 1000), "compile", ("first-profile", 1000, 100), 1000),
             (numbered(1000, 1199), "skip", ("small-delta", 199, 200), 1000),
             (numbered(1199, 1200), "compile", ("new-methods", 200, 200), 1200)]
    for methods, verdict, numbers, size in steps:
        before = state("out")
        decision = record(methods, "--app", app, "--store", store)
        assert (decision["verdict"], outcome(decision)) == (verdict, numbers)
        assert len(listed()) == size
        after = state("..")
        if verdict == "skip":
            assert state("out")[Path("out/methods.txt")] == before[Path("out/methods.txt")]
        assert update("--fresh", "fresh.txt", "--app", app, "--store", store) == decision
        assert state("..") == after
    hotset("export", "--revision", "HEAD~2", "--store", store, "--out", "first")
    assert listed("first/methods.txt") == ["HSP" + name for name in numbered(0, 1000)]


def test_classes_have_their_own_threshold():
    classes = [f"Lapp/C{number};" for number in range(150)]
    record(classes[:100])
    assert outcome(record(classes[:149]), "classes") == ("small-delta", 49, 50)
    assert outcome(record(classes[149:]), "classes") == ("new-classes", 50, 50)


def test_thresholds_can_be_set_and_are_never_zero():
    record(numbered(0, 1000))
    android_14 = ["--min-new-methods", "0", "--min-new-methods-percent", "2"]
    assert outcome(record(numbered(0, 1019), *android_14)) == ("small-delta", 19, 20)
    none = ["--min-new-methods", "0", "--min-new-methods-percent", "0"]
    assert outcome(record(numbered(0, 1), *none)) == ("new-methods", 19, 1)
    assert outcome(record(numbered(0, 1), *none)) == ("small-delta", 0, 1)


def test_other_flags_wait_until_something_compiles():
    record(numbered(0, 1), letters="H")
    assert outcome(record(numbered(0, 500), letters="S")) == ("small-delta", 0, 100)
    assert listed() == ["HLapp/Main;->m00000()V"]
    assert record(numbered(0, 1), "--force", letters="P")["reason"] == "forced"
    assert listed()[:2] == ["HSPLapp/Main;->m00000()V", "SLapp/Main;->m00001()V"]
    assert outcome(record(numbered(1, 101), letters="H")) == ("new-methods", 100, 100)


def test_nothing_hot_is_a_skip_with_outputs():
    decision = record(numbered(0, 500), letters="S")
    assert (decision["verdict"], decision["reason"], listed()) == ("skip", "empty", [])
    assert record(numbered(0, 1))["reason"] == "first-profile"
    assert len(listed()) == 500


def test_losses_add_up_until_the_reference_is_stale():
    record(numbered(0, 1000), "--app", apk("app.apk", numbered(0, 1000)))
    decision = record(numbered(198, 210), "--app", apk("app.apk", numbered(199, 1000)))
    assert decision["verdict"] == "skip"
    assert (decision["methods"]["lost"], decision["methods"]["unmatched"]) == (199, 1)
    assert len(listed()) == 1000
    decision = record(numbered(200, 210), "--app", apk("app.apk", numbered(200, 1000)))
    assert (decision["reason"], decision["methods"]["lost"]) == ("stale", 200)
    assert len(listed()) == 800


def test_other_inputs_build_on_the_record_of_their_revision():
    first = record(numbered(0, 1000))
    second = update("--fresh", rules("more.txt", numbered(1000, 1200)))
    assert (second["base"], second["reason"]) == (first["revision"], "new-methods")
    assert update("--fresh", "fresh.txt") == first
    assert len(listed()) == 1200


def test_exit_code_tells_the_verdict():
    rules("fresh.txt", numbered(0, 1))
    hotset("update", "--fresh", "fresh.txt", "--out", "out", "--exit-code", status=1)
    git.commit()
    hotset("update", "--fresh", "fresh.txt", "--out", "out", "--exit-code", status=0)


def test_the_summary_for_people():
    first = record(numbered(0, 1000))["revision"]
    second = git.commit()
    rules("fresh.txt", numbered(0, 150, "Lapp/ui/List;") + numbered(0, 60, "Lapp/net/Http;"))
    assert hotset("update", "--fresh", "fresh.txt", "--out", "out").stdout == f"""\
default at {second[:7]}, from {first[:7]}: compile (new-methods), since the new hot methods reach \
their threshold
  read     fresh.txt: 210 methods, 0 classes
  methods  210 new, threshold 200; 1,000 in the reference
  classes  0 new, threshold 50; 0 in the reference
  new in   app.ui 150, app.net 60
  wrote    out/methods.txt, out/decision.json; recorded
"""
