"""What `init` makes of a project, and that `update` then reads its profiles."""

import json
from pathlib import Path

import pytest
import yaml

from support import git, hotset
from support.dex import apk, archive, dex, numbered, rules
from support.runs import listed, refusal, validate

ALL = numbered(0, 300)
GENERATED = "generated/baselineProfiles"
CONNECTED = "build/outputs/connected_android_test_additional_output"
MANAGED = "build/outputs/managed_device_android_test_additional_output"


@pytest.fixture(autouse=True)
def repository(scratch):
    git.init()


def write(path, text=""):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(text.encode())


def generate(module, source_set, count):
    return rules(f"{module}/src/{source_set}/{GENERATED}/baseline-prof.txt", ALL[:count]).parent


def init(*arguments):
    """The targets, and all that it said."""
    done = hotset("init", *arguments)
    config = validate(yaml.safe_load(Path("hotset.yaml").read_text()), "hotset")
    return config["targets"], done.stdout + done.stderr


def updated(targets):
    """The number of rules that a plain `update` leaves in each target's list."""
    hotset("update")
    return {name: len(listed(f"{target['out']}/methods.txt")) for name, target in targets.items()}


def test_each_flavor_gets_a_target():
    generate("app", "demoRelease", 100)
    generate("app", "prodRelease", 200)
    generate("app", "preProdRelease", 50)
    apk("app/build/outputs/apk/demo/release/app-demo-release-unsigned.apk", ALL)
    apk("app/build/outputs/apk/demo/debug/app-demo-debug.apk", ALL)
    apk("app/build/outputs/apk/demo/nonMinifiedRelease/app-demo-nonMinifiedRelease.apk", ALL)
    apk("app/build/outputs/apk/beta/release/app-beta-release.apk", ALL)
    write("app/build/outputs/mapping/demoRelease/mapping.txt", "app.Main -> app.Main:\n")
    targets, said = init()
    assert targets["app-demoRelease"] == {
        "app": "app/build/outputs/apk/demo/release/app-demo-release-unsigned.apk",
        "mapping": "app/build/outputs/mapping/demoRelease/mapping.txt",
        "fresh": f"app/src/demoRelease/{GENERATED}",
        "merge": "follow", "out": "build/hotset/app-demoRelease"}
    assert updated(targets) == {
        "app-demoRelease": 100, "app-prodRelease": 200, "app-preProdRelease": 50}
    assert f"app/src/prodRelease/{GENERATED} (generated rules)" in said
    assert "app-betaRelease gets no target, since it has no profile" in said

    # The paths of a variant that was not built wait in comments.
    assert "app" not in targets["app-prodRelease"]
    text = Path("hotset.yaml").read_text()
    assert "# app: app/build/outputs/apk/prod/release/app-prod-release.apk" in text
    assert "# mapping: app/build/outputs/mapping/prodRelease/mapping.txt" in text


@pytest.mark.parametrize("module, source_set", [
    ("app", "release"), ("app", "main"), ("app", "staging"), ("composeApp", "androidMain"),
    ("composeApp", "androidRelease"), ("android/apps/my phone", "main"), (".", "release"),
    ("src/mobile", "release")])
def test_generated_rules_are_followed_wherever_they_are(module, source_set):
    folder = generate(module, source_set, 200)
    Path(module, "src/debug", GENERATED).mkdir(parents=True)
    targets, _ = init()
    assert targets == {"default": {"fresh": str(folder), "merge": "follow", "out": "build/hotset"}}
    assert updated(targets) == {"default": 200}


def test_rules_in_main_serve_each_flavor_that_is_built():
    generate("app", "main", 100)
    for flavor in "freeRed", "paidRed":
        apk(f"app/build/outputs/apk/{flavor}/release/shop-arm64-v8a-release.apk", ALL)
    assert updated(init()[0]) == {"app-freeRedRelease": 100, "app-paidRedRelease": 100}


def test_a_flavor_and_a_build_type_make_one_variant():
    for first, source_set in enumerate(["main", "demo", "release", "debug"]):
        rules(f"app/src/{source_set}/baselineProfiles/own.txt", ALL[first:first + 1])
    assert updated(init()[0]) == {"default": 3}


@pytest.mark.parametrize("script, has_apk, chosen", [
    ("", False, "aab"), ("", True, "apk"), ('dynamicFeatures += ":video"', True, "aab"),
    ('// dynamicFeatures += ":video"', True, "apk")])
def test_a_bundle_is_the_app_where_no_apk_has_all_the_code(script, has_apk, chosen):
    write("app/build.gradle.kts", script)
    generate("app", "release", 100)
    archive("app/build/outputs/bundle/release/app-release.aab", {"base/dex/classes.dex": dex(ALL)})
    if has_apk:
        apk("app/build/outputs/apk/release/app-release.apk", ALL)
    targets, _ = init()
    assert targets["default"]["app"].endswith(f"release/app-release.{chosen}")
    assert updated(targets) == {"default": 100}


def test_a_librarys_app_is_its_aar():
    for module in "core/my-ui", "core/data", "core/plain":
        write(f"{module}/build.gradle.kts", "plugins { alias(libs.plugins.android.library) }")
    generate("core/my-ui", "main", 10)
    generate("core/data", "main", 20)
    for name in "my-ui-demo-release", "my-ui-demo-debug":
        write(f"core/my-ui/build/outputs/aar/{name}.aar")
    write("core/plain/build/outputs/aar/plain-release.aar")
    targets, _ = init()
    assert {name: target.get("app") for name, target in targets.items()} == {
        "core-data-release": None,
        "core-my-ui-demoRelease": "core/my-ui/build/outputs/aar/my-ui-demo-release.aar"}
    assert "# app: core/data/build/outputs/aar/data-release.aar" in Path("hotset.yaml").read_text()


def test_wildcards_wait_for_a_build():
    generate("app", "release", 100)
    write("ui/src/main/baseline-prof.txt", "HSPLui/**->**(**)**\n")
    targets, said = init()
    assert updated(targets) == {"default": 100}
    assert "ui-release gets no target, since its rules have wildcards" in said


@pytest.mark.parametrize("folder", [
    CONNECTED + "/{}NonMinifiedRelease/connected/Pixel 6 - 14",
    CONNECTED + "/{}Benchmark/connected",
    MANAGED + "/nonMinifiedRelease/flavors/{}/pixel6Api33"])
def test_macrobenchmarks_output_goes_to_the_variant_that_it_recorded(folder):
    write("app/build.gradle.kts")
    write("apps/wear/build.gradle.kts")
    write("benchmarks/build.gradle.kts", 'android {\r\n  targetProjectPath = ":apps:wear"\r\n}')
    for flavor, count in ("demo", 10), ("prod", 20):
        rules(f"benchmarks/{folder.format(flavor)}/Start_run-baseline-prof.txt", ALL[:count])
        write(f"benchmarks/{folder.format(flavor)}/shop-benchmarkData.json", "{}")
    write(f"benchmarks/{CONNECTED}/demoBenchmarkRelease/connected/a/shop-benchmarkData.json", "{}")
    targets, _ = init()
    assert updated(targets) == {"apps-wear-demoRelease": 10, "apps-wear-prodRelease": 20}
    assert {target["merge"] for target in targets.values()} == {"follow"}


def test_checked_in_rules_are_read_only_if_there_are_no_others():
    rules("app/src/main/baseline-prof.txt", ALL[:30])
    rules("app/src/main/baselineProfiles/more.txt", ALL[30:40])
    write("app/src/main/baselineProfiles/notes.txt", "# none yet\n")
    targets, _ = init()
    assert updated(targets) == {"default": 40} and "merge" not in targets["default"]

    folder = generate("app", "release", 100)
    targets, said = init("--force")
    assert targets["default"]["fresh"] == str(folder)
    assert said.count("app/src/main/baseline-prof.txt is not read") == 1


def test_generated_rules_that_a_flag_names_are_followed():
    generated = generate("app", "release", 100)
    rules(f"benchmark/{MANAGED}/pixel2Api31/Start_run-baseline-prof.txt", ALL)
    rules("phones/a.txt", ALL)
    for paths, merge in [([generated], "follow"), ([generated / "baseline-prof.txt"], "follow"),
                         ([f"benchmark/{MANAGED}"], "follow"), ([generated, "phones"], None)]:
        targets, _ = init("--force", *(f"--fresh={path}" for path in paths))
        assert targets["default"].get("merge") == merge


def test_a_checked_in_reference_follows_the_recording():
    kept = rules("app/src/main/baseline-prof.txt", ALL[:150])
    rules(f"benchmark/{MANAGED}/pixel2Api31/Start_run-baseline-prof.txt", ALL[20:])
    assert init("--reference", kept)[0]["default"]["merge"] == "follow"
    hotset("update")
    assert listed(kept) == [f"HSP{method}" for method in ALL[20:]]
    assert "--reference" in refusal("init", "--force", "--reference", kept, "--store=git", status=2)


@pytest.mark.parametrize("files, arguments", [
    ([], []), (["app/build.gradle.kts", f"app/src/release/{GENERATED}/baseline-prof.txt"], []),
    (["app/src/main/baseline-prof.txt"], ["--reference=app/src/main/baseline-prof.txt"]),
    ([], ["--app=app/build/outputs/apk/release/app-release.apk"])])
def test_with_no_profile_update_fails(files, arguments):
    apk("app/build/outputs/apk/release/app-release.apk", ALL)
    for path in files:
        write(path)
    assert "No profile was found" in init(*arguments)[1]
    assert "profiles" in refusal("update")
    rules("profiles/run.txt", ALL[:5])
    assert json.loads(hotset("update", "--json").stdout)["app"][0]["method_ids"] == 300


def test_a_project_that_has_yet_to_generate_is_pointed_there():
    write("mobile/build.gradle.kts", """plugins { id("com.android.application") }
        dependencies { baselineProfile(project(":baselineprofile")) }""")
    targets, _ = init()
    assert f"mobile/src/release/{GENERATED}" in refusal("update")
    generate("mobile", "release", 10)
    assert updated(targets) == {"default": 10} and targets["default"]["merge"] == "follow"


def test_other_projects_and_build_folders_are_left_alone():
    write("settings.gradle")
    write("third_party/theirs/settings.gradle.kts")
    generate("app", "main", 10)
    for module in "third_party/theirs/app", "node_modules/one", "app/build/copy", ".cache":
        generate(module, "main", 20)
    Path("loop").symlink_to(".")
    targets, said = init()
    assert updated(targets) == {"default": 10}
    assert "third_party/theirs has profiles, but is a project of its own" in said


def test_modules_whose_names_look_alike_get_targets_of_their_own():
    for count, module in enumerate(["a/b", "a-b", "_é #x"], 1):
        generate(module, "main", count)
    assert updated(init()[0]) == {"a-b-release": 1, "a-b-release_": 2, "x-release": 3}


def test_flags_are_written_as_they_are_given():
    generate("app", "release", 100)
    apk("build/app.apk", ALL)
    rules("my: #profiles/a.txt", ALL[:3])
    targets, _ = init("release", "--app", "build/app.apk", "--fresh", "my: #profiles", "--out=o")
    assert targets == {"release": {"app": "build/app.apk", "fresh": "my: #profiles", "out": "o"}}
    assert updated(targets) == {"release": 3}
    assert "--force" in refusal("init", status=2)
    assert init("--force", "--merge=union")[0]["default"]["merge"] == "union"


@pytest.mark.parametrize("arguments, name", [
    (["prod"], "prod"), (["app-prodRelease"], "app-prodRelease"),
    (["--app=app/build/outputs/apk/prod/release/app-prod-release.apk"], "default")])
def test_an_argument_picks_one_variant(arguments, name):
    for flavor, count in ("demo", 10), ("prod", 20):
        generate("app", f"{flavor}Release", count)
        apk(f"app/build/outputs/apk/{flavor}/release/app-{flavor}-release.apk", ALL)
    targets, said = init(*arguments)
    assert updated(targets) == {name: 20}
    assert "app-demoRelease gets no target" in said


@pytest.mark.parametrize("plugin", ['id("com.android.kotlin.multiplatform.library")',
                                    "alias(libs.plugins.androidKotlinMultiplatformLibrary)"])
def test_a_multiplatform_library_is_named_as_in_the_gradle_plugin(plugin):
    generate("app", "release", 100)
    generate("shared", "androidMain", 50)
    write("shared/build.gradle.kts", f"plugins {{ {plugin} }}\n")
    targets, _ = init()
    assert updated(targets) == {"app-release": 100, "shared-androidMain": 50}
    assert "# app: shared/build/outputs/aar/shared.aar" in Path("hotset.yaml").read_text()
