"""Every event in every data version that has it, and counting on logs made for the purpose."""

import random
import struct

import pytest

from mlpd.log_writer import (METHODS, OBJECTS, ORIGIN, POINTERS, THREAD, allocation, b, buffer,
                             class_load, enter, events, header, jit, leave, report, s, sample, u,
                             vtable, write, z)
from support import hotset

T = u(200)  # the time of every event below


def p(offset):
    return hex(POINTERS + offset)


def o(offset):
    return hex((OBJECTS + offset) << 3)


def m(offset):
    return hex(METHODS + offset)


def memory_cases(v):
    t13 = T * (v >= 13)
    trace = u(2) + s(8) + s(8) if v >= 13 else u(0) + u(2) + s(8) + s(16)
    frames = [{"method": (m if v >= 13 else p)(offset)} for offset in (16, 8)]
    kind = "vtable" if v >= 15 else "class"
    made = {kind: p(-64), "object": o(3), "size": 300}
    yield "allocation", b(0x00) + T + s(-64) + s(3) + u(300), made
    yield "allocation", b(0x10) + T + s(-64) + s(3) + u(300) + trace, {**made, "frames": frames}
    yield "gc-phase", b(0x11) + T + (b(5, 200) if v >= 13 else u(5) + u(200)), {
        "phase": "end", "generation": 200}
    yield "gc-resize", b(0x21) + T + u(1 << 40), {"size": 1 << 40}
    yield "gc-moves", b(0x31) + T + u(2) + s(1) + s(-1), {"moves": [{"from": o(1), "to": o(-1)}]}
    handle = {"kind": "pinned", "handle": 999}
    yield "handle-create", b(0x41) + T + u(3) + u(999) + s(1), {**handle, "object": o(1)}
    yield "handle-free", b(0x51) + T + u(3) + u(999), handle
    if v >= 11:
        yield "handle-create", b(0x61) + T + u(3) + u(999) + s(1) + trace, {
            **handle, "object": o(1), "frames": frames}
        yield "handle-free", b(0x71) + T + u(3) + u(999) + trace, {**handle, "frames": frames}
    if v >= 13:
        yield "finalizers-start", b(0x81) + T, {}
        yield "finalizers-end", b(0x91) + T, {}
        yield "finalizer-start", b(0xa1) + T + s(2), {"object": o(2)}
        yield "finalizer-end", b(0xb1) + T + s(2), {"object": o(2)}
    yield "throw", b(0x04) + T + s(2), {"object": o(2)}
    yield "throw", b(0x84) + T + s(2) + trace, {"object": o(2), "frames": frames}
    for number, state in enumerate(["contended", "acquired", "failed"], 1):
        start = b(0x05) + T + b(number) if v >= 14 else b(0x05 | number << 4) + T
        yield "monitor", start + s(2), {"state": state, "object": o(2)}
    yield "monitor", (b(0x85) + T + b(1) if v >= 14 else b(0x95) + T) + s(2) + trace, {
        "state": "contended", "object": o(2), "frames": frames}
    yield "heap-start", b(0x06) + T, {}
    yield "heap-end", b(0x16) + T, {}
    yield "heap-object", b(0x26) + t13 + s(3) + s(-64) + u(300) + b(1) * (v >= 16) + u(1) + u(
        16) + s(4), {**made, **({"generation": 1} if v >= 16 else {}), "time": 200 * (v >= 13),
                     "references": [{"offset": 16, "object": o(4)}]}
    if v <= 14:
        root = s(1) + (b if v == 13 else u)(130) + u(9)
        yield "heap-roots", b(0x36) + t13 + u(1) + u(7) + root, {
            "time": 200 * (v >= 13), "collections": 7,
            "roots": [{"object": o(1), "root_type": 130, "extra": 9}]}
    else:
        yield "heap-roots", b(0x36) + T + u(1) + s(8) + s(1), {
            "roots": [{"address": p(8), "object": o(1)}]}
        yield "root-range-add", b(0x46) + T + s(8) + u(256) + b(1) + s(16) + z("Main"), {
            "address": p(8), "size": 256, "source": "stack", "key": p(16), "name": "Main"}
        yield "root-range-remove", b(0x56) + T + s(8), {"address": p(8)}


def code_cases(v):
    for tag, name in (0x23, "enter"), (0x13, "leave"), (0x33, "unwind"):
        yield name, b(tag) + T + s(-800), {"method": m(-800)}
    yield "jit", b(0x43) + T + s(-1600) + s(32) + u(500) + z("Größe:計算 ()"), {
        "method": m(-1600), "address": p(32), "size": 500, "name": "Größe:計算 ()"}
    yield "clause", b(0x14) + T + b(2) + u(300) + s(8) + s(1) * (v >= 14), {
        "kind": "finally", "index": 300, "method": m(8), **({"object": o(1)} if v >= 14 else {})}
    if v >= 8:
        named, stub = 6 if v <= 13 else 5, {"address": p(8), "size": 40}
        yield "stub", b(0x18) + T + b(named) + s(8) + u(40) + z("jit"), {
            **stub, "kind": "specific-trampoline", "name": "jit"}
        yield "stub", b(0x18) + T + b(named + 1) + s(8) + u(40), {**stub, "kind": "helper"}
    if 10 <= v <= 15:
        t13, when = T * (v >= 13), {"time": 200 * (v >= 13)}
        counts = {"methods": 3, "covered": 2, "partly_covered": 1, **when}
        yield "coverage-assembly", b(0x09) + t13 + z("A") + z("G") + z("A.dll") + b(3, 2, 1), {
            "name": "A", "mvid": "G", "path": "A.dll", **counts}
        yield "coverage-method", b(0x19) + t13 + b"A\0C\0M\0()\0c.cs\0" + b(6, 5, 4), {
            "assembly_name": "A", "class_name": "C", "name": "M", "signature": "()",
            "path": "c.cs", "token": 6, "index": 5, "statements": 4, **when}
        yield "coverage-statement", b(0x29) + t13 + b(5, 4, 3, 2, 1), {
            "index": 5, "offset": 4, "count": 3, "line": 2, "column": 1, **when}
        yield "coverage-class", b(0x39) + t13 + z("A") + z("C") + b(3, 2, 1), {
            "assembly_name": "A", "name": "C", **counts}
    if v >= 13:
        yield "sync-point", b(0x0a) + T + b(1), {"kind": "world-stop"}
    if v >= 16:
        yield "aot-id", b(0x1a) + T + z("ID"), {"name": "ID"}


def metadata_cases(v):
    flags = u(0) * (v <= 12)

    def case(name, action, kind, rest, fields, error_bit=0):
        tag = {"name": 0x02, "load": 0x22, "unload": 0x42}[action] | error_bit
        return name, b(tag) + T + b(kind) + s(4000) + rest, {
            "action": action, "id": p(4000), **fields}

    yield case("class", "load", 1, s(8) + flags + z("C"), {"image": p(8), "name": "C"})
    yield case("image", "load", 2, flags + z("a.dll") + z("G") * (v >= 16),
               {"path": "a.dll", **({"mvid": "G"} if v >= 16 else {})})
    yield case("thread", "name", 5, flags + z("Main"), {"name": "Main"})
    if v <= 10:
        yield case("image", "load", 2, flags + z("a.dll"), {"path": "a.dll"}, error_bit=0x80)
        return
    yield case("image", "unload", 2, flags + z("a.dll"), {"path": "a.dll"})
    yield case("domain", "name", 4, flags + z("D"), {"name": "D"})
    for action in "load", "unload":
        yield case("assembly", action, 3, s(8) * (v >= 14) + flags + z("A"),
                   {"name": "A", **({"image": p(8)} if v >= 14 else {})})
        yield case("domain", action, 4, flags, {})
        yield case("thread", action, 5, flags, {})
        yield case("context", action, 6, flags + s(8), {"domain": p(8)})
    if v >= 15:
        yield case("vtable", "load", 7, s(8) + s(24), {"domain": p(8), "class": p(24)})


def sample_cases(v):
    t13, when = T * (v >= 13), {"time": 200 * (v >= 13)}
    hit = b(0x07) + t13 + b(1) * (v <= 13) + T * (v <= 12) + s(64) * (v >= 11) + u(1) + s(32)
    fields = {"addresses": [p(32)], **({"kind": "cycles"} if v <= 13 else {}),
              **({"thread": p(64)} if v >= 11 else {})}
    if v >= 6:
        hit += u(1) + s(8) + (s(-1) + s(70)) * (v <= 12)
        fields["frames"] = [
            {"method": m(8), **({"il_offset": -1, "native_offset": 70} if v <= 12 else {})}]
    yield "sample", hit, fields
    yield "symbol", b(0x17) + t13 + s(32) + u(0) + z("free"), {
        "address": p(32), "size": 0, "name": "free", **when}
    if v <= 15:
        yield "binary", b(0x27) + T + s(4096) + u(1) + u(2) + z("libc.so"), {
            "address": p(4096) if v >= 14 else "0x1000", "offset": 1, "size": 2, "path": "libc.so"}
    if v < 5:
        return
    are_bytes = v in (13, 14)
    enums = b(3, 0, 0) if are_bytes else u(3) + u(1 << 24) + u(1 << 30)
    described = {"type": "long", "unit": "raw" if are_bytes else "bytes",
                 "variance": "unknown" if are_bytes else "variable"}
    yield "counter-list", b(0x37) + t13 + u(2) + u(1 << 9) + z("Heap") + enums + u(1) + u(
        1 << 15) + z("Mine") + z("Jobs") + enums + u(2), {**when, "counters": [
            {"section": "gc", "name": "Heap", **described, "index": 1},
            {"section": "Mine", "name": "Jobs", **described, "index": 2}]}
    values = [(0, s(-5), -5), (1, u(5), 5), (2, s(-6), -6), (3, s(-1 << 40), -1 << 40),
              (4, u(2**64 - 1), 2**64 - 1), (5, struct.pack("<d", 1.5), 1.5),
              (5, struct.pack("<d", float("nan")), None), (6, b(1) + z("on"), "on"), (7, s(7), 7)]
    yield "counter-values", b(0x47) + T + b"".join(
        u(index) + b(kind) + data for index, (kind, data, _) in enumerate(values, 10)) + b(
            30, 6, 0, 0), {"time": 200 if v >= 13 else 200 * 10**6, "counters": [
                *({"index": index, "value": row[2]} for index, row in enumerate(values, 10)),
                {"index": 30}]}


@pytest.mark.parametrize("version", range(4, 18))
def test_every_event(version):
    cases = [case for group in (memory_cases, code_cases, metadata_cases, sample_cases)
             for case in group(version)]
    path = write(header(version), *(buffer(data) for _, data, _ in cases))
    assert events(path) == [{"event": name, "time": 200, "thread": hex(THREAD), **fields}
                            for name, _, fields in cases]
    assert report(path)["log"]["events"] == len(cases)


def calls(path):
    return hotset("mlpd", "calls", path).stdout


def test_the_short_cut_for_calls_reads_numbers_of_every_length():
    rng = random.Random(4)
    steps = [rng.randrange(-1 << bits, 1 << bits) for bits in range(1, 60) for _ in range(9)]
    times = [rng.randrange(1 << rng.randrange(1, 40)) for _ in steps]
    path = write(header(), buffer(*(jit(f"M{i}") + leave(step, 0) + enter(-step, time) + leave(
        0, time) + jit("other", 4) + leave(4) for i, (step, time) in enumerate(zip(steps, times)))))
    assert sorted(calls(path).splitlines()) == sorted(f"1\tM{i}" for i in range(len(steps)))
    assert {row["name"]: row["total_ns"] for row in report(path, "--all")["calls"]["methods"]} == {
        f"M{i}": time for i, time in enumerate(times)}


def test_a_name_may_come_after_the_calls_or_never():
    path = write(header(), buffer(enter(), enter(), enter(8)), buffer(jit("A:B ()"), thread=2))
    assert calls(path) == f"2\tA:B ()\n1\tunknown method {m(8)}\n"
    assert [event.get("name") for event in events(path)] == ["A:B ()", "A:B ()", None, "A:B ()"]


def test_frames_move_the_running_method():
    path = write(header(), buffer(jit("A"), jit("B", 8), b(0x84, 0, 0, 1) + s(-8), enter()))
    assert calls(path) == "1\tA\n"


def test_a_pointer_that_is_used_again_keeps_its_meanings_apart():
    path = write(header(), buffer(
        jit("Old"), enter(), class_load(8, 0, "Gone"), vtable(16, 8), allocation(16, 24),
        jit("New"), enter(), enter(), class_load(8, 0, "Here"), vtable(16, 8), allocation(16, 32)))
    assert calls(path) == "2\tNew\n1\tOld\n"
    assert [(row["name"], row["bytes"]) for row in report(path)["allocations"]["classes"]] == [
        ("Here", 32), ("Gone", 24)]
    assert [event["name"] for event in events(path) if event["event"] in ("enter", "allocation")
            ] == ["Old", "Gone", "New", "New", "Here"]


def test_pointers_of_four_bytes_wrap():
    path = write(header(17, 4), buffer(jit("High"), methods=0xf0000000),
                 buffer(*[enter(-0x10000010), leave(0x10000010)] * 3, methods=0x10))
    assert calls(path) == "3\tHigh\n"


def test_names_stay_text():
    path = write(header(), buffer(jit('a\tb\n"c"\udcff'), enter()))
    assert calls(path) == '1\ta\\x09b\\x0a"c"\udcff\n'
    assert events(path)[1]["name"] == 'a\tb\n"c"\ufffd'
    assert '  a\\x09b\\x0a"c"\ufffd\n' in hotset("mlpd", "report", path).stdout


def times(path):
    return {row["name"]: (row["total_ns"], row["self_ns"])
            for row in report(path)["calls"]["methods"]}


def test_recursion_is_timed_once_and_threads_apart():
    path = write(header(), buffer(jit("A"), jit("B", 8), enter(-8, 0), enter(8, 10), enter(-8, 20)),
                 buffer(enter(0, 0), leave(0, 1000), thread=2),
                 buffer(leave(0, 40), leave(8, 80), leave(-8, 160), time=ORIGIN + 30))
    assert times(path) == {"A": (1310, 1210), "B": (140, 100)}


def test_missing_enters_and_leaves():
    path = write(header(), buffer(jit("A"), jit("B", 8), leave(0, 5), enter(-8, 0), enter(8, 10),
                                  leave(-8, 20), enter(8, 0), sample(0)))
    assert times(path) == {"A": (30, 10), "B": (21, 21)}


def test_calls_too_deep_to_time_are_counted():
    path = write(header(), buffer(jit("A"), enter() * 70000, leave() * 70000))
    assert report(path)["calls"]["methods"] == [
        {"name": "A", "calls": 70000, "total_ns": 139999, "self_ns": 139999}]


def test_a_sample_belongs_to_the_code_that_holds_it():
    path = write(header(), buffer(*map(sample, [0xff, 0x100, 0x10f, 0x110, 0x120]),
                                  jit("A", 0, 0x100), jit("B", 8, 0x110)))
    samples = report(path)["samples"]
    assert samples["methods"] == [{"samples": 2, "name": "A"}, {"samples": 1, "name": "B"}]
    assert samples["unresolved"] == 2


def test_counters_add_up_but_performance_counters_do_not():
    described = b(0x37, 0, 2) + u(1 << 9) + z("Own") + b(3, 0, 0, 1) + u(1 << 15) + z("S") + z(
        "Performance") + b(3, 0, 0, 2)
    values = b(0x47, 0, 1, 3, 10, 2, 3, 10, 0)
    rows = report(write(header(), buffer(described, values, values)))["counters"]["last_values"]
    assert {row["name"]: row["value"] for row in rows} == {"Own": 20, "Performance": 10}
