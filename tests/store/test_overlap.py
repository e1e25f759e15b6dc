"""A commit takes in every ancestor's record that its nearest ones were not built on."""

import fcntl
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from store import team
from store.records import export, logged, methods, record, rule, update_words
from support import HOTSET, hotset
from support.git import commit, git, init
from support.runs import validate


def update(store, revision, names, *flags):
    """One run whose profile holds these methods, in a folder store."""
    Path("../fresh.txt").write_text("".join(rule(name) + "\n" for name in names.split()))
    done = hotset("update", "--fresh=../fresh.txt", "--out=../out", "--json", "--force",
                  "--store", f"../{store}", "--revision", revision, *flags)
    return json.loads(done.stdout)


def fork_store():
    """The store `late` is that of a pipeline that has fetched `main`, and pushes much later."""
    shutil.copytree("../main", "../late")


def join_stores():
    hotset("sync", "--store=../main", "../late")


def overlap(ids):
    """`main` records a and c. `late` records b between them, and has not synced."""
    update("main", ids[0], "a")
    fork_store()
    update("late", ids[1], "b")
    update("main", ids[2], "c")


def on_main(*flags):
    return methods("--store=../main", *flags)


@pytest.fixture
def ids():
    return [init(), *(commit(f"commit {number}") for number in range(1, 6))]


@pytest.mark.parametrize("order", ["bc", "cb"])
def test_two_pipelines_that_start_from_one_record_both_reach_main(order):
    team.start()
    record("a")
    team.sync()
    places = {"b": team.add("b"), "c": team.add("c")}
    team.add("d")
    team.push()
    for name, place in places.items():
        team.sync("--no-push", cwd=team.clone(name))
        record(name, "--revision", place, cwd=f"../{name}")
    for name in order:
        team.sync(cwd=f"../{name}")
    team.sync()
    adopted = [{"revision": places["b"], "commit": places["b"]}]
    assert methods() == methods("--revision", places["c"]) == set("abc")
    assert methods("--revision", places["b"]) == set("ab")
    assert json.loads(hotset("log", "--json").stdout)["adopted"] == adopted
    decision = record("d")
    validate(decision, "decision")
    assert (decision["base"], decision["adopted"]) == (places["c"], adopted)
    assert f"adopted  {places['b'][:7]}, an ancestor" in hotset("log").stdout
    team.add("e")
    assert "adopted" not in record("e")
    assert methods() == set("abcde")


def test_a_later_run_at_an_ancestor_is_taken_in(ids):
    for index in range(4):
        update("main", ids[index], f"m{index}")
    update("main", ids[1], "again")
    assert on_main() == {"m0", "m1", "m2", "m3", "again"}


def test_pending_entries_stay_pending(ids):
    update("main", ids[0], "a")
    fork_store()
    update("late", ids[1], "waits", "--force=false")
    update("main", ids[2], "c")
    join_stores()
    assert on_main() == {"a", "c"}
    update("main", ids[3], "d")
    assert on_main() == {"a", "c", "d", "waits"}


@pytest.mark.parametrize("removal", ["--expire-after=1", "--exclude-method=old|both"])
@pytest.mark.parametrize("prunes", [False, True])
def test_what_has_left_since_does_not_come_back(ids, removal, prunes):
    update("main", ids[0], "kept old")
    fork_store()
    update("late", ids[1], "new both")
    update("main", ids[2], "kept both")
    update("main", ids[3], "kept", removal)
    update("main", ids[4], "kept")
    if prunes:
        hotset("prune", "--store=../main", "--keep=0", "--keep-days=0")
    join_stores()
    # Only the record that removed `both` could tell that it came from elsewhere too.
    assert on_main() == {"kept", "new"} | ({"both"} if prunes else set())


def test_a_late_record_makes_no_entry_younger(ids):
    expiry = "--expire-after=3"
    update("main", ids[0], "kept old", expiry)
    fork_store()
    update("late", ids[1], "new")
    update("main", ids[2], "kept", expiry)
    update("main", ids[3], "kept", expiry)
    join_stores()
    assert update("main", ids[4], "kept", expiry)["methods"]["expired"] == 1
    assert on_main() == {"kept", "new"}


@pytest.mark.parametrize("ours, theirs", [("main", "side"), ("side", "main")])
def test_a_merge_brings_back_an_expired_entry_only_if_its_branch_has_seen_it(ours, theirs):
    init()
    update("main", "HEAD", "kept unused used")
    git("checkout", "-qb", "side")
    update("main", commit("side"), "used new", "--expire-after=9")
    git("checkout", "-q", "main")
    update("main", commit("main"), "kept", "--expire-after=1")
    git("checkout", "-q", ours)
    git("merge", "-q", "--no-ff", "-m", "merge", theirs)
    assert on_main() == {"kept", "used", "new"}
    assert update("main", "HEAD", "kept")["base"] == git("rev-parse", "HEAD^")


def test_naming_an_overlapped_record_loses_no_other(ids):
    overlap(ids)
    join_stores()
    assert update("main", ids[3], "d", "--base", ids[1])["base"] == ids[1]
    assert on_main() == set("abcd")


def test_a_rerun_that_adopts_does_not_count_ages_again(ids):
    expiry = "--expire-after=2"
    update("main", ids[0], "a old", expiry)
    update("main", ids[2], "a", expiry)
    update("main", ids[1], "b")
    assert update("main", ids[2], "a", expiry)["adopted"]
    assert on_main() == {"a", "b", "old"}


def test_a_run_whose_record_arrives_after_its_note_is_taken_in(ids):
    update("main", ids[0], "a")
    fork_store()
    update("late", ids[0], "again")
    for path in Path("../late").glob("default/??/runs"):
        shutil.copy(path, Path("../main", path.relative_to("../late")))
    update("main", ids[1], "b")
    join_stores()
    assert on_main() == {"a", "again", "b"}


def test_an_update_keeps_what_a_sync_unites_into_its_record_meanwhile(ids):
    update("late", ids[0], "theirs")
    for name in "one", "two":
        update("main", ids[0], name)
    # It has decided once its outputs are staged, and then waits for the lock.
    with open("../main/.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        words = update_words("waits", "--store=../main", "--revision", ids[0])
        waiting = subprocess.Popen([HOTSET, *words], stdout=subprocess.DEVNULL)
        while not Path(words[4]).exists() and waiting.poll() is None:
            time.sleep(0.01)
        shutil.copytree("../main", "../united")
        hotset("sync", "--store=../united", "../late")
        shutil.copytree("../united/default", "../main/default", dirs_exist_ok=True)
    assert waiting.wait() == 0
    assert on_main("--revision", ids[0]) == {"one", "two", "theirs", "waits"}


def test_going_back_with_base_holds_for_later_commits(ids):
    update("main", ids[0], "good")
    update("main", ids[1], "bad")
    said = hotset(*update_words("next", "--store=../main", "--revision", ids[2], "--base", ids[0]))
    assert f"passes over the record of {ids[1][:7]}" in said.stderr
    update("main", ids[3], "last")
    assert on_main() == {"good", "next", "last"}


def test_a_retry_takes_in_what_has_arrived_and_then_repeats_that(ids):
    update("main", ids[0], "a")
    fork_store()
    update("late", ids[1], "b")
    first = update("main", ids[2], "c")
    assert update("main", ids[2], "c") == first
    join_stores()
    second = update("main", ids[2], "c")
    assert second["adopted"][0]["revision"] == ids[1]
    assert update("main", ids[2], "c") == second
    assert rule("b") in Path("../out/methods.txt").read_text().splitlines()


def test_prune_keeps_a_record_until_nothing_takes_it_in(ids):
    overlap(ids)
    join_stores()
    prune = ["prune", "--store=../main", "--keep=0", "--keep-days=0"]
    hotset(*prune)
    assert logged("--store=../main") == [ids[2], ids[1]]
    update("main", ids[3], "d")
    hotset(*prune)
    assert logged("--store=../main") == [ids[3]]
    assert on_main() == set("abcd")
    join_stores()
    lines = "".join(path.read_text() for path in Path("../late").glob("default/??/runs"))
    assert (lines.count("\n"), lines.count(" commit=")) == (4, 1)


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"\0garbage"),
                                    lambda path: path.write_bytes(path.read_bytes()[:70])])
def test_sync_restores_the_copies_of_the_notes(ids, damage):
    overlap(ids)
    for path in Path("../late").glob("default/??/runs"):
        damage(path)
    join_stores()
    assert on_main() == set("abc")


def test_latest_is_the_last_written_although_an_older_clone_wrote_more(ids):
    update("main", ids[0], "a")
    fork_store()
    for index in 1, 2, 3:
        update("late", ids[index], "older")
    update("main", ids[4], "newer")
    join_stores()
    assert on_main("--base=latest") == {"a", "newer"}
    assert logged("--store=../main", "--all")[:2] == [ids[4], ids[3]]


def test_a_note_with_a_damaged_time_does_not_make_its_record_the_latest(ids):
    update("main", ids[0], "a")
    notes, = Path("../main").glob("default/??/runs")
    notes.write_text(notes.read_text().replace("written=", "written=9"))
    update("main", ids[1], "b")
    assert on_main("--base=latest") == {"a", "b"}


def test_a_record_written_after_one_from_the_future_is_the_latest(ids):
    Path("../main/default").mkdir(parents=True)
    Path("../main/default/written").write_text(f"{2 ** 60}\n")
    update("main", ids[0], "ahead")
    os.mkdir("../late")
    join_stores()
    update("late", ids[1], "last")
    assert logged("--store=../late", "--all") == [ids[1], ids[0]]


def test_latest_warns_of_another_branch_and_mains_records_are_not_lost():
    init()
    update("main", "HEAD", "first")
    git("branch", "release")
    update("main", commit("search"), "search")
    words = ["--base=latest", "--store=../main", "--out=../out"]
    assert hotset("export", *words).stderr == ""
    git("checkout", "-q", "release")
    hotfix = commit("hotfix")
    update("main", hotfix, "hotfix")
    git("checkout", "-q", "main")
    commit("next")
    for command in "export", "update":
        assert f"{hotfix[:7]}, is not known to be of the history" in hotset(command, *words).stderr
    assert on_main() == {"first", "hotfix", "search"}


def test_an_update_that_changes_a_tagged_record_says_so():
    init()
    git("tag", "-am", "release", "v1.0")
    Path("../one.txt").write_text(rule("one"))
    Path("../two.txt").write_text(rule("two"))
    words = ["update", "--out=../out", "--force"]
    for quiet in ["../one.txt"], ["../one.txt"], ["../two.txt", "--no-record"]:
        assert hotset(*words, "--fresh", *quiet).stderr == ""
    assert "the tag v1.0 already has a record" in hotset(*words, "--fresh=../two.txt").stderr


def test_a_runner_without_tags_warns_too_and_so_does_a_release_that_adopts():
    first = team.start()
    team.add("release")
    record("release")
    git("tag", "-am", "release", "v1")
    team.push("main", "v1")
    team.sync()
    runner = team.clone("runner", "--depth=1", "--no-tags")
    team.sync(cwd=runner)
    assert "the tag v1 already" in hotset(*update_words("again"), cwd=runner).stderr
    record("late", "--revision", first)
    assert "`hotset export --base v1` leaves it out" in export().stderr
    assert methods("--base=v1") == {"release"}
