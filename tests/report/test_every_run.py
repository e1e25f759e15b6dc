"""The lists that the page holds, against `log`, and against `explain` at the time of each run."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

from explain.asking import explain
from report.histories import SKIP, History, counted, real_history
from support import git, hotset
from support.dex import apk, numbered, rules
from support.runs import state, update


def page_data(*flags):
    page = hotset("report", "-o", "-", *flags).stdout
    return json.loads(page.split('type="application/json">')[1].split("</script>")[0])


def rows_of(data, revision, number):
    """Each as its name, its state and its size."""
    (stop,) = [one for one in data["stops"] if one["revision"] == revision]
    wanted, cells = stop["runs"][number - 1]["list"], data["rows"]
    return [(data["names"][cells[at]][0], data["states"][cells[at + 1]], cells[at + 2])
            for at in range(0, len(cells), 5) if cells[at + 3] <= wanted <= cells[at + 4]]


def check(history):
    data = page_data()
    for run in history.runs:
        rows, decision = rows_of(data, run.revision, run.number), history.logged(run)
        # A record has the sizes of its last build.
        is_last = run.number == sum(one.revision == run.revision for one in history.runs)
        for kind in "methods", "classes":
            own = [its for _, its, _ in rows if (its[1] == "C") == (kind == "classes")]
            assert [sum(mark in its[3] for its in own) for mark in "+-~"] == counted(
                decision[kind]), (run.revision, run.number)
            if is_last:
                assert sum(its[5] for its in own) == decision[kind]["unbound"]
        shown = Counter((name, its[0], its[1].strip("C")) for name, its, _ in rows
                        if its[0] not in ("recorded", "left"))
        assert shown == Counter((one["name"], one["status"], one["flags"]) for one in run.entries
                                if one["status"] != "left"), (run.revision, run.number)
        if decision["merge"] == "union" and is_last and decision["app"]:
            assert decision["code_bytes"] == sum(
                size for _, its, size in rows if its[0] in ("listed", "pending") and not its[5])
    return data


@pytest.mark.parametrize("is_minified", [False, True], ids=["plain", "minified"])
def test_real_apps_through_a_merge_a_revert_and_several_runs(is_minified):
    history = real_history(is_minified)
    check(history)
    merge = history.runs[3]
    assert history.logged(merge)["methods"]["unbound" if is_minified else "carried"] > 0
    stories = Counter(json.dumps(one["events"]) + one["name"] for one in merge.entries)
    assert max(stories.values()) == 1
    assert all(one["events"][-1]["event"] == "left" for run in history.runs for one in run.entries
               if one["status"] == "left")


@pytest.mark.parametrize("flags", [[], ["--expire-after", "2"], ["--merge", "follow"],
                                   ["--mapping", "mapping.txt"]], ids=" ".join)
@pytest.mark.parametrize("seed", range(2))
def test_a_random_month(seed, flags):
    def step():
        app = dice.sample(code, 54)
        seen = [dice.choice(["HSP", "HP", "S"]) + name for name in dice.sample(code, 40)]
        history.update(*flags, "--app", apk("app.apk", app), "--max-drop-percent", "100",
                       "--fresh", rules("fresh.txt", seen + dice.sample(classes, 3), ""),
                       *dice.choice([SKIP, SKIP, ["--force"]]))

    dice = random.Random(seed)
    classes = [f"Lapp/C{number};" for number in range(6)]
    code = [name for owner in classes for name in numbered(0, 10, owner)]
    Path("mapping.txt").write_text("app.C0 -> app.C0:\n")
    history = History()
    step()
    for day in range(8):
        if dice.random() < 0.3:
            git.git("checkout", "-qb", f"day{day}", "HEAD")
            git.commit(f"side {day}")
            step()
            git.git("checkout", "-q", "main")
            git.commit(f"main {day}")
            step()
            git.git("merge", "-q", "--no-edit", f"day{day}")
        else:
            git.commit(f"day {day}")
        for _ in range(dice.choice([1, 1, 3])):
            step()
    check(history)


@pytest.mark.parametrize("store", ["git", "../store"])
def test_it_opens_at_the_run_that_was_repeated_last(store):
    def run(name):
        return update("--fresh", f"{name}.txt", "--store", store)["verdict"]

    def opening():
        plain = hotset("report", "-o", "-", "--store", store).stdout.split("<pre>")[1]
        return page_data("--store", store)["shown"], plain.split(": ")[1].split()[0]

    git.init()
    for name, (first, end) in {"a": (0, 200), "b": (200, 210), "c": (210, 215)}.items():
        rules(f"{name}.txt", numbered(first, end))
    assert [run("a"), run("b"), opening()] == ["compile", "skip", (1, "skip")]
    before = state(".git"), state("../store")
    assert [run("a"), opening()] == ["compile", (0, "compile")]
    assert [run("b"), opening()] == ["skip", (1, "skip")]
    assert (state(".git"), state("../store")) == before
    assert [run("a"), run("c"), opening()] == ["compile", "skip", (2, "skip")]


def test_a_first_list_keeps_its_numbers_when_a_later_run_has_another_build():
    Path("mapping.txt").write_text("app.Main -> app.Main:\n")
    history = History()
    for app in numbered(0, 15), numbered(5, 20):
        history.update("--app", apk("app.apk", app), "--mapping", "mapping.txt",
                       "--fresh", rules("fresh.txt", numbered(0, 20)))
    history.update()
    check(history)


def test_only_the_last_sixteen_runs_of_a_revision_keep_their_lists():
    git.init()
    for number in range(18):
        update("--fresh", rules("one.txt", numbered(number, number + 1)))
    runs = page_data()["stops"][0]["runs"]
    assert ["list" in run for run in runs] == [False] * 2 + [True] * 16


def test_only_the_last_two_hundred_revisions_have_lists_unless_all_are_asked_for():
    rules("one.txt", numbered(0, 3))
    for number in range(202):
        hotset("update", "--fresh", "one.txt", "--out", "out", "--store", "store", "--revision",
               f"v{number}", *(["--base", "latest"] if number else []))
    for flags, lacking in ([], 2), (["--all"], 0):
        stops = page_data("--store", "store", *flags)["stops"]
        assert ["list" in stop["runs"][0] for stop in stops] == [False] * lacking + [True] * (
            202 - lacking)


def test_a_rename_on_a_side_branch_is_told_once():
    history = real_history(False)
    side, merge = history.runs[1], history.runs[3]
    carried = [one for one in side.entries if one["listed_as"]]
    assert len(carried) > 10
    after = {one["listed_as"]: one for one in merge.entries}
    assert [after[one["listed_as"]]["events"] for one in carried] == [
        one["events"] for one in carried]
    assert explain("L", "--revision", merge.revision)["matches"] == merge.entries
