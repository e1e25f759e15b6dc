"""ART profiles built by hand, sound or not, from the format's description."""

import struct
import zlib
from pathlib import Path

DEX_FILES, EXTRAS, CLASSES, METHODS, COUNTS, NO_PRELOAD = range(6)


def u16(*numbers):
    return struct.pack(f"<{len(numbers)}H", *numbers)


def string(text):
    return u16(len(text)) + text.encode()


def in_sections(*sections, path="a.prof"):
    """Version 015, of (kind, body) pairs."""
    table = bodies = b""
    for kind, body in sections:
        packed = zlib.compress(body)
        table += struct.pack("<4I", kind, 12 + 16 * len(sections) + len(bodies), len(packed),
                             len(body))
        bodies += packed
    Path(path).write_bytes(b"pro\x00015\0" + struct.pack("<I", len(sections)) + table + bodies)
    return path


def dex_files(*entries):
    """Each is a key, a checksum, and the numbers of types and of methods."""
    return DEX_FILES, u16(len(entries)) + b"".join(
        struct.pack("<3I", *numbers) + string(key) for key, *numbers in entries)


def extras(*descriptors):
    return EXTRAS, u16(len(descriptors)) + b"".join(map(string, descriptors))


def classes(position, *gaps):
    return CLASSES, u16(position, len(gaps), *gaps)


def no_preload(position, *gaps):
    return NO_PRELOAD, classes(position, *gaps)[1]


def sections_of(path):
    """The (kind, body) pairs of a profile of 015 or 016, in the order of its table."""
    file = Path(path).read_bytes()
    count, = struct.unpack_from("<I", file, 8)
    return [(kind, zlib.decompress(file[at:at + size]) if inflated else file[at:at + size])
            for kind, at, size, inflated in struct.iter_unpack("<4I", file[12:12 + 16 * count])]


def hot_methods(position, body, flags=1):
    return METHODS, u16(position) + struct.pack("<I", 2 + len(body)) + u16(flags) + body


def hot(gap, *caches):
    """A hot method. A cache is its pc, its count of types or of dex files, and their bytes."""
    return u16(gap, len(caches)) + b"".join(
        u16(pc) + bytes([count]) + types for pc, count, types in caches)


def version_010(*entries, path="a.prof"):
    """Each is a key, a checksum, the number of methods, the hot ones and the classes' gaps."""
    body = b"".join(u16(len(key), len(gaps)) + struct.pack("<3I", len(methods), checksum, count)
                    + key.encode() for key, checksum, count, methods, gaps in entries)
    body += b"".join(methods + u16(*gaps) + bytes((2 * count + 7) // 8)
                     for _, _, count, methods, gaps in entries)
    packed = zlib.compress(body)
    Path(path).write_bytes(
        b"pro\x00010\0" + struct.pack("<BII", len(entries), len(body), len(packed)) + packed)
    return path
