"""Writes a log of calls as Mono 6's profiler does, without its port that listens on every
address."""

import random
import struct
from collections import Counter
from pathlib import Path

METHOD_COUNT = 2_000
BUFFER_SIZE = 60_000
DISTINCT_BUFFERS = 32
THREAD, POINTERS, METHODS = 0x7F00_0000_7000, 0x5600_0000_0000, 0x5600_0100_0000
LEAVE, ENTER, JIT = b"\x13", b"\x23", b"\x43"


def unsigned(number: int) -> bytes:
    low, rest = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + unsigned(rest) if rest else bytes([low])


def signed(number: int) -> bytes:
    low, rest = number & 0x7F, number >> 7
    return bytes([low]) if rest == -(low >> 6) else bytes([low | 0x80]) + signed(rest)


def name_of(method: int) -> bytes:
    return b"Shop.Part%d:Step%d (int,string)" % divmod(method, 20)


class Buffer:
    def __init__(self) -> None:
        self.events = bytearray()
        self.calls: Counter[int] = Counter()
        self.last_method = 0

    def add(self, kind: bytes, nanoseconds: int, method: int, rest: bytes = b"") -> None:
        step = (method - self.last_method) * 56
        self.events += kind + unsigned(nanoseconds) + signed(step) + rest
        self.last_method = method

    def add_call(self, chance: random.Random, depth: int) -> None:
        """A few methods get most calls."""
        method = int(METHOD_COUNT * chance.random() ** 6)
        self.calls[method] += 1
        self.add(ENTER, chance.randrange(30, 150), method)
        for _ in range(chance.choice((0, 0, 1, 3)) if depth < 12 else 0):
            self.add_call(chance, depth + 1)
        self.add(LEAVE, chance.randrange(30, 150), method)

    def framed(self, time: int) -> bytes:
        return b"\x01LPM" + struct.pack("<I5Q", len(self.events), time, POINTERS, 0, THREAD,
                                        METHODS) + self.events


def header() -> bytes:
    texts = (b"log:calls\0", b"x86-64\0", b"linux\0")
    return (b"\x01ZPM" + struct.pack("<4BQQIIIH", 3, 0, 17, 8, 1_700_000_000_000, 0, 20, 0, 1, 0)
            + b"".join(struct.pack("<I", len(text)) + text for text in texts))


def write(path: Path, size: int) -> dict[bytes, int]:
    """Returns the calls of each method."""
    chance = random.Random(0)
    names = Buffer()
    for method in range(METHOD_COUNT):
        names.add(JIT, 0, method, signed(0x100 * (method + 1)) + unsigned(0x80)
                  + name_of(method) + b"\0")
    count = max(1, size // BUFFER_SIZE)
    buffers = [Buffer() for _ in range(min(count, DISTINCT_BUFFERS))]
    for buffer in buffers:
        while len(buffer.events) < BUFFER_SIZE:
            buffer.add_call(chance, 0)
    calls: Counter[int] = Counter()
    with path.open("wb") as log:
        log.write(header() + names.framed(0))
        for number in range(count):
            buffer = buffers[number % len(buffers)]
            log.write(buffer.framed((number + 1) * 10_000_000))
            calls.update(buffer.calls)
    return {name_of(method): total for method, total in calls.items()}
