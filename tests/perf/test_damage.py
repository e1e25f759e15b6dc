"""A cut, foreign or damaged recording is exit 3, with an offset and a cause."""

import random
import re
import struct

import pytest

from perf import recordings as perf
from perf.recordings import compressed, entry, mmap, record, sample, words, write, zstd
from support import hotset

RECORDS_AT = 104 + 128
COMMANDS = [["report"], ["dump"], ["merge", "-o", "out.data"]]


def refusal(*arguments):
    done = hotset("perf", *arguments, "perf.data", status=3)
    assert done.stdout == "" and re.search(r"perf\.data.*offset \d+", done.stderr), done.stderr
    return done.stderr


@pytest.fixture(name="sound")
def sound_recording(scratch):
    write([mmap("/a.jar", 0), perf.fork(5, 5), compressed(zstd(sample(0, 1) * 2), 50),
           perf.split(perf.kernel_symbols("1 T a\n"), 9), record(32774, words(1, 1, 3))],
          [entry("/a.jar", [(0, 4, "a.b")], perf.DEX), entry("/b", [(0, 4, "_Z1fv")])],
          [perf.event(ids=[0]), perf.event(ids=[1])], {"event_type_info": "a,1,0"})
    return (scratch / "perf.data").read_bytes()


def test_a_cut_anywhere(sound, scratch):
    for size in [*range(0, len(sound), 13), len(sound) - 1]:
        (scratch / "perf.data").write_bytes(sound[:size])
        message = refusal(*COMMANDS[size % 3])
        assert size < 8 or "cut off" in message
    assert not (scratch / "out.data").exists()


def test_any_changed_byte_is_read_or_refused(sound, scratch):
    chance = random.Random(1)
    for attempt in range(150):
        damaged = bytearray(sound)
        for _ in range(3):
            damaged[chance.randrange(len(sound))] = chance.choice([0, 1, 8, 0x80, 0xFF])
        (scratch / "perf.data").write_bytes(damaged)
        command = [*COMMANDS, ["report", "--java"]][attempt % 4]
        assert hotset("perf", *command, "perf.data", status=None).returncode in (0, 3)


@pytest.mark.parametrize("content, cause", [
    (b"PK\3\4" + bytes(200), "not a simpleperf recording"),
    (b"SIMPLEPERF\1\0", "report-sample"),
    (bytes(4096), "may have been killed"),
    (b"PERFILE2" + words(16) + bytes(200), "to a pipe"),
    (b"PERFILE2" + words(104, 16) + bytes(200), "the size of an event is too small"),
    (b"PERFILE2" + words(104, 128) + bytes(200), "there is none"),
])
def test_other_files(content, cause, scratch):
    (scratch / "perf.data").write_bytes(content)
    assert cause in refusal("report")


DAMAGED_RECORDS = {
    "smaller than its own header": bytes(8),
    "runs past the end": sample(0)[:-1],
    "it is cut off": record(9, words(0, 0, 0, 0, 0, 2**61)),
    "its trace runs past": record(71, words(9)),
    "it names no event": record(32774, words(1, 1, 0)),
    "has no end": record(32772, sample(0)),
    "limit of a record's size": struct.pack("<IHH", 32769, 0xFFFF, 0),
    "zstd data is damaged": compressed(b"not zstd at all"),
    "zstd data is cut off": compressed(zstd(sample(0))[:-1]),
    "compressed twice": compressed(zstd(compressed(zstd(sample(0))))),
    # A run of ones reads as long records of an unknown type.
    "expands past the limit": compressed(zstd(*[(b"\1", 1 << 17)] * 1000)),
}


@pytest.mark.parametrize("cause", DAMAGED_RECORDS)
def test_a_damaged_record_is_named_by_its_offset(cause):
    write([sample(0), DAMAGED_RECORDS[cause]])
    message = refusal("report")
    assert f"offset {RECORDS_AT + len(sample(0))}: " in message and cause in message


def test_pieces_that_do_not_add_up():
    write([perf.split(sample(0) + b"x", 9)])
    assert "do not add up" in refusal("report")


@pytest.mark.parametrize("feature, body, cause", [
    (perf.FILE, entry("/a", [], kind=6)[4:], "its type is unknown"),
    (perf.FILE, entry("/a", [])[4:] + b"x", "bytes are left over"),
    (perf.FILE, b"/a\0" + struct.pack("<IQI", 2, 0, 2**32 - 1), "it is cut off"),
    (perf.FILE2, b"\x0a\x09/a", "not valid protobuf"),
    (perf.FILE2, b"\x0a\x02/a\x10\x02\x2a\x00", "lacks the details of its type"),
    (perf.FILE2, b"\x0a\x02/a\x10\x01\x32\x00", "lacks the details of its type"),
    (perf.FILE2, b"\x0a\x02/a\x10\x03\x32\x00", "lacks the details of its type"),
    (perf.FILE2, b"", "it has no path"),
])
def test_damaged_symbols(feature, body, cause):
    write([], features={feature: struct.pack("<I", len(body)) + body})
    assert cause in refusal("dump")
