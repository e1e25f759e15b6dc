"""The corpus's logs, against what Mono's own report says of them."""

import csv
import re
from collections import Counter

import pytest

from mlpd.log_writer import events, report
from support import hotset, shared


@pytest.fixture(name="logs")
def corpus_logs():
    found = sorted(shared("corpus/mono/mlpd").glob("*.mlpd"))
    assert len(found) >= 26
    return found


def log(name):
    return shared(f"corpus/mono/mlpd/{name}.mlpd")


def test_every_log_gives_its_calls(logs):
    for path in logs:
        expected = path.with_suffix(".calls.tsv")
        done = hotset("mlpd", "calls", path)
        if expected.exists():
            assert (done.stdout, done.stderr) == (expected.read_text("utf-8"), ""), path
        else:
            assert done.stdout == "" and "has no calls" in done.stderr, path


def test_every_log_gives_its_totals(logs):
    with shared("corpus/mono/mlpd/totals.tsv").open() as table:
        rows = {row[0]: row[1:] for row in csv.reader(table, delimiter="\t")}
    for path in logs:
        got = report(path)
        totals = [got["log"]["data_version"], got["log"]["buffers"], got["log"]["events"],
                  got["jit"]["compiled_methods"], got["calls"]["count"],
                  got["allocations"]["objects"], got["allocations"]["bytes"],
                  got["samples"]["count"]]
        assert [str(total) for total in totals] == rows[path.name], path
        assert got["log"]["finished"], path
        assert hotset("mlpd", "events", path).stdout.count("\n") == got["log"]["events"], path


def test_reports_agree_with_monos(logs):
    for path in logs:
        theirs, ours = path.with_suffix(".report.txt").read_text("utf-8"), report(path, "--all")
        for label, figure in {
            "Generated code size": ours["jit"]["code_bytes"],
            "JIT helpers": ours["jit"]["stubs"],
            "JIT helpers code size": ours["jit"]["stub_bytes"],
            "GC resizes": ours["gc"]["resizes"],
            "Max heap size": ours["gc"]["largest_heap_bytes"],
            "Object moves": ours["gc"]["moved_objects"],
            "Managed hits": ours["samples"]["managed"],
            "Unresolved hits": ours["samples"]["unresolved"],
            "Throws": ours["exceptions"]["throws"],
            "Executed catch clauses": ours["exceptions"]["catch_clauses"],
            "Executed finally clauses": ours["exceptions"]["finally_clauses"],
            "Lock contentions": ours["monitors"]["contended"],
            "Lock acquired": ours["monitors"]["acquired"],
        }.items():
            found = re.search(rf"\t{label}: +(\d+)", theirs)
            assert figure == (int(found[1]) if found else 0), (path, label)
        assert re.findall(r"Gen(\d) collections: (\d+), .* total time: (\d+)us", theirs) == [
            (str(row["generation"]), str(row["count"]), str(row["total_ns"] // 1000))
            for row in ours["gc"]["collections"]], path
        assert re.findall(r"secs: size: (\d+), object count: (\d+)", theirs) == [
            (str(shot["bytes"]), str(shot["objects"])) for shot in ours["heap_shots"]], path
        assert re.findall(r"([\d.]+) secs total wait", theirs) == [
            f"{lock['total_ns'] / 1e9:.6f}" for lock in ours["monitors"]["locks"]], path


def test_times_agree_with_monos():
    path = log("mono-6.8-work-calls")
    ours = {row["name"]: (row["total_ns"] // 10**6, row["self_ns"] // 10**6)
            for row in report(path, "--all")["calls"]["methods"]}
    theirs = re.findall(r"(\d+) +(\d+) +\d+ (Load\.Work:(?:Main|Spin|Worker|Warm) .*)",
                        path.with_suffix(".report.txt").read_text("utf-8"))
    assert len(theirs) == 4
    for total, own, name in theirs:
        assert ours[name] == (int(total), int(own)), name


@pytest.mark.parametrize("mono", ["4.8", "5.14", "6.8"])
def test_counters_agree_with_monos(mono):
    path = log(f"mono-{mono}-work-events")
    ours = {row["name"]: row["value"] for row in report(path)["counters"]["last_values"]}
    theirs = dict(re.findall(r"\t\t\t(.*?) +: (.*)", path.with_suffix(".report.txt").read_text()))
    for name in ("Working Set", "Page Faults", "CPU Load Average - 1min"):
        assert ours[name] == pytest.approx(float(theirs[name])), name


def test_classes_that_another_thread_loads_are_named():
    classes = report(log("mono-6.8-work-all-zip"), "--all")["allocations"]["classes"]
    assert classes[0] == {"bytes": 48000, "objects": 2000, "name": "Load.Node"}
    assert "unknown" not in [row["name"] for row in classes]


@pytest.mark.parametrize("mono", ["4.8", "6.8"])
def test_a_backtrace_starts_with_its_innermost_frame(mono):
    throws = [event for event in events(log(f"mono-{mono}-work-events"))
              if event["event"] == "throw"]
    assert [[frame["name"] for frame in throw["frames"][:2]] for throw in throws] == [
        ["Load.Work:Fail ()", "Load.Work:Main (string[])"]] * 7


def test_events_are_named():
    entered = Counter(event["name"] for event in events(log("made-v05-work-all"))
                      if event["event"] == "enter")
    assert (entered["Load.Work:Hot (int)"], entered["Load.Work:Fib (int)"]) == (5000, 1973)


def test_the_report_for_people():
    text = hotset("mlpd", "report", log("mono-6.8-work-all-zip"), "--top", "1").stdout
    assert re.findall(r"^\w.*", text, re.M) == [
        "Log", "Calls", "JIT", "Samples", "Allocations", "GC", "Exceptions", "Monitors", "Counters",
        "Heap shots"]
    assert ("Allocations\n"
            "  objects              2410\n"
            "  bytes                69440\n\n"
            "  bytes  objects  classes\n"
            "  48000     2000  Load.Node\n\n") in text
    assert "      2  601.353 ms  300.768 ms  0x7f56d0000478\n" in text
    assert "Samples: none recorded\n" in hotset("mlpd", "report", log("mono-6.8-unload")).stdout
