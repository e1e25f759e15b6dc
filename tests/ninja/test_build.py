"""A CMake project that calls hotset_add_profile, built by Ninja in folders with spaces."""

import json
import shutil
from pathlib import Path

import pytest

from support import HOTSET, ROOT, git, hotset, run, tool
from support.dex import apk, numbered, rules
from support.dotnet import PROGRAMS, csc
from support.installed import install, record_greeter
from support.runs import as_text, listed

SOURCE, BUILD = Path("my app"), Path("my build")
UPDATING, COMPILING, IDLE = "Updating the profile", "Compiling ahead", "no work to do"


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return install(tmp_path_factory.mktemp("with space"))


def configure(*options, **expected):
    return run("cmake", "-S", SOURCE, "-B", BUILD, "-G", "Ninja", *options, **expected)


def project(arguments, *options, compiled="app_METHODS", **expected):
    """One that includes the rules by path, and whose compile step is a copy."""
    SOURCE.mkdir(exist_ok=True)
    git.init(cwd=SOURCE)
    (SOURCE / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(app NONE)
        include([[{ROOT}/rules/cmake/Hotset.cmake]])
        hotset_add_profile(app {arguments})
        add_custom_command(OUTPUT compiled DEPENDS ${{{compiled}}} COMMENT "{COMPILING}" VERBATIM
                           COMMAND ${{CMAKE_COMMAND}} -E copy ${{{compiled}}} compiled)
        add_custom_target(aot ALL DEPENDS compiled)
        add_dependencies(aot app)""")
    return configure(f"-DHOTSET_EXECUTABLE={HOTSET}", *options, **expected)


def build(**expected):
    return run("cmake", "--build", BUILD, **expected).stdout


def steps():
    output = build()
    return [step for step in (UPDATING, COMPILING, IDLE) if step in output]


def decision(name="app"):
    return json.loads((BUILD / "hotset" / name / "decision.json").read_text())


def test_the_example_runs_the_aot_compiler_only_for_a_large_change(prefix):
    tool("mcs")
    shutil.copytree(ROOT / "examples/cmake", SOURCE)
    git.init(cwd=SOURCE)
    configure(f"-DCMAKE_PREFIX_PATH={prefix}")
    assert "Added 2 methods" in build()
    assert IDLE in build()

    record_greeter(BUILD / "Greeter.exe", 1, SOURCE / "profiles/first run.aprof")
    build()
    library = BUILD / "Greeter.exe.so"
    compiled_at = library.stat().st_mtime_ns
    record_greeter(BUILD / "Greeter.exe", 2, SOURCE / "profiles/small change.aprof")
    assert UPDATING in build()
    assert decision("greeter")["reason"] == "small-delta"
    assert library.stat().st_mtime_ns == compiled_at
    assert IDLE in build()

    record_greeter(BUILD / "Greeter.exe", 5, SOURCE / "profiles/large change.aprof")
    assert "Added 6 methods" in build()
    assert decision("greeter")["reason"] == "new-methods"
    assert IDLE in build()


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_a_skip_leaves_the_compile_step_alone(generator):
    tool("ninja" if generator == "Ninja" else "make")
    apk(SOURCE / "the app.apk", numbered(0, 400))
    profile = rules(SOURCE / "field data/day 1/a b.txt", numbered(0, 200))
    project('RUNTIME art APP "the app.apk" FRESH "field data"', "-G", generator,
            compiled="app_REFERENCE")
    assert steps() == [UPDATING, COMPILING]
    # Only the depfile tells of files inside the folder.
    rules(profile, numbered(0, 299))
    assert steps() == [UPDATING]
    assert decision()["verdict"] == "skip"
    assert COMPILING not in steps()
    rules(profile.with_name("one more.txt"), numbered(299, 300))
    assert steps() == [UPDATING, COMPILING]
    assert len(as_text(BUILD / "compiled", "--app", SOURCE / "the app.apk")) == 300


def test_assemblies_for_coreclr_have_their_reference_before_any_recording():
    csc(SOURCE / "Parts.dll", "-t:library", PROGRAMS / "Parts.cs")
    project("RUNTIME coreclr APP Parts.dll", compiled="app_REFERENCE")
    assert steps() == [UPDATING, COMPILING]
    assert "a ReadyToRun profile" in hotset("show", BUILD / "compiled").stdout


def test_a_removed_profile_reruns_the_update_once():
    rules(SOURCE / "profiles/a.txt", numbered(0, 5))
    removed = rules(SOURCE / "profiles/b (1).txt", numbered(5, 10))
    project("FRESH profiles")
    build()
    assert steps() == [IDLE]
    removed.unlink()
    assert steps() == [UPDATING]
    assert steps() == [IDLE]


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_profiles_with_odd_names_are_followed_until_they_are_removed(generator):
    rules(SOURCE / "profiles/a.txt", numbered(0, 5))
    profile = rules(SOURCE / "profiles/day=1/b[1].txt", numbered(5, 10))
    project("FRESH profiles", "-G", generator)
    assert steps() == [UPDATING, COMPILING]
    rules(profile, numbered(5, 200))
    assert steps() == [UPDATING, COMPILING]
    profile.unlink()
    assert steps() == [UPDATING]


def test_merge_reaches_hotset():
    rules(SOURCE / "run.txt", numbered(0, 10))
    project("FRESH run.txt MERGE follow")
    build()
    assert decision()["merge"] == "follow"


def test_the_outputs_follow_the_revision():
    rules(SOURCE / "a.txt", numbered(0, 5))
    project("FRESH a.txt")
    build()
    first = git.git("rev-parse", "HEAD", cwd=SOURCE)
    second = git.commit(cwd=SOURCE)
    git.git("pack-refs", "--all", cwd=SOURCE)
    assert steps() == [UPDATING]
    assert (decision()["revision"], decision()["base"]) == (second, first)
    assert steps() == [IDLE]

    rules(SOURCE / "more.txt", numbered(0, 200))
    hotset("update", "app", "--fresh", "more.txt", "--out", "elsewhere", cwd=SOURCE)
    git.commit(cwd=SOURCE)
    assert steps() == [UPDATING, COMPILING]
    assert len(listed(BUILD / "compiled")) == 200
    git.git("checkout", "-q", first, cwd=SOURCE)
    assert steps() == [UPDATING, COMPILING]
    assert len(listed(BUILD / "compiled")) == 5


def test_the_files_that_hotset_yaml_names_are_inputs():
    profile = rules(SOURCE / "field data/a.txt", numbered(0, 5))
    config = SOURCE / "hotset.yaml"
    config.write_text("schema: 1\ntargets:\n  app:\n    fresh: [field data]\n")
    project('EMIT "startup=start up.txt"')
    build()
    assert steps() == [IDLE]
    rules(profile, numbered(0, 8))
    assert steps() == [UPDATING]
    config.write_text(config.read_text() + "    min-new-methods: 3\n")
    assert steps() == [UPDATING, COMPILING]
    assert len(listed(BUILD / "start up.txt")) == 8


@pytest.mark.parametrize("arguments", ['STORE "../the store" REVISION r1', "REFERENCE old.txt"])
def test_a_build_needs_no_repository(arguments):
    rules(SOURCE / "old.txt", [])
    rules(SOURCE / "a.txt", numbered(0, 5))
    project(f"FRESH a.txt {arguments}")
    shutil.rmtree(SOURCE / ".git")
    configure()
    assert steps() == [UPDATING, COMPILING]
    assert len(listed(BUILD / "compiled")) == 5


def test_a_profile_that_the_build_makes_comes_first():
    rules(SOURCE / "a.txt", numbered(0, 5))
    (SOURCE / "hotset.yaml").write_text("not: ours")
    project("""ALL CONFIG none OUT "hot code" FRESH $<1:${CMAKE_BINARY_DIR}/made.txt>)
        add_custom_command(OUTPUT made.txt VERBATIM
                           COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/a.txt made.txt""")
    assert steps() == [UPDATING, COMPILING]
    assert len(listed(BUILD / "hot code/methods.txt")) == 5
    assert steps() == [IDLE]


def test_a_bad_profile_fails_every_build_until_it_is_mended():
    profile = rules(SOURCE / "a.txt", numbered(0, 5))
    project("FRESH a.txt")
    build()
    profile.write_text("HSPLa;->b()V\nHSPnonsense\n")
    for _ in range(2):
        assert "a.txt:2" in build(status=1)
    rules(profile, numbered(0, 5))
    assert steps() == [UPDATING]


@pytest.mark.parametrize("arguments, cause", [
    ("PROFILES a.txt", "unknown argument PROFILES"),
    ("FRESH", "FRESH needs a value"),
    ("RUNTIME dalvik", "RUNTIME is art, mono or coreclr"),
    ("RUNTIME coreclr", "needs an APP"),
    ("RUNTIME art", "needs an APP"),
    ("EMIT dm", "FORMAT=PATH"),
])
def test_a_wrong_call_fails_when_configuring(arguments, cause):
    assert cause in " ".join(project(arguments, status=1).stderr.split())


def test_the_manuals_rule_for_plain_make():
    rule = (ROOT / "docs/cmake.md").read_text().split("```make\n")[1].split("```")[0]
    Path("Makefile").write_text(rule.replace("\thotset ", f"\t'{HOTSET}' "))
    git.init()
    apk("app.apk", numbered(0, 400))
    removed = rules("profiles/a.txt", numbered(0, 200))
    run(tool("make"))
    removed.unlink()
    rules("profiles/b.txt", numbered(200, 300))
    run("make")
    assert len(listed("hot/methods.txt")) == 300


def test_the_manuals_rule_for_plain_ninja():
    rule = (ROOT / "docs/cmake.md").read_text().split("```ninja\n")[1].split("```")[0]
    Path("build.ninja").write_text(
        rule.replace("= hotset ", f"= '{HOTSET}' ") +
        "rule aot\n  command = cp $in $out\nbuild compiled: aot hot/reference.prof\n")
    git.init()
    apk("app.apk", numbered(0, 400))
    for count, compiles in (200, True), (210, False), (300, True):
        rules("profiles/a #1 $x.txt", numbered(0, count))
        assert ("cp hot/reference.prof" in run("ninja").stdout) == compiles
        assert IDLE in run("ninja").stdout
