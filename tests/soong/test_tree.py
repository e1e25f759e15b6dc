"""The example in a tree with no repository: Soong writes the commands, and Ninja runs them."""

import json
import os
import shutil
from pathlib import Path

import pytest

from support import ROOT, hotset, run, skip, tool
from support.dex import apk, rules
from support.installed import install
from support.runs import as_text, listed

GO_PATH = Path("/usr/share/gocode")
SOONG = GO_PATH / "src/android/soong"
BUILT = Path("out/.intermediates/greeter")
PROFILE = BUILT / "greeter-profile/gen/art-profile.txt"
REFRESHED = BUILT / "greeter-refresh/android_common/gen/next-reference.txt"
JAR = BUILT / "greeter/android_common/aligned/greeter.jar"
BINARY_PROFILE = BUILT / "greeter/android_common/dexpreopt/profile.prof"
CLASS = "Lcom/example/greeter/Greeter;"
METHODS = [f"{CLASS}->{name}()Ljava/lang/String;" for name in ("hello", "welcome", "thanks")]


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    if not SOONG.is_dir():
        skip("Soong is not installed; scripts/test --all installs it")
    folder, here = tmp_path_factory.mktemp("tools"), Path(__file__).parent
    overlay = folder / "overlay.json"
    overlay.write_text(json.dumps({"Replace": {f"{SOONG}/genrule/export.go": f"{here}/export.go"}}))
    unoptimised = [f"-gcflags={top}/...=-N -l"
                   for top in ("android", "github.com", "google.golang.org")]
    for name, source in ("generator", here / "generator"), ("sbox", SOONG / "cmd/sbox"):
        run(tool("go"), "build", "-overlay", overlay, *unoptimised, "-o", folder / name, ".",
            cwd=source, env=os.environ | {"GO111MODULE": "off", "GOPATH": str(GO_PATH)})
    install(folder / "hotset", bundled=True)
    return folder


def found_files():
    """Soong's finder passes over a folder that holds one of two marks (ui/build/finder.go)."""
    for folder, below, names in os.walk("."):
        if {".out-dir", ".find-ignore"} & set(names):
            below.clear()
        else:
            yield from (Path(folder, name) for name in names)


@pytest.fixture
def soong(tools):
    """Lays out the tree, and gives the function that runs Soong on it."""
    shutil.copytree(tools / "hotset", "prebuilts/hotset", symlinks=True)
    shutil.copytree(ROOT / "examples/soong", "greeter")
    Path("out/host/linux-x86/bin").mkdir(parents=True)
    shutil.copy(tools / "sbox", "out/host/linux-x86/bin")
    Path("out/.out-dir").touch()

    def generate(*flags, **expected):
        done = run(tools / "generator", *flags, *found_files(), **expected)
        Path("build.ninja").write_text(done.stdout)
        return done

    return generate


def command_of(target):
    return run("ninja", "-t", "commands", "-s", target).stdout


def refresh(target=REFRESHED, **expected):
    """The tree has no javac or d8, so the jar is the test's, and only the last command runs."""
    run("ninja", PROFILE)
    return run("bash", "-c", command_of(target), **expected)


def edit_module(old, new):
    blueprint = Path("greeter/Android.bp")
    assert old in blueprint.read_text()
    blueprint.write_text(blueprint.read_text().replace(old, new, 1))


def hot(path):
    return {line.removeprefix("HSP") for line in listed(path) if line.startswith("HSP")}


def test_the_profile_changes_only_for_a_large_change(soong):
    soong()
    assert "skip (small-delta)" in run("ninja", PROFILE).stdout
    assert hot(PROFILE) == set(METHODS[:1])
    assert "no work to do" in run("ninja", PROFILE).stdout

    rules("greeter/profiles/more.txt", METHODS[2:])
    soong()
    assert "compile (new-methods)" in run("ninja", PROFILE).stdout
    assert hot(PROFILE) == set(METHODS)
    assert hot("greeter/reference.txt") == set(METHODS[:1])


def test_dexpreopt_compiles_by_the_profile(soong):
    rules("greeter/profiles/more.txt", METHODS[2:])
    soong()
    run("ninja", PROFILE)
    apk(JAR, METHODS)
    command = command_of(BINARY_PROFILE)
    assert "--compiler-filter=speed-profile" in command
    assert f"--profile-file={BINARY_PROFILE}" in command

    profman = command.split(" && ")[0]
    assert f"profman --create-profile-from={PROFILE}" in profman
    BINARY_PROFILE.parent.mkdir()
    drop_ins = Path("prebuilts/hotset/libexec/hotset").resolve()
    run(tool("bash"), "-c", profman, env={"PATH": str(drop_ins)})
    assert sorted(as_text(BINARY_PROFILE, "--app", JAR)) == sorted(listed(PROFILE))


def test_a_refresh_reads_the_built_jar_and_a_device_profile(soong):
    apk(JAR, METHODS)
    Path("greeter/device").mkdir()
    hotset("convert", rules("seen.txt", METHODS[2:]), "--app", JAR, "--to", "art-015",
           "-o", "greeter/device/primary.prof")
    soong()
    refresh()
    assert hot(REFRESHED) == set(METHODS)
    assert json.loads(REFRESHED.with_name("decision.json").read_text())["verdict"] == "compile"

    shutil.copy(REFRESHED, "greeter/reference.txt")
    run("ninja", PROFILE)
    assert hot(PROFILE) == set(METHODS)

    apk(JAR, METHODS[:2])
    assert "another build" in refresh(status=1).stderr


def test_a_first_profile_from_a_checked_in_minified_app(soong):
    renamed = "La;->b()Ljava/lang/String;"
    app = apk("greeter/profiles/released.apk", [renamed])
    Path("greeter/profiles/mapping.txt").write_text(
        "com.example.greeter.Greeter -> a:\n    java.lang.String thanks() -> b\n")
    hotset("convert", rules("seen.txt", [renamed]), "--app", app, "--to", "art-015",
           "-o", "greeter/profiles/primary.prof")
    Path("greeter/profiles/startup.txt").unlink()
    Path("greeter/reference.txt").write_text("")
    soong()
    assert "compile (first-profile)" in run("ninja", PROFILE).stdout
    assert hot(PROFILE) == {METHODS[2]}


def test_a_bad_profile_fails_the_build(soong):
    Path("greeter/profiles/bad.txt").write_text("HSPLa;->b()V\nHSPnonsense\n")
    soong()
    assert "greeter/profiles/bad.txt:2" in run("ninja", PROFILE, status=1).stdout


def test_feeding_the_module_from_its_own_jar_would_be_a_cycle(soong):
    edit_module("\ngenrule {", "\njava_genrule {")
    edit_module('"profiles/*",', '":greeter",')
    assert "dependency cycle" in soong(status=1).stderr


def test_a_plain_genrule_reads_the_module_only_in_an_old_tree(soong):
    edit_module("java_genrule {", "genrule {")
    assert 'dependency "greeter" missing variant' in soong(status=1).stderr
    soong("-old")
    apk(JAR, METHODS)
    refreshed = BUILT / "greeter-refresh/gen/next-reference.txt"
    refresh(refreshed)
    assert hot(refreshed) == set(METHODS[:1])


def test_a_checkout_of_hotset_in_the_tree_adds_no_module(soong):
    shutil.copytree(ROOT, "external/hotset", ignore=shutil.ignore_patterns(
        ".git", ".gradle", "build*", "bazel-*", "src", "tests"))
    assert Path("external/hotset/rules/soong/Android.bp").exists()
    soong()
    assert "external/hotset" not in Path("build.ninja").read_text()


def test_the_profile_has_no_class_that_r8_cannot_rewrite(soong):
    """R8 takes the brackets off a class rule, and fails unless a class is left."""
    kept = [CLASS, f"[{CLASS}", f"HSP{METHODS[0]}", f"HSP{CLASS}->sum([I)I"]
    Path("greeter/reference.txt").write_text("\n".join([
        *kept, "[I", "[[B", "V", "HSP[I->clone()Ljava/lang/Object;"]))
    soong()
    run("ninja", PROFILE)
    assert sorted(listed(PROFILE)) == sorted(kept)


def test_a_profile_with_a_space_in_its_name(soong):
    rules("greeter/profiles/more.txt", METHODS[2:])
    soong()
    run("ninja", PROFILE)
    PROFILE.unlink()
    Path("greeter/profiles/more.txt").rename("greeter/profiles/Pixel 8.txt")
    # From Android 14, Soong quotes the names in $(in). Debian's does not, so the test does.
    run("bash", "-c", command_of(PROFILE).replace("/more.txt", '/"Pixel 8.txt"'))
    assert hot(PROFILE) == set(METHODS)
