"""The Gradle plugin, as builds use it. All is in one file so that the daemons serve all of it."""

import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest
from gradle.builds import Gradle
from support import HOTSET, VERSION, git, hotset, run, tool
from support.archives import HOST, PLATFORMS, notices, program_path
from support.dex import apk, archive, dex, numbered, rules
from support.runs import as_text, listed

ALL = numbered(0, 1000)
MAPPING = "app.Main -> a.a:\n" + "".join(
    f"    void m{number:05}() -> m{number:05}\n" for number in range(1000))
SETTINGS = "pluginManagement.repositories.mavenLocal()\n"
PLUGIN = f"id 'dev.hotset' version '{VERSION}'"
APP, LIBRARY, MULTIPLATFORM, GENERATOR = (f"id '{name}' version '9.0.0'" for name in (
    "com.android.application", "com.android.library", "com.android.kotlin.multiplatform.library",
    "androidx.baselineprofile"))


@pytest.fixture(scope="module")
def gradle(tmp_path_factory):
    daemon = Gradle("9", tmp_path_factory.mktemp("gradle"))
    try:
        daemon.publish()
        yield daemon
    finally:
        daemon.run("--stop")


@pytest.fixture(scope="module")
def oldest_gradle(gradle):
    """It takes the plugin that Gradle 9 has built."""
    daemon = Gradle("8.11", gradle.folder)
    yield daemon
    daemon.run("--stop")


@pytest.fixture(autouse=True)
def project(scratch, monkeypatch):
    folder = scratch / "my app's folder"
    folder.mkdir()
    monkeypatch.chdir(folder)
    git.init()
    return folder


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def script(module, plugins, body=""):
    write(f"{module}/build.gradle", f"plugins {{ {'; '.join(plugins)} }}\n{body}")


def given(path):
    """The rules that the Android stand-in has joined in a file. None if it wrote no file."""
    return [line for line in listed(path) if line] if Path(path).exists() else None


def decision(target, module="."):
    return json.loads(Path(module, "build/outputs/hotset", target, "decision.json").read_text())


def has_records(target):
    return target in git.git("ls-tree", "--name-only", "refs/hotset/store", status=None).split()


def prebuild(module, minified):
    """Leaves what the Android stand-in hands on as its own work."""
    folder = Path(module, "prebuilt")
    methods = numbered(0, 1000, "La/a;") if minified else ALL
    for abi in "arm64", "x86":
        apk(folder / f"apk/app-{abi}-release-unsigned.apk", methods)
    archive(folder / "app.aab", {"base/dex/classes.dex": dex(methods[:250])})
    write(folder / "apk/a leftover.apk", "not listed by the Android plugin")
    write(folder / "mapping.txt", MAPPING)
    return folder / "apk/app-arm64-release-unsigned.apk"


def embed_profile(app, *inputs):
    for name, form in ("baseline.prof", "art-010"), ("baseline.profm", "profm"):
        hotset("convert", *inputs, "--app", app, "--to", form, "-o", name)
    with zipfile.ZipFile(app, "a") as out:
        for name in "baseline.prof", "baseline.profm":
            out.write(name, f"assets/dexopt/{name}")


def test_the_published_plugin_has_the_programs_version(gradle):
    version = hotset("--version").stdout.split()[1]
    folder = gradle.maven / "dev/hotset/hotset-gradle-plugin" / version
    assert {path.name for path in folder.glob("*.jar")} == {
        f"hotset-gradle-plugin-{version}.jar", f"hotset-gradle-plugin-{version}-sources.jar"}


def test_a_script_that_names_a_version_takes_the_included_build_too(gradle):
    gradle.copy_example("dex2oat")
    write("build.gradle", f"plugins {{ {PLUGIN} }}")
    assert "hotsetUpdate" in gradle("hotsetUpdate").tasks


def test_only_a_large_change_compiles_again(gradle):
    gradle.copy_example("dex2oat")
    apk("app.apk", ALL)
    write("dex2oat", '#!/bin/sh\ncp "${4#*=}" "${5#*=}"\n')
    Path("dex2oat").chmod(0o755)

    def build(count):
        git.commit()
        rules("profiles/first run.txt", ALL[:count])
        done = gradle("compileAot", f"-Pdex2oat={Path.cwd()}/dex2oat")
        assert decision("service")["revision"] == git.git("rev-parse", "HEAD")
        return (decision("service")["reason"], done.tasks["compileAot"], done.reused_configuration,
                len(as_text("build/oat/app.odex", "--app", "app.apk")))

    assert build(500) == ("first-profile", "RAN", False, 500)
    assert build(510) == ("small-delta", "UP-TO-DATE", True, 500)
    assert build(700) == ("new-methods", "RAN", True, 700)


def test_caches_serve_all_but_the_recording(gradle, monkeypatch):
    write("settings.gradle", SETTINGS)
    write("build.gradle", f"""plugins {{ {PLUGIN} }}
        hotset.targets.register('main') {{ apps.from 'app.apk'; fresh.from 'profiles' }}""")
    apk("app.apk", ALL)
    rules("profiles/a.txt", ALL[:300])
    git.git("add", ".")
    git.commit()
    supplied = Path("build/generated/hotset/main/baseline-prof.txt")

    def build(*flags):
        tasks = gradle("hotsetRulesMain", "hotsetUpdateMain", *flags).tasks
        return tasks["hotsetRulesMain"], tasks["hotsetUpdateMain"]

    assert build("--no-record") == ("RAN", "RAN")
    assert listed(supplied) == [] and not has_records("main")

    git.git("clone", "-q", ".", "../other place")
    monkeypatch.chdir("../other place")
    assert build("--no-record") == ("FROM-CACHE", "FROM-CACHE")
    assert decision("main")["methods"]["new"] == 300

    for _ in range(2):  # the second time, every input is as it was when the task last ran
        git.git("update-ref", "-d", "refs/hotset/store")
        assert build() == ("UP-TO-DATE", "RAN")
        assert has_records("main")

    assert build("--no-record") == ("RAN", "RAN")
    assert build("-Photset.record=false") == ("UP-TO-DATE", "UP-TO-DATE")
    assert len(listed(supplied)) == 300

    # The store is the same, but this commit descends from no record.
    git.git("checkout", "-q", "HEAD~")
    git.git("checkout", "main", "--", ".")
    assert build("--no-record") == ("RAN", "RAN")
    assert listed(supplied) == []


def test_an_android_app_compiles_with_what_was_recorded(gradle):
    gradle.copy_example("android")
    shutil.rmtree("app/profiles")
    app = prebuild("app", minified=True)

    def record_and_assemble(count):
        git.commit()
        rules("app/profiles/device.txt", ALL[:count])
        recording = gradle("hotsetUpdate", "-Dorg.gradle.unsafe.isolated-projects=true")
        assert list(recording.tasks) == ["app:hotsetRulesRelease", "app:minifyReleaseWithR8",
                                         "app:hotsetUpdateRelease", "app:hotsetUpdate"]
        r8 = gradle("assembleRelease").tasks["app:minifyReleaseWithR8"]
        return r8, len(given("app/build/r8/release/rules.txt"))

    assert record_and_assemble(500) == ("RAN", 500)
    assert record_and_assemble(510) == ("UP-TO-DATE", 500)
    assert record_and_assemble(700) == ("RAN", 700)
    assert decision("release", "app")["target"] == "app-release"
    assert as_text("app/build/outputs/hotset/release/app-release.dm", "--app", app) == [
        f"HSP{method}" for method in numbered(0, 700, "La/a;")]

    assert "baseline.prof" in gradle("hotsetCheck", status=1).log
    embed_profile(app, "app/profiles", "--mapping", "app/prebuilt/mapping.txt")
    write("app/src/main/baselineProfiles/own.txt", "HLapp/Gone;->f()V\n")
    assert "own.txt:1: warning" in gradle("hotsetCheck").log


def test_each_variant_that_ships_takes_what_androidx_generated(gradle):
    write("settings.gradle", SETTINGS + "include 'app', 'lib'")
    script("app", [PLUGIN, APP, GENERATOR], """
        android.productFlavors { free; paid }
        android.buildTypes { staging { debuggable = true } }
        android.dynamicFeatures.add ':camera'
        baselineProfile.baselineProfileOutputDir = 'my profiles'
        hotset.targets { paidRelease { useBundle = true }; release }""")
    script("lib", [LIBRARY, PLUGIN])
    app = prebuild("app", minified=False)
    rules("app/device/baseline-prof.txt", ALL[:200])
    rules("app/src/paidRelease/my profiles/baseline-prof.txt", ALL[:300])
    rules("lib/src/main/generated/baselineProfiles/baseline-prof.txt", ALL[:40])

    done = gradle("hotsetUpdate", "generateFreeReleaseBaselineProfile")
    tasks = done.tasks
    assert done.log.count("is none of the variants") == 1
    assert "release of project ':app' is none of the variants [freeRelease, paidR" in done.log
    assert re.findall(r"the APK of (\w+) lacks the code of", done.log) == ["freeRelease"]
    assert {name for name in tasks if "hotsetUpdate" in name and "Release" in name} == {
        "app:hotsetUpdateFreeRelease", "app:hotsetUpdatePaidRelease", "app:hotsetUpdateRelease",
        "lib:hotsetUpdateRelease"}
    assert not [name for name in tasks if "Debug" in name or "Staging" in name]
    assert "app:copyPaidReleaseBaselineProfileIntoSrc" not in tasks
    free, paid = decision("freeRelease", "app"), decision("paidRelease", "app")
    assert free["methods"]["new"] == 200
    assert (paid["methods"]["new"], paid["methods"]["unmatched"]) == (250, 50)  # as in the bundle
    assert decision("release", "lib")["methods"]["new"] == 40

    # The stored rules repeat the generated ones, which is no finding.
    embed_profile(app, "app/device")
    gradle("assembleFreeBenchmarkRelease", "assembleFreeNonMinifiedRelease",
           "hotsetCheckFreeRelease", "lib:hotsetCheck")
    assert len(given("app/build/r8/freeBenchmarkRelease/rules.txt")) == 200
    assert given("app/build/r8/freeNonMinifiedRelease/rules.txt") is None


def test_a_benchmark_gets_the_rules_of_what_it_measures(gradle):
    write("settings.gradle", SETTINGS + "include 'app', 'lib'")
    script("app", [APP, PLUGIN], """
        android.productFlavors { free }
        android.buildTypes {
            benchmark
            benchmarkMinified { matchingFallbacks.addAll 'debug', 'staging' }
            benchmarkOwn
            staging
        }
        hotset.targets {
            freeRelease { fresh.from 'release.txt' }
            freeStaging { fresh.from 'staging.txt' }
            freeBenchmarkOwn { fresh.from 'own.txt' }
        }""")
    script("lib", [LIBRARY, PLUGIN], """
        android.buildTypes { benchmark }
        hotset.targets { release { fresh.from '../app/release.txt' } }""")
    prebuild("app", minified=False)
    for name, count in ("release", 30), ("staging", 20), ("own", 10):
        rules(f"app/{name}.txt", ALL[:count])

    gradle("hotsetUpdate")
    assert git.git("ls-tree", "-d", "--name-only", "refs/hotset/store").split() == [
        "app-freeBenchmarkOwn", "app-freeRelease", "app-freeStaging", "lib-release"]
    variants = "freeBenchmark", "freeBenchmarkMinified", "freeBenchmarkOwn"
    gradle("lib:assembleBenchmark", *(f"assembleF{name[1:]}" for name in variants))
    assert [len(given(f"app/build/r8/{name}/rules.txt")) for name in variants] == [30, 20, 10]
    assert len(given("lib/build/aar/benchmark/rules.txt")) == 30


def test_a_multiplatform_library_ships_what_was_recorded(gradle):
    write("settings.gradle", SETTINGS + "include 'shared', 'old'")
    script("shared", [PLUGIN, MULTIPLATFORM])
    script("old", [MULTIPLATFORM, PLUGIN])
    write("old/gradle.properties", "isBeforeAgp810=true")
    rules("shared/src/androidMain/generated/baselineProfiles/baseline-prof.txt", ALL[:40])

    said = gradle("hotsetUpdate").log
    assert has_records("shared-androidMain")
    assert "project ':old' is a multiplatform library, which gets a target only from" in said
    assert re.findall(r"project '(\S+)' has no target", said) == [":old"]
    write("shared/src/androidMain/baselineProfiles/own.txt", "Lapp/A;\nLapp/A;\n")
    done = gradle("--continue", "assembleAndroidMain", "shared:hotsetCheck", status=1)
    assert len(given("shared/build/aar/androidMain/rules.txt")) == 40
    assert "own.txt:2: error: a duplicate" in done.failures


def test_automatic_generation_starts_a_device_for_what_builds_the_variant(gradle):
    write("settings.gradle", SETTINGS + "include 'app', 'lib'")
    automatic = "baselineProfile.automaticGenerationDuringBuild = true\n"
    script("app", [APP, GENERATOR, PLUGIN], automatic)
    script("lib", [LIBRARY, GENERATOR, PLUGIN], automatic + "baselineProfile.saveInSrc = false")
    prebuild("app", minified=False)
    for module in "app", "lib":
        rules(f"{module}/device/baseline-prof.txt", ALL[:200])

    def devices(*words):
        return sorted(name for name in gradle(*words).tasks if name.endswith("startDevice"))

    assert devices("hotsetRules", "hotsetUpdate", "-x", "copyReleaseBaselineProfileIntoSrc") == []
    assert devices("hotsetUpdate", "lib:hotsetCheck") == ["app:startDevice", "lib:startDevice"]
    assert [decision("release", name)["methods"]["new"] for name in ("app", "lib")] == [200, 200]


@pytest.mark.parametrize("which", ["gradle", "oldest_gradle"])
def test_an_app_from_its_first_build_on(which, request):
    gradle = request.getfixturevalue(which)
    write("settings.gradle", SETTINGS)
    script(".", [APP, GENERATOR, PLUGIN], """
        android.buildTypes.release.minifyEnabled = true
        hotset.startupRules = true
        hotset.targets { release { freshStartup.from 'startup' } }""")
    app = prebuild(".", minified=True)

    assert "has no rules yet" in gradle("hotsetCheck").log
    assert [given(f"build/r8/release/{name}.txt") for name in ("rules", "startup")] == [None, None]

    rules("device/baseline-prof.txt", ALL[:200])
    rules("startup/trace.txt", ["[I", "[Lapp/Main;", "[I->clone()Ljava/lang/Object;", ALL[0]])
    gradle("generateReleaseBaselineProfile", "hotsetUpdate")

    shutil.rmtree("src")
    embed_profile(app, "device", "--mapping", "prebuilt/mapping.txt")
    done = gradle("hotsetCheck")
    assert done.reused_configuration and "0 errors" in done.log and "no rules" not in done.log
    assert len(given("build/r8/release/rules.txt")) == 200
    assert given("build/r8/release/startup.txt") == [f"HSP{ALL[0]}", "[Lapp/Main;"]


def test_the_oldest_gradle_has_all_that_the_plugin_is_built_with(oldest_gradle):
    """A whole build would first generate that Gradle's API as a JAR, which is slow."""
    glue, home = oldest_gradle.glue, oldest_gradle.home
    oldest_gradle("-p", glue, "publish", "-PhotsetRepository=unused", "--dry-run",
                  f"-PhotsetArchives={oldest_gradle.archives}", "--no-configuration-cache")
    run(tool("javac"), "-proc:none", "-d", "classes", *glue.glob("src/main/**/*.java"),
        "-cp", os.pathsep.join([f"{home}/lib/*", f"{home}/lib/plugins/*"]))


def test_a_rules_file_of_the_modules_own_may_still_be_empty(gradle):
    write("settings.gradle", SETTINGS)
    script(".", [APP, PLUGIN], "hotset.targets { release { reference = file('kept.txt') } }")
    prebuild(".", minified=False)
    write("kept.txt", "")
    write("src/main/baseline-prof.txt", "# Nothing is recorded yet.\n")
    assert "0 errors" in gradle("hotsetCheck").log
    with zipfile.ZipFile("build/r8/release/apk/app-arm64-release-unsigned.apk") as app:
        assert "assets/dexopt/baseline.prof" in app.namelist()


def test_r8_gets_the_stored_startup_list_and_follows_the_recording(gradle):
    write("settings.gradle", SETTINGS)
    script(".", [PLUGIN, APP, GENERATOR], "hotset { merge = 'follow'; maxDropPercent = 30 }")
    prebuild(".", minified=False)

    def record(methods, startup, **expected):
        git.commit()
        rules("device/baseline-prof.txt", methods)
        rules("device/startup-prof.txt", startup)
        return gradle("generateReleaseBaselineProfile", "hotsetUpdate", **expected)

    def assemble():
        gradle("assembleRelease")
        return [given(f"build/r8/release/{name}.txt") for name in ("rules", "startup")]

    record(ALL[:600], [])
    assert assemble()[1] == []  # although every rule is flagged S

    record(ALL[200:800], ALL[200:230])
    assert set(assemble()[1]) == {f"HSP{method}" for method in ALL[200:230]}
    shutil.rmtree("src")  # as in a clone, where the generated files are not checked in
    assert assemble() == [[f"HSP{method}" for method in ALL[200:end]] for end in (800, 230)]
    assert "max-drop-percent" in record(ALL[200:560], ALL[200:230], status=1).failures


def test_the_rules_have_current_names_unless_told_otherwise(gradle):
    write("settings.gradle", SETTINGS)
    write("build.gradle", f"""plugins {{ {PLUGIN} }}
        hotset.targets {{
            current {{ storedName = 'default' }}
            published {{ storedName = 'default'; names = 'published' }}
        }}""")
    for methods in ALL, ALL[10:]:
        git.commit()
        hotset("update", "--app", apk("app.apk", methods), "--fresh", rules("a.txt", ALL[:300]),
               "--out=out")
    gradle("hotsetRules")
    assert [len(listed(f"build/generated/hotset/{name}/baseline-prof.txt"))
            for name in ("current", "published")] == [290, 300]


def test_references_outside_git(gradle):
    shutil.rmtree(".git")
    write("settings.gradle", SETTINGS)
    write("hotset.yaml", "schema: 1\ntargets: {configured: {store: none, fresh: [a.txt]}}\n")
    write("build.gradle", f"""plugins {{ {PLUGIN} }}
        hotset {{
            startupRules = true
            minNewMethods = 7
            excludeTypes.add 'Secret'
            targets {{
                folder {{
                    storeDirectory = file('my store')
                    revision = 'v1'
                    fresh.from 'a.txt'
                    excludeTypes.add 'Test'
                }}
                checkedIn {{ reference = file('kept.txt'); fresh.from 'a.txt'; minNewMethods = 3 }}
                configured {{ config = file('hotset.yaml'); record = false }}
            }}
        }}""")
    rules("a.txt", ALL[:20] + ["Lapp/Secret;->f()V", "Lapp/Test;->f()V"])
    rules("kept.txt", ALL[:5])

    gradle("hotsetRules", "hotsetUpdate")
    assert [decision(name)["methods"]["threshold"] for name in ("folder", "checkedIn")] == [7, 3]
    assert len(listed("kept.txt")) == 21

    tasks = gradle("hotsetRules", "hotsetUpdate").tasks
    assert tasks["hotsetUpdateConfigured"] == "RAN"  # Gradle cannot see what the file names
    for name, count in ("folder", 20), ("checkedIn", 21):
        for file in "baseline-prof.txt", "startup-prof.txt":
            assert len(listed(f"build/generated/hotset/{name}/{file}")) == count


def test_failures_say_what_hotset_said(gradle):
    write("settings.gradle", SETTINGS)
    write("build.gradle", f"""plugins {{ {PLUGIN} }}
        hotset.targets {{
            typo {{ fresh.from 'profils' }}
            clone {{ requireBase = true }}
            broken {{ rules.from 'rules.txt' }}
        }}
        tasks.named('hotsetRulesTypo') {{ executable.unsetConvention() }}""")
    write("rules.txt", "HLapp/Main;->f()V\nnot a rule\nSLapp/Main;->f()V\n")
    Path("tools").mkdir()
    Path("tools/the program").symlink_to(HOTSET)

    done = gradle("--continue", "-Photset.executable=tools/the program", "hotsetUpdateTypo",
                  "hotsetRulesTypo", "hotsetRulesClone", "hotsetCheckBroken", status=1)
    assert list(done.tasks.values()).count("FAILED") == 4
    for message in ("profils: No such file", "hotset is not on PATH", "`hotset sync`",
                    "rules.txt:2: error"):
        assert message in done.failures
    assert "rules.txt:3: warning" in done.log and "rules.txt:3" not in done.failures


# The program that is published with the plugin.

def project_with_no_program(repositories="repositories.mavenLocal()", more=""):
    write("settings.gradle", SETTINGS)
    write("build.gradle", f"""plugins {{ {PLUGIN} }}
        {repositories}
        hotset.targets.register('main') {{ fresh.from 'a.txt'; record = false }}
        {more}""")
    rules("a.txt", ALL[:30])


def test_each_program_is_published_with_its_own_notices(gradle):
    for name in PLATFORMS:
        path = gradle.maven / f"dev/hotset/hotset/{VERSION}/hotset-{VERSION}-{name}.zip"
        with zipfile.ZipFile(path) as published:
            files = {file: published.read(file) for file in published.namelist() if file[-1] != "/"}
        assert name == HOST or name.encode() in files[program_path(name)]
        del files[program_path(name)]
        assert files == {f"third-party/{file}": text for file, text in notices(name).items()}


@pytest.mark.parametrize("which", ["gradle", "oldest_gradle"])
def test_a_team_installs_nothing(which, request):
    gradle = request.getfixturevalue(which)
    project_with_no_program(more="""
        tasks.register('hotsetSync', Exec) { commandLine hotset.executable.get(), 'sync' }""")
    git.git("init", "-q", "--bare", "../origin.git")
    git.git("remote", "add", "origin", "../origin.git")
    hotset("update", "main", "--fresh", rules("b.txt", ALL[:10]), "--out=out")

    def build():
        done = gradle("hotsetUpdate", "hotsetSync", "-Dorg.gradle.unsafe.isolated-projects=true",
                      is_on_path=False)
        assert decision("main")["methods"]["new"] == 20
        shutil.rmtree("build")
        return done.tasks["hotsetUpdateMain"], done.reused_configuration

    build()
    assert "refs/hotset/store" in git.git("ls-remote", "origin")
    assert build() == ("FROM-CACHE", True)


def test_the_platform_follows_from_the_jvm(gradle):
    hosts = {"Linux/amd64": "linux-x86_64", "Linux/aarch64": "linux-aarch64",
             "Mac OS X/aarch64": "macos-arm64", "Mac OS X/x86_64": "macos-x86_64",
             "Windows 11/amd64": "windows-x86_64", "Windows 11/aarch64": "windows-x86_64",
             "Linux/riscv64": "null", "FreeBSD/amd64": "null", "Windows 10/x86": "null"}
    project_with_no_program(more=f"""{list(hosts)}.each {{
        println it + ': ' + dev.hotset.gradle.PublishedProgram.platform(*it.split('/'))
    }}""")
    said = gradle("hotsetUpdate", "-Photset.platform=windows-x86_64", is_on_path=False, status=1)
    for host, answer in hosts.items():
        assert f"{host}: {answer}\n" in said.log
    assert "the program of windows-x86_64" in said.failures


def test_a_host_with_no_release_is_told_so(gradle):
    """Gradle itself needs the true name, so the script lends another while the plugin asks."""
    project_with_no_program(more="""def own = System.setProperty('os.arch', 'riscv64')
        try { hotset.executable.present } finally { System.setProperty('os.arch', own) }""")
    said = gradle("hotsetUpdate", is_on_path=False, status=1).failures
    assert "Install it, or name it" in said and re.search(r"No release .* \(riscv64\)", said)


def test_a_named_program_wins_and_then_the_one_on_path(gradle):
    project_with_no_program()
    write("own", "#!/bin/sh\necho 'the named program' >&2\nexit 2\n")
    Path("own").chmod(0o755)
    assert "the named program" in gradle("hotsetUpdate", "-Photset.executable=own", status=1).log
    gradle("hotsetUpdate", "-Photset.platform=windows-x86_64")  # whose stand-in would fail


def test_a_failed_fetch_fails_only_a_task_that_runs_and_is_tried_again(gradle):
    project_with_no_program(
        repositories="repositories.maven { url = 'late' }",
        more="tasks.named('hotsetRulesMain') { onlyIf { it.executable.present } }")

    def build(**expected):
        return gradle("hotsetRules", "hotsetUpdate", "--continue", is_on_path=False, **expected)

    done = build(status=1)
    assert (done.tasks["hotsetRulesMain"], done.tasks["hotsetUpdateMain"]) == ("SKIPPED", "FAILED")
    assert f"could not fetch dev.hotset:hotset:{VERSION}:{HOST}@zip" in done.failures
    assert f"late/dev/hotset/hotset/{VERSION}" in done.failures
    assert not build(status=1).reused_configuration
    shutil.copytree(gradle.maven / "dev/hotset/hotset", "late/dev/hotset/hotset")
    build()


def test_publishing_says_which_archives_are_missing(gradle):
    def publish(**expected):
        return gradle("-p", gradle.glue, "publishProgramsPublicationToHotsetRepository",
                      f"-PhotsetRepository={Path.cwd()}/maven", f"-PhotsetArchives={Path.cwd()}",
                      **expected).log

    assert f"has no archive of hotset {VERSION}" in publish(status=1)
    top = f"hotset-{VERSION}-windows-x86_64"
    archive(f"{top}.zip", {f"{top}/share/doc/hotset/third-party/zlib.txt": b""})
    said = publish(status=1)
    assert "no archive for linux-x86_64, linux-aarch64, macos-arm64, macos-x86_64." in said
    assert f"holds no {top}/bin/hotset.exe" in said
    assert not Path("maven").exists()
