"""Writes logs in any data version. It shares nothing with the reader."""

import json
import struct
from pathlib import Path

from support import hotset

ORIGIN = 5_000_000
THREAD, POINTERS, OBJECTS, METHODS = 0x7000, 0x500000, 0x20000, 0x900000


def u(number):
    low, rest = number & 0x7f, number >> 7
    return bytes([low | 0x80]) + u(rest) if rest else bytes([low])


def s(number):
    low, rest = number & 0x7f, number >> 7
    return bytes([low]) if rest == -(low >> 6) else bytes([low | 0x80]) + s(rest)


def b(*numbers):
    return bytes(numbers)


def z(text):
    return text.encode("utf-8", "surrogateescape") + b"\0"


def header(version=17, pointer_size=8):
    major = 0 if version < 13 else 1 if version == 13 else 2 if version < 16 else 3
    fixed = b"\x01ZPM" + b(major, 0, version, pointer_size) + struct.pack("<Q", 1700000000000)
    fixed += struct.pack("<Q", ORIGIN) * (major >= 3) + struct.pack("<IIIH", 20, 0, 4321, 0)
    if major == 0:
        return fixed + b"\0\0"
    return fixed + b"".join(struct.pack("<I", len(z(text))) + z(text)
                            for text in ("log:calls", "x86-64", "linux"))


def buffer(*events, thread=THREAD, time=ORIGIN, pointers=POINTERS, methods=METHODS):
    data = b"".join(events)
    return b"\x01LPM" + struct.pack("<I5Q", len(data), time, pointers, OBJECTS, thread,
                                    methods) + data


def enter(step=0, time=1):
    """`step` is the distance from the method of the event before."""
    return b(0x23) + u(time) + s(step)


def leave(step=0, time=1):
    return b(0x13) + u(time) + s(step)


def jit(name, step=0, code=0x100, size=0x10):
    return b(0x43) + u(0) + s(step) + s(code) + u(size) + z(name)


def sample(address):
    return b(0x07) + u(1) + s(0) + u(1) + s(address) + u(0)


def image(pointer, path, assembly=None):
    event = b(0x22, 0, 2) + s(pointer) + z(path) + z("")
    return event + (b(0x22, 0, 3) + s(1) + s(pointer) + z(assembly) if assembly else b"")


def class_load(pointer, image_pointer, name):
    return b(0x22, 0, 1) + s(pointer) + s(image_pointer) + z(name)


def vtable(pointer, class_pointer):
    return b(0x22, 0, 7) + s(pointer) + s(0) + s(class_pointer)


def allocation(vtable_pointer, size):
    return b(0x00, 0) + s(vtable_pointer) + s(0) + u(size)


def write(*parts, name="made.mlpd"):
    Path(name).write_bytes(b"".join(parts))
    return name


def events(path):
    return [json.loads(line) for line in hotset("mlpd", "events", path).stdout.splitlines()]


def report(path, *flags):
    return json.loads(hotset("mlpd", "report", path, "--json", *flags).stdout)
