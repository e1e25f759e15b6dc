"""Traces as programs really leave them, and damaged ones."""

import json
import random
import struct
from pathlib import Path

import pytest

from support import IS_SANITIZED, hotset, peak_megabytes
from support.nettrace import BYTE, CORE, INT32, RUNDOWN, RUNTIME, STRUCT, Trace, framed, trace_of
from support.runs import as_text, refusal

TO_LIST = ["--to", "text", "-o", "-"]
METHODS = ["App Program Main", "App Shop.Cart Add", "Lib Lib.Clock Now"]
LISTED = ["[App]Program::Main void()", "[App]Shop.Cart::Add void()", "[Lib]Lib.Clock::Now void()"]


def convert(data, **expected):
    Path("app.nettrace").write_bytes(bytes(data))
    return hotset("convert", "app.nettrace", *TO_LIST, **expected)


@pytest.mark.parametrize("options", [{}, {"packed": False}, {"version": 5}])
def test_both_layouts_of_rows(options):
    done = convert(trace_of(*METHODS, **options))
    assert (done.stdout.splitlines(), done.stderr) == (LISTED, "")


def test_precompiled_code_is_hot_and_its_events_may_come_in_any_order():
    trace = trace_of("App Program Main")
    method = trace.precompiled("Lib.Clock", "Now")
    trace.details(method, trace.last_id + 0x10)
    trace.type(trace.last_id + 0x30, 2)
    trace.module("Lib", provider=RUNDOWN)
    trace.precompiled("Lib.Clock", "Unplaced")
    done = convert(trace)
    assert done.stdout.splitlines() == [LISTED[0], LISTED[2]]
    assert "left out 1 method whose assembly it does not name" in done.stderr


def test_an_id_that_is_used_again_names_both_methods():
    trace = Trace()
    module = trace.module("App")
    method = trace.compiled(module, "Program", "Main")
    trace.compiled(module, "Shop.Cart", "Add", method=method)
    assert convert(trace).stdout.splitlines() == LISTED[:2]


def test_an_assembly_may_get_the_ids_of_one_that_was_unloaded():
    trace = Trace()
    for assembly, owner, name in map(str.split, METHODS[1:]):
        trace.last_id = 0
        trace.compiled(trace.module(assembly), owner, name)
    assert convert(trace).stdout.splitlines() == LISTED[1:]


def test_type_arguments_are_named_from_all_that_the_trace_tells():
    trace = trace_of("App Program Main")
    app, core = trace.module("App"), trace.module(CORE)
    owner, number = trace.type(app, 2), trace.type(core, 5, INT32)
    day, octet = trace.type(core, 6, INT32), trace.type(core, 7, BYTE)
    local = trace.type(app, 3, STRUCT)
    box = trace.type(app, 4, arguments=[number, local])
    trace.details(trace.compiled(app, "Box`2[System.Int32,Program+Local]", "Get"), box)
    for argument in (number, day, octet, local, owner, trace.type(app, 8, STRUCT, name="Ns.Told"),
                     trace.type(app, 9, STRUCT, name="Inner")):
        method = trace.compiled(app, "Program", "Same", "generic !!0  (!!0)")
        trace.details(method, owner, [argument])
    assert convert(trace).stdout.splitlines() == [
        "[App]Box`2[System.Int32,[App]Program+Local]::Get void()", LISTED[0],
        *(f"[App]Program::Same[{name}] !!0(!!0)" for name in (
            "System.Byte", "System.Int32", "System.__Canon", "[App]?02000009", "[App]Ns.Told",
            "[App]Program+Local", f"[{CORE}]?02000006"))]


def test_a_type_that_is_its_own_argument_ends():
    trace = trace_of("App Program Main")
    app = trace.module("App")
    loop = trace.type(app, 3, STRUCT, [trace.last_id + 0x10] * 2)
    trace.details(trace.compiled(app, "Program", "Same", "generic !!0  (!!0)"), 1, [loop])
    instance = convert(trace).stdout.splitlines()[1]
    assert instance.count("?02000003") <= 1000 and "[?]" in instance


@pytest.mark.parametrize("owner, name, entry", [
    ("A\\,B+C\\+D", "f", "[App]A\\x2cB+C\\x2bD::f void()"),
    ("my type: 1", "a test", "[App]my\\x20type\\x3a\\x201::a\\x20test void()"),
    ("A", "I<int[]>.Get", "[App]A::I<int[]>.Get void()"),
    ("A", "f[0]", "[App]A::f[0\\x5d void()"),
    ("A", "f\n[B]C::g", "[App]A::f\\x0a[B]C::g void()"),
    ("Größe", "\U0001f600\ud800", "[App]Größe::\U0001f600\ufffd void()"),
    ("Box`1[System.Int32[,]]", "f", "[App]Box`1[System.__Canon]::f void()"),
    ("", ".cctor", "[App]<Module>::.cctor void()"),
])
def test_an_odd_name_is_one_line_that_reads_back(owner, name, entry):
    trace = Trace()
    trace.compiled(trace.module("App"), owner, name)
    Path("list").write_text(convert(trace).stdout, "utf-8")
    assert Path("list").read_text("utf-8") == f"{entry}\n"
    assert as_text("list") == [entry]


def test_a_signature_does_not_start_with_a_space():
    Path("list").write_text("[App]Program::Main \\x20void()\n")
    assert as_text("list") == LISTED[:1]


@pytest.mark.parametrize("where", ["between", "last"])
def test_lost_events_are_counted(where):
    trace = trace_of(*METHODS[:1])
    trace.compiled(trace.module("App"), "Shop.Cart", "Add", thread=2)
    trace.lose(7, thread=2)
    if where == "between":
        trace.event(RUNTIME, 10, 0, b"", thread=2)
    said = convert(trace).stderr
    assert "has lost 7 events" in said and "DOTNET_EventPipeCircularMB" in said


def test_a_new_thread_with_an_old_id_has_lost_nothing():
    trace = trace_of(*METHODS)
    trace.sequences.clear()
    trace.event(RUNTIME, 10, 0, b"")
    assert convert(trace).stderr == ""


def test_a_trace_that_is_cut_anywhere_says_so():
    whole = bytes(trace_of(*METHODS))
    kept = set()
    for size in [*range(8, len(whole), 37), len(whole) - 1]:
        done = convert(whole[:size], status=None)
        assert "cut off" in done.stderr and done.returncode == (0 if done.stdout else 3), size
        kept.add(len(done.stdout.splitlines()))
    assert kept == {0, 2, 3} | kept & {1}
    assert json.loads(hotset("show", "app.nettrace", "--json").stdout)["complete"] is False


def with_block(name, block):
    return framed([*trace_of(*METHODS).blocks(), (name, block)])


def with_event(*event):
    trace = trace_of(*METHODS)
    trace.event(*event)
    return trace


@pytest.mark.parametrize("data, cause", [
    (b"Nettrace" + struct.pack("<3I", 0, 6, 0) + bytes(20), "version 6, and hotset reads 4 and 5"),
    (trace_of(*METHODS, version=3), "version 3"),
    (b"\x14\0\0\0!FastSerialization.1\5\5\1", "a .netperf of .NET Core 2"),
    (bytes(trace_of(*METHODS)) * 2, "there is more after its end"),
    (bytes(trace_of(*METHODS)).replace(b"\6\5\5\1", b"\6\5\5\2"), "a tag is wrong"),
    (with_block("OtherBlock", b""), "of an unknown kind"),
    (with_block("EventBlock", b"\2\0\1\0"), "header is too short"),
    (with_block("EventBlock", Trace().rows([(99, 1, 1, b"")])), "was not declared"),
    (with_block("EventBlock", Trace().rows([(1, 1, 1, bytes(9))])[:-1]), "cut off"),
    (with_block("SPBlock", struct.pack("<8xI", 2**31)), "cut off"),
    (with_event(RUNTIME, 145, 1, bytes(24) + b"A\0"), "bad event of a .nettrace at offset"),
    (with_event(RUNTIME, 72, 0, bytes(20) + b"\xff" * 4 + bytes(8)), "bad event"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_damage_is_named(data, cause):
    said = convert(data, status=3).stderr
    assert "app.nettrace: " in said and cause in said


def test_random_damage_never_crashes():
    whole, chance = bytes(trace_of(*METHODS)), random.Random(1)
    outcomes = set()
    for _ in range(60):
        data = bytearray(whole)
        data[chance.randrange(8, len(data))] ^= 1 << chance.randrange(8)
        outcomes.add(convert(data, status=None).returncode)
    assert outcomes == {0, 3}


def test_memory_does_not_grow_with_the_events():
    trace = trace_of(*METHODS)
    block = ("EventBlock", trace.rows(trace.events * 50))
    Path("long.nettrace").write_bytes(framed([*trace.blocks(), *[block] * 1_000]))
    assert Path("long.nettrace").stat().st_size > 60e6
    peak = peak_megabytes("convert", "long.nettrace", "--to", "text", "-o", "list")
    assert Path("list").read_text().splitlines() == LISTED
    assert IS_SANITIZED or peak < 30


def test_a_trace_is_not_for_mono():
    assert "is for CoreCLR, but --runtime is for Mono" in refusal(
        "convert", trace_of(*METHODS).save(), "--runtime=mono", *TO_LIST)
