"""Writes ART's method traces and Perfetto traces, by ART's trace.cc and Perfetto's protos."""

import re
import struct
from pathlib import Path

from support.dex import split, uleb

ENTER, LEAVE, THROW = range(3)
PACKAGE = "com.example.app"
INSTALLED = f"/data/app/~~Zm9v==/{PACKAGE}-YmFy==/base.apk"
PRIMITIVES = dict(zip("VZBCSIJFD", "void boolean byte char short int long float double".split()))


def save(path, content):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content)
    return path


def java(descriptor):
    element = descriptor.lstrip("[")
    name = PRIMITIVES.get(element) or element[1:-1].replace("/", ".")
    return name + "[]" * (len(descriptor) - len(element))


def sleb(number):
    if -64 <= number < 64:
        return bytes([number & 127])
    return bytes([number & 127 | 128]) + sleb(number >> 7)


def line_of(method):
    owner, name, signature = re.fullmatch(r"(.*)->(.*)(\(.*)", method).groups()
    return f"{java(owner)}\t{name}\t{signature}\tSource.kt\n"


def sized(text, size="H"):
    data = text.encode("utf-8", "surrogatepass")
    return struct.pack(f"<{size}", len(data)) + data


def method_trace(calls, version=3, streaming=False, ticks=0, clock=None, overflow=False, idle=()):
    """A call is a method, or that with its action and millisecond. `idle` methods are only listed.
    With `ticks` a second, versions 4 and 5 have the layout that Perfetto reads."""
    calls = [(call, ENTER, 0) if isinstance(call, str) else call for call in calls]
    base = 0x7a00000000 if version > 3 else 0
    ids = {name: base + 4 * number for number, name in
           enumerate(dict.fromkeys([*idle, *(call[0] for call in calls)]))}
    is_dual = version in (3, 5)
    text = (f"*version\n{version}\ndata-file-overflow={str(overflow).lower()}\n"
            f"clock={clock or ('dual' if is_dual else 'wall')}\n"
            + ("" if streaming else f"num-method-calls={len(calls)}\n") + "vm=art\n")
    head = b"SLOW" + struct.pack("<H", version | 0xf0 * streaming)
    if version > 3:
        return (head + struct.pack("<QQQxx", 10**12, 777 * bool(ticks), ticks)
                + b"\0" + struct.pack("<I", 9) + sized("main")
                + b"".join(b"\1" + struct.pack("<Q", ids[name]) + sized(line_of(name))
                           for name in ids)
                + b"".join(record_packet(calls[at:at + 3], ids, is_dual, ticks)
                           for at in range(0, len(calls), 3))
                + b"\3" + sized(text + "*end\n"))
    head += struct.pack("<HQH14x", 32, 10**9, (14 if is_dual else 10) * (version == 3 or streaming))
    lines = [f"{number:#x}\t".replace("0x0\t", "0\t") + line_of(name)
             for name, number in ids.items()]
    records = b"".join(struct.pack("<BI" if version == 1 else "<HI", 1, ids[name] | action)
                       + bytes(4 * is_dual) + struct.pack("<I", ms * 1000)
                       for name, action, ms in calls)
    text += "*threads\n1\tmain\n*methods\n"
    if streaming:
        return (head + b"\0\0\2\1\0" + sized("main")
                + b"".join(b"\0\0\1" + sized(line) for line in lines) + records
                + b"\0\0\3" + sized(text + "*end\n", "I"))
    return (text + "".join(lines) + "*end\n").encode("utf-8", "surrogatepass") + head + records


def record_packet(calls, ids, is_dual, ticks):
    body, last_id, last_time = b"", 0, 0
    for name, action, ms in calls:
        if ticks:
            time = ms * ticks // 1000 << 2 | action
            body += sleb(time - last_time) + sleb(-70) * is_dual
            if action == ENTER:
                body, last_id = body + sleb(ids[name] - last_id), ids[name]
        else:
            time = ms * 10**6
            body += sleb((ids[name] | action) - last_id) + uleb(time - last_time)
            body, last_id = body + uleb(300) * is_dual, ids[name] | action
        last_time = time
    return (b"\2" + struct.pack("<I", 9) + len(calls).to_bytes(3, "little")
            + struct.pack("<I", len(body)) + body)


def field(number, value):
    if isinstance(value, int):
        return uleb(number << 3) + uleb(value)
    value = value.encode() if isinstance(value, str) else value
    return uleb(number << 3 | 2) + uleb(len(value)) + value


def packet(*fields):
    return field(1, b"".join(fields) + field(10, 1))


def event(body, ms, thread=1):
    return packet(field(1, field(2, field(1, 10**12 + ms * 10**6) + field(2, thread) + body)))


def begin(name, pid=100, ms=0):
    return event(field(3, field(2, f"B|{pid}|{name}\n")), ms, pid + 1)


def compiling(method, path=None, **where):
    owner, name, (result, parameters) = split(method)
    return begin(f"JIT compiling {java(result)} {java(owner)}.{name}"
                 f"({', '.join(map(java, parameters))}) (kind=Baseline)"
                 + (f" from {path}" if path else ""), **where)


def process(name=PACKAGE, pid=100, ms=0):
    return packet(field(2, field(1, field(1, pid) + field(3, name) + field(3, "--flag"))),
                  field(8, 10**12 + ms * 10**6))


def fork(pid, ms, flags=0x1200011):
    return event(field(235, field(1, pid) + field(2, "main") + field(3, flags)), ms)


def zstd(data):
    """A frame of raw blocks, which does not state its size."""
    blocks = [data[at:at + 1000] for at in range(0, len(data), 1000)]
    return b"\x28\xb5\x2f\xfd\0\x50" + b"".join(
        (len(block) << 3 | (number == len(blocks))).to_bytes(3, "little") + block
        for number, block in enumerate(blocks, 1))


def missed(*names, path=INSTALLED):
    """A cold start in which these methods are compiled, and these classes loaded."""
    return (begin("bindApplication")
            + b"".join(compiling(name, path) if "->" in name else begin(name) for name in names)
            + process())
