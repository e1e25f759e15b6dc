"""A binary profile that breaks its format is refused, with the cause."""

import struct
import zlib
from pathlib import Path

import pytest

from dartino.programs import save
from support.art import (
    DEX_FILES,
    classes,
    dex_files,
    extras,
    hot,
    hot_methods,
    in_sections,
    version_010,
)
from support.runs import refusal

ONE = "base.apk", 7, 3, 3
LISTED = dex_files(ONE)

SECTIONS = {
    "a name is empty": [dex_files(("", 7, 3, 3))],
    "holds a NUL": [dex_files(("a\0b", 7, 3, 3))],
    "a key is too long": [dex_files(("k" * 5000, 7, 3, 3))],
    "more than a dex file's 65,536 methods": [dex_files(("base.apk", 7, 3, 65537))],
    "two checksums, 00000007 and 00000008": [dex_files(ONE, ("base.apk", 8, 3, 3))],
    "one checksum but two numbers of types": [dex_files(ONE, ("base.apk", 7, 4, 3))],
    "two numbers of types or methods": [dex_files(ONE, ("base.apk", 7, 3, 4))],
    "bytes are left over": [(DEX_FILES, LISTED[1] + b"\0")],
    "must come first": [extras("La/B;"), LISTED],
    "first, and once": [LISTED, LISTED],
    "a descriptor is invalid": [LISTED, extras("a.B")],
    "a dex file is not listed": [LISTED, classes(1, 0)],
    "a type is out of range": [LISTED, extras("La/B;"), classes(0, 4)],
    "a method is out of range": [LISTED, hot_methods(0, hot(3))],
    "has boot flags": [LISTED, hot_methods(0, b"", flags=1 << 5)],
}


@pytest.mark.parametrize("cause", SECTIONS)
def test_version_015(cause):
    message = refusal("show", in_sections(*SECTIONS[cause]))
    assert cause in message and "a.prof" in message


ENTRIES = {
    "a key is empty": ("", 7, 3, b"", []),
    "a method is out of range": ("classes.dex", 7, 3, hot(3), []),
    "a dex file is not listed": ("classes.dex", 7, 3, hot(0, (0, 1, b"\1\1\0\0")), []),
    "cut off": ("classes.dex", 7, 3, hot(0, (0, 1, b"\0\1\0\0"))[:-3], []),
}


@pytest.mark.parametrize("cause", ENTRIES)
def test_version_010(cause):
    assert cause in refusal("show", version_010(ENTRIES[cause]))


def test_a_version_that_is_not_known():
    save("a.prof", Path(in_sections(LISTED)).read_bytes().replace(b"015", b"017", 1))
    assert "version 017 is not one of" in refusal("show", "a.prof")


def metadata(version, body, size=None):
    packed = zlib.compress(body)
    return b"prm\0" + version + struct.pack("<HII", 1, size or len(body), len(packed)) + packed


@pytest.mark.parametrize("content, cause", [
    (metadata(b"003\0", b""), "neither 001 nor 002"),
    (metadata(b"002\0", bytes(10), 1 << 31), "over the size limit"),
    (metadata(b"002\0", bytes(10), 11), "inflate"),
    (metadata(b"002\0", bytes(8) + b"\2\0\1\0"), "cut off"),
    (metadata(b"002\0", bytes(11)), "bytes are left over"),
])
def test_metadata(content, cause):
    assert cause in refusal("show", save("a.profm", content))
