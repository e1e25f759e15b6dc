"""An app in each form that a build leaves it in."""

import struct
import zlib
from pathlib import Path

import pytest

from support import decoder, hotset, run, tool
from support.dex import apk, archive, container, dex, numbered, rules
from support.runs import as_text, listed, refusal, update

ONE, TWO = numbered(0, 3, "La/One;"), numbered(0, 2, "La/Two;")


def bind(*apps, flags=(), methods=ONE + TWO):
    """The key, checksum and number of methods of each dex file in the reference."""
    app_flags = [word for app in apps for word in ("--app", app)] + list(flags)
    update(*app_flags, "--fresh", rules("fresh.txt", methods), "--store", "none")
    assert as_text("out/reference.prof", *app_flags) == listed() == sorted(listed("fresh.txt"))
    dexes = decoder("art").decode(Path("out/reference.prof").read_bytes())[1]
    return [(one.key, one.checksum, len(one.flags)) for one in dexes]


def crc(methods):
    return zlib.crc32(dex(methods))


def manifest(value, attribute="split"):
    strings = [bytes([len(text)] * 2) + text.encode() + b"\0" for text in (attribute, value)]
    body = struct.pack("<II", 0, len(strings[0])) + b"".join(strings)
    pool = struct.pack("<HHIIIIII", 1, 28, 28 + len(body), 2, 0, 0x100, 36, 0) + body
    element = struct.pack("<HHI4I6H5I", 0x102, 16, 56, *[0] * 4, 20, 20, 1, 0, 0, 0, 0, 0, 1, 0, 0)
    return struct.pack("<HHI", 3, 8, 8 + len(pool) + len(element)) + pool + element


@pytest.mark.parametrize("name", ["app-release.apk", "services.jar", "no-extension"])
def test_multidex(name):
    assert bind(apk(name, ONE, TWO)) == [("base.apk", crc(ONE), 3),
                                         ("base.apk!classes2.dex", crc(TWO), 2)]


def test_a_location_sets_the_keys():
    found = bind(apk("a.jar", ONE, TWO), flags=["--dex-location", "/system/framework/core.jar"])
    assert [key for key, _, _ in found] == ["core.jar", "core.jar!classes2.dex"]


def test_bare_dex_files_in_any_order():
    Path("classes.dex").write_bytes(dex(ONE))
    Path("classes2.dex").write_bytes(dex(TWO))
    assert [(key, count) for key, _, count in bind("classes2.dex", "classes.dex")] == [
        ("base.apk", 3), ("base.apk!classes2.dex", 2)]


def test_a_bundle_and_its_splits_give_the_same():
    expected = [("base.apk", crc(TWO), 2), ("split_camera.apk", crc(ONE), 3)]
    assert bind(archive("app.aab", {"camera/dex/classes.dex": dex(ONE), "BundleConfig.pb": b"",
                                    "base/dex/classes.dex": dex(TWO)})) == expected
    feature = archive("x.apk", {"classes.dex": dex(ONE), "AndroidManifest.xml": manifest("camera")})
    resources = archive("config.en.apk", {"resources.arsc": b""})
    assert bind(feature, resources, apk("y.apk", TWO)) == expected


@pytest.mark.parametrize("version", [35, 37, 38, 39, 40, 41])
def test_every_dex_version(version):
    Path("a.dex").write_bytes(dex(ONE + TWO, version))
    assert bind("a.dex")[0][2] == 5


def test_a_container_holds_several_dex_files():
    found = bind(archive("app.apk", {"classes.dex": container(ONE, TWO)}))
    assert [(key, count) for key, _, count in found] == [("base.apk", 3),
                                                         ("base.apk!classes2.dex", 2)]


def test_names_outside_ascii():
    assert bind(apk("a.apk", names := ["La/Größe;->名前()V", "La/B;->\U0001d4b3(La/Größe;)V"]),
                methods=names)[0][2] == 2


def test_only_definitions_are_bound():
    Path("A.smali").write_text("""
        .class public La/A;
        .super Ljava/lang/Object;
        .method static f()V
            .registers 0
            invoke-static {}, Ljava/lang/System;->gc()V
            return-void
        .end method""")
    run(tool("smali"), "assemble", "A.smali", "-o", "a.dex")
    fresh = rules("fresh.txt", ["La/A;->f()V", "Ljava/lang/System;->gc()V"])
    decision = update("--app", "a.dex", "--fresh", fresh, "--store", "none")
    assert decision["methods"]["unmatched"] == 1
    assert listed() == ["HSPLa/A;->f()V"]


def test_the_first_of_two_definitions_wins_as_on_a_device():
    found = bind(apk("a.apk", ONE, ONE + TWO))
    assert [count for _, _, count in found] == [3, 2]


def test_a_gap_in_the_numbers_is_reported():
    archive("a.apk", {"classes.dex": dex(ONE), "classes3.dex": dex(TWO)})
    assert "classes3.dex is left out" in hotset("show", "a.apk").stderr


@pytest.mark.parametrize("entries, cause", [
    ({"a/A.java": b""}, "no classes.dex, and no class files"),
    ({"a/A.class": b""}, "a/A.class: bad class file"),
    ({"classes.dex": dex(ONE)[:-9]}, "cut off"),
    ({"classes.dex": dex(ONE, 42)}, "dex version 042"),
    ({"classes.dex": b"cdex001\0" + bytes(200)}, "compact dex"),
    ({"classes.dex": b"text"}, "not a dex file"),
])
def test_what_is_no_app(entries, cause):
    message = refusal("update", "--app", archive("a.apk", entries), "--out", "o", "--store", "none")
    assert cause in message and "a.apk" in message


def test_two_base_apks_are_refused():
    apk("a/base.apk", ONE)
    apk("b/base.apk", TWO)
    assert "would both be base.apk" in refusal("update", "--app", "a/base.apk", "--app",
                                               "b/base.apk", "--out", "o", "--store", "none",
                                               status=2)
