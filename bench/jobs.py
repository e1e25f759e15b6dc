"""The rows of the speed table: one job each, with its peer or its floor."""

import os
import re
import shutil
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import history
import mono_log
import nettrace
import traces
from floor import Stream, dex_streams, profile_streams
from inputs import DEVICE_METHODS, DISTINCT_DEVICES, Inputs, names_in, write_rules
from measure import Command, Word, expect, run

SHARED = Path(os.environ.get("HOTSET_SHARED", Path(__file__).resolve().parents[2] / "shared"))
COMPILE = 1  # profman's exit code


class Missing(Exception):
    """A row's input is not on this machine."""


@dataclass
class Job:
    ours: Command
    peer: Command | None = None  # must give the same result
    expected: object = None  # the result, where it is known without a peer
    floor: list[Stream] = field(default_factory=list)


@dataclass
class Row:
    name: str
    prepare: Callable[[Inputs, Path], Job]  # given an empty folder
    peer: str = ""
    speedup: float = 0  # the aims: over the peer,
    floors: float = 0  # as a multiple of the floor,
    milliseconds: float = 0  # and outright
    megabytes: float = 0
    extra_milliseconds: float = 0  # beyond the peer's time


def find_peer(name: str) -> str | None:
    """By a variable such as MPROF_REPORT, or else on PATH."""
    given = os.environ.get(name.upper().replace("-", "_"))
    found = shutil.which(given or name)
    if given and not found:
        raise Missing(f"{given} is not a program")
    return found and os.path.abspath(found)


def corpus(path: str) -> Path:
    if not (SHARED / "corpus" / path).exists():
        raise Missing(f"it reads corpus/{path}; set HOTSET_SHARED to the folder that has it")
    return (SHARED / "corpus" / path).resolve()


def drop_in(inputs: Inputs, name: str, command: Command, floor: Sequence[Stream] = ()) -> Job:
    """The same arguments for hotset's drop-in and for its original."""
    def under(*program: Word) -> Command:
        return Command([*program, *command.words], command.folder, command.result, command.reset,
                       command.status)

    peer = find_peer(name)
    return Job(under(inputs.hotset, name), under(peer) if peer else None, floor=list(floor))


def start(inputs: Inputs, folder: Path) -> Job:
    return Job(Command([inputs.hotset, "--version"], folder, lambda out: out.split()[0]),
               expected=b"hotset")


def merge(inputs: Inputs, folder: Path, fresh: Sequence[Path], reference: Path,
          *flags: str) -> Job:
    merged = folder / "reference.prof"
    words = [*(f"--profile-file={path}" for path in fresh), f"--reference-profile-file={merged}"]
    command = Command([*words, *flags], folder, lambda _: merged.read_bytes(),
                      lambda: shutil.copyfile(reference, merged), COMPILE)
    return drop_in(inputs, "profman", command, profile_streams([reference, *fresh]))


def profman_merge(inputs: Inputs, folder: Path) -> Job:
    return merge(inputs, folder, [inputs.profile(40_000, 2)], inputs.profile(40_000, 1))


def profman_merge_apk(inputs: Inputs, folder: Path) -> Job:
    return merge(inputs, folder, [inputs.profile(40_000, 2)], inputs.profile(40_000, 1),
                 f"--apk={inputs.apk}")


def profman_merge_fleet(inputs: Inputs, folder: Path) -> Job:
    fleet = sorted(inputs.fleet(1_000).iterdir())
    return merge(inputs, folder, fleet, fleet[0])


def as_rules(inputs: Inputs, profile: Path) -> list[bytes]:
    return sorted(run(inputs.hotset, "profman", "--dump-classes-and-methods",
                      f"--apk={inputs.apk}", f"--profile-file={profile}").splitlines())


def profman_create(inputs: Inputs, folder: Path) -> Job:
    """The original takes rules in hash order, so the profiles are compared as rules."""
    made = folder / "made.prof"
    words = [f"--create-profile-from={inputs.rules(45_455, 1)}", f"--apk={inputs.apk}",
             "--dex-location=base.apk", f"--reference-profile-file={made}"]
    command = Command(words, folder, lambda _: as_rules(inputs, made),
                      lambda: made.unlink(missing_ok=True))
    job = drop_in(inputs, "profman", command, dex_streams(inputs.apk))
    job.expected = sorted(inputs.rules(45_455, 1).read_bytes().splitlines())
    return job


def profman_list(inputs: Inputs, folder: Path) -> Job:
    words = ["--dump-classes-and-methods", f"--apk={inputs.apk}",
             f"--profile-file={inputs.profile(40_000, 1)}"]
    job = drop_in(inputs, "profman", Command(words, folder, bytes.splitlines),
                  dex_streams(inputs.apk))
    job.expected = sorted(inputs.rules(40_000, 1).read_bytes().splitlines())
    return job


def profgen(inputs: Inputs, folder: Path, rules: Path) -> Job:
    """Releases differ in their zlib level, so the profiles are compared inflated."""
    made = folder / "made.prof"
    command = Command(["bin", rules, "-a", inputs.apk, "-o", made], folder,
                      lambda _: zlib.decompress(made.read_bytes()[17:]),
                      lambda: made.unlink(missing_ok=True))
    return drop_in(inputs, "profgen", command, dex_streams(inputs.apk))


def profgen_exact(inputs: Inputs, folder: Path) -> Job:
    return profgen(inputs, folder, inputs.rules(45_455, 1))


def profgen_wildcards(inputs: Inputs, folder: Path) -> Job:
    return profgen(inputs, folder, inputs.wildcards(1_000))


def aprofutil(inputs: Inputs, folder: Path) -> Job:
    profile = corpus("mono/published/maui-blazor-app.aotprofile")
    return drop_in(inputs, "aprofutil", Command(["-a", profile], folder, bytes))


def mlpd_calls(inputs: Inputs, folder: Path) -> Job:
    def counts(pattern: bytes) -> Callable[[bytes], object]:
        return lambda out: {name: int(calls) for calls, name in re.findall(pattern, out, re.M)}

    log = folder / "calls.mlpd"
    calls = mono_log.write(log, inputs.scaled(142_000_000))
    job = Job(Command([inputs.hotset, "mlpd", "calls", log], folder, counts(rb"^(\d+)\t(.*)")),
              expected=calls)
    if peer := find_peer("mprof-report"):
        job.peer = Command([peer, "--reports=call", "--verbose", log], folder,
                           counts(rb"^ *\d+ +\d+ +(\d+) (.*)"))
    return job


def long_trace(write: Callable[[Path, int], int], size: int, inputs: Inputs, folder: Path) -> Job:
    trace = folder / "long.trace"
    methods = write(trace, inputs.scaled(size))
    return Job(Command([inputs.hotset, "convert", trace, "--to", "text", "-o", "-"], folder,
                       lambda out: out.count(b"\n")), expected=methods)


def perf_report(inputs: Inputs, folder: Path) -> Job:
    """Compares the samples of each file, since symbols are spelt with spaces."""
    def samples(pattern: bytes, times: int = 1) -> Callable[[bytes], object]:
        def count(out: bytes) -> Counter[bytes]:
            totals: Counter[bytes] = Counter()
            for number, file in re.findall(pattern, out, re.M):
                totals[file] += int(number) * times
            return totals
        return count

    one, times = corpus("simpleperf/perf_with_interpreter_frames.data"), inputs.scaled(167)
    recording = inputs.made("perf.data", lambda path: run(
        inputs.hotset, "perf", "merge", "-i", ",".join([str(one)] * times), "-o", path))
    row = rb"^(\d+)\t\d+\t(\S+)"
    job = Job(Command([inputs.hotset, "perf", "report", recording], folder, samples(row)),
              expected=samples(row, times)(one.with_suffix(".expected.tsv").read_bytes()))
    if peer := find_peer("simpleperf"):
        job.peer = Command([peer, "report", "-i", recording, "-n", "--no-demangle", "--sort",
                            "dso,symbol"], folder, samples(rb"^[\d.]+% +(\d+) +(\S+)"))
    return job


def listed(folder: Path) -> set[bytes]:
    return set(names_in((folder / "out" / "methods.txt").read_bytes()))


def first_update(inputs: Inputs, folder: Path, expected: list[bytes], *flags: Word) -> Job:
    """An update that finds no record, and writes one."""
    before, repository = folder / "before", folder / "repository"
    history.make_history(before, 1)
    return Job(Command([inputs.hotset, "update", *flags, "--out", "out"], repository,
                       lambda _: listed(repository), lambda: history.restore(repository, before)),
               expected=set(expected))


def update_first(inputs: Inputs, folder: Path) -> Job:
    """The peer only creates the binary profile, which is one of the outputs of `update`."""
    create = profman_create(inputs, folder)
    job = first_update(inputs, folder, inputs.sample(45_455, 1), "--app", inputs.apk,
                       "--fresh", inputs.rules(45_455, 1))

    def reference(_: bytes) -> list[bytes]:
        expect(listed(job.ours.folder) == job.expected, "update-first: methods.txt is wrong")
        return as_rules(inputs, job.ours.folder / "out" / "reference.prof")

    return replace(create, ours=replace(job.ours, result=reference))


def record_on_parent(inputs: Inputs, repository: Path) -> None:
    history.make_history(repository, 2)
    run(inputs.hotset, "update", "--app", inputs.apk, "--fresh", inputs.rules(50_000, 1),
        "--revision", "HEAD~", "--out", "out", folder=repository)


def update(inputs: Inputs, folder: Path) -> Job:
    """The commit before has a record of 50,000 methods. Since then a package has moved, and a
    device's profile brings enough for a compile."""
    before, repository = folder / "before", folder / "repository"
    record_on_parent(inputs, before)
    fresh = [inputs.move(name) for name in inputs.sample(25_000, 2)]
    write_rules(folder / "fresh.txt", fresh)
    inputs.compile(folder / "fresh.prof", folder / "fresh.txt", inputs.next_apk)
    words: list[Word] = [inputs.hotset, "update", "--app", inputs.next_apk,
                         "--fresh", folder / "fresh.prof", "--out", "out"]
    union = {*map(inputs.move, inputs.sample(50_000, 1)), *fresh}

    def is_union(_: bytes) -> bool:
        """Carrying may give up on a few methods that it cannot tell apart."""
        names = listed(repository)
        return names <= union and len(names) >= 0.999 * len(union)

    return Job(Command(words, repository, is_union, lambda: history.restore(repository, before)),
               expected=True, floor=dex_streams(inputs.next_apk))


def update_again(inputs: Inputs, folder: Path) -> Job:
    job = update(inputs, folder)
    job.ours.time_once()
    job.ours.reset = lambda: None
    return job


def count_fleet(inputs: Inputs, profiles: int) -> dict[bytes, list[int]]:
    """How many of the fleet hold each name: at all, and with each flag."""
    copies = Counter(number % DISTINCT_DEVICES for number in range(inputs.scaled(profiles)))
    counts: dict[bytes, list[int]] = {}
    for seed, times in copies.items():
        for flags, name in re.findall(rb"([HSP]*)(.+)",
                                      inputs.rules(DEVICE_METHODS, seed).read_bytes()):
            held = counts.setdefault(name, [0, 0, 0, 0])
            for column, flag in enumerate((b"", b"H", b"S", b"P")):
                held[column] += times * (flag in flags)
    return counts


def tally_of(inputs: Inputs, folder: Path, profiles: int) -> Job:
    made = folder / "fleet.tally"

    def counted(_: bytes) -> list[bytes]:
        """Checks the counts, and gives the entries as rules."""
        lines = made.read_bytes().splitlines()
        rows = [line.split(b"\t") for line in lines[3:-1]]
        counts = {name: list(map(int, numbers.split())) for numbers, _, name in rows}
        expect(lines[2] == b"profiles %d" % inputs.scaled(profiles)
               and counts == count_fleet(inputs, profiles), f"{folder.name}: the counts are wrong")
        return sorted(flags.strip(b"C") + name for _, flags, name in rows)

    return Job(Command([inputs.hotset, "tally", inputs.fleet(profiles), "--app", inputs.apk,
                        "-o", made], folder, counted, lambda: made.unlink(missing_ok=True)))


def tally(inputs: Inputs, folder: Path) -> Job:
    """The peer only merges the profiles, so it opens no dex file and counts nothing."""
    peer = profman_merge_fleet(inputs, folder).peer
    return replace(tally_of(inputs, folder, 1_000), peer=peer and replace(
        peer, result=lambda _: as_rules(inputs, folder / "reference.prof")))


def embed_into(apk: Path, inputs: Inputs, folder: Path) -> Job:
    """The peer is `export --app`. Both carry 50,000 methods through the move of a package, and
    write their files anew."""
    repository = folder / "repository"
    made = repository / "made.apk"
    record_on_parent(inputs, repository)

    def embedded(_: bytes) -> set[bytes]:
        return set(names_in(run(inputs.hotset, "convert", made, "--to", "text", "-o", "-")))

    return Job(Command([inputs.hotset, "embed", apk, "-o", made], repository, embedded,
                       lambda: made.unlink(missing_ok=True)),
               Command([inputs.hotset, "export", "--app", apk, "--out", "out"], repository,
                       lambda _: listed(repository), lambda: shutil.rmtree(repository / "out")))


def embed(inputs: Inputs, folder: Path) -> Job:
    return embed_into(inputs.next_apk, inputs, folder)


def embed_resources(inputs: Inputs, folder: Path) -> Job:
    return embed_into(inputs.next_apk_with_resources, inputs, folder)


ROWS = [
    Row("start", start),
    Row("profman-merge", profman_merge, "profman", speedup=4),
    Row("profman-merge-apk", profman_merge_apk, "profman", speedup=15),
    Row("profman-create", profman_create, "profman", speedup=10),
    Row("profman-list", profman_list, "profman", speedup=4),
    Row("profman-merge-fleet", profman_merge_fleet, "profman", speedup=12),
    Row("profgen-exact", profgen_exact, "profgen", floors=2),
    Row("profgen-wildcards", profgen_wildcards, "profgen", floors=4),
    Row("aprofutil", aprofutil, "aprofutil", speedup=10),
    Row("mlpd-calls", mlpd_calls, "mprof-report", speedup=2),
    Row("nettrace", partial(long_trace, nettrace.write, 500_000_000),
        milliseconds=1000, megabytes=64),
    Row("method-trace", partial(long_trace, traces.write_streamed, 300_000_000),
        milliseconds=1000, megabytes=64),
    Row("method-trace-5", partial(long_trace, traces.write_packets, 300_000_000),
        milliseconds=1000, megabytes=64),
    Row("perfetto", partial(long_trace, traces.write_perfetto, 300_000_000),
        milliseconds=1000, megabytes=64),
    Row("perfetto-zlib",
        partial(long_trace, partial(traces.write_perfetto, is_compressed=True), 300_000_000),
        milliseconds=1000, megabytes=64),
    Row("perf-report", perf_report, "simpleperf", milliseconds=400),
    Row("update", update, floors=5, megabytes=100),
    Row("update-first", update_first, "profman", speedup=4),
    Row("update-again", update_again, milliseconds=25),
    Row("tally", tally, "profman", speedup=5, megabytes=64),
    Row("embed", embed, "export", extra_milliseconds=100),
    Row("embed-resources", embed_resources, "export", extra_milliseconds=100),
]
