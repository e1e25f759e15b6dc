"""Builds small simpleperf recordings, and takes recordings apart."""

import struct
from pathlib import Path

from support import hotset, shared

IP, TID, TIME, ADDRESS, READ, CHAIN, ID, CPU, PERIOD, STREAM_ID = (1 << bit for bit in range(10))
IDENTIFIER = 1 << 16
USUAL = IP | TID | TIME | ID | PERIOD | CHAIN
KERNEL, MODULE, ELF, DEX, SYMBOL_MAP = range(5)
BUILD_IDS, ARCH, FILE, META_INFO, FILE2 = 2, 6, 128, 129, 132
KERNEL_FRAMES, USER_FRAMES = 2**64 - 128, 2**64 - 512
PID = 100


def corpus(name):
    return shared(f"corpus/simpleperf/{name}")


def words(*values):
    return struct.pack(f"<{len(values)}Q", *values)


def padded(text, multiple=8):
    data = text.encode() + b"\0"
    return data + bytes(-len(data) % multiple)


def record(kind, body, kernel=False):
    size = 8 + len(body)
    misc = size >> 16 if kind >= 32768 else 1 if kernel else 2
    return struct.pack("<IHH", kind, misc, size & 0xFFFF) + body


def mmap(path, start, size=0x1000, offset=0, pid=PID, kernel=False, jit=False):
    body = struct.pack("<II", pid, pid) + words(start, size, offset)
    if jit:
        return record(10, body + bytes(24) + struct.pack("<II", 0x4005, 0) + padded(path))
    return record(1, body + padded(path), kernel)


def fork(pid, tid, parent=PID):
    return record(7, struct.pack("<IIIIQ", pid, parent, tid, parent, 0))


def exit_of(pid, tid):
    return record(4, struct.pack("<IIIIQ", pid, pid, tid, tid, 0))


def sample(ip, *callers, pid=PID, tid=None, ms=0, event_id=0, period=1, kernel=False):
    """A sample with the USUAL fields."""
    body = words(ip, pid | (tid or pid) << 32, ms * 10**6, event_id, period, len(callers) + 1, ip,
                 *callers)
    return record(9, body, kernel)


def kernel_symbols(text):
    return record(32769, struct.pack("<I", len(text)) + padded(text))


def split(whole, size):
    pieces = [record(32772, whole[at:at + size]) for at in range(0, len(whole), size)]
    return b"".join(pieces) + record(32773, b"")


def zstd(*blocks):
    """A frame of stored blocks. A pair of a byte and a count is a run."""
    frame = b"\x28\xb5\x2f\xfd\x00\x38"
    for number, block in enumerate(blocks, 1):
        data, size, kind = (*block, 1) if isinstance(block, tuple) else (block, len(block), 0)
        frame += (size << 3 | kind << 1 | (number == len(blocks))).to_bytes(3, "little") + data
    return frame


def compressed(stream, size=60000):
    return b"".join(record(81, stream[at:at + size]) for at in range(0, len(stream), size))


def entry(path, symbols, kind=ELF, offset=0, dex_offsets=(0,)):
    """An entry of the `file` feature. A symbol is an address, a size and a name."""
    body = padded(path, 1) + struct.pack("<IQI", kind, 0, len(symbols))
    for address, size, name in symbols:
        body += struct.pack("<QI", address, size) + padded(name, 1)
    if kind == DEX:
        body += struct.pack("<I", len(dex_offsets)) + words(*dex_offsets)
    if kind in (ELF, MODULE):
        body += words(offset)
    return struct.pack("<I", len(body)) + body


def event(kind=1, config=0, fields=USUAL, ids=(), read_format=0, period=1000):
    return struct.pack("<IIQQQQ", kind, 112, config, period, fields, read_format).ljust(
        112, b"\0"), words(*ids)


def write(records, files=None, events=None, meta=None, features=None, path="perf.data"):
    events = events or [event()]
    features = dict(features or {})
    if files is not None:
        features[FILE] = b"".join(files)
    if meta:
        features[META_INFO] = b"".join(padded(text, 1) for pair in meta.items() for text in pair)
    ids = attrs = table = bodies = b""
    for attr, own in events:
        attrs += attr + words(104 + len(ids), len(own))
        ids += own
    data = b"".join(records)
    data_at = 104 + len(ids) + len(attrs)
    for _, body in sorted(features.items()):
        table += words(data_at + len(data) + 16 * len(features) + len(bodies), len(body))
        bodies += body
    header = b"PERFILE2" + words(104, 128, 104 + len(ids), len(attrs), data_at, len(data), 0, 0)
    bitmap = sum(1 << number for number in features).to_bytes(32, "little")
    Path(path).write_bytes(header + bitmap + ids + attrs + data + table + bodies)
    return path


def features_of(path):
    data = Path(path).read_bytes()
    table = sum(struct.unpack_from("<QQ", data, 40))
    numbers = [n for n in range(256) if data[72 + n // 8] >> n % 8 & 1]
    spans = [struct.unpack_from("<QQ", data, table + 16 * at) for at in range(len(numbers))]
    return {number: data[start:start + size] for number, (start, size) in zip(numbers, spans)}


def report(*arguments):
    """The rows of `perf report`, with spaces for tabs."""
    return hotset("perf", "report", *arguments).stdout.replace("\t", " ").splitlines()[1:]
