"""`check` where the Android Gradle plugin and R8 are not as one would guess."""

import struct
import zlib
from pathlib import Path

import pytest

from check.shop import IN_APK, check, found, pack, texts, write
from support import hotset
from support.dex import apk, dex, numbered, rules
from support.runs import listed

STARTUP = "app/src/main/baselineProfiles/startup-prof.txt"
BASELINE = "app/src/main/baseline-prof.txt"
OUTPUTS = "app/build/outputs/apk/release"
ALL = numbered(0, 30)


@pytest.mark.parametrize("line, trouble", [
    ("[I", "primitive"), ("[[J", "primitive"), ("I", "primitive"),
    ("HSP[La/B;->clone()Ljava/lang/Object;", "method of an array"),
    ("La/**;", "wildcards"), ("HSPLa/B;->**(**)**", "wildcards"), ("HSPLa/B;->*", "wildcards"),
    ("HHLa/B;->f()V", "flag twice"), (" La/B;", "blanks"), ("La/B; ", "blanks"),
    ("HLa/B;->f()La/B;\t", "blanks"), ("{app}La/B;", "annotations"), ("\ufeffLa/B;", "order mark"),
    ("[La/B;", None), ("HLa/B;->f()V # why", None), ("La/B; # why", None), ("  # why", None),
    ("PSHLa/B;->f([I)V", None), ("HLa/B;->f()V+La/C;", None)])
def test_a_startup_profile_is_held_to_r8s_syntax(line, trouble):
    write(STARTUP, line)
    assert found() == ([(1, "warning", "gradle")] if trouble else [])
    assert not trouble or texts()[0].startswith("R8 ") and trouble in texts()[0]


@pytest.mark.parametrize("line, is_refused", [
    ("HSP[I->clone()Ljava/lang/Object;", True), ("HLa/B;->f()La/C D;", True), ("[I", False),
    ("HLa/B;->f g(La/C D;)V", False)])
def test_the_baseline_rules_are_held_to_profgens(line, is_refused):
    write(BASELINE, line)
    assert found() == [(1, "warning", "gradle")] * is_refused


@pytest.mark.parametrize("path, is_read", [
    (STARTUP, True), (BASELINE, True), ("app/src/androidMain/baseline-prof.txt", True),
    ("app/src/main/startup-prof.txt", False), ("app/src/release/baseline-prof.txt", False)])
def test_a_file_where_the_plugin_does_not_look_is_named(path, is_read):
    write(path, "La/B;")
    folder = Path(path).parent
    assert (f"does not read {path}; move it into {folder}/baselineProfiles/"
            in hotset("check").stderr) != is_read


def with_empty_profile(path):
    """As the plugin packages it when a file of rules exists and has none."""
    nothing = zlib.compress(b"")
    body = struct.pack("<II", 0, len(nothing)) + nothing
    return pack(path, {"classes.dex": dex(ALL), IN_APK: b"pro\x00010\x00\x00" + body,
                       IN_APK + "m": b"prm\x00002\x00\x00\x00" + body})


def test_an_empty_profile_is_right_while_there_are_no_rules():
    app = with_empty_profile("app.apk")
    write(BASELINE, "# Nothing is recorded yet.")
    assert found("--app", app) == []
    assert "is empty, as the rules are" in hotset("check", "--app", app).stderr
    assert found(app) == [(1, "error", "embedded")]
    rules(STARTUP, ALL)
    assert found("--app", app) == []
    rules(BASELINE, ALL)
    assert found("--app", app) == [(1, "error", "embedded")]


def configure(app):
    write("hotset.yaml", "schema: 1", "targets:", "  app:", f"    app: {OUTPUTS}/{app}",
          f"    fresh: {BASELINE}", "    out: out", "    store: none", "    max-unmatched: 0")
    rules(BASELINE, [*ALL, "Lapp/Gone;->f()V"])


@pytest.mark.parametrize("named, built", [("app-release.apk", "app-release-unsigned.apk"),
                                          ("app-release-unsigned.apk", "app-release.apk")])
def test_the_app_of_hotset_yaml_is_found_signed_or_not(named, built):
    configure(named)
    apk(f"{OUTPUTS}/{built}", ALL)
    assert (1, "error", "unmatched-total") in found()
    assert f"{OUTPUTS}/{built} stands for it" in hotset("update").stderr
    assert len(listed()) == len(ALL)
    hotset("check", "--app", f"{OUTPUTS}/{named}", status=3)

    apk(f"{OUTPUTS}/{named}", [*ALL, "Lapp/Gone;->f()V"])
    assert found() == []


def test_the_path_that_init_expects_fits_an_unsigned_build():
    write("app/build.gradle", "plugins { id 'com.android.application' }")
    rules(BASELINE, [*ALL, "Lapp/Gone;->f()V"])
    hotset("init")
    config = Path("hotset.yaml")
    config.write_text(config.read_text().replace("# app:", "app:"))
    apk(f"{OUTPUTS}/app-release-unsigned.apk", ALL)
    assert (1, "error", "unmatched-total") in found("--max-unmatched=0")


def test_a_build_under_another_name_does_not_pass_for_none():
    configure("app-release.apk")
    assert found() == []
    apk(f"{OUTPUTS}/shop-1.2-release.apk", ALL)
    assert found() == [(1, "error", "app")]
    assert "the build has made shop-1.2-release.apk" in check()["findings"][0]["text"]
    assert "is not built" not in hotset("check", status=1).stderr
