"""A minified app's profile is published in source names, or with a warning."""

import zipfile
from pathlib import Path

import pytest

from support import hotset, shared
from support.dex import archive
from support.git import commit, init
from support.runs import as_text, listed, refusal, update

OWN = "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map"


def shrunk(name):
    return shared(f"corpus/android/shrunk/{name}")


def bundle(version, mapping=None):
    """With the mapping of that version, if one is given."""
    with zipfile.ZipFile(shrunk(f"v{version}.apk")) as app:
        entries = {f"base/dex/{name}": app.read(name) for name in app.namelist()}
    if mapping:
        entries[OWN] = shrunk(f"v{mapping}-mapping.txt").read_bytes()
    return archive(f"v{version}-{mapping}.aab", {"BundleConfig.pb": b"", **entries})


@pytest.fixture
def device():
    """Writes a binary profile of v1, and gives its rules in source names."""
    init()
    mapped = ["--app", bundle(1, 1)]
    hotset("convert", shrunk("v1-rules.txt"), *mapped, "--to=art-015", "-o", "device.prof")
    return as_text("device.prof", *mapped)


def test_a_bundles_own_mapping_is_its_mapping():
    flags = ["--fresh", shrunk("v1-rules.txt"), "--store=none"]
    given = update("--app", bundle(1), "--mapping", shrunk("v1-mapping.txt"), *flags, out="given")
    assert update("--app", bundle(1, 1), *flags) == given
    assert listed() == listed("given/methods.txt")


def test_one_that_does_not_fit_is_passed_over_aloud(device):
    said = hotset("update", "--app", bundle(1, 2), "--fresh=device.prof", "--out=out").stderr
    assert "is not used" in said and "look minified" in said


def test_short_names_draw_a_warning_wherever_they_go(device):
    app = ["--app", bundle(1)]
    for words in (["update", *app, "--fresh=device.prof", "--out=out"], ["export", "--out=out"],
                  ["convert", "device.prof", *app, "--to=text", "-o", "-"],
                  ["check", "out/methods.txt", *app], ["check", "out/methods.txt"]):
        done = hotset(*words)
        assert (done.stdout + done.stderr).count("look minified") == 1, words
    assert hotset("convert", "device.prof", *app, "--to=art-010", "-o", "b.prof").stderr == ""


@pytest.mark.parametrize("name", ["nowinandroid-2022-12.txt", "jetsnack.txt", "composer-exact.txt"])
def test_source_names_draw_none(name):
    assert "minified" not in hotset("update", "--fresh", shared(f"corpus/android/rules/{name}"),
                                    "--store=none", "--out=out").stderr


@pytest.mark.parametrize("kept", [
    (), ("--no-carry",), ("--reference=a.txt", "--emit=text=a.txt"),
    ("--merge=follow", "--min-new-methods=9999", "--min-new-classes=9999")])
@pytest.mark.parametrize("is_own", [True, False])
def test_a_mapping_that_comes_later_translates_the_reference(device, kept, is_own):
    Path("a.txt").touch()
    update("--app", bundle(1), "--fresh=device.prof", *kept)
    assert len(set(listed()) & set(device)) < len(device) / 4
    mapped = [bundle(1, 1)] if is_own else [bundle(1), "--mapping", shrunk("v1-mapping.txt")]
    for reason in ("stale", "small-delta"):
        commit()
        assert update("--app", *mapped, *kept)["reason"] == reason
        assert listed() == device


def test_the_mapping_of_another_build_translates_nothing(device):
    update("--app", bundle(1), "--fresh=device.prof")
    commit()
    assert "does not fit" in refusal("update", "--app", bundle(2), "--out=out",
                                     "--mapping", shrunk("v2-mapping.txt"))


def test_a_record_in_short_names_goes_on_with_the_next_bundle(device):
    update("--app", bundle(1), "--fresh=device.prof")
    hotset("export", "--app", bundle(2), "--out=by_code")
    commit()
    assert update("--app", bundle(2, 2))["verdict"] == "compile"
    assert listed() == as_text("by_code/reference.prof", "--app", bundle(2, 2))
    assert len(set(listed()) & set(device)) > len(device) / 2


def test_fresh_rules_in_short_names_go_on_too(device):
    hotset("convert", "device.prof", "--app", bundle(1), "--to=text", "-o", "short.txt")
    update("--app", bundle(1, 1), "--fresh=short.txt")
    assert listed() == device


def test_a_file_in_the_short_names_of_another_bundle_needs_that_bundle(device):
    hotset("convert", "device.prof", "--app", bundle(1), "--to=text", "-o", "short.txt")
    for flag in ("--fresh", "--reference"):
        assert "has short names" in refusal("update", "--app", bundle(2, 2), flag, "short.txt",
                                            "--out=out")
    Path("source.txt").write_text("\n".join(device))
    for name in ("short", "source"):
        hotset("export", "--app", bundle(2, 2), "--old-app", bundle(1, 1), "--out", name,
               f"--reference={name}.txt")
    assert listed("short/methods.txt") == listed("source/methods.txt")
