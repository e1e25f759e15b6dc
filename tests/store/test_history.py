"""Which records a revision starts from."""

import os
import random
import shutil
from pathlib import Path

import pytest

from store.records import REF, export, history, logged, methods, plant, record, update_words
from support import hotset, skip
from support.git import commit, git, init

STORE = ("--store", "store")


def test_branches_see_their_own_records_and_a_merge_unites_them():
    init()
    record("root")
    git("checkout", "-qb", "side")
    commit("side")
    record("side")
    git("checkout", "-q", "main")
    ours = commit("main")
    assert methods() == {"root"}
    record("main")
    git("merge", "-q", "--no-ff", "-m", "merge", "side")
    assert record("merged")["base"] == ours
    assert methods() == {"root", "side", "main", "merged"}
    assert methods("--revision", "side") == {"root", "side"}
    assert git("status", "--porcelain") == ""
    assert git("fsck", "--strict", "--no-dangling") == ""


def test_a_detached_head_and_a_linked_work_tree_share_the_store():
    first = init()
    record("first")
    git("worktree", "add", "-q", "--detach", "../linked")
    second = commit("second", cwd="../linked")
    assert record("second", cwd="../linked")["base"] == first
    assert methods() == {"first"}
    assert methods("--revision", second) == {"first", "second"}


def test_criss_cross_merges_find_both_records_with_the_first_parents_first():
    ids = history([(1, []), (2, [0]), (3, [0]), (4, [1, 2]), (5, [2, 1]), (6, [4, 3])])
    for index in range(3):
        plant("store", f"m{index}", ids[index])
    assert methods(*STORE) == {"m1", "m2"}
    assert record("x", *STORE, "--dry-run")["base"] == ids[2]
    assert record("x", *STORE, "--dry-run", "--revision", ids[3])["base"] == ids[1]


def test_an_ancestor_with_a_later_date_is_not_nearest():
    ids = history([(900, []), (10, [0]), (20, [1]), (30, [2]), (1000, [0, 3])])
    plant("store", "ancestor", ids[0])
    plant("store", "nearest", ids[3])
    assert methods(*STORE) == {"nearest"}


def test_a_hundred_merged_branches_are_all_nearest():
    ids = history([(500, []), (1, [0])] + [(2, [1])] * 100 + [(600, [0, *range(2, 102)])])
    for index in [0, *range(2, 102)]:
        plant("store", f"m{index}", ids[index])
    assert methods(*STORE) == {f"m{index}" for index in range(2, 102)}


@pytest.mark.parametrize("seed", range(6))
def test_random_histories_with_random_dates_match_the_definition(seed):
    chance = random.Random(seed)
    commits, ancestors = [], []
    for index in range(40):
        near = range(max(0, index - 8), index)
        parents = chance.sample(near, min(len(near), chance.choice([1, 1, 2, 2, 3])))
        commits.append((chance.randrange(1, 30), parents))
        ancestors.append(set(parents).union(*(ancestors[parent] for parent in parents)))
    ids = history(commits)
    recorded = set(chance.sample(range(36), 4 + 2 * seed))
    for index in recorded:
        plant("store", f"m{index}", ids[index])
    for start in range(28, 40):
        reached = recorded & (ancestors[start] | {start})
        nearest = reached.difference(*(ancestors[index] for index in reached))
        assert methods(*STORE, "--revision", ids[start]) == {f"m{index}" for index in nearest}
    order = [ids.index(revision) for revision in logged(*STORE)]
    assert sorted(order) == sorted(reached)
    assert not any(ancestors[index] & set(order[:at]) for at, index in enumerate(order))


def test_the_walk_stops_short_of_older_history_and_reports_a_hole_that_it_needs():
    ids = history([(1, []), (2, [0]), (3, [1]), (4, [2]), (5, [3]), (6, [3]), (7, [4, 5])])
    Path(".git/objects", ids[0][:2], ids[0][2:]).unlink()
    plant("store", "left", ids[4])
    plant("store", "right", ids[5])
    assert methods(*STORE) == {"left", "right"}
    assert f"cannot read the commit {ids[0]}" in export(*STORE, "--revision", ids[3],
                                                        status=4).stderr


def clone(*flags):
    git("config", "uploadpack.allowFilter", "true")
    git("clone", "-q", *flags, f"file://{Path.cwd()}", "../clone")
    os.chdir("../clone")


def test_a_shallow_clone_that_ends_before_a_record_is_an_error_with_a_way_out():
    init()
    record("first")
    commit()
    commit()
    clone("--depth=1")
    assert methods() == set()
    git("fetch", "-q", "origin", f"{REF}:{REF}")
    git("worktree", "add", "-q", "--detach", "../linked")
    for folder in (".", "../linked"):
        assert "--unshallow" in export(status=3, cwd=folder).stderr
    assert "shallow" in export("--revision", "v1", status=3).stderr
    assert methods("--base", "latest") == {"first"}
    git("fetch", "-q", "--deepen=2")
    assert methods() == {"first"}


def test_a_branch_cut_off_by_a_shallow_clone_gets_a_note():
    ids = history([(1, []), (2, [0]), (3, [1]), (4, [0]), (5, [3, 2])])
    plant("../store", "side", ids[1])
    plant("../store", "main", ids[3])
    clone("--depth=2")
    assert "past the edge" in export("--store", "../store").stderr
    assert methods("--store", "../store") == {"main"}


def test_a_partial_clone_that_lacks_the_stores_files_says_how_to_get_them(either_git):
    init()
    record("first")
    clone("--filter=blob:none", "--sparse")
    git("config", "extensions.partialClone", "origin")
    git("fetch", "-q", "origin", f"{REF}:{REF}")
    assert "hotset sync" in export(status=4).stderr
    hotset("sync", "--no-push")
    assert methods() == {"first"}


def test_a_repository_with_relative_work_trees_opens():
    init()
    git("worktree", "add", "-q", "--detach", "../linked")
    Path("../linked/.git").write_text("gitdir: ../work/.git/worktrees/linked\n")
    Path(".git/worktrees/linked/gitdir").write_text("../../../../linked/.git\n")
    git("config", "core.repositoryFormatVersion", "1")
    git("config", "extensions.relativeWorktrees", "true")
    record("first", cwd="../linked")
    assert methods() == {"first"}


def test_a_repository_that_git_cannot_open_either_has_a_way_out():
    init()
    git("config", "core.repositoryFormatVersion", "1")
    git("config", "extensions.notYetInvented", "true")
    message = export(status=4).stderr
    assert "notyetinvented" in message and "--store DIR --revision NAME" in message
    record("first", *STORE, "--revision", "f" * 64)
    assert Path("store/default/ff", "f" * 62, "record.json").exists()


def test_a_repository_of_another_user_is_not_taken_for_none():
    if os.geteuid() != 0:
        skip("only root can give a folder to another user")
    init()
    for path in (".", ".git"):
        shutil.chown(path, 12345)
    message = export(status=4).stderr
    assert "another user" in message and "safe.directory" in message
    git("config", "--global", "--add", "safe.directory", Path.cwd())
    assert methods() == set()


@pytest.mark.parametrize("has_work_tree", [False, True])
def test_a_hooks_variables_name_the_repository(has_work_tree):
    init()
    record("first")
    named = dict(os.environ, GIT_DIR=str(Path(".git").resolve()))
    if has_work_tree:
        named["GIT_WORK_TREE"] = str(Path.cwd())
    assert methods(cwd=Path.home(), env=named) == {"first"}
    assert "cannot open" in export(env=dict(named, GIT_DIR="missing"), status=4).stderr


def test_a_branch_with_no_commit_has_a_way_out():
    git("init", "-q")
    assert "make the first commit" in hotset(*update_words("m"), status=3).stderr
