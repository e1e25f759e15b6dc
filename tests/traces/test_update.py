"""A Perfetto trace adds to a reference, and takes nothing from it."""

from pathlib import Path

import pytest

from support import git, hotset
from support.dex import apk, numbered, rules
from support.runs import listed, refusal, update
from support.traces import PACKAGE, method_trace, missed, save

METHODS = numbered(0, 40)
RECORDED, MISSED, MORE = METHODS[:20], METHODS[20:25], METHODS[25:30]
FOLLOW = "--merge=follow"


@pytest.fixture(autouse=True)
def project(scratch):
    git.init()
    apk("app.apk", METHODS)
    rules("recording.txt", RECORDED)
    save("a.trace", missed(*MISSED))
    save("b.trace", missed(*MORE))


def again(*fresh, flags=(FOLLOW,), least=1):
    return update("--app=app.apk", f"--min-new-methods={least}", "--min-new-methods-percent=0",
                  *flags, *(f"--fresh={path}" for path in fresh))


def step(*fresh, **options):
    git.commit()
    return again(*fresh, **options)


def names():
    return sorted(line.lstrip("HSP") for line in listed())


def test_alone_it_drops_nothing_and_a_rerun_repeats():
    step("recording.txt")
    decision = step("a.trace")
    assert (decision["methods"]["new"], decision["methods"]["dropped"]) == (5, 0)
    assert names() == RECORDED + MISSED
    Path("out/methods.txt").unlink()
    assert again("a.trace") == decision and names() == RECORDED + MISSED


def test_a_recording_is_followed_with_its_traces():
    step(rules("old.txt", METHODS[:22] + METHODS[39:]))
    assert step("recording.txt", "a.trace")["methods"]["dropped"] == 1
    assert names() == RECORDED + MISSED


def test_additions_last_until_there_is_a_new_recording():
    step("recording.txt")
    step("a.trace")
    assert step("recording.txt")["verdict"] == "skip"
    step("recording.txt", "b.trace")
    step("recording.txt", flags=[FOLLOW, "--force"])
    assert names() == RECORDED + MISSED + MORE
    assert step(rules("new.txt", RECORDED[1:]))["methods"]["dropped"] == 11
    assert names() == RECORDED[1:]


def test_small_additions_wait_and_add_up():
    step("recording.txt")
    assert step("a.trace", least=8)["verdict"] == "skip"
    assert step("recording.txt", least=8)["verdict"] == "skip"
    assert step("b.trace", least=8)["methods"]["new"] == 10


def test_it_does_not_erase_what_a_skipped_recording_would_drop():
    step("recording.txt")
    later = rules("later.txt", RECORDED[2:])
    step(later, least=20)
    step("a.trace", least=20)
    numbers = step(later, "b.trace", least=20)["methods"]
    assert (numbers["new"], numbers["dropped"]) == (10, 2)
    step(later)
    assert names() == RECORDED[2:] + MISSED + MORE


def test_a_method_trace_is_a_recording():
    step("recording.txt")
    assert step(save("calls.trace", method_trace(RECORDED[2:])))["methods"]["dropped"] == 2


def test_it_ages_nothing():
    expiring = ["--expire-after=1"]
    step("recording.txt", flags=expiring)
    step("a.trace", flags=expiring)
    assert step("b.trace", flags=expiring)["methods"]["expired"] == 0
    assert names() == RECORDED + MISSED + MORE
    step("recording.txt", "b.trace", flags=expiring)
    assert names() == RECORDED + MORE


def test_traces_have_shares_of_their_own():
    step("recording.txt", "a.trace", "b.trace", save("c.trace", missed(*MISSED)),
         flags=["--min-share=60"])
    assert names() == RECORDED + MISSED
    assert "a.trace" in hotset("explain", MISSED[0]).stdout


def test_a_trace_that_missed_nothing_is_a_skip():
    step("recording.txt")
    clean = save("clean.trace", missed("Ljava/util/Map;"))
    assert step(clean, flags=[FOLLOW, "--process", PACKAGE])["verdict"] == "skip"
    assert names() == RECORDED


def test_a_benchmarks_folder_gives_its_traces_unless_it_has_a_profile():
    save("run/app-benchmarkData.json", b"{}")
    save("run/Startup_iter000.perfetto-trace", missed(*MISSED))
    save("run/Startup-methodTracing.trace", method_trace(MORE))
    again("run", flags=["--store=none"])
    assert names() == MISSED
    save("run/generator/Generator-baseline-prof.txt", b"")
    assert "no profile in it" in refusal("update", "--out=out", "--fresh=run")
    rules("run/generator/Generator-baseline-prof.txt", RECORDED)
    said = hotset("update", "--app=app.apk", "--store=none", "--out=out", "--fresh=run").stderr
    assert names() == RECORDED and "2 traces" in said


@pytest.mark.parametrize("fresh, flag, is_idle", [
    ("recording.txt", f"--process={PACKAGE}", True), ("a.trace", "--min-calls=2", True),
    ("a.trace", f"--process={PACKAGE}", False), ("a.trace", "--startup-window=1", False)])
def test_a_setting_without_effect_is_said(fresh, flag, is_idle):
    said = hotset("update", "--out=out", "--fresh", fresh, flag).stderr
    assert ("has no effect" in said) == is_idle


def test_a_bad_trace_can_be_skipped():
    old = save("old.trace", missed("Compiling"))
    assert "names no method" in refusal("update", "--out=out", "--fresh", old)
    assert "every profile is bad" in refusal("update", "--out=out", "--fresh", old, "--skip-bad")
    step("a.trace", old, flags=["--skip-bad"])
    assert names() == MISSED


@pytest.mark.parametrize("traced, other", [("main", "side"), ("side", "main")])
def test_a_merge_keeps_what_a_trace_added_on_either_side(traced, other):
    step("recording.txt")
    git.git("branch", "side")
    for branch, fresh in (traced, "a.trace"), (other, "recording.txt"):
        git.git("checkout", "-q", branch)
        git.commit(branch)
        again(fresh)
    git.git("checkout", "-q", "main")
    git.git("merge", "-q", "--no-ff", "side", "-m", "merge")
    again("recording.txt")
    assert names() == RECORDED + MISSED


def test_what_a_wildcard_of_the_reference_covers_is_not_new():
    reference = rules("reference.txt", ["Lapp/Main;->*()V"])
    decision = update("--reference", reference, "--fresh=a.trace", "--emit", f"text={reference}")
    assert decision["methods"]["new"] == 0
