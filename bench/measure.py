"""Runs commands in turn, and measures whole processes."""

import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Word = str | Path


class Failure(Exception):
    """A command failed, or gave a wrong result."""


def expect(holds: bool, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


def run(*words: Word, folder: Path | None = None, feed: bytes = b"", status: int = 0) -> bytes:
    """Runs a command that is not measured, and returns its output."""
    done = subprocess.run(words, cwd=folder, input=feed, capture_output=True, check=False)
    expect(done.returncode == status,
           f"{shlex.join(map(str, words[:12]))} exited with {done.returncode}, not {status}\n"
           + done.stderr.decode(errors="replace")[-2000:])
    return done.stdout


@dataclass
class Command:
    words: Sequence[Word]
    folder: Path
    result: Callable[[bytes], object]  # what a run has made, given its standard output
    reset: Callable[[], object] = lambda: None  # precedes each run, and is not timed
    status: int = 0

    def try_once(self) -> tuple[object, float]:
        """The result, and the peak memory in MB. A child of Python would start at Python's peak,
        so GNU time stands between."""
        self.reset()
        peak = self.folder.parent / "peak.txt"
        output = run("time", "-q", "-f", "%M", "-o", peak, *self.words, folder=self.folder,
                     status=self.status)
        return self.result(output), int(peak.read_text()) * 1024 / 1e6

    def time_once(self) -> float:
        """The wall time in milliseconds."""
        self.reset()
        words = [str(word) for word in self.words]
        start = time.perf_counter()
        status = subprocess.call(words, cwd=self.folder, stdout=subprocess.DEVNULL,
                                 stderr=subprocess.DEVNULL)
        elapsed = time.perf_counter() - start
        expect(status == self.status, f"{words[0]} exited with {status} in a timed run")
        return elapsed * 1000


def time_in_turn(timers: Sequence[Callable[[], float] | None], seconds: float) -> list[float]:
    """The median of each timer, or 0 for None. They take turns, so that a change of load touches
    all alike, for about `seconds` but three rounds at least."""
    rounds: list[list[float]] = []
    end = time.monotonic() + seconds
    while len(rounds) < 3 or time.monotonic() < end:
        rounds.append([timer() if timer else 0 for timer in timers])
    return [statistics.median(times) for times in zip(*rounds)]
