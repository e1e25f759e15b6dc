"""The Bazel rules, in sandboxes. All is in one file so that one server serves it."""

import json
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from bazel.server import Bazel
from support import HOTSET, VERSION, hotset
from support.archives import HOST, program_path, write_archives
from support.dex import apk, archive, dex, numbered, rules
from support.dotnet import PROGRAMS, csc
from support.runs import as_text, listed

ALL = numbered(0, 1000)
LOAD = 'load("@rules_hotset//:defs.bzl", "hotset_tally", "hotset_toolchain", "hotset_update")\n'
LOAD_ANDROID = LOAD + """load("@rules_hotset//:defs.bzl", "hotset_embed", "hotset_r8_mapping")
load("//:android_binary.bzl", "android_binary")
"""


@pytest.fixture(scope="module")
def bazel(tmp_path_factory):
    server = Bazel(tmp_path_factory.mktemp("bazel"))
    yield server
    server("shutdown")


def kinds(actions):
    return Counter(action["mnemonic"] for action in actions)


def assert_hermetic(action):
    assert "sandbox" in action["runner"] and action["remotable"] and action["cacheable"]
    assert not action.get("environmentVariables")
    assert not [word for word in action["commandArgs"] if word.startswith("/") or "=/" in word]


def embedded(package):
    """The rules of the profile in an APK, under the names that its code has."""
    with zipfile.ZipFile(package) as archive:
        return as_text(archive.extract("assets/dexopt/baseline.prof"), "--app", package)


def test_the_example_keeps_what_half_the_fleet_holds(bazel):
    reference = bazel.workspace / "baseline-prof.txt"
    assert "verdict is compile" in bazel("run", ":hot.accept").stdout
    assert listed(reference) == ["HSPLshop/Cart;->total()J", "HSPLshop/Main;->start()V"]

    reference.write_text("# a comment\n" + reference.read_text())
    assert "verdict is skip" in bazel("run", ":hot.accept").stdout
    assert listed(reference)[0] == "# a comment"


def test_a_workspace_may_name_a_version(bazel):
    module = (bazel.workspace / "MODULE.bazel").read_text()
    versioned = module.replace('"rules_hotset")', f'"rules_hotset", version = "{VERSION}")')
    assert versioned != module
    bazel.write("MODULE.bazel", versioned)
    try:
        bazel("build", ":hot")
    finally:
        bazel.write("MODULE.bazel", module)
    assert listed(bazel.output("hot/methods.txt"))


def test_a_tree_of_actions_counts_as_one_run_does(bazel):
    package = bazel.workspace / "tree"
    bazel.write("tree/BUILD", LOAD + """hotset_tally(name = "fleet", srcs = glob(["all uploads/*"]),
        apps = ["app.apk"], skip_bad = True, shard_size = 6, fan_in = 4)""")
    app = apk(package / "app.apk", ALL)
    uploads = package / "all uploads"
    uploads.mkdir()

    def upload(name, number):
        hotset("convert", rules("one.txt", ALL[number:number * 3 + 1]), "--app", app,
               "--to", "art-015", "-o", uploads / f"{name}.prof")

    def build():
        actions = bazel.build("//tree:fleet")
        hotset("tally", uploads, "--app", app, "--skip-bad", "-o", "whole.tally")
        assert bazel.output("tree/fleet.tally").read_bytes() == Path("whole.tally").read_bytes()
        return actions

    for number in range(50):
        upload(f"device {number:02}", number)
    for number in range(12):  # so many in a row that a whole shard is bad
        (uploads / f"damaged {number}.prof").write_bytes(b"pro\x00015\x00\xff")
    actions = build()
    assert "damaged 11.prof" in bazel.messages
    assert kinds(actions)["HotsetTally"] >= 11 and kinds(actions)["HotsetSum"] >= 4
    for action in actions:
        assert_hermetic(action)
        assert len(action["inputs"]) <= (6 + 2 if action["mnemonic"] == "HotsetTally" else 4 + 1)

    upload("a first name", 77)  # it would shift every group of a fixed size
    assert 1 <= kinds(build())["HotsetTally"] <= 2


def test_only_a_large_change_compiles_again(bazel):
    package = bazel.workspace / "app"
    bazel.write("app/compile.bzl", """
def _compile(ctx):
    out = ctx.actions.declare_file("app.odex")
    ctx.actions.run(executable = "/bin/cp", arguments = [ctx.file.profile.path, out.path],
                    inputs = [ctx.file.profile], outputs = [out], mnemonic = "Compile")
    return DefaultInfo(files = depset([out]))

compile = rule(_compile, attrs = {"profile": attr.label(allow_single_file = True)})
""")
    bazel.write("app/BUILD", LOAD + """load(":compile.bzl", "compile")
hotset_update(name = "hot", apps = ["app.apk"], mapping = "mapping.txt", fresh = ["new run.txt"],
              reference = "the app's rules.txt", emit = {"dm": "app.dm"}, min_new_methods = 150,
              merge = "follow")
compile(name = "odex", profile = "hot/reference.prof")
""")
    app = apk(package / "app.apk", numbered(0, 1000, "La/a;"))
    bazel.write("app/mapping.txt", "app.Main -> a.a:\n")
    bazel.write("app/the app's rules.txt", "")

    def build(count):
        rules(package / "new run.txt", ALL[:count])
        compiles = kinds(bazel.build("//app:odex"))["Compile"]
        decision = json.loads(bazel.output("app/hot/decision.json").read_text())
        assert decision["merge"] == "follow"
        compiled = as_text(bazel.output("app/app.odex"), "--app", app)
        return decision["reason"], compiles, len(compiled)

    assert build(500) == ("first-profile", 1, 500)
    bazel("run", "//app:hot.accept")
    assert build(640) == ("small-delta", 0, 500)
    assert build(650) == ("new-methods", 1, 650)
    assert len(as_text(bazel.output("app/hot/app.dm"), "--app", app)) == 650


def test_assemblies_for_coreclr_have_their_reference_before_any_recording(bazel):
    bazel.write("net/BUILD", LOAD + 'hotset_update(name = "hot", apps = ["Parts.dll"], '
                                    'runtime = "coreclr")')
    csc(bazel.workspace / "net/Parts.dll", "-t:library", PROGRAMS / "Parts.cs")
    bazel.build("//net:hot/reference.mibc")
    assert "a ReadyToRun profile" in hotset("show", bazel.output("net/hot/reference.mibc")).stdout


def test_an_app_that_r8_shrinks_gets_its_profile(bazel):
    package = bazel.workspace / "shrunk"
    bazel.write("shrunk/BUILD", LOAD_ANDROID + """
android_binary(name = "app", proguard_specs = "rules.pro", built = "code.zip", renames = "map.txt")
hotset_r8_mapping(name = "mapping", binary = ":app")
hotset_update(name = "hot", apps = [":app_unsigned.apk"], mapping = ":mapping", merge = "follow",
              fresh = ["run.txt"], reference = "baseline-prof.txt", min_new_methods = 100)
hotset_embed(name = "profiled", app = ":app_unsigned.apk", mapping = ":mapping",
             reference = "hot/methods.txt")
""")
    minified = numbered(0, 1000, "La/a;")
    apk(package / "code.zip", minified)
    bazel.write("shrunk/rules.pro", "")
    bazel.write("shrunk/map.txt", "app.Main -> a.a:\n")
    rules(package / "baseline-prof.txt", ALL[:500])

    def build(count):
        rules(package / "run.txt", ALL[:count])
        actions = bazel.build("//shrunk:profiled")
        return ([action for action in actions if action["mnemonic"] == "HotsetEmbed"],
                embedded(bazel.output("shrunk/profiled.apk")))

    (action,), profile = build(500)
    assert_hermetic(action)
    assert profile == [f"HSP{method}" for method in minified[:500]]
    assert build(599) == ([], profile)
    assert build(600)[1] == [f"HSP{method}" for method in minified[:600]]


def test_embedding_a_checked_in_reference(bazel):
    package = bazel.workspace / "shipped"
    bazel.write("shipped/BUILD", LOAD_ANDROID + """
hotset_embed(name = "first", app = "app.apk", reference = "empty.txt")
hotset_embed(name = "bundle", app = "app.aab", reference = "rules.txt")
hotset_embed(name = "carried", app = "app.apk", mapping = "app.map", reference = "old.prof",
             old_apps = ["old.apk"], old_mapping = "old.map")
hotset_embed(name = "a bad fit", app = "app.apk", reference = "rules.txt", flags = ["--force"])
""")
    before, after = numbered(0, 50, "La/a;"), numbered(0, 50, "Lb/b;")
    app = apk(package / "app.apk", after + ["Lapp/Kept;->start()V"])
    archive(package / "app.aab", {"base/dex/classes.dex": dex(ALL[:50]), "BundleConfig.pb": b""})
    hotset("convert", rules("old.txt", before[:20]), "--app", apk(package / "old.apk", before),
           "--to", "art-015", "-o", package / "old.prof")
    bazel.write("shipped/old.map", "app.Main -> a.a:\n")
    bazel.write("shipped/app.map", "app.Main -> b.b:\n")
    bazel.write("shipped/empty.txt", "")
    rules(package / "rules.txt", ALL[:20] + ["Lapp/Kept;->start()V"])

    bazel.build("//shipped:all")
    assert bazel.output("shipped/first.apk").read_bytes() == Path(app).read_bytes()
    assert embedded(bazel.output("shipped/a bad fit.apk")) == ["HSPLapp/Kept;->start()V"]
    assert embedded(bazel.output("shipped/carried.apk")) == [f"HSP{name}" for name in after[:20]]
    with zipfile.ZipFile(bazel.output("shipped/bundle.aab")) as bundle:
        assert "BUNDLE-METADATA/com.android.tools.build.profiles/baseline.prof" in bundle.namelist()


def test_a_declared_toolchain_takes_its_files_along(bazel):
    bazel.write("own/BUILD", LOAD + """
hotset_toolchain(name = "packed", program = "bin/hotset", data = ["lib/libfake.so"])
toolchain(name = "toolchain", toolchain = ":packed",
          toolchain_type = "@rules_hotset//:toolchain_type")
hotset_tally(name = "week", srcs = ["//own:day", "b.txt"])
hotset_tally(name = "day", srcs = ["a.txt"])
""")
    bazel.write("own/lib/libfake.so", "")
    bazel.write("own/bin/hotset", "")
    shutil.copy(HOTSET, bazel.workspace / "own/bin/hotset")
    for name in "a.txt", "b.txt":
        rules(bazel.workspace / "own" / name, ALL[:3])

    actions = bazel.build("--extra_toolchains=//own:toolchain", "//own:week")
    assert {file["path"] for file in actions[0]["inputs"]} == {
        "own/a.txt", "own/bin/hotset", "own/lib/libfake.so"}
    assert "profiles 2" in listed(bazel.output("own/week.tally"))


def test_failures_name_their_cause(bazel):
    bazel.write("bad/BUILD", LOAD_ANDROID + """
hotset_tally(name = "none", srcs = [])
hotset_tally(name = "narrow", srcs = ["cut.prof"], fan_in = 1)
hotset_tally(name = "damaged", srcs = ["cut.prof"])
android_binary(name = "plain", built = "cut.prof")
android_binary(name = "old", built = "cut.prof", proguard_specs = "cut.prof")
hotset_r8_mapping(name = "no_r8", binary = ":plain")
hotset_r8_mapping(name = "no_map", binary = ":old")
""")
    bazel.write("bad/cut.prof", "pro\x00015\x00")
    messages = bazel("build", "--keep_going", "//bad:all", status=1).stderr
    for cause in ("srcs holds no profile", "must be at least 2", "hotset: error: bad/cut.prof",
                  "//bad:plain does not run R8", "R8 writes no mapping for //bad:old"):
        assert cause in messages


def test_on_windows_accepting_needs_no_posix_shell(bazel):
    bazel.write("win/BUILD", LOAD + """
hotset_update(name = "hot", fresh = ["100% & more.txt"], reference = "100% & more.txt")""")
    rules(bazel.workspace / "win/100% & more.txt", ALL[:3])
    host = bazel.folder / "platforms/host/constraints.bzl"
    before = host.read_text()
    host.write_text("HOST_CONSTRAINTS = ['@platforms//os:windows']")
    try:
        bazel("build", "//win:hot.accept")
    finally:
        host.write_text(before)
    script = bazel.output("win/hot.accept.bat").read_bytes()
    assert rb'in ("%~dp0hot\decision.json") do (' + b"\r\n" in script
    assert rb'"%~dp0hot\methods.txt" "%BUILD_WORKSPACE_DIRECTORY:/=\%\win\100%% & more' in script


# Toolchains from the release archives.

EXECUTORS = {"linux_x86_64": "linux-x86_64", "linux_aarch64": "linux-aarch64",
             "macos_aarch64": "macos-arm64", "macos_x86_64": "macos-x86_64",
             "windows_x86_64": "windows-x86_64", "windows_aarch64": "windows-x86_64"}
THIS_MACHINE = "--host_platform=//released:" + HOST.replace("arm64", "aarch64").replace("-", "_")


@pytest.fixture(scope="module")
def archives(bazel):
    bazel.write("released/BUILD", LOAD + f"""
[platform(name = name, constraint_values = ["@platforms//os:" + name.partition("_")[0],
                                            "@platforms//cpu:" + name.partition("_")[2]])
 for name in {[*EXECUTORS, "freebsd_x86_64"]}]
[hotset_tally(name = "on_" + name, srcs = ["a.txt"],
              exec_compatible_with = ["@platforms//os:" + name.partition("_")[0],
                                      "@platforms//cpu:" + name.partition("_")[2]])
 for name in {list(EXECUTORS)}]
hotset_tally(name = "fleet", srcs = ["a.txt"])
""")
    rules(bazel.workspace / "released/a.txt", ALL[:3])
    return write_archives(bazel.workspace / "released/the archives")


@pytest.fixture
def release(bazel, archives):
    """Gives the function that puts a release in the place of the hotset on PATH."""
    module = (bazel.workspace / "MODULE.bazel").read_text()

    def choose(checksums="the archives/SHA256SUMS", version=VERSION, url=""):
        bazel.write("MODULE.bazel", module.partition("local_hotset")[0] + f"""
bazel_dep(name = "platforms", version = "0.0.10")
hotset = use_extension("@rules_hotset//:extensions.bzl", "hotset")
hotset.release(version = "{version}", checksums = "//released:{checksums}", url = "{url}")
use_repo(hotset, "hotset_toolchains")
register_toolchains("@hotset_toolchains//:all")
""")

    yield choose
    bazel.write("MODULE.bazel", module)


def test_only_the_archive_that_runs_is_fetched(bazel, archives, release):
    Path("a mirror").mkdir()
    shutil.copy(archives / f"hotset-{VERSION}-{HOST}.tar.gz", "a mirror")
    release(url=Path("a mirror").resolve().as_uri() + "/")
    action, = bazel.build(THIS_MACHINE, "--repository_cache=", "//released:fleet")
    assert_hermetic(action)
    assert action["commandArgs"][0].endswith(f"hotset_{HOST}/bin/hotset")
    assert "profiles 1" in listed(bazel.output("released/fleet.tally"))


def test_the_execution_platform_chooses_the_archive(bazel, release):
    release()
    executors = ",".join(f"//released:{name}" for name in EXECUTORS)
    graph = json.loads(bazel("aquery", "--output=jsonproto", 'filter(":on_", //released:all)',
                             f"--extra_execution_platforms={executors}").stdout)
    assert {action["executionPlatform"].partition(":")[2]:
            action["arguments"][0].rpartition("hotset_")[2] for action in graph["actions"]} == {
        executor: f"{name}/{program_path(name)}" for executor, name in EXECUTORS.items()}

    assert "No matching toolchains" in bazel(
        "build", "--host_platform=//released:freebsd_x86_64", "//released:fleet", status=1).stderr


def test_the_checksums_must_fit(bazel, archives, release):
    def refusal():
        return bazel("build", THIS_MACHINE, "//released:fleet", status=None).stderr

    release(version="9.9")
    assert "SHA256SUMS lists no archive of hotset 9.9" in refusal()
    (archives / "WRONG").write_text(f"{'0' * 64} *hotset-{VERSION}-{HOST}.tar.gz\r\n")
    release("the archives/WRONG")
    assert f"but wanted {'0' * 64}" in refusal()
