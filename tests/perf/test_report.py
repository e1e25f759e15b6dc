"""`perf report` and `perf dump` on recordings that are built for one rule each."""

import random
import struct
from collections import Counter

import pytest

from perf import recordings as perf
from perf.recordings import entry, event, exit_of, fork, mmap, record, report, sample, words, write
from support import hotset

LIBRARY = entry("/lib.so", [(0x100, 0x10, "f"), (0x2100, 0x10, "g")])
MAPPED = mmap("/lib.so", 0x10000, 0x3000)
F, G = 0x10100, 0x12100


def test_a_map_cut_in_two_keeps_its_offsets():
    write([MAPPED, mmap("/new.so", 0x11000), sample(F), sample(G), sample(0x11000),
           sample(F + 0x10), sample(0x13000)], [LIBRARY])
    assert report("perf.data") == ["1 1 /lib.so f", "1 1 /lib.so g", "1 1 /lib.so unknown",
                                   "1 1 /new.so unknown", "1 1 unknown unknown"]


def test_threads_share_maps_and_keep_them_when_the_main_thread_exits():
    write([fork(100, 101), MAPPED, exit_of(100, 100), sample(F, tid=101), exit_of(100, 101),
           sample(F, tid=101, period=5)], [LIBRARY])
    assert report("perf.data") == ["1 1 /lib.so f", "1 5 unknown unknown"]


@pytest.mark.parametrize("seed", range(3))
def test_maps_over_time_agree_with_a_table_of_pages(seed):
    chance = random.Random(seed)
    pages = {pid: {} for pid in range(1, 6)}
    records, expected = [], Counter()
    files = [entry(f"/{n}", [(page << 12, 4096, f"p{page}") for page in range(64)])
             for n in range(4)]
    for _ in range(5000):
        pid, other = chance.sample(sorted(pages), 2)
        page, kind = chance.randrange(200), chance.random()
        if kind < 0.3:
            path, count, offset = f"/{chance.randrange(4)}", chance.randrange(20), page % 40
            records.append(mmap(path, page << 12, count << 12, offset << 12, pid))
            pages[pid].update({page + n: f"{path} p{offset + n}" for n in range(count)})
        elif kind < 0.33:
            records.append(fork(pid, pid, parent=other))
            pages[pid].update(pages[other])
        elif kind < 0.36:
            records.append(exit_of(pid, pid))
            pages[pid] = {}
        else:
            records.append(sample(page << 12, pid=pid))
            expected[pages[pid].get(page, "unknown unknown")] += 1
    assert sorted(report(write(records, files))) == sorted(
        f"{count} {count} {name}" for name, count in expected.items())


def test_kernel_and_module_symbols():
    text = "0000 T hidden\nf000 T first\nf100 d data\nf200 t second\nf800 t poll\t[demo]\n"
    files = [entry("[kernel.kallsyms]", [(0xf200, 8, "listed")], perf.KERNEL),
             entry("/demo.ko", [(0x10, 8, "own")], perf.MODULE, offset=0x20)]
    records = [perf.kernel_symbols(text), mmap("[kernel.kallsyms]_text", 0, 0xf800, kernel=True),
               mmap("/demo.ko", 0xf800, kernel=True), sample(0xf100, period=9)]
    records += [sample(ip, kernel=True) for ip in (0x10, 0xf100, 0xf200, 0xf208, 0xf830, 0xf900)]
    assert report(write(records, files)) == [
        "2 2 [kernel.kallsyms] unknown", "1 1 /demo.ko own", "1 1 /demo.ko poll [demo]",
        "1 1 [kernel.kallsyms] first", "1 1 [kernel.kallsyms] listed", "1 9 unknown unknown"]


def test_a_symbol_map_needs_no_record():
    write([sample(0x5004), sample(0x5004, pid=7)],
          [entry("perf-100.map", [(0x5000, 8, "jitted")], perf.SYMBOL_MAP)])
    assert report("perf.data") == ["1 1 perf-100.map jitted", "1 1 unknown unknown"]


def test_split_records_inside_compressed_ones_and_traces_between():
    stream = perf.split(perf.kernel_symbols("f000 T work\n"), 5) + MAPPED + sample(F) * 4000
    frames = perf.zstd(stream[:33], stream[33:130000]) + perf.zstd(stream[130000:])
    trace = record(71, words(64, 0, 0, 0, 0)) + sample(G)[:64].ljust(64)
    write([perf.compressed(frames, 1001), trace, mmap("[bpf]", 0xf000, kernel=True),
           record(32999, bytes(70000)), sample(0xf000, kernel=True)], [LIBRARY])
    assert report("perf.data") == ["4000 4000 /lib.so f", "1 1 [kernel.kallsyms] work"]


def test_events_by_id_and_by_name():
    write([MAPPED, sample(F, event_id=7), sample(G, event_id=8), record(32774, words(1, 1, 7)),
           sample(G, event_id=7), sample(F, event_id=99)], [LIBRARY],
          [event(ids=[7]), event(2, 55, ids=[8])], {"event_type_info": "a:b,2,55"})
    assert report("perf.data") == ["2 2 /lib.so f"]
    assert report("perf.data", "--event=1") == report("perf.data", "--event=a:b") == [
        "2 2 /lib.so g"]
    assert "0 is cpu-clock, 1 is a:b" in hotset("perf", "report", "perf.data").stderr
    refused = hotset("perf", "report", "perf.data", "--event=2", status=2)
    assert "0 is cpu-clock, 1 is a:b" in refused.stderr


APP = entry("/app.jar", [(n << 4, 16, name) for n, name in enumerate(
    ["a.a.a", "a.a.b", "void a.b.c(int, a.a[])", "art_jni_trampoline", "a.a.d [DEDUPED]"])],
    perf.DEX)
A, B, C, TRAMPOLINE, DEDUPED = range(0x20000, 0x20050, 16)
JAVA_MAPS = [MAPPED, mmap("/app.jar", 0x20000), mmap("[kernel.kallsyms]", 0x20000, kernel=True)]


@pytest.mark.parametrize("read_format, counters", [(0, 1), (7, 4), (15, 7), (28, 7)])
def test_every_field_before_the_chain(read_format, counters):
    fields = 0x3FF & ~perf.PERIOD | perf.IDENTIFIER
    body = words(8, F, 100 | 100 << 32, 0, 0, 0, 0, 0, *[2] * counters, 1, B)
    write([*JAVA_MAPS, record(9, body)], [LIBRARY, APP],
          [event(fields=fields), event(fields=fields, ids=[8], read_format=read_format, period=25)])
    assert report("perf.data", "--event=1") == ["1 25 /lib.so f"]
    assert report("perf.data", "--event=1", "--java") == ["1 1 a.a.b"]


def test_the_innermost_java_frame():
    write([*JAVA_MAPS, sample(F, TRAMPOLINE, DEDUPED, A, B, A),
           sample(A, perf.KERNEL_FRAMES, C, perf.USER_FRAMES, B, kernel=True),
           sample(C, 0x99999, A)], [LIBRARY, APP])
    assert report("perf.data", "--java") == ["1 2 a.a.b", "1 1 a.a.a", "1 1 a.b.c"]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_mapping_restores_names_and_owns_up_to_a_guess(ending, scratch):
    write([*JAVA_MAPS, sample(A, B, C)], [APP])
    (scratch / "mapping.txt").write_bytes("""\ufeffapp.Main -> a.a:
    void draw() -> a
    void paint(int) -> a
    void bridge(long) -> a
      # {"id":"com.android.tools.r8.synthesized"}
    1:1:void app.Other.inlined():7:7 -> b
    1:1:void outer():3 -> b
app.Plain -> a.b:
""".replace("\n", ending).encode())
    done = hotset("perf", "report", "perf.data", "--java", "--mapping", "mapping.txt")
    assert done.stdout.splitlines()[1:] == [
        "1\t1\tapp.Main.paint", "0\t1\tapp.Main.outer", "0\t1\tapp.Plain.c"]
    assert "1 method may be misnamed" in done.stderr


def test_a_name_stays_one_field():
    write([mmap("/a\tb", 0), sample(0)], [entry("/a\tb", [(0, 1, "x\ny")])])
    assert report("perf.data") == [r"1 1 /a\x09b x\x0ay"]


def doubling_name(levels):
    """Each level refers twice to the one before."""
    digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    return "_Z1f1aIiiE" + "".join(f"S_IS{digit}_S{digit}_E" for digit in digits[:levels])


@pytest.mark.parametrize("name, printed", [
    ("_Z1fI1aI1bIiEEEvv", "void f<a<b<int>>>()"),
    ("__dl__Z1fv.cold.1", "[linker]f() (.cold.1)"),
    ("__dl_main", "[linker]main"),
    ("_RNvCs1234_7mycrate3foo", "mycrate::foo"),
    ("_Z1fSsSiSoSd", "f(std::string, std::istream, std::ostream, std::iostream)"),
    ("_ZNSoD1Ev", "std::basic_ostream<char, std::char_traits<char>>::~basic_ostream()"),
    ("_Znot", "_Znot"),
    (doubling_name(1), "f(a<int, int>, a<a<int, int>, a<int, int>>)"),
    (doubling_name(36), doubling_name(36)),
])
def test_dump_demangles(name, printed):
    write([], [entry("/lib.so", [(1, 2, name)])])
    assert hotset("perf", "dump", "perf.data").stdout.endswith(f"\n      {printed} [0x1-0x3]\n")


def test_file2_as_another_writer_may_spell_it():
    message = b"\x0a\x02/a\x10\x03\x78\x01\x32\x00\x2a\x04\x08\x40\x08\x50"
    write([], features={perf.FILE2: struct.pack("<I", len(message)) + message})
    assert hotset("perf", "dump", "perf.data").stdout.endswith("offsets:\n      0x40\n      0x50\n")


def test_a_kernel_modules_offset_survives_file2():
    write([], [entry("/a.ko", [], kind=perf.MODULE, offset=0x40)])
    hotset("perf", "merge", "-i", "perf.data", "-o", "merged.data")
    assert "file_offset_of_min_vaddr 0x40\n" in hotset("perf", "dump", "merged.data").stdout


@pytest.mark.parametrize("flags, status, cause", [
    (["--mapping", "m.txt"], 2, "--mapping needs --java or --app"),
    (["--java", "--off-cpu"], 2, "does not go with"),
    (["--off-cpu"], 3, "record with --trace-offcpu"),
])
def test_flags_that_would_do_nothing(flags, status, cause):
    assert cause in hotset("perf", "report", write([]), *flags, status=status).stderr
