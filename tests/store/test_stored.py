"""What a store holds, and what becomes of one that is damaged, foreign or read-only."""

import json
import os
import shutil
from pathlib import Path

import pytest

from store.records import REF, export, logged, methods, plant, record, snapshot, update_words
from support import hotset, shared
from support.git import commit, git, init
from support.runs import validate

AT_V1 = ("--store", "store", "--revision", "v1")


def test_plain_git_reads_a_record():
    head = init()
    decision = record("first")
    folder = f"{REF}:default/{head[:2]}/{head[2:]}"
    summary = git("show", f"{folder}/record.json")
    validate(json.loads(summary), "record")
    assert [run["decision"] for run in json.loads(summary)["runs"]] == [decision]
    lines = git("show", f"{folder}/reference.txt")
    assert lines.startswith("HSP\tLapp/Main;->first()V\tentered=")
    assert git("log", "--format=%an %s", REF) == f"hotset Record default at {head}"
    git("gc", "-q", "--prune=now")
    assert methods() == {"first"}


def test_the_record_of_a_real_app_fits_the_schema():
    hotset("update", *AT_V1, "--app", shared("corpus/android/countdown.apk"), "--out", "out",
           "--fresh", shared("corpus/android/profiles/countdown.prof"))
    summary = Path("store/default/named/v1/record.json").read_text()
    validate(json.loads(summary), "record")
    assert json.loads(summary)["lines"]["reference.txt"] == 3257 + 1355


def test_latest_goes_by_sequence_then_by_name_and_survives_a_lost_counter():
    for name, sequence in (("a", 10), ("b", 10), ("c", 9)):
        plant("store", name, name, sequence)
    assert methods(*AT_V1, "--base", "latest") == {"b"}
    record("new", "--store", "store", "--revision", "0")
    assert Path("store/default/sequence").read_text() == "11\n"
    assert methods(*AT_V1, "--base", "latest") == {"new"}


@pytest.mark.parametrize("counter", ["", "7", "seven\n", f"{2 ** 63}\n"])
def test_a_damaged_counter_is_worked_out_again(counter):
    plant("store", "a", "a", 10)
    Path("store/default/sequence").write_text(counter)
    record("new", *AT_V1)
    assert Path("store/default/sequence").read_text() == "11\n"


def test_a_damaged_record_stops_the_search_for_the_latest():
    (plant("store", "a", "a") / "record.json").write_text("{")
    assert "bad JSON" in export(*AT_V1, "--base", "latest", status=4).stderr
    assert "bad JSON" in hotset(*update_words("new", *AT_V1), status=4).stderr


def test_reading_writes_nothing():
    assert methods(*AT_V1) == set()
    assert not Path("store").exists()
    plant("store", "first", "v1")
    before = snapshot("store")
    for path in ["store", *before]:
        os.chmod(path, 0o555)
    assert methods(*AT_V1) == {"first"}
    assert snapshot("store") == before


def test_stray_files_and_windows_line_ends_do_no_harm():
    folder = plant("store", "first", "v1")
    for stray in ("README.md", "default/.DS_Store", "default/named/.DS_Store", "default/notes",
                  "default/zz/a", "default/ab/short/a", f"default/named/{'a' * 40}/a",
                  "default/named/a copy/a", ".Trash/named/v1/a"):
        Path("store", stray).parent.mkdir(parents=True, exist_ok=True)
        Path("store", stray).write_text("stray")
    lines = folder / "reference.txt"
    lines.write_bytes(b"\xef\xbb\xbf" + lines.read_bytes().replace(b"\n", b"\r\n"))
    assert logged("--store", "store") == ["v1"]
    assert methods(*AT_V1) == {"first"}
    hotset("prune", "--store", "store")


def replace(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def empty(folder):
    shutil.rmtree(folder)
    folder.mkdir()


@pytest.mark.parametrize("damage, cause", [
    (lambda at: (at / "reference.txt").write_text(""), "has 0 lines, and record.json says 1"),
    (lambda at: (at / "pending.txt").unlink(), "pending.txt is missing"),
    (empty, "record.json is missing"),
    (lambda at: (at / "record.json").write_text("<<<<<<<"), "bad JSON"),
    (lambda at: replace(at / "record.json", '"v1"', '"v2"'), "the record of default at v2"),
    (lambda at: replace(at / "record.json", '"runs": []', '"runs": [1]'), "run 1 lacks"),
    (lambda at: replace(at / "record.json", '"sequence": 1', '"sequence": -1'), "not valid"),
    (lambda at: replace(at / "record.json", '"format": 1', '"format": 0'), "not valid"),
    (lambda at: replace(at / "record.json", '"runs": []', '"runs": {}'), "not valid"),
    (lambda at: replace(at / "record.json", '"runtime"', '"time"'), "runtime"),
    (lambda at: replace(at / "record.json", '"default"', '"wear"'), "the record of wear at v1"),
    (lambda at: replace(at / "record.json", "[]", '[{"digest": "", "decision": 1}]'), "run 1"),
    (lambda at: (at / "merged.txt").write_text("\\q\n"), "merged.txt:1: bad escape"),
    (lambda at: (at / "gone.txt").write_text("\n", encoding="utf-16"), "UTF-16"),
    (lambda at: replace(at / "reference.txt", "H\t", "H "), "reference.txt:1: "),
    *((lambda at, text=text: replace(at / "reference.txt", "\n", f"\t{text}\n"), "bad attribute")
      for text in ("age=old", "age=4294967296", "entered=\\q", "cache=1,4294967295,,types")),
])
def test_damage_is_an_error_and_its_hint_works(damage, cause):
    damage(plant("store", "first", "v1"))
    before = snapshot("store")
    message = hotset(*update_words("second", *AT_V1), status=4).stderr
    assert cause in message and "hotset prune default --drop v1" in message
    assert snapshot("store") == before
    hotset("prune", "default", "--drop", "v1", "--store", "store")
    assert record("second", *AT_V1)["base"] is None


def test_a_list_of_pruned_records_that_cannot_be_read_stops_a_prune():
    plant("store", "first", "v1")
    Path("store/default/pruned").write_text("v0\n", encoding="utf-16")
    assert "UTF-16" in hotset("prune", "--drop", "v1", "--store", "store", status=4).stderr
    assert methods(*AT_V1) == {"first"}


def test_a_newer_format_is_refused_by_name():
    folder = plant("store", "first", "v1")
    (folder / "record.json").write_text('{"format": 3}')
    (folder / "reference.txt").unlink()
    message = export(*AT_V1, status=4).stderr
    assert "has record format 3" in message and "upgrade" in message


def test_a_record_out_of_reach_is_not_a_fresh_start():
    Path("store").mkdir()
    Path("store/default").symlink_to("unmounted")
    assert "cannot reach store/default" in export(*AT_V1, status=4).stderr


def test_a_file_is_no_store():
    Path("store").touch()
    assert "is not a folder" in export(*AT_V1, status=4).stderr


def test_a_journal_cannot_name_a_path_outside_the_store():
    Path("store/.journal").mkdir(parents=True)
    Path("store/.journal/steps").write_text("-../mine\n")
    Path("mine").touch()
    assert "steps:1" in hotset(*update_words("first", *AT_V1), status=4).stderr
    assert Path("mine").exists()


def test_a_ref_that_is_no_store_is_an_error():
    init()
    git("update-ref", REF, git("hash-object", "-w", "--stdin", input="text"))
    assert f"cannot read {REF}" in export(status=4).stderr
    Path("default").touch()
    git("add", "default")
    git("update-ref", REF, commit())
    assert f"{REF}:default is not a folder" in export(status=4).stderr


def test_a_store_is_reproducible_with_a_fixed_date(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    stores = []
    for _ in range(2):
        shutil.rmtree("store", ignore_errors=True)
        record("first", *AT_V1)
        stores.append(snapshot("store"))
    assert stores[0] == stores[1]
    assert Path("store/default/written").read_text() == "1700000000000\n"
