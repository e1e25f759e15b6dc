"""Real APKs, judged by Android's own zipalign and apksigner."""

import zipfile
from pathlib import Path

import pytest

from embed.packages import PAIR, embed, entries, names
from support import hotset, run, shared, tool

EVERY_CONSTRUCTOR = ["L**;-><init>(**)V"]


@pytest.fixture(scope="module", name="key")
def make_key(tmp_path_factory):
    store = tmp_path_factory.mktemp("key") / "test.p12"
    run(tool("keytool"), "-genkeypair", "-keystore", store, "-storepass", "secret",
        "-keyalg", "RSA", "-dname", "CN=test")
    return ["--ks", store, "--ks-pass", "pass:secret"]


def sign(path, key):
    run(tool("apksigner"), "sign", *key, "--min-sdk-version", "21", path)
    run(tool("apksigner"), "verify", "--min-sdk-version", "21", path)


@pytest.mark.parametrize("name", ["android/countdown.apk", "android/jetnews.apk",
                                  "android/nowinandroid.apk", "simpleperf/DisplayBitmaps.apk"])
def test_the_copy_is_aligned_and_can_be_signed(name, key):
    app = shared(f"corpus/{name}")
    was_signed = b"APK Sig Block 42" in app.read_bytes()
    assert ("sign out.apk again" in embed(app, methods=EVERY_CONSTRUCTOR).stderr) == was_signed
    assert b"APK Sig Block 42" not in Path("out.apk").read_bytes()
    assert entries("out.apk", without=PAIR) == entries(app, without=PAIR)
    run(tool("zipalign"), "-c", "-p", "4", "out.apk")
    sign("out.apk", key)
    run(tool("zipalign"), "-c", "-p", "4", "out.apk")
    hotset("check", "out.apk")


def test_every_scheme_of_a_signed_app_with_native_code_is_removed(key):
    Path("plain.apk").write_bytes(shared("corpus/android/nowinandroid.apk").read_bytes())
    with zipfile.ZipFile("plain.apk", "a") as package:
        package.writestr("lib/arm64-v8a/libapp.so", b"\x7fELF" * 999)
    run(tool("zipalign"), "-p", "4", "plain.apk", "app.apk")
    sign("app.apk", key)
    assert "META-INF/MANIFEST.MF" in names("app.apk")
    assert "app.apk.idsig" in embed("app.apk", methods=EVERY_CONSTRUCTOR, out="app.apk").stderr
    assert sorted(names("app.apk")) == sorted(names("plain.apk"))
    verdict = run(tool("apksigner"), "verify", "--min-sdk-version", "21", "app.apk", status=1)
    assert "Missing META-INF/MANIFEST.MF" in verdict.stderr
    run(tool("zipalign"), "-c", "-p", "4", "app.apk")
    sign("app.apk", key)
