"""The large app, and other builds of it."""

import hashlib
import random
import re
import shutil
import struct
import tarfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from measure import Failure, expect, run

PACKAGE = "appium-espresso-driver@9.3.6"
MEMBER = "package/espresso-server/app/build/outputs/apk/androidTest/debug/app-debug-androidTest.apk"
SHA256 = "4e43734e8b5b2e894f7f41eea6da5a0797cffcb7ba5b377052ff5481f7cd296e"

Renaming = Callable[[bytes], bytes]


def fetch(apk: Path) -> None:
    packed = apk.with_name(run("npm", "pack", "--silent", "--ignore-scripts", PACKAGE,
                               folder=apk.parent).decode().strip())
    with tarfile.open(packed) as archive:
        member = archive.extractfile(MEMBER)
        data = member.read() if member else b""
    packed.unlink()
    expect(hashlib.sha256(data).hexdigest() == SHA256, f"{PACKAGE} does not hold the expected APK")
    apk.write_bytes(data)


def is_dex(name: str) -> bool:
    return re.fullmatch(r"classes\d*\.dex", name) is not None


def move_of_a_package(methods: list[bytes]) -> Renaming:
    """Changes the last letter of the package that is nearest to a twentieth of the code. A dex
    file stays valid under a renaming that keeps the length and the order of its strings."""
    sizes = Counter(method[:slash.start()] for method in methods
                    for slash in re.finditer(b"/", method[:method.index(b";")]))
    for package in sorted(sizes, key=lambda name: abs(sizes[name] - len(methods) / 20)):
        is_alone = sum(method.startswith(package[:-1]) for method in methods) == sizes[package]
        if is_alone and b"a" <= package[-1:] < b"z":
            moved = package[:-1] + bytes([package[-1] + 1])
            return lambda text: text.replace(package + b"/", moved + b"/")
    raise Failure("the app has no package that can be moved")


def numbered_copy(classes: list[bytes], number: int) -> Renaming:
    """`Lcom/a/B;` becomes `Lcom3a/B;`, since digits sort right after the slash."""
    roots = {re.escape(name[:name.index(b"/")]) for name in classes if b"/" in name}
    pattern = re.compile(b"(%s)/" % b"|".join(sorted(roots)))
    return lambda text: pattern.sub(rb"\g<1>%d" % number, text)


def sealed(dex: bytes) -> bytes:
    signed = hashlib.sha1(dex[32:]).digest() + dex[32:]
    return dex[:8] + struct.pack("<I", zlib.adler32(signed)) + signed


def rebuild(out: Path, apk: Path, renamings: Iterable[Renaming]) -> None:
    """Writes the app with its code once for each renaming."""
    with ZipFile(apk) as old, ZipFile(out, "w", ZIP_DEFLATED) as new:
        names = sorted(filter(is_dex, old.namelist()), key=lambda name: (len(name), name))
        code = (sealed(rename(old.read(name))) for rename in renamings for name in names)
        for number, dex in enumerate(code, 1):
            new.writestr(f"classes{number if number > 1 else ''}.dex", dex)
        for entry in old.infolist():
            if not is_dex(entry.filename):
                new.writestr(entry, old.read(entry))


def add_resources(out: Path, apk: Path, count: int) -> None:
    """Writes the app with so many more files of 3 KB, every other one stored."""
    chance = random.Random(0)
    shutil.copyfile(apk, out)
    with ZipFile(out, "a") as new:
        for number in range(count):
            new.writestr(f"res/drawable/picture_{number}.png", chance.randbytes(3_000),
                         ZIP_DEFLATED if number % 2 else ZIP_STORED)
