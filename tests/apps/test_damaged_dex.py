"""No index of a dex file is trusted."""

import struct

import pytest

from dartino.programs import save
from support.dex import dex
from support.runs import refusal

SOUND = dex(["La/One;->f(I)V", "La/Two;->g()V"])
TYPES, PROTOS, METHODS, CLASSES = (struct.unpack_from("<I", SOUND, at)[0]
                                   for at in (0x44, 0x4c, 0x5c, 0x64))
MEMBERS = struct.unpack_from("<I", SOUND, CLASSES + 24)[0]
FAR = b"\xff\x7f"


@pytest.mark.parametrize("at, patch, cause", [
    (4, b"03x", "not a dex file"),
    (4, b"034", "dex version 034"),
    (4, b"036", "dex version 036"),
    (TYPES + 4, FAR, "type 1"),
    (PROTOS + 4, FAR, "prototype 0"),
    (PROTOS + 12 + 8, FAR, "prototype 1"),
    (METHODS, FAR, "method 0"),
    (METHODS + 2, FAR, "method 0"),
    (METHODS + 8 + 4, FAR, "method 1"),
    (CLASSES, FAR, "class 0"),
    (CLASSES + 8, FAR, "class 0"),
    (CLASSES + 32, SOUND[CLASSES:CLASSES + 4], "class 1"),
    (MEMBERS + 4, b"\1", "class 0"),
    (MEMBERS + 4, b"\2", "class 0"),
    (MEMBERS + 6, FAR, "class 0"),
])
def test_a_row_that_points_nowhere(at, patch, cause):
    save("a.dex", SOUND[:at] + patch + SOUND[at + len(patch):])
    message = refusal("update", "--app", "a.dex", "--out", "o", "--store", "none")
    assert cause in message and "a.dex" in message
