"""Names that differ only in case, or that Windows reserves, in a folder store."""

import os
import re
import shutil
from pathlib import Path

import pytest

from store.records import logged, methods, plant, record, rule
from support import hotset, skip

RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?|.*\.", re.IGNORECASE)
ESCAPED = "_Release_3910440bc0ac4879"


def at(revision, store="store"):
    return f"--store={store}", f"--revision={revision}"


def folders(path):
    """With the hashes left out."""
    return sorted(re.sub("_[0-9a-f]{16}$", "_#", name) for name in os.listdir(path)
                  if not name.startswith("."))


def assert_portable(store):
    for _, inner, files in os.walk(store):
        names = inner + files
        assert len({name.lower() for name in names}) == len(names), names
        assert not any(map(RESERVED.fullmatch, names)), names


def configure(*targets):
    """Each target has a fresh method of its own."""
    config = "schema: 1\ntargets:\n"
    for number, target in enumerate(targets):
        Path(f"{number}.txt").write_text(rule(f"m{number}") + "\n")
        config += f"  {target}: {{fresh: [{number}.txt], out: out/{number}}}\n"
    Path("hotset.yaml").write_text(config)


def test_revisions_that_differ_in_case_have_their_own_records():
    names = ["release", "Release", "RELEASE"]
    for number, name in enumerate(names * 2):
        record(f"m{number}", *at(name))
    assert [methods(*at(name)) for name in names] == [{"m0", "m3"}, {"m1", "m4"}, {"m2", "m5"}]
    assert logged("--all", "--store=store") == names[::-1]
    assert folders("store/default/named") == ["_RELEASE_#", "_Release_#", "release"]
    assert ESCAPED in os.listdir("store/default/named")


def test_only_the_names_that_windows_reserves_are_escaped():
    reserved = ["CON", "prn", "Aux.v2", "nul.tar.gz", "com0", "LPT9", "v1.", "a" * 199 + "."]
    others = ["com", "com10", "console", "lptx", "v2.aux", "aux-1", "named", "pruned", "a.lock"]
    for name in reserved + others:
        record("first", *at(name))
    assert folders("store/default/named") == sorted([f"_{name}_#" for name in reserved] + others)
    assert logged("--all", "--store=store") == (reserved + others)[::-1]
    assert_portable("store")


def test_one_write_with_several_new_targets():
    targets = ["app", "App", "APP", "aux", "AUX", "named", "readme"]
    configure(*targets)
    Path("store").mkdir()
    Path("store/README").touch()
    hotset("update", "--force", *at("nul"))
    assert_portable("store")
    assert folders("store") == ["README", "_APP_#", "_AUX_#", "_App_#", "_aux_#", "_readme_#",
                                "app", "named"]
    for number, target in enumerate(targets):
        assert methods(target, *at("nul")) == {f"m{number}"}


def test_a_sync_gives_each_side_its_own_folders():
    configure("app", "App")
    hotset("update", "App", "--force", *at("V1", "other"))
    hotset("update", "--force", *at("v1"))
    hotset("update", "App", "--force", *at("con"))
    Path("empty").mkdir()
    for store in "other", "empty":
        hotset("sync", store, "--store=store")
    for store in "store", "other", "empty":
        assert_portable(store)
        assert sorted(logged("App", "--all", f"--store={store}")) == ["V1", "con", "v1"]
        assert methods("app", *at("v1", store)) == {"m0"}
        assert methods("App", *at("V1", store)) == {"m1"}
    assert (folders("store"), folders("other")) == (["_App_#", "app"], ["App", "_app_#"])


@pytest.mark.parametrize("dropped, kept, left", [("release", "Release", "_Release_#"),
                                                 ("Release", "release", "release")])
def test_a_prune_removes_only_the_name_as_spelled(dropped, kept, left):
    for name in "release", "Release":
        record(name, *at(name))
    shutil.copytree("store", "other")
    hotset("prune", "--store=store", "--drop", dropped)
    hotset("sync", "other", "--store=store")
    for store in "store", "other":
        record("later", *at(kept, store))
        assert methods(*at(kept, store)) == {kept, "later"}
        assert folders(f"{store}/default/named") == [left]


def test_an_unfinished_journal_holds_the_folders_on_disk():
    for name in "release", "Release":
        record(name, *at(name))
    Path("store/.journal").mkdir()
    Path("store/default/named", ESCAPED).rename("store/.journal/1")
    Path("store/.journal/steps").write_bytes(
        f"+default/named/{ESCAPED}\n-default/named/release\n".encode())
    assert logged("--all", "--store=store") == ["Release"]
    assert methods(*at("Release")) == {"Release"}
    record("later", *at("Release"))
    assert methods(*at("Release")) == {"Release", "later"}
    assert os.listdir("store/default/named") == [ESCAPED]


def test_an_empty_folder_takes_its_spelling_and_hides_nothing():
    Path("store/Default").mkdir(parents=True)
    record("first", *at("v1"))
    assert folders("store") == ["Default", "_default_#"]
    Path("store/Default").rmdir()
    Path("store/default").mkdir()
    record("second", *at("v1"))
    assert methods(*at("v1")) == {"first", "second"}
    assert os.listdir("store/default") == []


def test_a_folder_with_a_wrong_hash_is_no_record():
    record("first", *at("v1"))
    shutil.copytree("store/default/named/v1", "store/default/named/_v2_0123456789abcdef")
    assert logged("--all", "--store=store") == ["v1"]


def test_an_earlier_store_keeps_its_plain_folders():
    Path("probe").touch()
    if Path("PROBE").exists():
        skip("this file system ignores case, so it cannot hold such a store")
    names = ["Release", "aux", "release", "v1."]
    for number, name in enumerate(names):
        plant("store", f"m{number}", name, number + 1)
    Path("portable").mkdir()
    hotset("sync", "portable", "--store=store")
    assert_portable("portable")
    for number, name in enumerate(names):
        assert methods(*at(name, "portable")) == {f"m{number}"}
        record("later", *at(name))
        assert methods(*at(name)) == {f"m{number}", "later"}
    assert folders("store/default/named") == names
