"""A team records anew, and the list follows its last recording."""

import json
from pathlib import Path

import pytest

from support import hotset, shared
from support.dex import apk, numbered, rules
from support.git import commit, git, init
from support.runs import listed, refusal, state, update

FOLLOW = ("--merge", "follow")
CHECKED_IN = ("--reference", "kept.txt", "--emit", "text=kept.txt")


@pytest.fixture(params=["store", "checked-in"])
def follow(request):
    """Commits, and follows a file or a list of methods. Gives the flags too."""
    init()
    Path("kept.txt").touch()

    def run(recording=None, *flags):
        commit()
        if isinstance(recording, list):
            recording = rules("fresh.txt", recording)
        return update(*run.flags, *["--fresh", recording] * bool(recording), *flags)
    run.flags = FOLLOW + CHECKED_IN * (request.param == "checked-in")
    return run


def numbers(decision):
    return [decision["reason"], *[decision["methods"][key] for key in ("new", "dropped", "lost")]]


def united(lines):
    """Macrobenchmark has written a method once for each set of flags."""
    flags = {}
    for line in lines:
        name = line.lstrip("HSP")
        flags.setdefault(name, set()).update(line[:-len(name)])
    return sorted("".join(flag for flag in "HSP" if flag in own) + name
                  for name, own in flags.items())


def test_now_in_android(follow):
    may, december = (shared(f"corpus/android/rules/nowinandroid-2022-{month}.txt")
                     for month in ("05", "12"))
    lines = listed(december)
    assert follow(may)["reason"] == "first-profile"
    assert follow(december)["verdict"] == "compile"
    assert listed() == united(lines)

    Path("changed.txt").write_text("".join(
        f"{line.replace(';->', 'Other;->', 1) if number < 70 else line}\n"
        for number, line in enumerate(lines)))
    assert numbers(follow("changed.txt")) == ["small-delta", 70, 70, 0]

    Path("cut.txt").write_text("\n".join(lines[:400]) + "\n")
    commit()
    before = state()
    assert "max-drop-percent is 50" in refusal("update", *follow.flags, "--fresh=cut.txt",
                                               "--out=out")
    assert state() == before and listed() == united(lines)


def test_drift_adds_up_and_nothing_is_pending(follow):
    follow(numbered(0, 1000))
    assert numbers(follow(numbered(0, 1060))) == ["small-delta", 60, 0, 0]
    assert numbers(follow(numbered(0, 1000) + numbered(2000, 2060))) == ["small-delta", 60, 0, 0]
    assert numbers(follow(numbered(99, 1000))) == ["small-delta", 0, 99, 0]
    assert len(listed()) == 1000
    assert numbers(follow(numbered(100, 1001))) == ["stale", 1, 100, 0]
    assert listed() == listed("fresh.txt")


def test_flags_follow_too(follow):
    follow(numbered(0, 1000))
    Path("cooled.txt").write_text(rules("a", numbered(0, 100), "P").read_text() +
                                  rules("b", numbered(100, 1000), "HP").read_text())
    assert numbers(follow("cooled.txt")) == ["stale", 0, 100, 0]
    assert listed() == sorted(listed("cooled.txt"))
    if follow.flags == FOLLOW:
        assert "stale    cooled: " in hotset("explain", "m00000").stdout


def test_the_lost_and_the_dropped_weigh_together(follow):
    follow(numbered(0, 1000), "--app", apk("a.apk", numbered(0, 1000)))
    decision = follow(numbered(100, 1000), "--app", apk("a.apk", numbered(50, 1000)))
    assert numbers(decision) == ["stale", 0, 50, 50] and decision["merge"] == "follow"


def test_a_run_with_no_recording_drops_nothing(follow):
    follow(numbered(0, 1000))
    assert numbers(follow(None, "--force")) == ["forced", 0, 0, 0]
    assert len(listed()) == 1000


def test_the_percentages_default_to_2(follow):
    follow(numbered(0, 10000))
    assert follow()["methods"]["threshold"] == 200
    assert follow(None, "--min-new-methods-percent=20")["methods"]["threshold"] == 2000


def test_a_key_of_the_file_wins_over_that_default():
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n  app:\n    min-new-methods-percent: 7\n")
    kept = rules("kept.txt", numbered(0, 10000))
    assert update(*FOLLOW, "--reference", kept)["methods"]["threshold"] == 700


@pytest.mark.parametrize("recording, flags, said", [
    (numbered(0, 499), [], "from 1,000 hot methods to 499"),
    (numbered(0, 800), ["--max-drop-percent=19"], "a drop of 20%"),
    (numbered(200, 1200), ["--require-rule=HLapp/Main;->m0000*()V"], "lose the required rule"),
])
def test_a_guard_refuses_until_it_is_forced(follow, recording, flags, said):
    follow(numbered(0, 1000))
    words = ["update", *follow.flags, "--fresh", rules("bad.txt", recording), "--out=out", *flags]
    before = state()
    assert said in refusal(*words) and said in refusal(*words, "--dry-run")
    assert state() == before
    hotset(*words, "--force")
    assert listed() == listed("bad.txt")


def test_what_the_guards_let_through(follow):
    follow(numbered(0, 1000))
    assert follow(numbered(0, 500))["verdict"] == "compile"
    done = hotset("update", *follow.flags, "--fresh", rules("a.txt", numbered(0, 700)), "--out=out",
                  "--require-rule=Lapp/Never;")
    assert "did not have it before" in done.stderr and len(listed()) == 700


def test_a_recording_with_nothing_hot_is_no_quiet_skip(follow):
    follow(numbered(0, 1000))
    assert "to 0" in refusal("update", *follow.flags, "--out=out",
                             "--fresh", rules("cold.txt", numbered(0, 1000), "P"))


def test_under_union_the_limit_applies_only_where_it_is_set():
    init()
    update("--fresh", rules("a.txt", numbered(0, 1000)))
    commit()
    words = ["update", "--out=out", "--expire-after=1", "--fresh", rules("b.txt", numbered(0, 10))]
    assert "a drop of 99%" in refusal(*words, "--max-drop-percent=30")
    hotset(*words)
    assert len(listed()) == 10


@pytest.mark.parametrize("line", ["[App]Shop.Cart:M{:04} void()", "Cart.m{:04}"])
def test_other_runtimes(follow, line):
    def recording(first, end):
        Path("list.txt").write_text("".join(f"{line.format(n)}\n" for n in range(first, end)))
        return "list.txt"

    follow(recording(0, 1000))
    assert "lose the required rule" in refusal("update", *follow.flags, "--out=out", "--fresh",
                                               recording(200, 1000), "--require-rule",
                                               line.format(7))
    Path("kept.txt").write_text("# Ours.\n" + Path("kept.txt").read_text())
    assert numbers(follow(recording(200, 1000))) == ["stale", 0, 200, 0]
    assert [text for text in listed() if text[0] != "#"] == listed("list.txt")
    assert listed("kept.txt") == ["# Ours.", *listed() * (follow.flags != FOLLOW)]


def test_explain_log_summary_and_report_tell_of_the_dropped():
    first = init()
    update(*FOLLOW, "--fresh", rules("a.txt", numbered(0, 1000)))
    second = commit()
    update(*FOLLOW, "--fresh", rules("b.txt", numbered(10, 1000)))

    def story(name):
        match, = json.loads(hotset("explain", name, "--json").stdout)["matches"]
        return match["status"], [(event["event"], event["revision"], event.get("cause"))
                                 for event in match["events"]]

    entered = [("seen", first, None), ("entered", first, None)]
    assert story("m00000") == ("leaving", [*entered, ("stale", second, "dropped")])
    third = commit()
    update(*FOLLOW, "--fresh", rules("c.txt", numbered(150, 1000)))
    assert story("m00100") == ("left", [*entered, ("left", third, "dropped")])
    assert story("m00999") == ("listed", entered)
    assert "dropped: the recording" in hotset("explain", "m00100").stdout
    assert "+0 -150" in hotset("log").stdout.splitlines()[1]
    assert "| dropped | unmatched |" in (summary := hotset("summary", "out").stdout)
    assert "| hot methods | 1,000 | 0 | 100 | 0 | 0 | 150 | 0 |" in summary
    assert '"dropped":150' in hotset("report", "-o", "-").stdout


def test_at_one_revision_the_last_recording_given_stands():
    init()
    one, other = rules("a.txt", numbered(0, 1000)), rules("b.txt", numbered(300, 1300))
    for recording in (one, other, one):
        update(*FOLLOW, "--fresh", recording)
        assert listed() == listed(recording)
    before = git("rev-parse", "refs/hotset/store")
    assert update(*FOLLOW, "--fresh", one)["verdict"] == "compile"
    assert git("rev-parse", "refs/hotset/store") == before
