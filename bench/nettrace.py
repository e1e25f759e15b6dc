"""Writes a .nettrace as a long run with samples leaves it: most events are small."""

import random
import struct
from pathlib import Path

from mono_log import unsigned

METHOD_COUNT = 20_000
BLOCK_SIZE = 100_000
THREADS = 8
RUNTIME, SAMPLER = "Microsoft-Windows-DotNETRuntime", "Microsoft-DotNETCore-SampleProfiler"
ASSEMBLY, MODULE, JIT, PRECOMPILED, ALLOCATION, SAMPLE = range(1, 7)
EVENTS = {ASSEMBLY: (RUNTIME, 154), MODULE: (RUNTIME, 152), JIT: (RUNTIME, 145),
          PRECOMPILED: (RUNTIME, 159), ALLOCATION: (RUNTIME, 10), SAMPLE: (SAMPLER, 0)}
Event = tuple[int, bytes]


def wide(*texts: str) -> bytes:
    return "".join(f"{text}\0" for text in texts).encode("utf-16-le")


def start(name: str, version: int) -> bytes:
    return b"\5\5\1" + struct.pack("<3I", version, version, len(name)) + name.encode() + b"\6"


def rows(events: list[Event], chance: random.Random) -> bytes:
    """One thread writes them all, as the sampler does for the others."""
    return struct.pack("<HH16x", 20, 1) + b"".join(
        b"\x8f" + unsigned(kind) + b"\0" + unsigned(39_999) + b"\0"
        + unsigned(40_000 + chance.randrange(THREADS)) + unsigned(chance.randrange(1_000))
        + unsigned(chance.randrange(2_000_000)) + unsigned(len(payload)) + payload
        for kind, payload in events)


def names_of(method: int) -> bytes:
    part, step = divmod(method, 20)
    return wide(f"Shop.Part{part}", f"Step{step}", "instance void  (int32,class System.String)")


def compiled(method: int) -> Event:
    return JIT, struct.pack("<QQII", method + 1, 2, 0x06000001 + method, 40) + names_of(method)


def steady(chance: random.Random) -> list[Event]:
    """Samples and allocations, with a method that is compiled again now and then."""
    events: list[Event] = []
    while len(events) < BLOCK_SIZE // 25:
        events += [(SAMPLE, b"\2\0\0\0")] * 97 + [(ALLOCATION, bytes(100))] * 2
        events.append(compiled(chance.randrange(METHOD_COUNT)))
    return events


def write(path: Path, size: int) -> int:
    """Returns the number of methods."""
    chance = random.Random(0)
    kinds = [(0, struct.pack("<I", kind) + wide(provider) + struct.pack("<I", number) + wide("")
              + bytes(20)) for kind, (provider, number) in EVENTS.items()]
    first = [(ASSEMBLY, struct.pack("<Q12x", 1) + wide("Shop, Version=1.0.0.0")),
             (MODULE, struct.pack("<QQ8x", 2, 1) + wide("Shop.dll", "")),
             *map(compiled, range(METHOD_COUNT)),
             (PRECOMPILED, struct.pack("<Q", 1) + names_of(0))]
    later = [rows(steady(chance), chance) for _ in range(16)]
    with path.open("wb") as trace:
        def add(name: str, block: bytes) -> None:
            trace.write(start(name, 2) + struct.pack("<I", len(block)))
            trace.write(bytes(-trace.tell() % 4) + block + b"\6")

        trace.write(b"Nettrace\x14\0\0\0!FastSerialization.1" + start("Trace", 4)
                    + struct.pack("<32x4I", 8, 1, 2, 1_000_000) + b"\6")
        add("MetadataBlock", rows(kinds, chance))
        add("EventBlock", rows(first, chance))
        while trace.tell() < size:
            add("EventBlock", chance.choice(later))
        trace.write(b"\1")
    return METHOD_COUNT
