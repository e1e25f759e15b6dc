"""Stores and repositories that a person or another tool has changed."""

import json
import os
import shutil
from pathlib import Path

import pytest

from store.records import REF, export, logged, methods, plant, record, snapshot, update_words
from support import hotset
from support.dex import dex
from support.git import commit, git, init

AT_V1 = ("--store", "store", "--revision", "v1")
READERS = [["export", "--out=out", "--revision=v1"], ["export", "--out=out", "--base=latest",
           "--revision=v2"], ["log", "--all"], ["prune", "--keep=1"], ["sync", "other"]]


def commit_store(folder):
    """Makes what is in `folder` the git store, as someone with plain git would."""
    aside = dict(os.environ, GIT_INDEX_FILE=str(Path.home() / "index"))
    git(f"--work-tree={folder}", "add", "--all", env=aside)
    git("update-ref", REF, git("commit-tree", "-m", "Edit", git("write-tree", env=aside)))


def commit_object(*lines):
    """A commit that git itself would not write."""
    text = "".join(f"{line}\n" for line in (f"tree {git('write-tree')}", *lines))
    return git("hash-object", "-w", "-t", "commit", "--literally", "--stdin", input=text)


def test_a_readme_and_a_hidden_folder_in_the_ref_stay_and_are_no_targets():
    head = init()
    plant("../edited", "first", head)
    Path("../edited/README.md").write_text("Ours\n")
    shutil.copytree("../edited/default", "../edited/.old")
    commit_store("../edited")
    record("second")
    git("init", "-q", "--bare", "../hub.git")
    assert json.loads(hotset("sync", "--json", "../hub.git").stdout)["there"]["added"] == 1
    assert methods() == {"first", "second"} and git("show", f"{REF}:README.md") == "Ours"


@pytest.mark.parametrize("in_git", [False, True])
def test_a_folder_in_place_of_a_records_file(in_git):
    part = plant("../edited", "first", init()) / "reference.txt"
    part.unlink()
    plant(part, "stray", "v1")
    commit_store("../edited")
    said = export(*([] if in_git else ["--store=../edited"]), status=4).stderr
    assert "reference.txt is not a file" in said


def test_a_record_of_a_sha256_repository_is_listed_and_kept():
    head, foreign = init(), "ab" * 32
    folder = plant("store", "theirs", foreign)
    Path("store/default/ab").mkdir()
    folder.rename(f"store/default/ab/{foreign[2:]}")
    record("ours", "--store=store")
    assert methods("--store=store") == {"ours"}
    hotset("prune", "--store=store", "--keep=0", "--keep-days=0")
    assert set(logged("--store=store", "--all")) == {head, foreign}


@pytest.mark.parametrize("command", READERS, ids=" ".join)
@pytest.mark.parametrize("steps, cause", [("Removed default\n".encode(), "not a step"),
                                          ("-default\n".encode("utf-16"), "UTF-16")])
def test_no_command_reads_past_a_damaged_journal(command, steps, cause):
    plant("store", "first", "v1")
    Path("store/.journal").mkdir()
    Path("store/.journal/steps").write_bytes(steps)
    Path("other").mkdir()
    assert cause in hotset(*command, "--store=store", status=4).stderr
    assert Path("store/default/named/v1/record.json").exists()


@pytest.mark.parametrize("command", READERS, ids=" ".join)
def test_no_command_passes_over_records_out_of_reach(command):
    Path("store/default").mkdir(parents=True)
    Path("store/default/named").symlink_to("unmounted")
    Path("other").mkdir()
    assert "cannot reach store/default/named" in hotset(*command, "--store=store", status=4).stderr


def test_a_sync_does_not_read_past_the_other_stores_damaged_journal():
    plant("store", "first", "v1")
    Path("other/.journal").mkdir(parents=True)
    Path("other/.journal/steps").write_text("Removed default\n")
    assert "not a step" in hotset("sync", "other", "--store=store", status=4).stderr
    assert not Path("other/default").exists()


@pytest.mark.parametrize("command", [
    ["export", "--out=out"], ["export", "--out=out", "--base=latest"], ["log", "--all"],
    ["prune", "--keep=1"], ["prune", "--drop=HEAD"], ["sync", "../hub.git"]], ids=" ".join)
def test_a_file_in_place_of_a_records_folder_in_the_ref(command):
    head = init()
    git("init", "-q", "--bare", "../hub.git")
    path = f"default/{head[:2]}/{head[2:]}"
    Path("../edited", path).parent.mkdir(parents=True)
    Path("../edited", path).write_text("Gone\n")
    commit_store("../edited")
    assert f"{REF}:{path} is not a folder" in hotset(*command, status=4).stderr


def test_a_ref_that_holds_no_id_is_not_taken_for_an_empty_store():
    init()
    record("first")
    Path(".git", REF).write_text("damaged\n")
    assert f"cannot read {REF}" in hotset(*update_words("second"), status=4).stderr
    assert Path(".git", REF).read_text() == "damaged\n"


def test_a_ref_that_names_a_tree_is_not_written_over():
    init()
    record("first")
    tree = git("rev-parse", REF + "^{tree}")
    git("update-ref", REF, tree)
    assert "must name a commit" in hotset(*update_words("second"), status=4).stderr
    assert git("rev-parse", REF) == tree


def test_a_sync_does_not_unite_two_runtimes():
    plant("store", "first", "v1")
    theirs = plant("other", "second", "v1") / "record.json"
    theirs.write_text(theirs.read_text().replace('"art"', '"mono"'))
    before = snapshot("other/default"), snapshot("store/default")
    said = hotset("sync", "other", "--store=store", status=3).stderr
    assert "mono" in said and (snapshot("other/default"), snapshot("store/default")) == before


def test_blank_lines_in_a_record_are_no_entries():
    folder = plant("store", "first", "v1")
    for name in "merged.txt", "reference.txt":
        (folder / name).write_text("\n" + (folder / name).read_text() + "\n")
    assert methods(*AT_V1) == {"first"}


def test_an_attribute_that_many_lines_share_cannot_fill_the_memory():
    lines = plant("store", "first", "v1") / "reference.txt"
    lines.write_text(f"H\tLa;->m()V\tentered={'x' * 60000}\n" +
                     "".join(f"H\tLa;->m{number}()V\n" for number in range(2000)))
    assert "written out, are over the limit" in export(*AT_V1, status=4).stderr


@pytest.mark.parametrize("left, cause", [(b"", "missing or empty"), (b"x", "not the file")])
def test_an_outline_that_is_not_the_records(left, cause):
    Path("app.dex").write_bytes(dex(["Lapp/Main;->first()V"]))
    record("first", *AT_V1, "--app=app.dex")
    next(Path("store").rglob("outline*")).write_bytes(left)
    assert cause in export(*AT_V1, "--app=app.dex", status=4).stderr


def test_a_record_with_no_room_for_a_run_stays_readable():
    summary = plant("store", "first", "v1") / "record.json"
    full = json.loads(summary.read_text())
    full["runs"] = [{"digest": "0", "decision": {"notes": [[]] * 999_990}}]
    summary.write_text(json.dumps(full))
    assert "no room for another run" in hotset(*update_words("second", *AT_V1), status=4).stderr
    assert methods(*AT_V1) == {"first"}


@pytest.mark.parametrize("lines", [["committer T <t> soon +0000"], ["author T <t> 1 +0000"]])
def test_a_commit_with_no_date_still_leads_to_its_parent(lines):
    first = init()
    record("first")
    assert methods("--revision", commit_on(commit_object(f"parent {first}", *lines))) == {"first"}


def test_a_commit_whose_parent_is_no_id_is_an_error():
    init()
    record("first")
    odd = commit_object("parent none")
    assert f"cannot read the commit {odd}" in export("--revision", commit_on(odd), status=4).stderr


def commit_on(parent):
    return commit_object(f"parent {parent}", "author T <t> 9 +0000", "committer T <t> 9 +0000", "")


def test_prune_goes_past_a_tagged_file_and_a_work_tree_that_is_half_gone():
    init()
    record("first")
    head = commit()
    record("second")
    git("tag", "key", git("hash-object", "-w", "--stdin", input="text"))
    Path(".git/worktrees/gone").mkdir(parents=True)
    hotset("prune", "--keep=0", "--keep-days=0")
    assert logged("--all") == [head]


def test_prune_stops_at_refs_that_cannot_be_listed():
    init()
    record("first", "--store=store")
    Path(".git/packed-refs").write_text("damaged\n")
    hotset("prune", "--store=store", "--keep=0", "--keep-days=0", status=4)
    assert len(list(Path("store").rglob("record.json"))) == 1


def test_a_variable_that_git_refuses_is_refused():
    init()
    unclear = dict(os.environ, GIT_DISCOVERY_ACROSS_FILESYSTEM="perhaps")
    assert "perhaps" in export(env=unclear, status=4).stderr


def test_a_git_dir_that_is_gone_is_not_taken_for_no_repository():
    said = export(env=dict(os.environ, GIT_DIR="gone"), status=4).stderr
    assert "cannot open the git repository" in said
