"""From Mono's profilers, through hotset and the app's assemblies, to Mono's AOT compiler."""

import random
import re
from pathlib import Path

from support import hotset, run, tool
from support.mono import (
    compile_ahead,
    compile_store,
    isolated,
    profile_of,
    record,
    without_cli_header,
)
from support.runs import listed, update


def listed_under(prefix):
    return [line for line in listed() if line.startswith(prefix)]


def apps(folder):
    return ["--app", Path(folder, "Store.exe"), "--app", Path(folder, "Parts.dll")]


def test_the_compiler_adds_the_union_of_two_recordings(store):
    browse, pay = store / "browse.aprof", store / "pay.aprof"
    update("--store", "none", "--fresh", browse, "--fresh", pay)
    first, second, both = (compile_ahead(store / "Store.exe", profile)
                           for profile in (browse, pay, "out/reference.aprof"))
    assert (first[0], second[0], both[0]) == (3, 4, 6)
    assert both[1] == first[1] | second[1] != second[1]


def test_recordings_of_two_builds_both_count(store):
    compile_store(".", "-define:NEXT")
    record(".", "aot:output=next.aprof", "pay")
    update("--store", "none", "--fresh", store / "browse.aprof", "--fresh", "next.aprof")
    assert compile_ahead("Store.exe", "out/reference.aprof")[0] == 5


def test_a_rebuild_loses_methods_of_the_assemblies_given(store):
    where = ["--store", "records", "--min-new-methods", 2]
    update(*where, "--revision", "1", *apps(store), "--fresh", store / "pay.aprof")
    others = listed_under("[mscorlib]")
    compile_store(".", "-define:NEXT")
    decision = update(*where, "--revision", "2", "--base", "1", *apps("."),
                      "--min-new-methods-percent", 0)
    assert (decision["reason"], decision["classes"]["lost"]) == ("stale", 1)
    assert (decision["methods"]["lost"], decision["methods"]["carried"]) == (1, 1)
    assert listed_under("[Store]Store.") == ["[Store]Store.Käufer",
                                             "[Store]Store.Käufer:Pay void()",
                                             "[Store]Store.Käufer:Total long(int)"]
    assert listed_under("[mscorlib]") == others != []


def test_every_kind_of_signature_is_found_in_the_metadata(store):
    decision = update("--store", "none", *apps(store), "--fresh", store / "parts.aprof")
    assert (decision["methods"]["unmatched"], decision["classes"]["unmatched"]) == (0, 0)
    assert len(listed_under("[Parts]Parts.Till:")) == 8


def test_all_that_the_core_library_compiles_is_found_in_its_metadata(store):
    """It is large enough for wide indices into the heaps and tables."""
    core = Path(tool("mono")).resolve().parents[1] / "lib/mono/4.5/mscorlib.dll"
    decision = update("--store", "none", "--app", core, "--fresh", store / "parts.aprof")
    assert (decision["methods"]["unmatched"], decision["classes"]["unmatched"]) == (0, 0)
    assert len(listed_under("[mscorlib]")) > 50


def test_a_type_nested_twice_gets_back_its_name(store):
    update("--store", "none", *apps(store), "--fresh", store / "parts.aprof")
    assert listed_under("[Parts]Parts.Aisle/Shelf/Slot:") == [
        "[Parts]Parts.Aisle/Shelf/Slot:Find Parts.Aisle/Shelf/Slot(Parts.Aisle/Shelf)"]
    recorded = compile_ahead(store / "Parts.dll", store / "parts.aprof")
    assert compile_ahead(store / "Parts.dll", "out/reference.aprof")[0] == recorded[0] + 1


def test_unknown_return_types_come_from_the_assembly(store):
    Path("list.txt").write_text("[Parts]Parts.Price:op_Implicit ?(Parts.Price)\n"
                                "[Parts]Parts.Till:Same<[Parts]Parts.Price> ?(Parts.Price)\n")
    done = hotset("convert", "list.txt", "--to", "aprof", "-o", "untyped.aprof")
    assert "will pass over 2 methods" in done.stderr
    update("--store", "none", *apps(store), "--fresh", "list.txt")
    assert listed_under("[") == [
        "[Parts]Parts.Price:op_Implicit double(Parts.Price)",
        "[Parts]Parts.Price:op_Implicit int(Parts.Price)",
        "[Parts]Parts.Till:Same<[Parts]Parts.Price> Parts.Price(Parts.Price)"]
    assert compile_ahead(store / "Parts.dll", "out/reference.aprof")[0] == 3


def test_a_logs_shared_code_is_left_out():
    """Its type parameters are spelled, and loaded, like classes of no namespace."""
    Path("Global.cs").write_text("""
        struct TCell {}
        struct Plain {}
        class Bag<Item> { public void Add() {} }
        class Program { static void Main() {
            new Bag<TCell>().Add(); new Bag<Plain>().Add(); new Bag<string>().Add();
            new System.Collections.Generic.List<string>().IndexOf("");
        } }""")
    run(tool("mcs"), "-out:Store.exe", "Global.cs")
    run(*isolated(), tool("mono"), "-O=-inline", "--profile=log:jit,output=run.mlpd", "Store.exe")
    update("--store", "none", "--fresh", "run.mlpd")
    assert "[Store]Bag`1<[Store]Plain>:Add ?()" in listed_under("[Store]")
    assert not [line for line in listed_under("[") if re.search(r"_REF|\]T>|`\d:", line)]
    decision = update("--store", "none", "--app", "Store.exe", "--fresh", "run.mlpd")
    assert decision["methods"]["unmatched"] == 0
    assert [line for line in listed_under("[Store]") if ":Add" in line] == [
        "[Store]Bag`1<[Store]Plain>:Add void()", "[Store]Bag`1<[Store]TCell>:Add void()",
        "[Store]Bag`1<[mscorlib]System.String>:Add void()"]


def test_an_unzipped_mibc_is_told_from_an_assembly():
    Path("app.il").write_text(".assembly app {} .method static void AssemblyDictionary() { ret }")
    run(tool("ilasm"), "/dll", "/output:app.mibc", "app.il")
    assert "a ReadyToRun profile" in hotset("show", "app.mibc").stdout
    Path("app.cs").write_text("class Plain { static void AssemblyDictionary() { } }")
    run(tool("mcs"), "-t:library", "app.cs")
    assert "an app for Mono" in hotset("show", "app.dll").stdout


def test_an_assembly_is_no_profile(store):
    done = hotset("update", "--store", "none", "--out", "out", "--fresh", store / "Parts.dll",
                  status=3)
    assert "not a profile" in done.stderr and "--app" in done.stderr


def with_app(data, profile, status):
    Path("bad.dll").write_bytes(data)
    return hotset("convert", profile, "--app", "bad.dll", "--to", "aprof", "-o", "-", text=False,
                  status=status)


def test_a_native_or_cut_library_is_refused(store):
    whole = (store / "Parts.dll").read_bytes()
    profile = profile_of("Parts Parts.Till Unused").save("in.aprof")
    assert b"bad.dll: a native" in with_app(without_cli_header(whole), profile, 3).stderr
    for size in range(2, whole.index(b"#Blob") + 600, 97):
        assert b"bad.dll" in with_app(whole[:size], profile, 3).stderr


def test_corrupt_metadata_is_read_or_refused(store):
    whole = (store / "Parts.dll").read_bytes()
    chance = random.Random(1)
    start = whole.index(b"BSJB")
    statuses = set()
    for _ in range(60):
        data = bytearray(whole)
        for _ in range(8):
            data[start + chance.randrange(1700)] = chance.choice([0, 1, 0x15, 0x7f, 0xff])
        statuses.add(with_app(data, store / "parts.aprof", None).returncode)
    assert statuses == {0, 3}


def test_a_reference_from_before_the_app_was_given_is_completed_and_not_doubled(store):
    Path("log.txt").write_text("[Store]Store.Käufer:Pay ?()\n", encoding="utf-8")
    where = ["--store=records", "--revision=1", "--min-new-methods=1", "--fresh=log.txt"]
    update(*where)
    methods = update(*where, *apps(store))["methods"]
    assert (methods["reference"], methods["new"], methods["lost"]) == (1, 0, 0)
    assert hotset("convert", "out/reference.aprof", "--to=text", "-o", "-").stdout.endswith(
        "Pay void()\n")
    update(*where, *apps(store), "--force")
    assert listed_under("[Store]Store.Käufer:") == ["[Store]Store.Käufer:Pay void()"]
