"""An app as bundletool's .apks, and as a folder of splits."""

import json
import zipfile
from pathlib import Path

import pytest

from apps.test_packaging import manifest
from check.shop import IN_APK, found, write
from libraries.jars import hot, zipped
from support import hotset
from support.dex import apk, archive, dex, numbered, rules
from support.runs import as_text, listed, refusal, update

BASE, MAPS, OTHER = (numbered(0, 3, owner) for owner in ("La/Base;", "La/Maps;", "La/Other;"))
MAPS_APK = zipped({"AndroidManifest.xml": manifest("maps"), "classes.dex": dex(MAPS)})
CONFIG_APK = zipped({"AndroidManifest.xml": manifest("config.en"), "resources.arsc": ""})
OTHER_APK = zipped({"classes.dex": dex(OTHER)})


def base_apk():
    app = apk("plain.apk", BASE)
    profile = {IN_APK + suffix: hotset("convert", rules("r.txt", BASE[:2]), "--app", app, "--to",
                                       form, "-o", "-", text=False).stdout
               for suffix, form in (("", "art-010"), ("m", "profm"))}
    return zipped({"classes.dex": dex(BASE)} | profile)


def apk_set():
    base = base_apk()
    return archive("app.apks", {
        "toc.pb": "", "standalones/standalone-hdpi.apk": OTHER_APK,
        "splits/base-master_2.apk": base, "splits/base-master.apk": base,
        "splits/base-en.apk": CONFIG_APK, "splits/maps-master.apk": MAPS_APK,
        "splits/maps-master_2.apk": MAPS_APK, "instant/instant-base-master.apk": OTHER_APK,
        "asset-slices/levels-master.apk": CONFIG_APK})


def pulled():
    Path("pulled/oat").mkdir(parents=True)
    for name, content in {"base.apk": base_apk(), "split_maps.apk": MAPS_APK,
                          "split_config.en.apk": CONFIG_APK, "base.digests": b"\xff\0",
                          "oat/base.odex": b"\x7fELF"}.items():
        Path("pulled", name).write_bytes(content)
    return "pulled"


def unpacked():
    with zipfile.ZipFile(apk_set()) as packed:
        packed.extractall()
    return "splits"


def defined(app):
    return as_text(write("all.txt", "HSPL**->**(**)**"), "--app", app)


@pytest.mark.parametrize("make", [apk_set, pulled, unpacked])
def test_they_are_read_as_they_come(make):
    app = make()
    assert defined(app) == hot(BASE + MAPS)
    assert as_text(app) == hot(BASE[:2])
    facts = json.loads(hotset("show", app, "--json").stdout)
    assert [part["key"] for part in facts["app"]] == ["base.apk", "split_maps.apk"]
    assert (facts["format"], facts["methods"]) == ("app", 2)
    assert found(app) == found("--app", app) == found(rules("r.txt", MAPS), app) == []
    assert found(app, "--max-methods", "1") == [(1, "error", "budget")]
    update("--store", "none", "--app", app, "--fresh", app)
    assert listed() == hot(BASE[:2])
    assert hotset("diff", app, rules("r.txt", BASE)).stdout.startswith(f"+ HSP {BASE[2]}\n")


def test_other_profiles_among_the_splits_are_read_too():
    rules(f"{pulled()}/more/maps", MAPS[:1])
    rules("pulled/rules", MAPS[1:2])
    write("pulled/README.txt", "Pulled from a phone.")
    done = hotset("convert", "pulled", "--to", "text", "-o", "-")
    assert done.stdout.split() == hot(BASE[:2] + MAPS[:2])
    assert done.stderr == ("hotset: note: pulled holds more than profiles; passed over: 2 APKs, "
                           "1 native code folder, 2 other files\n")
    rules("pulled/more/gone.txt", OTHER[:1])
    assert found("pulled")[0] == (1, "warning", "unmatched")
    write("pulled/device.prof", "Permission denied")
    assert "pulled/device.prof" in refusal("convert", "pulled", "--to", "text", "-o", "-")


@pytest.mark.parametrize("names", [
    ["universal.apk"], ["standalones/standalone-hdpi.apk", "standalones/standalone-mdpi.apk"],
    ["splits/base-master_2.apk", "splits/base-master_3.apk"], ["system/system.apk"]])
def test_the_other_forms_of_a_set(names):
    app = archive("app.apks", {"toc.pb": ""} | dict.fromkeys(names, OTHER_APK))
    assert defined(app) == hot(OTHER)
    assert [part["key"] for part in json.loads(hotset("show", app, "--json").stdout)["app"]] == [
        "base.apk"]
    assert found(app) == [(1, "error", "embedded")]


def test_each_apk_of_a_set_gets_its_dm_and_the_set_is_the_dependency():
    store = ["--store", "store", "--revision", "1", "--app", apk_set()]
    update(*store, "--fresh", rules("fresh.txt", BASE + MAPS), "--depfile", "out.d")
    assert Path("out.d").read_text().split() == [
        "out/methods.txt:", "\\", "app.apks", "\\", "fresh.txt", "app.apks:", "fresh.txt:"]
    hotset("export", *store, "--out", "release")
    assert as_text("release/maps-master.dm", "--app", "app.apks") == hot(MAPS)
    assert as_text("release/base-master.dm", "--app", "app.apks") == hot(BASE)


def test_a_damaged_split_is_named():
    app = archive("app.apks", {"splits/base-master.apk": OTHER_APK[:-30]})
    assert "app.apks: splits/base-master.apk: " in refusal("show", app)
    Path(pulled(), "split_maps.apk").write_bytes(b"")
    assert "split_maps.apk is empty" in refusal("convert", "r.txt", "--app", "pulled", "--to",
                                                "text", "-o", "-")


def test_a_folder_of_two_apps_is_refused():
    for flavor in ("free", "paid"):
        archive(f"apks/{flavor}.apk", {"AndroidManifest.xml": manifest("com.shop", "package"),
                                       "classes.dex": dex(BASE)})
    assert "apks/free.apk and apks/paid.apk are both base APKs" in refusal(
        "update", "--app", "apks", "--out", "out", "--store", "none", status=2)
    Path("apks/paid.apk").unlink()
    assert defined("apks") == hot(BASE)
