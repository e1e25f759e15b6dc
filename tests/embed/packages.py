"""A small app, and ways to look into a package that do not go through hotset."""

import struct
import zipfile
from pathlib import Path

from support import hotset
from support.dex import dex, numbered, rules

PROFILE = "assets/dexopt/baseline.prof"
BUNDLE_PROFILE = "BUNDLE-METADATA/com.android.tools.build.profiles/baseline.prof"
PAIR = [PROFILE, PROFILE + "m"]
ONE, TWO = numbered(0, 6, "La/One;"), numbered(0, 4, "La/Two;")
CODE = {"classes.dex": dex(ONE), "classes2.dex": dex(TWO)}


def embed(app, *flags, methods=ONE[:2], out="out.apk", **options):
    return hotset("embed", app, "-o", out, "--reference", rules("reference.txt", methods), *flags,
                  **options)


def names(path):
    with zipfile.ZipFile(path) as package:
        return package.namelist()


def content(path, name):
    with zipfile.ZipFile(path) as package:
        return package.read(name)


def data_offsets(path):
    data = Path(path).read_bytes()
    with zipfile.ZipFile(path) as package:
        return {entry.filename: entry.header_offset + 30
                + sum(struct.unpack_from("<HH", data, entry.header_offset + 26))
                for entry in package.infolist()}


def entries(path, without=()):
    """All that the directory says of each entry but its place, and its packed bytes."""
    data, starts = Path(path).read_bytes(), data_offsets(path)
    with zipfile.ZipFile(path) as package:
        assert package.testzip() is None
        return [(one.filename, one.compress_type, one.flag_bits, one.date_time, one.CRC, one.extra,
                 one.comment, one.external_attr, one.create_system,
                 data[starts[one.filename]:starts[one.filename] + one.compress_size])
                for one in package.infolist() if one.filename not in without]
