"""The Bazel rules, in sandboxes. All is in one file so that one server serves it."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from bazel.server import Bazel
from support import HOTSET, VERSION, hotset
from support.dex import apk, numbered, rules
from support.runs import as_text, listed

ALL = numbered(0, 1000)
LOAD = 'load("@rules_hotset//:defs.bzl", "hotset_tally", "hotset_toolchain", "hotset_update")\n'


@pytest.fixture(scope="module")
def bazel(tmp_path_factory):
    server = Bazel(tmp_path_factory.mktemp("bazel"))
    yield server
    server("shutdown")


def kinds(actions):
    return Counter(action["mnemonic"] for action in actions)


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
        assert "sandbox" in action["runner"] and action["remotable"] and action["cacheable"]
        assert not action.get("environmentVariables")
        assert not [word for word in action["commandArgs"] if word.startswith("/") or "=/" in word]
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
    bazel.write("bad/BUILD", LOAD + """
hotset_tally(name = "none", srcs = [])
hotset_tally(name = "narrow", srcs = ["cut.prof"], fan_in = 1)
hotset_tally(name = "damaged", srcs = ["cut.prof"])
""")
    bazel.write("bad/cut.prof", "pro\x00015\x00")
    messages = bazel("build", "--keep_going", "//bad:all", status=1).stderr
    for cause in "srcs holds no profile", "must be at least 2", "hotset: error: bad/cut.prof":
        assert cause in messages
