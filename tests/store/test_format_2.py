"""Ages in a file of their own, and large files gzipped: what is written, and what is damage."""

import gzip
import json
import struct
from pathlib import Path

import pytest

from store.records import REF, snapshot
from support import hotset
from support.dex import numbered, rules
from support.git import commit, git, init
from support.runs import listed, refusal, update, validate

LARGE = numbered(0, 4000)
FORMAT_1 = {"record.json", "reference.txt", "pending.txt", "gone.txt", "merged.txt", "outline.bin",
            "changes.txt", "sizes.bin"}


def record(revision, methods, *flags, store="store"):
    update("--store", store, "--revision", revision, "--fresh", rules("fresh.txt", methods), *flags)
    return Path(store, "default/named", revision)


def aged(methods=LARGE):
    """At v3 the first method has the age 2, the second 1, and the others none."""
    record("v1", methods)
    record("v2", methods[1:], "--base=v1", "--expire-after=9")
    return record("v3", methods[2:], "--base=v2", "--expire-after=9")


def summary_of(folder):
    return validate(json.loads((folder / "record.json").read_text()), "record")


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def exported(revision, store="store"):
    hotset("export", "--store", store, "--revision", revision, "--out=exported")
    return [line.removeprefix("HSP") for line in listed("exported/methods.txt")]


def test_a_small_record_with_no_ages_stays_format_1():
    folder = record("v1", numbered(0, 50), "--expire-after=3")
    assert names_in(folder) == FORMAT_1
    assert summary_of(folder)["format"] == 1 and "ages" not in summary_of(folder)


def test_ages_are_counted_from_the_oldest_and_leave_the_list_alone():
    folder = aged(numbered(0, 4))
    assert names_in(folder) == FORMAT_1 | {"ages.bin"}
    assert (summary_of(folder)["format"], summary_of(folder)["ages"]["oldest"]) == (2, 2)
    assert (folder / "ages.bin").read_bytes() == bytes([1, 2, 0, 0])
    assert (folder / "reference.txt").read_text() == (folder / "../v1/reference.txt").read_text()


def test_a_large_list_is_gzipped_in_a_folder_and_plain_in_git():
    head = init()
    for store in "store", "git":
        record(head, LARGE, store=store)
    folder, in_git = Path("store/default", head[:2], head[2:]), f"default/{head[:2]}/{head[2:]}"
    assert names_in(folder) == FORMAT_1 - {"reference.txt"} | {"reference.txt.gz"}
    assert summary_of(folder)["format"] == 2
    assert json.loads(git("show", f"{REF}:{in_git}/record.json"))["format"] == 1
    assert (gzip.decompress((folder / "reference.txt.gz").read_bytes()).decode()
            == git("show", f"{REF}:{in_git}/reference.txt") + "\n")
    assert exported(head) == LARGE


def test_git_gets_no_new_list_and_no_new_ages_while_entries_grow_older_together():
    init()
    for methods in LARGE, LARGE[::2]:
        record(commit(), methods, "--expire-after=3", store="git")
    for _ in range(2):
        record(commit(), LARGE[::2], "--expire-after=9", store="git")
    files = {(line.split()[2], line.rpartition("/")[2])
             for line in git("ls-tree", "-r", REF).splitlines()}
    names = [name for _, name in files]
    assert [names.count(name) for name in ("record.json", "reference.txt", "ages.bin")] == [4, 1, 1]


def test_a_list_that_would_inflate_past_the_limit_is_written_plain():
    methods = numbered(0, 400, f"L{'a' * 60000};")
    assert names_in(record("v1", methods)) == FORMAT_1
    assert exported("v1") == methods


def test_a_list_that_was_unpacked_by_hand_is_read():
    packed = record("v1", LARGE) / "reference.txt.gz"
    packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    packed.unlink()
    assert exported("v1") == LARGE


def test_sync_copies_and_unites_such_records():
    aged()
    record("v3", numbered(4000, 4100), store="other")
    hotset("sync", "--store=store", "other")
    assert exported("v1", "other") == LARGE
    united = Path("other/default/named/v3")
    assert exported("v3", "other") == exported("v3") == numbered(0, 4100)
    assert "reference.txt.gz" in names_in(united)
    assert (united / "ages.bin").read_bytes() == bytes([1, 2] + [0] * 4098)


def flip(data):
    return data[:100] + bytes([data[100] ^ 1]) + data[101:]


@pytest.mark.parametrize("name, damage, cause", [
    ("reference.txt.gz", lambda data: None, "reference.txt is missing"),
    ("reference.txt.gz", lambda data: b"", "reference.txt.gz is not a gzip file"),
    ("reference.txt.gz", lambda data: data[:3], "reference.txt.gz is cut off"),
    ("reference.txt.gz", lambda data: data[:-9], "reference.txt.gz is cut off"),
    ("reference.txt.gz", flip, "gzip data is not valid"),
    ("reference.txt.gz", lambda data: data + data, "gzip data is not valid"),
    ("reference.txt.gz", lambda data: data[:-4] + struct.pack("<I", 2**32 - 1), "past the limit"),
    ("reference.txt.gz", lambda data: gzip.compress(b"\n" * 2**25), "past the limit"),
    ("reference.txt.gz", lambda data: gzip.compress(b"C\tLa;\n"), "record.json says 4000"),
    ("ages.bin", lambda data: None, "ages.bin is missing"),
    ("ages.bin", flip, "ages.bin is not the file that record.json describes"),
    ("record.json", lambda data: data.replace(b'"ages"', b'"eras"'), "no valid oldest age"),
    ("record.json", lambda data: data.replace(b'"oldest": 2', b'"oldest": 4294967296'),
     "no valid oldest age"),
    ("record.json", lambda data: data.replace(b'"oldest": 2', b'"oldest": 1'), "beyond the oldest"),
])
def test_damage_is_an_error(name, damage, cause):
    path = aged() / name
    damaged = damage(path.read_bytes())
    path.unlink()
    if damaged is not None:
        path.write_bytes(damaged)
    before = snapshot("store")
    said = refusal("update", "--store=store", "--revision=v3", "--force", "--out=out", status=4)
    assert cause in said and "hotset prune default --drop v3" in said
    assert snapshot("store") == before


@pytest.mark.parametrize("count", [3, 5])
def test_ages_for_another_number_of_entries_are_damage(count):
    folder = aged(numbered(0, 4))
    summary = summary_of(folder)
    summary["lines"]["reference.txt"] = count
    (folder / "record.json").write_text(json.dumps(summary))
    (folder / "reference.txt").write_text("".join(f"H\t{name}\n" for name in numbered(0, count)))
    assert "one age for each entry" in refusal("export", "--store=store", "--revision=v3",
                                               "--out=out", status=4)
