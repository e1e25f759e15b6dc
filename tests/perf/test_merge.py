"""What `perf merge` refuses, and what it leaves out."""

import struct

import pytest

from perf import recordings as perf
from perf.recordings import entry, event, mmap, report, sample, write
from support import hotset


def merge(first, second, **options):
    write(**{"records": [], **first}, path="a.data")
    write(**{"records": [], **second}, path="b.data")
    return hotset("perf", "merge", "-i", "a.data,b.data", "-o", "out.data", **options)


@pytest.mark.parametrize("first, second, cause", [
    ({"features": {perf.ARCH: b"\4\0\0\0arm\0"}}, {"features": {perf.ARCH: b"\4\0\0\0x86\0"}},
     "arch difference: arm vs x86"),
    ({"meta": {"product_props": "a"}}, {"meta": {"product_props": "b"}},
     "android_device difference: a vs b"),
    ({"files": []}, {"features": {3: b""}}, "used_features difference: 132 vs 3"),
    ({}, {"events": [event(period=5)]}, "recording different event types"),
    ({}, {"events": [event(), event()]}, "recording different event types"),
])
def test_recordings_that_differ(first, second, cause, scratch):
    done = merge(first, second, status=3)
    assert f"a.data and b.data are not mergeable for {cause}" in done.stderr
    assert not (scratch / "out.data").exists()


def test_features_that_cannot_be_merged():
    assert "hardware trace" in merge(*[{"features": {18: b""}}] * 2, status=3).stderr
    assert "feature 3 cannot be merged" in merge(*[{"features": {3: b"host"}}] * 2).stderr
    assert perf.features_of("out.data") == {}


def test_ids_that_change_places_between_recordings():
    def recording(ids, names):
        return {"records": [mmap("/lib.so", 0), sample(0, event_id=1, period=ids[0])],
                "events": [event(ids=ids[:1]), event(0, ids=ids[1:])],
                "meta": {"event_type_info": names}}
    merge(recording([1, 2], "a,1,0\nb,0,0"), recording([2, 1, *range(3, 5000)], "b,0,0\na,1,0"))
    assert report("out.data") == ["1 1 /lib.so unknown"]
    assert report("out.data", "--event=1") == ["1 2 /lib.so unknown"]


@pytest.mark.parametrize("second, names", [
    (entry("/a", [(0, 8, "e"), (8, 8, "f"), (16, 8, "g")]), ["e", "f", "g"]),
    (entry("/a", [(0, 9, "e")]), []),
    (entry("/a", [(15, 8, "g")]), []),
    (entry("/a", [(8, 8, "other")]), []),
    (entry("/a", [], offset=4), []),
    (entry("/a", [], perf.DEX), []),
])
def test_symbols_are_united_unless_they_conflict(second, names):
    done = merge({"files": [entry("/a", [(8, 8, "f")])]}, {"files": [second]})
    lines = hotset("perf", "dump", "out.data").stdout.splitlines()
    assert [line.split()[0] for line in lines if line.endswith("]")] == names
    assert ("/a has conflicting symbols" in done.stderr) == (not names)


def test_a_path_with_two_build_ids_gets_none():
    def build_id(path, digit):
        return perf.record(67, struct.pack("<I", 0) + digit * 20 + bytes(4) + perf.padded(path, 64))
    done = merge({"features": {perf.BUILD_IDS: build_id("/c", b"1") + build_id("/b", b"1")}},
                 {"features": {perf.BUILD_IDS: build_id("/b", b"2") + build_id("/a", b"3")}})
    assert "/b has different build ids" in done.stderr
    assert perf.features_of("out.data") == {
        perf.BUILD_IDS: build_id("/a", b"3") + build_id("/c", b"1")}


def test_the_output_may_be_an_input():
    write([sample(0)])
    hotset("perf", "merge", "-i", "perf.data", "-i", "perf.data", "-o", "perf.data")
    assert report("perf.data") == ["2 2 unknown unknown"]


@pytest.mark.parametrize("arguments", [["-i", "a.data"], ["-o", "out.data"]])
def test_both_sides_are_needed(arguments):
    assert "is missing" in hotset("perf", "merge", *arguments, status=2).stderr
