"""Compiled manifests, by the framework's ResourceTypes.h and aapt2's Resources.proto.

An element is its name, its attributes and then its children.
"""

import struct

from support.traces import field

IDS = {"name": 0x01010003, "enabled": 0x0101000e, "debuggable": 0x0101000f, "value": 0x01010024,
       "minSdkVersion": 0x0101020c}
INITIALIZER = "androidx.profileinstaller.ProfileInstallerInitializer"
NONE = 0xffffffff


def app(min_sdk=24, initializer=INITIALIZER, holder="provider", value="androidx.startup",
        debuggable=False, enabled=True, **root):
    component = (holder, {"name": "androidx.startup.InitializationProvider", "enabled": enabled},
                 ("meta-data", {"name": initializer, "value": value}))
    return ("manifest", {"package": "com.shop", **root}, ("uses-sdk", {"minSdkVersion": min_sdk}),
            ("application", {"debuggable": debuggable}, ("activity", {"name": "Main"}), component))


def chunk(kind, header, body):
    return struct.pack("<HHI", kind, 8 + len(header), 8 + len(header) + len(body)) + header + body


def binary(root, strips_names=False):
    strings = list(IDS)

    def number(text):
        strings.extend([text] * (text not in strings))
        return strings.index(text)

    def attribute(name, value):
        if isinstance(value, str):
            return struct.pack("<IIIHxBI", NONE, number(name), number(value), 8, 3, number(value))
        return struct.pack("<IIIHxBI", NONE, number(name), NONE, 8,
                           0x12 if isinstance(value, bool) else 0x10, value)

    def element(name, attributes, *children):
        line, tag = struct.pack("<II", 1, NONE), struct.pack("<II", NONE, number(name))
        rows = b"".join(attribute(*pair) for pair in attributes.items())
        return (chunk(0x102, line, tag + struct.pack("<3H6x", 20, 20, len(attributes)) + rows)
                + b"".join(element(*child) for child in children) + chunk(0x103, line, tag))

    body, offsets, data = element(*root), b"", b""
    for text in strings:
        text = "" if strips_names and text in IDS else text
        offsets += struct.pack("<I", len(data))
        data += struct.pack("<H", len(text)) + text.encode("utf-16-le") + b"\0\0"
    pool = chunk(1, struct.pack("<5I", len(strings), 0, 0, 28 + len(offsets), 0),
                 offsets + data + bytes(-len(data) % 4))
    return chunk(3, b"", pool + chunk(0x180, b"", struct.pack("<5I", *IDS.values())) + body)


def proto(root):
    def attribute(name, value):
        compiled = b"" if isinstance(value, str) else field(
            6, field(7, field(8 if isinstance(value, bool) else 6, int(value))))
        source = str(value).lower() if compiled else value
        return field(4, field(2, name) + field(3, source) + field(5, IDS.get(name, 0)) + compiled)

    name, attributes, *children = root
    return field(1, field(3, name) + b"".join(attribute(*pair) for pair in attributes.items())
                 + b"".join(field(5, proto(child)) for child in children))
