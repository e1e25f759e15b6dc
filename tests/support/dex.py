"""Small dex files and apps, written from the format's description with no JVM to wait for."""

import hashlib
import re
import struct
import zipfile
import zlib
from pathlib import Path

OBJECT = "Ljava/lang/Object;"


def uleb(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + uleb(number >> 7)


def units(text):
    data = text.encode("utf-16-be")
    return struct.unpack(f">{len(data) // 2}H", data)


def split(method):
    """`La/B;->f(I)V` as its class, name and (result, parameters)."""
    owner, name, parameters, result = re.fullmatch(r"(.*)->(.*)\((.*)\)(.*)", method).groups()
    return owner, name, (result, tuple(re.findall(r"\[*(?:L[^;]*;|.)", parameters)))


def shorty(proto):
    return "".join("L" if len(name) > 1 else name for name in (proto[0], *proto[1]))


def dex(methods, version=35, start=0, container_size=0):
    """A dex file that defines the methods, each with a body of its own, and their classes."""
    defined = {split(method) for method in methods}
    protos = {proto for _, _, proto in defined}
    owners = {owner for owner, _, _ in defined}
    types = sorted({OBJECT, *owners, *(t for r, p in protos for t in (r, *p))}, key=units)
    strings = sorted({*types, *(m[1] for m in defined), *map(shorty, protos)}, key=units)
    string_at, type_at = ({v: i for i, v in enumerate(table)} for table in (strings, types))
    protos = sorted(protos, key=lambda proto: [type_at[t] for t in (proto[0], *proto[1])])
    proto_at = {proto: i for i, proto in enumerate(protos)}
    ids = sorted((type_at[m[0]], string_at[m[1]], proto_at[m[2]]) for m in defined)

    header_size = 0x78 if version >= 41 else 0x70
    at, places = start + header_size, []
    for count, size in ((len(strings), 4), (len(types), 4), (len(protos), 12), (0, 8),
                        (len(ids), 8), (len(owners), 32)):
        places += [count, at if count else 0]
        at += count * size
    data = bytearray()

    def add(item):
        offset = at + len(data)
        data.extend(item + bytes(-len(item) % 4))
        return offset

    tables = bytearray()
    for string in strings:
        coded = "".join(map(chr, units(string))).encode("utf-8", "surrogatepass")
        tables += struct.pack("<I", add(uleb(len(units(string))) + coded + b"\0"))
    tables += b"".join(struct.pack("<I", string_at[name]) for name in types)
    for proto in protos:
        listed = struct.pack(f"<I{len(proto[1])}H", len(proto[1]), *map(type_at.get, proto[1]))
        tables += struct.pack("<III", string_at[shorty(proto)], type_at[proto[0]],
                              add(listed) if proto[1] else 0)
    tables += b"".join(struct.pack("<HHI", owner, proto, name) for owner, name, proto in ids)
    members = {}
    for index, (owner, name, _) in enumerate(ids):
        constant = zlib.crc32((types[owner] + strings[name]).encode())
        code = add(struct.pack("<4HIIHIH", 16, 0, 0, 0, 0, 4, 0x14, constant, 0x0e))
        members.setdefault(owner, []).append((index, code))
    for owner, own in members.items():
        encoded, previous = b"\0\0" + uleb(len(own)) + b"\0", 0
        for index, code in own:
            encoded, previous = encoded + uleb(index - previous) + b"\x09" + uleb(code), index
        tables += struct.pack("<8I", owner, 1, type_at[OBJECT], 0, 0xFFFFFFFF, 0, add(encoded), 0)

    map_offset = add(bytes(4))
    size = header_size + len(tables) + len(data)
    rest = struct.pack("<20I", size, header_size, 0x12345678, 0, 0, map_offset, *places,
                       len(data), at)
    if version >= 41:
        rest += struct.pack("<II", container_size or size, start)
    rest += tables + data
    rest = hashlib.sha1(rest).digest() + rest
    return b"dex\n%03d\0" % version + struct.pack("<I", zlib.adler32(rest)) + rest


def container(*parts):
    """A dex file of version 041 that holds one for each list of methods."""
    sizes = [len(dex(methods, 41)) for methods in parts]
    return b"".join(dex(methods, 41, sum(sizes[:i]), sum(sizes)) for i, methods in enumerate(parts))


def archive(path, entries):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as out:
        for name, content in entries.items():
            out.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return Path(path)


def apk(path, *parts):
    """An APK with a dex file for each list of methods."""
    return archive(path, {f"classes{i + 1 if i else ''}.dex": dex(methods)
                          for i, methods in enumerate(parts)})


def numbered(first, end, owner="Lapp/Main;"):
    return [f"{owner}->m{number:05}()V" for number in range(first, end)]


def rules(path, methods, flags="HSP"):
    """Writes a text profile. A name with no `->` is a class."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("".join(f"{flags if '->' in name else ''}{name}\n" for name in methods),
                          encoding="utf-8")
    return Path(path)
