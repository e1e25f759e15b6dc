"""An app or mapping of a few megabytes cannot ask for gigabytes or minutes."""

import struct
import zlib

import pytest

from dartino.programs import save
from limits.capped import capped, lines_of, refused
from support.dex import apk, dex, numbered, rules, uleb

EVERYTHING = "HL**;->**(**)**"
STRINGS, METHODS, CLASSES = 0x38, 0x58, 0x60


def update(app):
    return ["update", "--app", app, "--fresh", rules("all.txt", [EVERYTHING], ""), "--out", "out",
            "--store", "store", "--revision", "v1"]


def resized(file):
    struct.pack_into("<I", file, 0x20, len(file))
    return bytes(file)


def test_strings_that_all_are_one_long_one():
    file = bytearray(dex(numbered(0, 20000)))
    count, table = struct.unpack_from("<II", file, STRINGS)
    file[table + 16:table + 4 * count] = struct.pack("<I", len(file)) * (count - 4)
    file += b"\1" + b"m" * 65000 + b"\0"
    assert "100 times" in refused(*update(save("app.dex", resized(file))))


def test_a_signature_that_repeats_a_long_type():
    parameters = f"L{'x' * 60000};" * 255
    one = bytearray(dex([f"La;->m({parameters})V"]))
    count, table = struct.unpack_from("<II", one, METHODS)
    struct.pack_into("<II", one, METHODS, 1000, len(one))
    one += one[table:table + 8 * count] * 1000
    assert "100 times" in refused(*update(save("app.dex", resized(one))))


def test_methods_that_all_have_one_long_body():
    file = bytearray(dex(numbered(0, 20000)))
    members = struct.unpack_from("<8I", file, struct.unpack_from("<I", file, CLASSES + 4)[0])[6]
    file += bytes((1 << 20) - len(file))
    body = b"\x09\x80\x80\x40"
    encoded = b"\0\0" + uleb(20000) + b"\0\0" + body + (b"\1" + body) * 19999
    file[members:members + len(encoded)] = encoded
    file += struct.pack("<4HII", 1, 0, 0, 0, 0, 400000) + b"\x12\0" * 400000
    assert "100 times" in refused(*update(save("app.dex", resized(file))))


def test_a_container_of_headers_for_the_same_tables():
    first = bytearray(dex(numbered(0, 30000), 41))
    whole = len(first) + 4000 * 0x78
    struct.pack_into("<I", first, 0x70, whole)
    headers = [first[:0x20] + struct.pack("<I", 0x78) + first[0x24:0x74] + struct.pack("<I", start)
               for start in range(len(first), whole, 0x78)]
    assert "100 times" in refused(*update(save("app.dex", bytes(first + b"".join(headers)))))


def zeroes(path, names, megabytes):
    """An archive whose entries all point at one stream."""
    packer = zlib.compressobj(wbits=-15)
    stream = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes
    stream += packer.flush()
    fields = struct.pack("<5H3I", 20, 0, 8, 0, 0, 0, len(stream), megabytes << 20)
    body = b"PK\3\4" + fields + bytes(4) + stream
    listing = b"".join(b"PK\1\2\0\0" + fields + struct.pack("<H", len(name)) + bytes(16) +
                       name.encode() for name in names)
    return save(path, body + listing + b"PK\5\6" + struct.pack(
        "<IHHIIH", 0, len(names), len(names), len(listing), len(body), 0))


@pytest.mark.parametrize("names, megabytes, cause", [
    (["classes.dex"], 1025, "1024 MiB for a zip entry"),
    (["classes.dex"], 1000, "100 times"),
    (["AndroidManifest.xml", "classes.dex"], 1000, "100 times"),
    (["primary.prof"], 1000, "100 times"),
    (["classes.dex", *(f"classes{number}.dex" for number in range(2, 200))], 10, "100 times"),
    (["classes.dex", *(f"classes{number}.dex" for number in range(2, 4098))], 0, "4096 dex files"),
    ([f"m{number}/dex/classes.dex" for number in range(60000)], 0, "4096 dex files"),
], ids=range(7))
def test_an_archive_of_nothing(names, megabytes, cause):
    assert cause in refused("show", zeroes("app.apk", names, megabytes))


def overloads(count):
    return [f"La;->a(Lt{number // 200};Lt{number % 200};)V" for number in range(count)]


def test_a_class_of_nothing_but_overloads():
    methods = overloads(40000)
    assert len(lines_of(rules("rules.txt", methods), "--app", apk("app.apk", methods))) == 40000


def test_one_method_that_stands_for_very_many():
    save("mapping.txt", "B -> a:\n" + "".join(f"    void m{n}() -> a\n" for n in range(150000)))
    assert len(lines_of(rules("all.txt", [EVERYTHING], ""), "--mapping", "mapping.txt", "--app",
                        apk("app.apk", ["La;->a()V"]))) == 150000


def test_a_mapping_of_many_methods_that_a_large_class_lacks():
    """They are under the quarter that would make it another build's mapping."""
    save("mapping.txt", "B -> a:\n" + "".join(
        f"    void source{n}() -> m{n:05}\n" for n in range(60000)))
    app = apk("app.apk", numbered(0, 46000, "La;"))
    assert lines_of(rules("one.txt", ["LB;->source7()V"]), "--mapping", "mapping.txt", "--app",
                    app) == ["HSPLB;->source7()V"]


def test_a_mapping_with_an_endless_class_name():
    save("mapping.txt", f"{'B' * 500000} -> a:\n")
    assert "4,096 bytes" in refused(*update(apk("app.apk", numbered(0, 5000, "La;"))), "--mapping",
                                    "mapping.txt")


def test_suggestions_for_many_rules_that_a_large_class_lacks():
    found = capped("check", rules("rules.txt", numbered(20000, 40000)), "--store", "none", "--app",
                   apk("app.apk", numbered(0, 20000))).stdout
    assert "20,000 rules of app match nothing" in found
