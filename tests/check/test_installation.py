"""What would install a package's profile on each API level, and .dm files that nothing would."""

import random
import shutil
import zipfile
from pathlib import Path

import pytest

from check import manifests
from check.shop import IN_APK, check, pack, write
from support import hotset, run, shared, tool
from support.dex import dex, numbered, rules

MAIN, CAMERA = numbered(0, 3), numbered(0, 2, "Lapp/Camera;")
LIBRARY = ["Landroidx/profileinstaller/ProfileInstallerInitializer;->create()V"]
VERSION_FILE = "META-INF/androidx.profileinstaller_profileinstaller.version"
IN_BUNDLE = "BUNDLE-METADATA/com.android.tools.build.profiles/baseline.prof"
INSTALLER, BOTH, STORE = ["profileinstaller"], ["profileinstaller", "store"], ["store"]


def compiled(code, form, methods=MAIN):
    return hotset("convert", rules("work/rules.txt", methods), "--to", form, "-o", "-", "--app",
                  pack("work/code.apk", {"classes.dex": code}), text=False).stdout


def entries(code=None, **manifest):
    code = code or dex(MAIN + LIBRARY)
    return {"classes.dex": code, "AndroidManifest.xml": manifests.binary(manifests.app(**manifest)),
            IN_APK: compiled(code, "art-010"), IN_APK + "m": compiled(code, "profm")}


def bundle(code=None, **manifest):
    parts = entries(code)
    return pack("app.aab", {
        "base/dex/classes.dex": parts["classes.dex"], "base/root/" + VERSION_FILE: "1.4.1\n",
        "base/manifest/AndroidManifest.xml": manifests.proto(manifests.app(**manifest)),
        IN_BUNDLE: parts[IN_APK], IN_BUNDLE + "m": parts[IN_APK + "m"]}, zipfile.ZIP_DEFLATED)


def levels(*arguments):
    package, = check(*arguments)["packages"]
    return [(row["first"], row["last"], row["installed_by"]) for row in package["api_levels"]]


def problems(*arguments):
    return [(at["file"], at["severity"], at["check"]) for at in check(*arguments)["findings"]]


def splits(folder="app"):
    Path(folder).mkdir()
    pack(f"{folder}/base.apk", entries(min_sdk=28))
    pack(f"{folder}/split_camera.apk", {
        "classes.dex": dex(CAMERA),
        "AndroidManifest.xml": manifests.binary(manifests.app(split="camera"))})
    pack(f"{folder}/split_config.en.apk",
         {"AndroidManifest.xml": manifests.binary(manifests.app(split="config.en"))})
    return folder


def dm(path, form="art-015", entry="primary.prof", methods=MAIN):
    code = dex(MAIN + LIBRARY if methods is MAIN else methods)
    return pack(path, {entry: compiled(code, form, methods)})


@pytest.mark.parametrize("min_sdk, expected", [
    (21, [(21, 23, []), (24, 27, INSTALLER), (28, None, BOTH)]),
    (27, [(27, 27, INSTALLER), (28, None, BOTH)]),
    (36, [(36, None, BOTH)]),
    ("Baklava", [(24, 27, INSTALLER), (28, None, BOTH)])])
def test_levels_start_at_the_apps_least(min_sdk, expected):
    apk = pack("app.apk", entries(min_sdk=min_sdk))
    assert levels(apk, "--strict") == levels("--app", apk) == expected
    assert levels(bundle(min_sdk=min_sdk)) == expected
    assert levels(pack("app.apks", {"splits/base-master.apk": Path(apk).read_bytes()})) == expected
    assert problems(apk) == problems("app.aab") == []


def test_the_levels_as_text():
    done = hotset("check", pack("app.apk", entries(min_sdk=26, debuggable=True)))
    assert done.stdout == ""
    assert done.stderr.splitlines()[:3] == [f"hotset: note: app.apk: {text}" for text in [
        "on API 26 to 27, the profile is installed by ProfileInstaller",
        "on API 28 and later, the profile is installed by ProfileInstaller or by Google Play",
        "the app is debuggable, so ART compiles none of it ahead of time"]]


@pytest.mark.parametrize("version, last", [
    ("1.1.0\n", 30), ("1.2.0-alpha02\n", 31), ("1.2.1\r\n", 33), ("1.3.0", 33), ("1.3.1\n", 34),
    ("1.4.0-alpha01\n", 34), ("1.4.0-alpha02\n", None), ("1.10.0\n", None), ("task ':x'", None)])
def test_an_old_library_stops_at_the_levels_that_it_knows(version, last):
    apk = pack("app.apk", {**entries(min_sdk=28), VERSION_FILE: version})
    assert levels(apk) == [(28, last, BOTH)] + ([(last + 1, None, STORE)] if last else [])
    assert problems(apk, "--strict") == []


def test_only_some_levels_need_the_metadata():
    parts = entries()
    metadata = parts.pop(IN_APK + "m")
    assert levels(pack("app.apk", parts)) == [
        (24, 25, []), (26, 27, INSTALLER), (28, 30, BOTH), (31, None, [])]
    with zipfile.ZipFile("app.apk", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(IN_APK + "m", metadata)
    assert levels("app.apk") == [
        (24, 25, []), (26, 27, INSTALLER), (28, 30, BOTH), (31, None, STORE)]


def test_profiles_that_the_installer_cannot_use():
    assert levels(pack("app.apk", entries(), zipfile.ZIP_DEFLATED)) == [
        (24, 27, []), (28, None, STORE)]
    stale = {**entries(), "classes.dex": dex(CAMERA + LIBRARY)}
    assert levels(pack("app.apk", stale)) == [(24, None, [])]


def test_art_reads_a_profile_of_its_own_from_the_apk():
    parts = entries(min_sdk=31)
    parts["assets/art-profile/baseline.prof"] = compiled(parts["classes.dex"], "art-015")
    assert levels(pack("app.apk", parts)) == [
        (31, 34, BOTH), (35, None, ["profileinstaller", "art", "store"])]


def test_no_installer_is_a_warning():
    apk = pack("app.apk", entries(dex(MAIN)))
    assert problems(apk) == problems("--app", apk) == [("app.apk", "warning", "installer")]
    assert levels(apk) == [(24, 27, []), (28, None, STORE)]


def test_no_installer_is_needed_where_something_else_serves_every_level():
    assert problems(bundle(dex(MAIN), min_sdk=27)) == [("app.aab", "warning", "installer")]
    assert problems(bundle(dex(MAIN), min_sdk=28)) == []
    pack("app.dm", {"primary.prof": compiled(dex(MAIN), "art-015")})
    assert problems(pack("app.apk", entries(dex(MAIN), min_sdk=31)), "app.dm") == []
    assert problems(pack("app.apk", entries(dex(MAIN), min_sdk=30)), "app.dm") != []


@pytest.mark.parametrize("change", [{"initializer": "other.Initializer"}, {"enabled": False},
                                    {"holder": "service"}, {"value": "off"}])
def test_an_installer_that_the_manifest_does_not_start(change):
    for package in [pack("app.apk", entries(**change)), bundle(**change)]:
        result = check(package)
        assert result["packages"][0]["installer"] == "idle"
        assert [at["check"] for at in result["findings"]] == ["installer"]


def test_attributes_are_known_by_their_ids():
    stripped = manifests.binary(manifests.app(min_sdk=29), strips_names=True)
    assert levels(pack("app.apk", {**entries(), "AndroidManifest.xml": stripped})) == [
        (29, None, BOTH)]


def assemble(writer, write_profile, start):
    """The library's own call, from its initializer, is in every such app."""
    call = f"invoke-static {{}}, {writer}->{write_profile}()V"
    classes = {"Lapp/Main;": {f"m{number:05}": start.replace("CALL", call) for number in range(3)},
               LIBRARY[0].split("->")[0]: {"create": call},
               writer: {write_profile: 'const-string v0, "dexopt/baseline.prof"'}}
    for number, (name, methods) in enumerate(classes.items()):
        write(f"smali/{number}.smali", f".class public {name}", ".super Ljava/lang/Object;",
              *(f".method public static {method}()V\n.registers 1\n{code}\n"
                "return-void\n.end method" for method, code in methods.items()))
    run(tool("smali"), "assemble", "smali", "-o", "classes.dex")
    return pack("app.apk", entries(Path("classes.dex").read_bytes(), initializer="other.One"))


@pytest.mark.parametrize("start, state", [
    ("nop", "idle"), ("CALL", "called"),
    ("const-class v0, Landroidx/profileinstaller/ProfileInstallerInitializer;", "called")])
def test_an_app_may_start_it_in_its_own_code(start, state):
    result = check(assemble("Landroidx/profileinstaller/ProfileInstaller;", "writeProfile", start))
    assert (result["packages"][0]["installer"], result["warnings"]) == (state, int(state == "idle"))


def test_in_a_minified_app_that_call_takes_the_mapping():
    apk = assemble("La/b;", "c", "CALL")
    assert "only with --mapping" in check(apk)["findings"][0]["text"]
    write("mapping.txt", "androidx.profileinstaller.ProfileInstaller -> a.b:",
          "    void writeProfile() -> c")
    assert problems(apk, "--mapping", "mapping.txt") == []


def test_real_apps():
    app = shared("corpus/android/nowinandroid.apk")
    assert levels(app) == [(21, 23, []), (24, 27, INSTALLER), (28, 31, BOTH), (32, None, STORE)]
    arguments = [app, shared("corpus/android/profiles/nowinandroid.dm"), "--strict"]
    assert problems(*arguments) == []
    assert levels(*arguments)[-1] == (32, None, ["dm", "store"])
    for name, expected in [("jetnews", (21, "initialized", "1.0.0-beta01")),
                           ("countdown", (26, "absent", None))]:
        package, = check(shared(f"corpus/android/{name}.apk"))["packages"]
        assert (package["min_sdk"], package["installer"], package["installer_version"]) == expected


def test_a_real_app_whose_initializer_is_taken_out_of_the_manifest():
    with zipfile.ZipFile(shared("corpus/android/nowinandroid.apk")) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if "res/" not in name}
    parts["AndroidManifest.xml"] = parts["AndroidManifest.xml"].replace(
        "InstallerInit".encode("utf-16-le"), "SomeOtherInit".encode("utf-16-le"))
    assert problems(pack("app.apk", parts)) == [("app.apk", "warning", "installer")]


def test_a_damaged_manifest_tells_nothing():
    parts, chance = entries(), random.Random(1)
    for whole in [parts["AndroidManifest.xml"], manifests.proto(manifests.app())]:
        result = check(pack("app.apk", {**parts, "AndroidManifest.xml": whole[:-3]}))
        assert (result["packages"][0]["installer"], result["findings"]) == ("unknown", [])
        for _ in range(25):
            damaged = bytearray(whole)
            damaged[chance.randrange(len(whole))] = chance.choice([0, 0x7f, 0xff])
            assert check(pack("app.apk", {**parts, "AndroidManifest.xml": damaged}))["errors"] == 0


@pytest.mark.parametrize("form, expected", [
    ("art-010", [(28, 30, ["profileinstaller", "dm", "store"]), (31, None, BOTH)]),
    ("art-015", [(28, 30, BOTH), (31, None, ["profileinstaller", "dm", "store"])])])
def test_a_dm_serves_the_levels_of_its_version(form, expected):
    folder = splits()
    dm("app/base.dm", form)
    dm("app/split_camera.dm", methods=CAMERA)
    for arguments in [[folder], ["--app", folder], sorted(Path(folder).iterdir()),
                      [folder, "--app", folder], ["app/base.dm", "--app", "app/base.apk"]]:
        assert levels(*arguments) == expected
        assert problems(*arguments) == []


@pytest.mark.parametrize("name, options, cause", [
    ("app-release.dm", {}, "for base.apk, name it base.dm"),
    ("base.apk.dm", {}, "name it base.dm"),
    ("base.zip", {}, "name it base.dm"),
    ("camera.dm", {"methods": CAMERA}, "for split_camera.apk, name it split_camera.dm"),
    ("base.dm", {"methods": CAMERA}, "holds the profile of split_camera.apk"),
    ("base.dm", {"entry": "baseline.prof"}, "this has baseline.prof instead"),
    ("base.dm", {"entry": IN_APK}, f"this has {IN_APK} instead"),
    ("base.dm", {"form": "art-009"}, "is of version 009")])
def test_a_dm_that_would_not_be_used(name, options, cause):
    folder = splits()
    dm(f"app/{name}", **options)
    assert problems(folder) == [(f"app/{name}", "warning", "dm")]
    for arguments in [[folder], ["--app", folder], [f"app/{name}", "--app", folder]]:
        finding, = [at for at in check(*arguments)["findings"] if at["check"] == "dm"]
        assert cause in finding["text"] and finding["file"] == f"app/{name}"
    assert levels(folder) == [(28, None, BOTH)]


def test_other_dm_files_in_a_folder():
    folder = splits()
    pack("app/base.dm", {"primary.vdex": b"vdex"})
    assert problems(folder) == []
    for content, cause in [
            (compiled(dex(MAIN), "art-015"), "no zip archive"),
            (Path(dm("old.dm", methods=MAIN[:2])).read_bytes(), "another build of base.apk"),
            (Path(pack("cut.dm", {"primary.prof": b"pro\0015\0\1"})).read_bytes(), "damaged")]:
        Path("app/base.dm").write_bytes(content)
        assert [cause in at["text"] for at in check(folder)["findings"]] == [True]


def test_a_dm_by_itself_is_held_to_the_apks_beside_it():
    assert problems(dm("profile.dm")) == []
    pack("app.apk", entries())
    assert problems("profile.dm") == [("profile.dm", "warning", "dm")]
    assert problems(shutil.copy("profile.dm", "app.dm")) == []


def test_each_of_several_packages_has_its_own_dm():
    other = dex(MAIN + CAMERA + LIBRARY)
    pack("two.dm", {"primary.prof": compiled(other, "art-015")})
    arguments = [pack("one.apk", entries()), dm("one.dm"),
                 pack("two.apk", entries(other)), "two.dm"]
    assert problems(*arguments) == []
    dm("two.dm")
    assert problems(*arguments) == [("two.dm", "error", "dm")]
