#!/usr/bin/env python3
"""Makes the inputs, checks each job's result, times it in turn with its peer, and prints the
tables of docs/performance.md. Exits with 1 if a command fails or a result is wrong."""

import argparse
import os
import platform
import resource
import shlex
import shutil
import sys
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatch
from functools import partial
from pathlib import Path

import growth
import jobs
from floor import time_floor
from inputs import Inputs
from measure import Failure, expect, time_in_turn

ROOT = Path(__file__).resolve().parents[1]
RELEASE_BUILD = ROOT / f"build-release/linux-{platform.machine()}/hotset"
# Each is a table: how it is measured, its first title, its unit, and the bytes in that.
SIZES = {"store-size": (growth.store_sizes, "record", " KB", 1e3),
         "store-expiry": (growth.expiry_sizes, "profiles", " MB", 1e6)}
NAMES = [*(row.name for row in jobs.ROWS), *(row.name for row in growth.ROWS), *SIZES]


def figure(number: float, unit: str) -> str:
    return f"{number:,.{1 if number < 20 else 0}f}{unit}"


def print_cells(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_cells(*titles)
    print_cells(*["---"] * len(titles))


def empty_folder(inputs: Inputs, name: str) -> Path:
    folder = inputs.home / "rows" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def check(job: jobs.Job, folder: Path) -> list[float]:
    """Runs each side once, which also warms the caches, and returns their peak memory. hotset's
    command is left in the row's folder, for a profiler."""
    (folder / "command").write_text(f"cd {shlex.quote(str(job.ours.folder))} && exec "
                                    f"{shlex.join(map(str, job.ours.words))}\n")
    result, peak = job.ours.try_once()
    expect(bool(result) and job.expected in (None, result),
           f"{folder.name}: hotset's result is wrong")
    if not job.peer:
        return [peak]
    peer_result, peer_peak = job.peer.try_once()
    expect(peer_result == result, f"{folder.name}: hotset and {job.peer.words[0]} disagree")
    return [peak, peer_peak]


def outcome(aim: float, unit: str, cost: float, allowed: float) -> str:
    return f"{aim:g}{unit}: " + ("not measured" if not allowed else "met" if cost <= allowed
                                 else f"**{cost / allowed - 1:.0%} over**")


def judge(row: jobs.Row, time: float, peak: float, peer: float, floor: float) -> str:
    """Each aim of the row, and by how much it is missed."""
    aims = [(row.speedup, "× faster", time * row.speedup, peer),
            (row.floors, "× the floor", time, floor * row.floors),
            (row.milliseconds, " ms", time, row.milliseconds),
            (row.extra_milliseconds, " ms more", time - peer, row.extra_milliseconds),
            (row.megabytes, " MB", peak, row.megabytes)]
    return "; ".join(outcome(*aim) for aim in aims if aim[0])


def measure_speed(row: jobs.Row, inputs: Inputs, seconds: float) -> list[str]:
    folder = empty_folder(inputs, row.name)
    job = row.prepare(inputs, folder)
    peaks = check(job, folder)
    time, peer, floor = time_in_turn(
        [job.ours.time_once, job.peer.time_once if job.peer else None,
         partial(time_floor, job.floor) if job.floor else None], seconds)
    return [f"{figure(time, ' ms')}, {figure(peaks[0], ' MB')}",
            f"{figure(peer, ' ms')}, {figure(peaks[1], ' MB')}" if job.peer
            else f"no {row.peer} found" if row.peer else "none",
            figure(peer / time, "×") if job.peer else "",
            figure(floor, " ms") if job.floor else "",
            figure(time / floor, "×") if job.floor else "",
            judge(row, time, peaks[0], peer, floor)]


def measure_growth(row: growth.Row, inputs: Inputs, seconds: float) -> list[str]:
    folders = {times: empty_folder(inputs, f"{row.name}-{times}") for times in (1, 10)}
    pair = {folder: row.prepare(inputs, folder, times) for times, folder in folders.items()}
    peaks = [check(job, folder)[0] for folder, job in pair.items()]
    times = time_in_turn([job.ours.time_once for job in pair.values()], seconds)
    return [row.grows,
            *(f"{figure(time, ' ms')}, {figure(peak, ' MB')}" for time, peak in zip(times, peaks)),
            figure(times[1] / times[0], "×"), figure(peaks[1] / peaks[0], "×"),
            outcome(row.megabytes, " MB", peaks[1], row.megabytes) if row.megabytes else ""]


def print_tables(chosen: set[str], inputs: Inputs, seconds: float) -> None:
    if speed_rows := [row for row in jobs.ROWS if row.name in chosen]:
        print_header("row", "hotset", "original", "faster", "floor", "of the floor", "aim")
    for row in speed_rows:
        try:
            print_cells(row.name, *measure_speed(row, inputs, seconds))
        except jobs.Missing as cause:
            print_cells(row.name, f"not run: {cause}")
    if growth_rows := [row for row in growth.ROWS if row.name in chosen]:
        print_header("row", "what grows", "once", "ten times", "time", "memory", "aim")
    for grown in growth_rows:
        print_cells(grown.name, *measure_growth(grown, inputs, seconds))
    for name, (measure, title, unit, unit_bytes) in SIZES.items():
        if name in chosen:
            print_header(title, *growth.STORES)
            for case, sizes in measure(inputs, empty_folder(inputs, name)).items():
                print_cells(case, *(figure(size / unit_bytes, unit) for size in sizes))


def compare(name: str, prepare: Callable[[Inputs, Path], jobs.Job], builds: list[Inputs],
            seconds: float) -> list[str]:
    """Each build of hotset prepares the job for itself, since the stores may differ. Only the
    first has to be able to do it."""
    timers: list[Callable[[], float] | None] = []
    peaks = []
    for number, inputs in enumerate(builds):
        folder = empty_folder(inputs, f"{name}-build-{number}")
        try:
            job = replace(prepare(inputs, folder), peer=None)
            peaks += check(job, folder)
            timers.append(job.ours.time_once)
        except Failure:
            if number == 0:
                raise
            peaks.append(0)
            timers.append(None)
    times = time_in_turn(timers, seconds)
    return [f"{figure(time, ' ms')}, {figure(peak, ' MB')}"
            + (f", {time / times[0]:.2f}×" if number else "") if time else "fails"
            for number, (time, peak) in enumerate(zip(times, peaks))]


def print_comparison(chosen: set[str], builds: list[Inputs], seconds: float) -> None:
    cases = {row.name: row.prepare for row in jobs.ROWS if row.name in chosen}
    cases |= {f"{row.name}-{times}": partial(row.prepare, times=times)
              for row in growth.ROWS if row.name in chosen for times in (1, 10)}
    print_header("row", *(str(inputs.hotset) for inputs in builds))
    for name, prepare in cases.items():
        try:
            print_cells(name, *compare(name, prepare, builds, seconds))
        except jobs.Missing as cause:
            print_cells(name, f"not run: {cause}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog=(
        f"Rows: {', '.join(NAMES)}. A peer is taken from PATH, or from PROFMAN, PROFGEN, "
        "APROFUTIL, MPROF_REPORT or SIMPLEPERF."))
    parser.add_argument("rows", nargs="*", default=["*"], metavar="ROW",
                        help="a name or a pattern, such as 'profman-*' (all)")
    parser.add_argument("--hotset", type=Path, default=RELEASE_BUILD, metavar="PROGRAM",
                        help="what to measure (the program that scripts/release has built)")
    parser.add_argument("--against", type=Path, action="append", default=[], metavar="PROGRAM",
                        help="time this other build of hotset in turn, instead of the peers")
    parser.add_argument("--work", type=Path, default=ROOT / "build/bench", metavar="DIR",
                        help="where inputs are made and kept (build/bench)")
    parser.add_argument("--apk", type=Path, metavar="FILE",
                        help="another app than the one that npm fetches")
    parser.add_argument("--scale", type=float, default=1, metavar="FACTOR",
                        help="multiplies every count of rules, profiles and commits (1)")
    parser.add_argument("--seconds", type=float, default=3, metavar="N",
                        help="how long to repeat each row (3)")
    options = parser.parse_args()
    for pattern in options.rows:
        if not any(fnmatch(name, pattern) for name in NAMES):
            parser.error(f"no row is named {pattern}; --help lists them")
    chosen = {name for name in NAMES for pattern in options.rows if fnmatch(name, pattern)}

    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # profman holds all open
    inputs = Inputs(options.hotset.resolve(), options.work.resolve(), options.apk, options.scale)
    others = [replace(inputs, hotset=program.resolve()) for program in options.against]
    try:
        for program in options.hotset, *options.against:
            expect(program.is_file(), f"there is no {program}; scripts/release builds a program")
        if others:
            print_comparison(chosen, [inputs, *others], options.seconds)
        else:
            print_tables(chosen, inputs, options.seconds)
    except (Failure, OSError) as failure:
        sys.exit(f"bench: error: {failure}")


if __name__ == "__main__":
    main()
