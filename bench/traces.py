"""Writes Android's traces as long recordings leave them: few names, and very many events."""

import random
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

from mono_log import signed, unsigned

METHOD_COUNT = 20_000
PACKAGE, PID = "com.example.shop", 4242
SUMMARY = b"*version\n3\ndata-file-overflow=false\nclock=dual\nvm=art\n*end\n"


def owner_and_name(method: int) -> tuple[str, str]:
    return f"{PACKAGE}.Part{method // 20}", f"step{method % 20}"


def line_of(method: int) -> bytes:
    return "\t".join([*owner_and_name(method), "(ILjava/lang/String;)V", "Part.kt\n"]).encode()


def fill(path: Path, size: int, head: bytes, block: Callable[[], bytes], tail: bytes = b"",
         pack: Callable[[bytes], bytes] = bytes) -> int:
    """`size` is that before packing. Returns the number of methods."""
    plain = [block() for _ in range(4)]
    blocks = b"".join(map(pack, plain))
    with path.open("wb") as trace:
        trace.writelines([head, *[blocks] * (size // sum(map(len, plain)) + 1), tail])
    return METHOD_COUNT


def calls(chance: random.Random) -> list[tuple[int, int]]:
    """Each method is entered and left once, in no order."""
    return [(method, action) for method in chance.sample(range(METHOD_COUNT), METHOD_COUNT)
            for action in (0, 1)]


def write_streamed(path: Path, size: int) -> int:
    """A method trace of version 3."""
    chance = random.Random(0)
    lines = [b"%#x\t%s" % (4 * method, line_of(method)) for method in range(METHOD_COUNT)]
    head = b"SLOW" + struct.pack("<HHQH14x", 0xf3, 32, 0, 14) + b"".join(
        b"\0\0\1" + struct.pack("<H", len(line)) + line for line in lines)
    return fill(path, size, head,
                lambda: b"".join(struct.pack("<HIII", 1, 4 * method | action, time, time)
                                 for time, (method, action) in enumerate(calls(chance))),
                b"\0\0\3" + struct.pack("<I", len(SUMMARY)) + SUMMARY)


def write_packets(path: Path, size: int) -> int:
    """A method trace of version 5, whose records have about 6 bytes."""
    chance = random.Random(0)

    def id_of(method: int) -> int:
        return 0x7a00000000 + 32 * method

    def block() -> bytes:
        values = [id_of(method) | action for method, action in calls(chance)]
        body = b"".join(signed(value - last) + unsigned(chance.randrange(200, 9_000)) * 2
                        for last, value in zip([0, *values], values))
        return (b"\2\1\0\0\0" + len(values).to_bytes(3, "little") + struct.pack("<I", len(body))
                + body)

    head = b"SLOW" + struct.pack("<H26x", 0xf5) + b"".join(
        b"\1" + struct.pack("<QH", id_of(method), len(line_of(method))) + line_of(method)
        for method in range(METHOD_COUNT))
    return fill(path, size, head, block, b"\3" + struct.pack("<H", len(SUMMARY)) + SUMMARY)


def number(field: int, value: int) -> bytes:
    return unsigned(field << 3) + unsigned(value)


def text(field: int, value: bytes) -> bytes:
    return unsigned(field << 3 | 2) + unsigned(len(value)) + value


def message(field: int, body: bytes) -> bytes:
    """Perfetto reserves four bytes for the size of each."""
    size = bytes(len(body) >> shift & 127 | (shift < 21) << 7 for shift in (0, 7, 14, 21))
    return unsigned(field << 3 | 2) + size + body


def write_perfetto(path: Path, size: int, is_compressed: bool = False) -> int:
    """Its events have about 40 bytes, as those of Macrobenchmark's traces do."""
    chance = random.Random(0)

    def printed(line: str) -> bytes:
        return message(3, text(2, f"{line}\n".encode()))

    def compiled(method: int) -> bytes:
        return printed(f"B|{PID}|JIT compiling void {'.'.join(owner_and_name(method))}"
                       "(int, java.lang.String) (kind=Baseline)")

    def packet(bodies: list[bytes]) -> bytes:
        return message(1, message(1, b"".join(
            message(2, number(1, 10**14 + chance.randrange(10**9)) + number(2, PID) + body)
            for body in bodies)))

    def steady() -> bytes:
        others = [printed(f"B|{PID}|Choreographer#doFrame 71"), printed(f"E|{PID}"),
                  message(11, number(1, chance.randrange(2_000_000)) + number(2, 3))]
        return packet([*chance.choices(others, k=199), compiled(chance.randrange(METHOD_COUNT))])

    def pack(packets: bytes) -> bytes:
        return message(1, text(50, zlib.compress(packets))) if is_compressed else packets

    process = message(1, message(2, message(1, number(1, PID) + text(3, PACKAGE.encode()))))
    return fill(path, size, process + packet([*map(compiled, range(METHOD_COUNT))]),
                lambda: b"".join(steady() for _ in range(50)), pack=pack)
