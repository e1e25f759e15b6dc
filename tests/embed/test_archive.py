"""What `embed` keeps of the zip archive, what it removes, and what it refuses."""

import io
import struct
import zipfile
from pathlib import Path

import pytest

from apps.test_packaging import manifest
from embed.packages import CODE, PAIR, PROFILE, data_offsets, embed, entries, names
from support.dex import archive
from support.runs import refusal

OTHER_FIELD = struct.pack("<HH3s", 0xcafe, 3, b"abc")
SIGNATURE = ["META-INF/MANIFEST.MF", "META-INF/CERT.SF", "META-INF/CERT.RSA", "META-INF/b.sf",
             "META-INF/b.ec", "META-INF/C.DSA", "META-INF/SIG-X", "stamp-cert-sha256"]


class Pipe(io.BytesIO):
    """zipfile writes data descriptors where it cannot seek."""

    def seek(self, *_):
        raise OSError


def store_aligned(package, name, alignment, stated=False):
    """Pads as zipalign does, with zeroes, or as apksigner does, with a field."""
    entry = zipfile.ZipInfo(name)
    padding = -(package.fp.tell() + 30 + len(name) + len(OTHER_FIELD) + 6 * stated) % alignment
    field = struct.pack("<3H", 0xd935, 2 + padding, alignment) if stated else b""
    entry.extra = OTHER_FIELD + field + bytes(padding)
    package.writestr(entry, name * 3)
    entry.extra = OTHER_FIELD


def start(package):
    """An entry that will be removed, so that all others move, and the code."""
    package.writestr("META-INF/CERT.SF", "odd")
    for name, data in CODE.items():
        package.writestr(name, data, zipfile.ZIP_DEFLATED)


def assert_kept(app):
    assert entries("out.apk", without=PAIR) == entries(app, without=SIGNATURE)
    embed("out.apk", out="again.apk")
    assert Path("again.apk").read_bytes() == Path("out.apk").read_bytes()


@pytest.mark.parametrize("stated", [False, True])
def test_entries_that_move_keep_their_alignment(stated):
    wanted = {"resources.arsc": 4, "lib/x86/a.so": 4096, "lib/arm64-v8a/a.so": 16384, "res/a": 4,
              **({"assets/model": 64} if stated else {})}
    with zipfile.ZipFile("app.apk", "w") as package:
        start(package)
        for name, alignment in wanted.items():
            store_aligned(package, name, alignment, stated)
    embed("app.apk")
    offsets = data_offsets("out.apk")
    for name, alignment in {**wanted, **dict.fromkeys(PAIR, 4)}.items():
        assert offsets[name] % alignment == 0, name
    assert [entry[1] for entry in entries("out.apk")[-2:]] == [zipfile.ZIP_STORED] * 2
    assert Path("out.apk").read_bytes().count(OTHER_FIELD) == 2 * len(wanted)
    assert_kept("app.apk")


@pytest.mark.parametrize("is_zip64", [False, True])
def test_data_descriptors_and_comments(is_zip64):
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as package:
        start(package)
        with package.open("assets/a", "w", force_zip64=is_zip64) as asset:
            asset.write(b"a" * 100)
        package.getinfo("assets/a").comment = b"of an entry"
        package.comment = b"of the archive"
        first, end = package.getinfo("classes.dex").header_offset, pipe.tell()
    Path("app.apk").write_bytes(pipe.getvalue())
    embed("app.apk")
    made = Path("out.apk").read_bytes()
    assert made.startswith(pipe.getvalue()[first:end] + b"PK\3\4")
    assert made.endswith(b"of the archive")
    assert_kept("app.apk")


def test_gaps_are_closed_and_both_orders_stay():
    with zipfile.ZipFile("app.apk", "w") as package:
        start(package)
        package.start_dir += 5000
        package.writestr("last", "x")
        package.filelist.reverse()
    embed("app.apk")
    offsets = data_offsets("out.apk")
    assert sorted(offsets, key=offsets.get) == [*CODE, "last", *PAIR]
    assert Path("out.apk").stat().st_size < 5000
    assert_kept("app.apk")


def test_zip64_fields_that_are_not_needed(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(zipfile, "ZIP64_LIMIT", 10)
        with zipfile.ZipFile("app.apk", "w") as package:
            start(package)
    embed("app.apk")
    assert b"PK\6\6" in Path("app.apk").read_bytes()
    assert b"PK\6\6" not in Path("out.apk").read_bytes()
    assert [entry[-1] for entry in entries("out.apk", without=PAIR)] == [
        entry[-1] for entry in entries("app.apk", without=SIGNATURE)]


def test_more_entries_than_a_plain_directory_counts():
    with zipfile.ZipFile("app.apk", "w") as package:
        start(package)
        for number in range(65_533):
            package.writestr(str(number), b"")
    embed("app.apk")
    made = Path("out.apk").read_bytes()
    assert struct.unpack_from("<QQ", made, made.rindex(b"PK\6\6") + 24) == (65_537, 65_537)
    assert len(names("out.apk")) == 65_537


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_two_entries_of_one_name_both_stay():
    with zipfile.ZipFile("app.apk", "w") as package:
        start(package)
        for name in ["LICENSE", PROFILE + "m"] * 2:
            package.writestr(name, "x")
    embed("app.apk")
    assert names("out.apk") == [*CODE, "LICENSE", "LICENSE", *PAIR]


def test_only_the_signature_leaves_meta_inf():
    others = ["META-INF/", "META-INF/a.version", "META-INF/services/a.SF", "META-INF/SF",
              "META-INF/versions/9/MANIFEST.MF", "assets/META-INF/CERT.RSA"]
    Path("out.apk.idsig").touch()
    done = embed(archive("app.apk", {**dict.fromkeys(SIGNATURE + others, ""), **CODE}))
    assert names("out.apk") == [*others, *CODE, *PAIR]
    assert "sign out.apk again, with apksigner" in done.stderr
    assert "out.apk.idsig is the signature of an earlier file" in done.stderr


def test_the_manifest_of_an_unsigned_package_stays():
    done = embed(archive("app.apk", {"META-INF/MANIFEST.MF": "Created-By: a", **CODE}))
    assert names("out.apk") == ["META-INF/MANIFEST.MF", *CODE, *PAIR]
    assert "out.apk is not signed" in done.stderr


def test_in_place_and_to_standard_output():
    with zipfile.ZipFile("app.apk", "w") as package:
        start(package)
        package.writestr("large enough to be mapped", bytes(1 << 20))
    piped = embed("app.apk", out="-", text=False).stdout
    embed("app.apk", out="app.apk")
    assert Path("app.apk").read_bytes() == piped and names("app.apk")[-2:] == PAIR
    before = Path("app.apk").stat().st_ino
    embed("app.apk", out="app.apk")
    assert Path("app.apk").stat().st_ino == before


def overlapping(path):
    with zipfile.ZipFile(path, "w") as package:
        start(package)
        package.getinfo("classes.dex").compress_size += 1


@pytest.mark.parametrize("make, cause", [
    (lambda path: path.write_bytes(CODE["classes.dex"]), "it is no zip archive"),
    (Path.touch, "it is no zip archive"),
    (Path.mkdir, "it is a folder"),
    (lambda path: None, "cannot read app"),
    (lambda path: archive(path, {"classes.jar": "", "AndroidManifest.xml": ""}), "has neither"),
    (lambda path: archive(path, {"toc.pb": "", "splits/base-master.apk": ""}), "has neither"),
    (lambda path: archive(path, {**CODE, "AndroidManifest.xml": manifest("maps")}), "split `maps`"),
    (lambda path: archive(path, {"base/dex/classes.dex": "", f"base/{PROFILE}": ""}), "bundletool"),
    (lambda path: path.write_bytes(archive(path, CODE).read_bytes()[:-1]), "cut off"),
    (overlapping, "classes2.dex overlaps classes.dex"),
])
def test_what_is_refused(make, cause):
    make(Path("app"))
    assert cause in embed("app", status=3).stderr
    assert not Path("out.apk").exists()


def test_usage():
    app = archive("app.apk", CODE)
    assert "-o FILE is missing" in refusal("embed", app, status=2)
    assert "would replace it" in embed(app, out="reference.txt", status=2).stderr
    old = archive("old.apk", CODE)
    assert "old.apk is an input" in embed(app, "--old-app", old, out=old, status=2).stderr
