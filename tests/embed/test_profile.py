"""What `embed` puts in a package, and where it takes that from."""

import zlib
from pathlib import Path

import pytest

from embed.packages import BUNDLE_PROFILE, CODE, ONE, PAIR, PROFILE, TWO, content, embed, names
from support import decoder, hotset, shared
from support.art import hot, version_010
from support.dex import apk, archive, dex, numbered, rules
from support.git import commit, init
from support.runs import as_text, listed, refusal, update


def profile_of(*entries):
    """Each is a key, a dex file's methods, and the index of the one that is hot."""
    return Path(version_010(*((key, zlib.crc32(dex(methods)), len(methods), hot(index), [])
                              for key, methods, index in entries))).read_bytes()


def decoded(path, entry=PROFILE):
    """The flags of the methods by key, after checking that the two files belong together."""
    version, dexes = decoder("art").decode(content(path, entry))
    metadata = decoder("profm").canonical(content(path, entry + "m"))
    assert (version, metadata[0]) == ("010", "version 002")
    assert [line.split()[1] for line in metadata if line.startswith("dex ")] == sorted(
        one.key for one in dexes)
    return {one.key: dict(one.flags) for one in dexes}


def test_the_pair_has_the_installers_versions_and_keys():
    done = embed(archive("app.apk", CODE), methods=[ONE[1], TWO[3], "La/Two;", "La/Gone;"])
    assert done.stdout == ("default, from reference.txt: embedded 2 methods and 1 class\n"
                           "  not in the app: 1\n")
    assert decoded("out.apk") == {"classes.dex": {1: 7}, "classes2.dex": {3: 7}}
    assert "classes2.dex class_def 0" in decoder("profm").canonical(content("out.apk", PAIR[1]))
    hotset("check", "out.apk")


def test_it_is_united_with_what_the_package_has():
    own = profile_of(("classes.dex", ONE, 5), ("classes1000.dex", TWO, 2))
    done = embed(archive("app.apk", {PROFILE: own, PROFILE + "m": b"damaged", **CODE}))
    assert "only in the package's own profile: 2 methods and 0 classes" in done.stdout
    assert "warning" not in done.stderr
    assert decoded("out.apk") == {"classes.dex": {0: 7, 1: 7, 5: 1}, "classes2.dex": {2: 1}}
    assert names("out.apk") == [*CODE, *PAIR]
    hotset("check", "out.apk")


def test_the_part_that_is_of_another_build_is_left_out_aloud():
    own = profile_of(("classes.dex", ONE, 5), ("classes2.dex", TWO[:3], 2))
    done = embed(archive("app.apk", {**CODE, PROFILE: own}))
    assert f"{PROFILE} has 1 method and 0 classes of another build" in done.stderr
    assert decoded("out.apk") == {"classes.dex": {0: 7, 1: 7, 5: 1}}


@pytest.mark.parametrize("own", [b"", b"text", b"pro\x00010\0\1"])
def test_a_damaged_profile_is_replaced_aloud(own):
    done = embed(archive("app.apk", {**CODE, PROFILE: own}))
    assert f"warning: app.apk: {PROFILE} cannot be read" in done.stderr
    assert decoded("out.apk") == {"classes.dex": {0: 7, 1: 7}}


@pytest.mark.parametrize("place", [BUNDLE_PROFILE, "BUNDLE-METADATA/assets.dexopt/baseline.prof"])
def test_a_bundle_with_a_feature_module(place):
    feature = numbered(0, 2, "La/Feature;")
    code = {"camera/dex/classes.dex": dex(feature),
            **{f"base/dex/{name}": data for name, data in CODE.items()}}
    app = archive("app.aab", {**code, place: profile_of(("classes2.dex", TWO, 1)),
                              "META-INF/UPLOAD.SF": ""})
    assert f"{place} has no baseline.profm" in hotset("check", app, status=1).stdout
    done = embed(app, methods=[ONE[0], feature[1]], out="out.aab")
    assert "sign out.aab again, with jarsigner" in done.stderr
    assert names("out.aab") == [*code, BUNDLE_PROFILE, BUNDLE_PROFILE + "m"]
    assert decoded("out.aab", BUNDLE_PROFILE) == {
        "classes.dex": {0: 7}, "classes2.dex": {1: 1}, "classes3.dex": {1: 7}}
    hotset("check", "out.aab")


def test_more_dex_files_than_the_version_holds():
    parts = [[f"La/C{number};->f()V"] for number in range(256)]
    done = embed(apk("app.apk", *parts), methods=[part[0] for part in parts], status=3)
    assert "version 010 cannot hold so many dex files" in done.stderr
    assert not Path("out.apk").exists()


def test_a_class_that_the_version_cannot_name_is_said():
    done = embed(archive("app.apk", CODE), methods=[ONE[0], "[La/One;"])
    assert "lacks 1 class that version 010 cannot name" in done.stderr


def test_a_first_build_gets_its_package_back():
    init()
    app = archive("app.apk", {**CODE, "META-INF/CERT.SF": ""})
    done = hotset("embed", app, "-o", "out.apk")
    assert "has no record here, so the copy is unchanged" in done.stderr
    assert "sign" not in done.stderr and Path("out.apk").read_bytes() == app.read_bytes()
    assert "the copy is unchanged" in embed(app, methods=[], out="empty.apk").stderr
    assert Path("empty.apk").read_bytes() == app.read_bytes()
    refusal("embed", app, "-o", "required.apk", "--require-base")
    assert not Path("required.apk").exists()


def test_targets_and_revisions():
    first = init()
    app = archive("app.apk", CODE)
    Path("hotset.yaml").write_text(
        "schema: 1\ntargets:\n  phone: {out: a}\n  watch: {out: b}\n")
    hotset("update", "watch", "--fresh", rules("old.txt", ONE[:1]))
    commit()
    hotset("update", "watch", "--fresh", rules("new.txt", TWO[:1]), "--force")
    assert "--target" in refusal("embed", app, "-o", "out.apk", status=2)
    hotset("embed", app, "-o", "out.apk", "--target", "watch")
    assert decoded("out.apk") == {"classes.dex": {0: 7}, "classes2.dex": {0: 7}}
    hotset("embed", app, "-o", "out.apk", "--target", "watch", "--revision", first)
    assert decoded("out.apk") == {"classes.dex": {0: 7}}


@pytest.mark.parametrize("app", ["built/app.apk", "[built/maps.apk, built/app.apk]", "built"])
def test_the_configured_mapping_serves_only_the_configured_app(app):
    source = numbered(0, 2, "Lshop/Cart;")
    Path("mapping.txt").write_text("shop.Cart -> a.One:\n")
    Path("hotset.yaml").write_text(
        f"schema: 1\ntargets:\n  app: {{app: {app}, mapping: mapping.txt}}\n")
    embed(archive("built/app.apk", CODE), methods=source)
    assert decoded("out.apk") == {"classes.dex": {0: 7, 1: 7}}
    other = archive("other.apk", CODE)
    assert "give its --mapping" in embed(other, methods=source, status=3).stderr
    embed(other, "--mapping", "mapping.txt", methods=source)


def test_short_names_with_no_mapping_draw_a_warning():
    short = [f"La/{name};->a()V" for name in "abcdefghijkl"]
    assert "look minified" in embed(apk("app.apk", short), methods=short).stderr
    assert "warning" not in embed(archive("app.apk", CODE)).stderr


def test_the_commit_that_renames_ships_what_export_binds():
    old, new = (shared(f"corpus/android/shrunk/v{number}-unshrunk.apk") for number in (1, 2))
    init()
    update("--app", old, "--fresh", shared("corpus/android/shrunk/v1-rules.txt"))
    commit()
    assert update("--app", new)["verdict"] == "skip"
    hotset("export", "--app", new, "--out", "release")
    assert "carried to new names" in hotset("embed", new, "-o", "out.apk").stdout
    hotset("export", "--names=current", "--out", "rules")
    assert as_text("out.apk") == listed("release/methods.txt") == listed("rules/methods.txt")
    hotset("check", "out.apk")


def test_a_minified_apps_own_profile_needs_no_mapping():
    app = shared("corpus/android/nowinandroid.apk")
    first, second = decoder("art").decode(content(app, PROFILE))[1]
    embed(app, methods=[])
    assert decoded("out.apk") == {"classes.dex": first.flags, "classes2.dex": second.flags}
    hotset("check", "out.apk")
