"""What `update` and `export` put into a Gradle project, and what `check` makes of it."""

from pathlib import Path

import pytest

from check.shop import check, found, write
from support import hotset, run
from support.dex import numbered, rules

FOLDER = "lib/src/main/baselineProfiles"
RECORDING = "profiles/baseline-prof.txt"


def git(*arguments):
    run("git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments)


def findings(*arguments):
    return [(finding["file"], finding["severity"], finding["check"])
            for finding in check(*arguments)["findings"]]


def test_a_stray_file_in_a_rules_folder():
    strays = [f"{FOLDER}/README.md", f"{FOLDER}/api-28-30/base.dm",
              "lib/src/release/generated/baselineProfiles/decision.json"]
    for path in strays + [f"{FOLDER}/.gitkeep", "lib/src/main/README.md", "baselineProfiles/a.md"]:
        write(path, "notes")
    write(f"{FOLDER}/baseline-prof.txt", "La;")
    expected = [(path, "warning", "stray") for path in strays]
    assert findings() == expected
    git("init")
    git("add", ".")
    assert findings("--staged") == expected
    assert check("--strict")["errors"] == 3


def test_what_macrobenchmark_leaves_is_a_stray_there_too():
    write(f"{FOLDER}/Start_run-baseline-prof.txt", "La;")
    write(f"{FOLDER}/shop-benchmarkData.json", "{}")
    assert findings(FOLDER) == [(f"{FOLDER}/shop-benchmarkData.json", "warning", "stray")]


@pytest.mark.parametrize("command", [["update", "--fresh", "a.txt", "--store", "none"],
                                     ["export", "--reference", "a.txt"]])
def test_a_warning_comes_before_one_is_written(command):
    write("a.txt", "La;")
    assert f"decision.json in {FOLDER}," in hotset(*command, "--out", FOLDER).stderr
    emit = [*command, "--out", "out", "--emit"]
    assert f"--emit puts {FOLDER}/a.list" in hotset(*emit, f"text={FOLDER}/a.list").stderr
    assert "warning" not in hotset(*emit, f"text={FOLDER}/a.txt").stderr


def project():
    write("hotset.yaml", "schema: 1", "targets:",
          "  app: {fresh: profiles, out: out, max-drop-percent: 50}")
    rules(RECORDING, numbered(0, 100))
    git("init")
    git("commit", "--allow-empty", "-m", "first")
    hotset("update")


@pytest.mark.parametrize("place", [f"{FOLDER}/hotset.txt", "app/src/main/baseline-prof.txt",
                                   "profiles/stored.txt"])
def test_the_exported_rules_do_not_hide_a_collapse(place):
    project()
    hotset("export", "--emit", f"text={place}")
    assert findings() == []
    rules(RECORDING, numbered(0, 10))
    assert findings() == findings(place, RECORDING) == [(RECORDING, "error", "collapse")]


def test_generated_rules_are_the_recording_where_no_key_names_one():
    generated = "app/src/release/generated/baselineProfiles/baseline-prof.txt"
    git("init")
    git("commit", "--allow-empty", "-m", "first")
    hotset("update", "--fresh", rules(generated, numbered(0, 100)), "--out", "out")
    hotset("export", "--out", "out", "--emit", "text=app/src/main/baseline-prof.txt")
    assert findings() == []
    rules(generated, numbered(0, 10))
    assert findings("--max-drop-percent=50") == [(generated, "error", "collapse")]
    rules("app/src/main/baseline-prof.txt", numbered(10, 100))  # no export, but the other part
    assert findings("--max-drop-percent=50") == []


def test_wildcards_in_another_file_do_not_soften_it():
    project()
    write(f"{FOLDER}/own.txt", "HSPLown/**->**(**)**")
    rules(RECORDING, numbered(0, 10))
    assert found() == [(1, "error", "collapse")]


def test_a_recording_that_equals_the_list_is_no_export():
    project()
    assert Path(RECORDING).read_bytes() == Path("out/methods.txt").read_bytes()
    rules("profiles/new-journey.txt", numbered(100, 110))
    assert findings() == []


def test_the_exported_rules_do_not_hide_it_in_a_commit():
    project()
    hotset("export", "--emit", f"text={FOLDER}/hotset.txt")
    git("add", ".")
    git("commit", "-m", "second")
    rules(RECORDING, numbered(0, 10))
    git("add", ".")
    assert findings("--staged") == [(RECORDING, "error", "collapse")]
