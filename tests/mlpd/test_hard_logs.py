"""Logs that are unfinished, cut, damaged or very large."""

import gzip
import random
import struct
import zlib
from pathlib import Path

import pytest

from mlpd.log_writer import (allocation, b, buffer, class_load, enter, header, jit, leave, report,
                             s, sample, u, vtable, write)
from support import IS_SANITIZED, hotset, peak_megabytes, shared

FIRST = buffer(jit("A:B ()"), enter(), leave())
SECOND = buffer(enter(), leave())
UNFINISHED = "hotset: warning: made.mlpd is still being written, or its program was stopped"


def refusal(*parts, command="calls"):
    done = hotset("mlpd", command, write(*parts), status=3)
    assert done.stdout == "" and "made.mlpd" in done.stderr
    return done.stderr


@pytest.mark.parametrize("command", ["calls", "report", "events"])
def test_only_the_magic_word(command):
    assert "it is cut off" in refusal(b"\x01ZPM", command=command)
    assert "it is cut off" in refusal(gzip.compress(b"\x01ZPM"), command=command)


@pytest.mark.parametrize("version", [4, 17])
def test_a_log_without_one_whole_buffer_is_cut_off(version):
    whole = header(version) + FIRST
    for size in range(len(whole)):
        assert "cut off" in refusal(whole[:size]), size


def test_a_log_is_read_to_its_last_whole_buffer():
    for size in range(1, len(SECOND)):
        done = hotset("mlpd", "calls", write(header(), FIRST, SECOND[:size]))
        assert done.stdout == "1\tA:B ()\n"
        assert done.stderr.startswith(UNFINISHED) and f"left the {size} byte" in done.stderr
    assert report("made.mlpd")["log"]["finished"] is False
    assert UNFINISHED in hotset("mlpd", "events", "made.mlpd").stderr


def test_a_running_program_has_threads_that_have_not_ended():
    start, end = (buffer(b(tag, 0, 5, 0)) for tag in (0x22, 0x42))
    assert UNFINISHED in hotset("mlpd", "calls", write(header(), start, FIRST)).stderr
    assert hotset("mlpd", "calls", write(header(), start, FIRST, end)).stderr == ""


def test_gzip_that_is_still_being_written():
    packer = zlib.compressobj(wbits=31)
    packed = packer.compress(header() + FIRST) + packer.flush(zlib.Z_SYNC_FLUSH)
    done = hotset("mlpd", "calls", write(packed))
    assert done.stdout == "1\tA:B ()\n" and UNFINISHED in done.stderr
    assert "cut off" in refusal(packed[:20])


def test_gzip_in_several_members():
    data = header() + FIRST + SECOND
    done = hotset("mlpd", "calls", write(gzip.compress(data[:90]), gzip.compress(data[90:])))
    assert (done.stdout, done.stderr) == ("2\tA:B ()\n", "")


def test_gzip_is_checked():
    packed = gzip.compress(header() + FIRST)
    assert "bad gzip data" in refusal(packed[:-8], bytes(4), packed[-4:])
    assert "bad gzip data" in refusal(packed, b"trailing")


def test_a_pipe():
    done = hotset("mlpd", "calls", "/dev/stdin", input=header() + FIRST, text=False)
    assert done.stdout == b"1\tA:B ()\n"


@pytest.mark.parametrize("data, cause", [
    (b"AOTPROFILE\0\0\1\0", "is not a Mono profiler log"),
    (gzip.compress(b"some other file"), "is not a Mono profiler log"),
    (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS"),
    (header(3) + FIRST, "has data version 3, and hotset reads 4 to 17"),
    (header(18) + FIRST, "has data version 18"),
    (header(17, 2) + FIRST, "neither 4 nor 8"),
    (header()[:38] + b"\xff" * 8, "over 16 MiB"),
    (header() + FIRST + b"junk", f"offset {len(header() + FIRST)}: its magic word is missing"),
    (header() + FIRST + b"\x01LPM" + struct.pack("<I", 1 << 30) + bytes(40), "limit of 16 MiB"),
    (header() + FIRST + buffer(enter() * 99)[:60] + SECOND, "cut off, and other buffers follow"),
    (header() + buffer(enter(), b(0x0f)), f"offset {len(header()) + 51}: its type is unknown"),
    (header() + buffer(b(0x22, 0, 8, 0)), "its type is unknown"),
    (header() + buffer(b(0xa2, 0, 5, 0)), "its type is unknown"),
    (header() + buffer(jit("name")[:-1]) + SECOND, "it is cut off"),
    (header() + buffer(b(0x23) + b"\x80" * 11), "a number is too long"),
    (header() + buffer(b(0x31, 0, 1, 0)), "a move has no destination"),
    (header() + buffer(b(0x47, 0, 1, 9, 0, 0)), "a counter's type is unknown"),
    (header() + buffer(b(0x84, 0, 0) + u(1 << 60) + s(0)), "it is cut off"),
    (header() + buffer(b(0x84, 0, 0) + u(300000) + bytes(300000)), "over 524,288 values"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_damage_is_named(data, cause):
    for command in "calls", "report", "events":
        assert cause in refusal(data, command=command)


def test_random_damage_is_never_a_crash():
    rng = random.Random(17)
    whole = shared("corpus/mono/mlpd/mono-6.8-work-events.mlpd").read_bytes()
    statuses = set()
    for turn in range(60):
        data = bytearray(whole)
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.randrange(256)
        statuses.add(hotset("mlpd", ("report", "events")[turn % 2], write(data), status=None
                            ).returncode)
    assert statuses == {0, 3}


@pytest.mark.parametrize("is_gzipped", [False, True])
def test_a_large_log_takes_little_memory(is_gzipped):
    events = (enter(0, 300) + leave(0, 300)) * 8000 + allocation(16, 24) + sample(0x100)
    copies = 50 if IS_SANITIZED else 150 * 10**6 // len(events) + 1
    # Stored blocks keep the gzipped file as large as the plain one, and are quick to write.
    with gzip.open("large.mlpd", "wb", 0) if is_gzipped else open("large.mlpd", "wb") as out:
        out.write(header() + buffer(jit("A:B ()"), class_load(8, 0, "A"), vtable(16, 8)))
        for _ in range(copies):
            out.write(buffer(events))
    assert hotset("mlpd", "calls", "large.mlpd").stdout == f"{8000 * copies}\tA:B ()\n"
    for command in ("mlpd", "report"), ("show",):
        assert peak_megabytes(*command, "large.mlpd") < 64 or IS_SANITIZED
    Path("large.mlpd").unlink()
