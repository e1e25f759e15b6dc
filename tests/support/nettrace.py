"""Traces built by hand, by the format's own description in microsoft/perfview."""

import struct
from pathlib import Path

RUNTIME = "Microsoft-Windows-DotNETRuntime"
RUNDOWN = RUNTIME + "Rundown"
CORE = "System.Private.CoreLib"
CLASS, STRUCT, INT32, BYTE = 0x12, 0x11, 8, 5


def wide(*texts):
    return "".join(f"{text}\0" for text in texts).encode("utf-16-le", "surrogatepass")


def number(value):
    return bytes([value & 0x7F | 0x80]) + number(value >> 7) if value >> 7 else bytes([value])


def ids(values):
    return struct.pack(f"<{len(values)}Q", *values)


def start(name, version):
    return b"\5\5\1" + struct.pack("<3I", version, version, len(name)) + name.encode() + b"\6"


class Trace:
    """Each method appends an event, and gives the id of what it describes."""

    def __init__(self, packed=True, version=4):
        self.packed, self.version = packed, version
        self.kinds, self.events, self.sequences, self.last_id = {}, [], {}, 0

    def new_id(self):
        self.last_id += 0x10
        return self.last_id

    def event(self, provider, event, version, payload, thread=1):
        kind = self.kinds.setdefault((provider, event, version), len(self.kinds) + 1)
        self.lose(1, thread)
        self.events.append((kind, self.sequences[thread], thread, payload))

    def lose(self, count, thread=1):
        self.sequences[thread] = self.sequences.get(thread, 0) + count

    def module(self, name, pdb=bytes(16), provider=RUNTIME):
        assembly, module = self.new_id(), self.new_id()
        self.event(provider, 154 if provider == RUNTIME else 156, 1,
                   struct.pack("<Q20x", assembly) + wide(f"{name}, Version=1.0.0.0") + bytes(2))
        self.event(provider, 152 if provider == RUNTIME else 154, 2,
                   struct.pack("<QQ8x", module, assembly) + wide(f"/{name}.dll", "") + bytes(2)
                   + pdb + bytes(4) + wide(""))
        return module

    def type(self, module, row, element=CLASS, arguments=(), name=""):
        made = self.new_id()
        self.event(RUNTIME, 15, 0, struct.pack("<IHQQIIB", 1, 0, made, module, 0x02000000 + row, 0,
                                               element)
                   + wide(name) + struct.pack("<I", len(arguments)) + ids(arguments))
        return made

    def compiled(self, module, owner, name, signature="void  ()", row=1, size=0, method=None,
                 thread=1):
        method = method or self.new_id()
        self.event(RUNTIME, 145, 1, struct.pack("<QQII", method, module, 0x06000000 + row, size)
                   + wide(owner, name, signature) + bytes(2), thread)
        return method

    def precompiled(self, owner, name, signature="void  ()"):
        method = self.new_id()
        self.event(RUNTIME, 159, 0, ids([method]) + wide(owner, name, signature) + ids([1]))
        return method

    def run_down(self, module, owner, name, signature="void  ()", row=1):
        method = self.new_id()
        self.event(RUNDOWN, 144, 2, struct.pack("<QQ12xI4x", method, module, 0x06000000 + row)
                   + wide(owner, name, signature) + bytes(10))
        return method

    def details(self, method, owner, arguments=(), row=1):
        self.event(RUNTIME, 72, 0, struct.pack("<QQIIQ", method, owner, 0x06000000 + row,
                                               len(arguments), 0) + ids(arguments))

    def rows(self, events):
        block, last = bytearray(struct.pack("<HH16x", 20, self.packed)), 0
        for kind, sequence, thread, payload in events:
            if self.packed:
                block += (b"\xbf" + number(kind) + number((sequence - last - 1) % 2**32)
                          + number(thread) + b"\0" + number(thread) + b"\0" + number(2**63)
                          + bytes(32) + number(len(payload)) + payload)
            else:
                block += struct.pack("<IIIQQ48xI", 76 + len(payload), kind | 2**31, sequence,
                                     thread, thread, len(payload)) + payload
                block += bytes(-len(block) % 4)
            last = sequence
        return block

    def blocks(self):
        yield "MetadataBlock", self.rows(
            (0, 0, 0, struct.pack("<I", kind) + wide(provider) + struct.pack("<I", event) + wide("")
             + struct.pack("<QIII", 0, version, 5, 0))
            for (provider, event, version), kind in self.kinds.items())
        yield "StackBlock", struct.pack("<III", 1, 1, 0)
        for first in range(0, len(self.events), 4):
            yield "EventBlock", self.rows(self.events[first:first + 4])
        yield "SPBlock", struct.pack("<8xI", len(self.sequences)) + b"".join(
            struct.pack("<QI", *pair) for pair in self.sequences.items())

    def __bytes__(self):
        return framed(self.blocks(), self.version)

    def save(self, path="app.nettrace"):
        Path(path).write_bytes(bytes(self))
        return path


def framed(blocks, version=4):
    file = bytearray(b"Nettrace\x14\0\0\0!FastSerialization.1" + start("Trace", version)
                     + struct.pack("<32x4I", 8, 77, 2, 1000) + b"\6")
    for name, block in blocks:
        file += start(name, 2) + struct.pack("<I", len(block))
        file += bytes(-len(file) % 4) + block + b"\6"
    return bytes(file + b"\1")


def trace_of(*methods, **options):
    """A whole trace of methods written `ASSEMBLY TYPE NAME`, each `void()`."""
    trace, modules = Trace(**options), {}
    for assembly, owner, name in map(str.split, methods):
        if assembly not in modules:
            modules[assembly] = trace.module(assembly)
        trace.compiled(modules[assembly], owner, name)
        trace.run_down(modules[assembly], owner, name)
    return trace
