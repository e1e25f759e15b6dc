"""Real recordings give the tables that simpleperf gives."""

import pytest

from perf.recordings import FILE2, corpus, features_of, report
from support import IS_SANITIZED, hotset, peak_megabytes


@pytest.mark.parametrize("suffix, count, arguments", [
    ("expected.tsv", 18, ["report"]),
    ("event1.expected.tsv", 3, ["report", "--event", "1"]),
    ("offcpu.tsv", 1, ["report", "--off-cpu"]),
    ("java.tsv", 8, ["report", "--java"]),
    ("mapped.java.tsv", 1, ["report", "--java", "--mapping", "proguard_mapping.txt"]),
    ("methods.tsv", 2, ["report", "--app", "DisplayBitmaps.apk"]),
    ("files.txt", 6, ["dump"]),
])
def test_every_expected_result(suffix, count, arguments):
    folder = corpus(".")
    results = [path for path in folder.iterdir() if path.name.partition(".")[2] == suffix]
    assert len(results) >= count
    for path in results:
        done = hotset("perf", *arguments, path.name.partition(".")[0] + ".data", cwd=folder)
        assert done.stdout == path.read_text(), path.name
        assert "warning" not in done.stderr


def test_an_empty_mapping_is_told(scratch):
    (scratch / "mapping.txt").touch()
    done = hotset("perf", "report", corpus("perf_need_proguard_mapping.data"), "--java",
                  "--mapping=mapping.txt")
    assert done.stdout == corpus("perf_need_proguard_mapping.java.tsv").read_text()
    assert "mapping.txt lists no class" in done.stderr


@pytest.mark.parametrize("inputs, expected", [
    (["perf_with_jit_symbol"], "jit_symbol_file2"),
    (["perf_merge1", "perf_merge2"], "merged_1_2"),
    (["merged_1_2"], "merged_1_2"),
])
def test_merge_writes_what_simpleperf_does(inputs, expected, scratch):
    hotset("perf", "merge", "-i", ",".join(str(corpus(f"{name}.data")) for name in inputs),
           "-o", "out.data")
    wanted = corpus(f"{expected}.data")
    assert features_of("out.data") == features_of(wanted)
    if inputs != [expected]:
        assert (scratch / "out.data").read_bytes() == wanted.read_bytes()


@pytest.mark.parametrize("step", [1, -1])
def test_merge_mixes_file_with_file2(step):
    inputs = [corpus("perf_with_jit_symbol.data"), corpus("jit_symbol_file2.data")]
    assert hotset("perf", "merge", *inputs[::step], "-o", "out.data").stderr == ""
    assert features_of("out.data")[FILE2] == features_of(inputs[1])[FILE2]
    assert report("out.data", "--java") == [
        "258 302 com.android.simpleperf.debuggable.MainActivity$1.run",
        "44 44 java.lang.Thread.sleep", "0 302 java.lang.Thread.run"]


@pytest.mark.parametrize("name", ["constructed_zstd", "constructed_arm32", "perf_with_symbols"])
def test_merging_one_recording_keeps_its_report(name):
    hotset("perf", "merge", corpus(f"{name}.data"), "-o", "out.data")
    assert hotset("perf", "report", "out.data").stdout == corpus(f"{name}.expected.tsv").read_text()


@pytest.mark.parametrize("name, samples", [("perf_with_interpreter_frames", 4032),
                                           ("generated_by_linux_perf", 156)])
def test_100_megabytes_are_read_in_little_memory(name, samples, scratch):
    """The first is mostly call chains, the second mostly maps and forks."""
    source = corpus(f"{name}.data")
    copies = 110_000_000 // source.stat().st_size
    hotset("perf", "merge", *[source] * copies, "-o", "large.data")
    assert (scratch / "large.data").stat().st_size > 100_000_000
    assert sum(int(row.split()[0]) for row in report("large.data")) == samples * copies
    assert IS_SANITIZED or peak_megabytes("perf", "report", "--java", "large.data") < 32
    (scratch / "large.data").unlink()
