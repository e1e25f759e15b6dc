"""A record follows its change through an amend, a rebase, a cherry-pick and a squash."""

import json
import os
from pathlib import Path

import pytest

from store import team
from store.records import export, logged, methods, record
from support import hotset
from support.git import commit, git
from support.runs import validate


@pytest.fixture(autouse=True)
def first():
    made = team.start()
    record("first")
    return made


def branch():
    """Two commits on the branch `side`, and then main moves on in the same file."""
    git("checkout", "-qb", "side")
    team.edit(10)
    Path("shared.txt").write_text(Path("shared.txt").read_text() + "appended\n")
    tip = team.add("feature")
    record("side")
    git("checkout", "-q", "main")
    team.edit(12)
    record("main")
    return tip


def elsewhere(*flags):
    """A new clone that has only main's commits, and all records."""
    team.push()
    team.sync()
    other = team.clone(f"other{len(flags)}", *flags)
    team.sync("--no-push", cwd=other)
    return other


def rebase():
    git("rebase", "-q", "main", "side")
    git("checkout", "-qB", "main")


def rebase_and_merge():
    git("rebase", "-q", "main", "side")
    git("checkout", "-q", "main")
    git("merge", "-q", "--no-ff", "--no-edit", "side")


@pytest.mark.parametrize("land", [rebase, rebase_and_merge, lambda: team.squash("side"),
                                  lambda: git("cherry-pick", "main..side"),
                                  lambda: git("cherry-pick", "side")])
def test_a_record_follows_its_branch_into_a_main_that_has_moved_on(land):
    tip = branch()
    assert methods() == {"first", "main"} and export().stderr == ""
    land()
    team.add("later")
    for cwd in ".", elsewhere(), elsewhere("--depth=1"):
        assert methods(cwd=cwd) == {"first", "main", "side"}
        said = export(cwd=cwd)
        assert f"adopted  {tip[:7]}, whose change came with" in said.stdout and said.stderr == ""
    exported = json.loads(Path("../home/exported/decision.json").read_text())
    decision = record("last")
    validate(decision, "decision")
    assert [place["revision"] for place in decision["adopted"]] == [tip]
    assert exported["adopted"] == decision["adopted"]
    assert tip[:7] in hotset("log").stdout
    Path("../decision.json").write_text(json.dumps(decision))
    assert f"It adopts the record of `{tip[:7]}`" in hotset("summary", "../decision.json").stdout


def test_a_record_that_is_synced_after_main_has_gone_on_still_follows():
    laptop = elsewhere()
    git("checkout", "-qb", "side", cwd=laptop)
    team.edit(10, cwd=laptop)
    team.edit(20, cwd=laptop)
    record("side", cwd=laptop)
    git("fetch", "-q", laptop, "side:side")
    team.squash("side")
    for name in "abc":
        team.add(name)
        record(name)
    team.sync(cwd=laptop)
    team.sync()
    assert methods() == {"first", "side", *"abc"}


def test_a_branch_that_merged_main_is_known_by_its_whole_change():
    branch()
    git("checkout", "-q", "side")
    git("merge", "-q", "--no-edit", "main")
    team.edit(10, text="edited again")
    record("merged")
    git("checkout", "-q", "main")
    team.edit(14)
    team.squash("side")
    assert methods(cwd=elsewhere()) == {"first", "main", "side", "merged"}


def test_a_squash_of_the_last_commits_of_an_unpushed_main():
    team.add("kept")
    team.edit(10)
    team.edit(10, text="edited again")
    record("squashed")
    git("reset", "-q", "--soft", "HEAD~2")
    team.commit_all("Both")
    assert methods(cwd=elsewhere()) == {"first", "squashed"}


@pytest.mark.parametrize("go_on, size", [(lambda: team.add("review"), 1000),
                                         (lambda: team.edit(30), 1)])
def test_a_branch_that_went_on_is_found_in_its_squash(go_on, size):
    branch()
    git("checkout", "-q", "side")
    Path("new.txt").write_text("".join(f"{number}\n" for number in range(size)))
    tip = team.commit_all("New")
    record("new")
    go_on()
    git("checkout", "-q", "main")
    team.squash("side")
    for other in elsewhere(), elsewhere("--depth=1"):
        assert methods(cwd=other) == {"first", "main", "side", "new"}
        assert f"{tip[:7]} is adopted" in export(cwd=other).stderr


def test_a_branch_that_undid_some_of_its_lines_needs_a_clone_that_has_it():
    tip = branch()
    git("checkout", "-q", "side")
    team.edit(10, text="reviewed")
    git("checkout", "-q", "main")
    team.squash("side")
    assert methods() == {"first", "main", "side"}
    assert f"--base {tip[:7]}" in export(cwd=elsewhere()).stderr


def test_a_small_branch_on_top_of_a_large_one_does_not_land_with_it():
    git("checkout", "-qb", "large")
    Path("new.txt").write_text("".join(f"{number}\n" for number in range(400)))
    team.commit_all("Large")
    git("checkout", "-qb", "small")
    Path("new.txt").write_text(Path("new.txt").read_text() + "one more\n")
    team.commit_all("Small")
    record("small")
    git("checkout", "-q", "main")
    team.squash("large")
    assert methods() == methods(cwd=elsewhere()) == {"first"}


def test_a_rewrite_with_other_content_is_named_once_and_the_hint_loses_nothing():
    tip = branch()
    git("merge", "-q", "--squash", "side")
    team.edit(10, text="reviewed")
    git("branch", "-qD", "side")
    assert methods() == {"first", "main"}
    assert f"`hotset update --base {tip[:7]}` takes it in" in export().stderr
    decision = record("squash")
    validate(decision, "decision")
    assert [place["revision"] for place in decision["left_behind"]] == [tip]
    team.add("later")
    assert export().stderr == ""
    assert record("taken", "--base", tip[:7])["base"] == tip
    team.add("last")
    record("twice", "--base", tip[:7])
    assert methods() == {"first", "main", "squash", "side", "taken", "twice"}


def test_an_amend_with_other_content_is_named():
    old = team.edit(10)
    record("old")
    team.edit(10, "--amend", text="other")
    for cwd in ".", elsewhere():
        assert f"--base {old[:7]}" in export(cwd=cwd).stderr
        assert methods(cwd=cwd) == {"first"}


def test_the_same_line_in_another_place_is_another_change():
    text = Path("shared.txt").read_text()
    git("checkout", "-qb", "side")
    Path("shared.txt").write_text(text.replace("line 10\n", "line 10\nreturn\n"))
    team.commit_all("Return")
    record("side")
    git("checkout", "-q", "main")
    Path("shared.txt").write_text(text.replace("line 20\n", "line 20\nreturn\n"))
    team.commit_all("Return")
    assert methods() == {"first"}


def test_a_second_try_is_no_rewrite_of_the_commit_that_was_reverted():
    tried = team.edit(10)
    git("revert", "--no-edit", "HEAD")
    git("checkout", "-qb", "side")
    team.edit(10)
    record("side")
    git("checkout", "-q", "main")
    for cwd in ".", elsewhere():
        assert methods(cwd=cwd) == methods("--revision", tried, cwd=cwd) == {"first"}


@pytest.mark.parametrize("step", [0, 60])
def test_two_empty_commits_are_not_one_change_but_an_amend_is(step):
    tick = team.clock(step)
    tick()
    git("checkout", "-qb", "side")
    commit("side")
    record("side")
    git("checkout", "-q", "main")
    tick()
    commit("main")
    record("main")
    tick()
    git("commit", "-q", "--amend", "--allow-empty", "-m", "reworded")
    assert methods() == methods(cwd=elsewhere()) == {"first", "main"}


def test_an_empty_commit_follows_a_rebase():
    tick = team.clock()
    tick()
    git("checkout", "-qb", "side")
    commit("Record again")
    record("side")
    git("checkout", "-q", "main")
    tick()
    team.add("main")
    rebase()
    assert methods(cwd=elsewhere()) == {"first", "side"}


def test_a_root_commit_that_is_reworded_keeps_its_record():
    git("commit", "-q", "--amend", "--reset-author", "-m", "reworded")
    assert methods(cwd=elsewhere()) == {"first"}


def test_binary_files_links_modes_and_removals_are_part_of_a_change():
    Path("image").write_bytes(b"\0one")
    team.add("doomed")
    team.push()
    git("checkout", "-qb", "side")
    Path("image").write_bytes(b"\0two")
    os.symlink("image", "link")
    Path("src/doomed").unlink()
    Path("shared.txt").chmod(0o755)
    team.commit_all("Many kinds")
    record("side")
    git("checkout", "-qb", "other", "main")
    git("cherry-pick", "-n", "side")
    Path("image").write_bytes(b"\0three")
    team.commit_all("Not quite")
    assert methods() == {"first"}
    git("checkout", "-q", "main")
    team.edit(12)
    team.squash("side")
    assert methods() == {"first", "side"}


def test_prune_keeps_a_squashed_record_until_a_run_has_adopted_it():
    tip = branch()
    team.squash("side")
    git("branch", "-qD", "side")
    team.push()
    prune = ["prune", "--keep=0", "--keep-days=0", "--unknown"]
    hotset(*prune)
    assert tip in logged("--all")
    record("last")
    hotset(*prune)
    assert len(logged("--all")) == 1
    assert methods() == {"first", "main", "side", "last"}


def test_prune_keeps_an_old_record_that_overlapped_with_a_recent_one_of_a_squashed_branch():
    git("checkout", "-qb", "side")
    team.clock()()
    old = team.edit(10)
    del os.environ["GIT_COMMITTER_DATE"]
    team.edit(20)
    record("recent")
    record("old", "--revision", old)
    git("checkout", "-q", "main")
    team.squash("side")
    git("branch", "-qD", "side")
    hotset("prune", "--keep=0")
    assert methods() == {"first", "old", "recent"}


@pytest.mark.parametrize("step, flags", [(60, []), (0, []), (0, ["-x"])])
def test_main_takes_nothing_from_a_backport_and_the_backport_loses_nothing(step, flags):
    tick = team.clock(step)
    tick()
    git("checkout", "-qb", "release")
    team.add("version")
    record("release")
    git("checkout", "-q", "main")
    tick()
    team.edit(10)
    record("fix", "--exclude-method=first")
    team.push()
    git("checkout", "-q", "release")
    tick()
    git("cherry-pick", *flags, "main")
    record("backport")
    assert methods() == {"first", "release", "fix", "backport"}
    git("checkout", "-q", "main")
    assert methods() == methods(cwd=elsewhere("--depth=1")) == {"fix"}


def test_what_a_rewritten_commit_removed_stays_removed():
    team.add("feature")
    record("feature", "--exclude-method=first")
    git("commit", "-q", "--amend", "-m", "reworded")
    assert methods() == {"feature"}


def test_entries_expire_where_only_branches_are_recorded():
    found = []
    for number in range(20):
        git("checkout", "-qb", f"side{number}", "main")
        team.add(f"feature{number}")
        record("used", "--expire-after=3")
        git("checkout", "-q", "main")
        team.squash(f"side{number}")
        found.append("first" in methods())
    assert found == [True] * 2 + [False] * 18


def test_an_open_branch_that_merged_another_gives_nothing_when_that_one_lands():
    git("checkout", "-qb", "colleague")
    team.edit(10)
    git("checkout", "-qb", "open", "main")
    team.add("open")
    git("merge", "-q", "--no-edit", "colleague")
    record("open")
    git("checkout", "-q", "main")
    team.squash("colleague")
    assert methods() == methods(cwd=elsewhere()) == {"first"}


@pytest.mark.parametrize("land", [lambda: git("merge", "-q", "--no-ff", "--no-edit", "side"),
                                  lambda: team.squash("side"), rebase])
def test_the_record_of_a_trial_merge_follows_the_pull_request(land):
    git("checkout", "-qb", "side")
    team.edit(10)
    team.edit(20)
    git("checkout", "-q", "--detach", "main")
    git("merge", "-q", "--no-ff", "--no-edit", "side")
    record("trial")
    git("checkout", "-q", "main")
    team.edit(30)
    assert methods() == {"first"}
    land()
    assert methods(cwd=elsewhere("--depth=1")) == {"first", "trial"}


def test_a_published_develop_is_known_in_its_squash():
    git("checkout", "-qb", "develop")
    for line in range(0, 24, 2):
        team.edit(line)
    team.push("develop")
    record("develop")
    git("checkout", "-q", "main")
    team.squash("develop")
    assert methods(cwd=elsewhere("--single-branch")) == {"first", "develop"}


@pytest.mark.parametrize("flag", ["--detach", "-bside"])
def test_a_runner_with_a_stale_main_notes_only_the_branchs_own_change(flag):
    runner = elsewhere()
    team.edit(12)
    git("checkout", "-qb", "side")
    team.add("feature")
    team.push("main", "side")
    git("fetch", "-q", "origin", "side", cwd=runner)
    git("checkout", "-q", flag, "FETCH_HEAD", cwd=runner)
    team.sync(cwd=runner)
    record("side", cwd=runner)
    team.sync(cwd=runner)
    team.add("review")
    git("checkout", "-q", "main")
    team.squash("side")
    assert methods(cwd=elsewhere("--depth=1")) == {"first", "side"}


def test_an_open_branch_in_the_same_file_is_not_called_left_behind():
    git("checkout", "-qb", "side")
    text = Path("shared.txt").read_text()
    Path("shared.txt").write_text(text.replace("line 10\n", "bumped\n"))
    team.commit_all("Bump one")
    record("side")
    git("checkout", "-q", "main")
    Path("shared.txt").write_text(text.replace("line 20\n", "bumped\n"))
    team.commit_all("Bump another")
    assert export().stderr == export(cwd=elsewhere()).stderr == ""
