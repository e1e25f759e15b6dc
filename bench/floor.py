"""The floor of a job: libdeflate inflating its input on one thread."""

import ctypes
import ctypes.util
import mmap
import struct
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from apps import is_dex
from measure import expect

ZLIB_HEADER_SIZE = 2


@dataclass
class Stream:
    packed: bytes  # raw deflate
    size: int


def dex_streams(apk: Path) -> list[Stream]:
    data = apk.read_bytes()
    streams = []
    with ZipFile(apk) as archive:
        for entry in archive.infolist():
            if is_dex(entry.filename) and entry.compress_type == ZIP_DEFLATED:
                start = entry.header_offset + 30
                start += sum(struct.unpack_from("<HH", data, start - 4))  # its name and extra field
                streams.append(Stream(data[start:start + entry.compress_size], entry.file_size))
    return streams


def profile_streams(profiles: Iterable[Path]) -> list[Stream]:
    """The compressed sections of profiles of version 015."""
    streams = []
    for profile in profiles:
        data = profile.read_bytes()
        (count,) = struct.unpack_from("<I", data, 8)
        for _, start, packed_size, size in struct.iter_unpack("<4I", data[12:12 + 16 * count]):
            if size:
                streams.append(Stream(data[start + ZLIB_HEADER_SIZE:start + packed_size], size))
    return streams


def time_floor(streams: list[Stream]) -> float:
    """Milliseconds to inflate the streams, each over the last, in memory that is new as it is to
    a process. Starting that process and reading the files are not counted."""
    library = ctypes.CDLL(ctypes.util.find_library("deflate"))
    library.libdeflate_alloc_decompressor.restype = ctypes.c_void_p
    state = ctypes.c_void_p(library.libdeflate_alloc_decompressor())
    memory = mmap.mmap(-1, max(stream.size for stream in streams), mmap.MAP_PRIVATE)
    target = ctypes.byref(ctypes.c_char.from_buffer(memory))
    start = time.perf_counter()
    statuses = [library.libdeflate_deflate_decompress(
        state, stream.packed, ctypes.c_size_t(len(stream.packed)), target,
        ctypes.c_size_t(stream.size), None) for stream in streams]
    elapsed = time.perf_counter() - start
    library.libdeflate_free_decompressor(state)
    expect(not any(statuses), "libdeflate has refused an input")
    return elapsed * 1000
