"""Looking at files, and comparing them."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from support import HOTSET, decoder, git, hotset, shared
from support.dex import apk, archive, dex, numbered, rules
from support.runs import as_text, listed, refusal, update


def facts(*words):
    return json.loads(hotset(*words, "--json").stdout)


def android(path):
    return shared(f"corpus/android/{path}")


def test_an_apk_tells_of_its_embedded_profile():
    shown = facts("show", android("nowinandroid.apk"))
    assert [shown[key] for key in ("profile_entry", "version", "has_metadata", "matches_app")] == [
        "assets/dexopt/baseline.prof", "010", True, True]
    assert sum(one["methods"] for one in shown["dex_files"]) == 4070
    assert facts("show", android("jetnews.apk"))["profile_entry"] is None


def test_a_profile_is_shown_with_or_without_its_app():
    profile = android("profiles/countdown.prof")
    alone = facts("show", profile)
    assert [alone[key] for key in ("methods", "hot_methods", "classes", "inline_caches")] == [
        3257, 3198, 1355, 201]
    assert facts("show", profile, "--app", android("countdown.apk"))["packages"]
    assert facts("show", profile, "--app", android("jetnews.apk"))["matches_app"] is False
    assert re.search(r"\n  hot methods +3,198\n", hotset("show", profile).stdout)


@pytest.mark.parametrize("version", ["001", "005", "009"])
def test_one_version_becomes_another_with_no_app(version):
    inputs = [android("profiles/multidex-010.prof"), android("profiles/multidex.profm")]
    hotset("convert", *inputs[:2 if version == "001" else 1], "--to", f"art-{version}", "-o", "a")
    art = decoder("art")
    ours, theirs = (art.decode(path.read_bytes())
                    for path in (Path("a"), android(f"profiles/multidex-{version}.prof")))
    for one in ours[1] + theirs[1]:
        one.key = None  # the corpus's files were written for different APK names
    assert ours[0] == theirs[0] == version
    assert {one.checksum: one for one in ours[1]} == {one.checksum: one for one in theirs[1]}


def test_convert_unites_and_says_what_it_leaves_out():
    app = apk("app.apk", numbered(0, 3))
    inputs = rules("a.txt", numbered(0, 2), "H"), rules("b.txt", numbered(1, 4), "S")
    done = hotset("convert", *inputs, "--app", app, "--to", "text", "-o", "-")
    assert [line.split("L")[0] for line in done.stdout.splitlines()] == ["H", "HS", "S"]
    assert "1 method and 0 classes are not in the app" in done.stderr


def test_inline_caches_are_only_in_profmans_text():
    Path("a.txt").write_text("HLa/B;->f()V+]La/I;La/X;,La/Y;\n")
    assert as_text("a.txt", to="text-profman") == listed("a.txt")
    assert as_text("a.txt") == ["HLa/B;->f()V"]


def test_diff_by_meaning():
    Path("a.txt").write_text("HLa/B;->gone()V\nHLa/B;->flags()V\nHLa/B;->same()V\n")
    Path("b.txt").write_text("HLa/B;->same()V\nHSLa/B;->flags()V\nPLc/D;->new()V\nLc/D;\n")
    result = facts("diff", "a.txt", "b.txt")
    assert result["methods"] == {"added": 1, "removed": 1, "flags": 1, "caches": 0}
    assert [(one["name"], one["added"], one["removed"]) for one in result["packages"]] == [
        ("a", 0, 1), ("c", 2, 0)]
    assert hotset("diff", "a.txt", "b.txt", "--exit-code", status=1).stdout.splitlines()[:4] == [
        "~ H>HS La/B;->flags()V", "- H   La/B;->gone()V", "+     Lc/D;", "+ P   Lc/D;->new()V"]


def test_equal_but_for_order():
    rules("a.txt", numbered(0, 3))
    rules("b.txt", numbered(0, 3)[::-1])
    assert hotset("diff", "a.txt", "b.txt", "--exit-code").stdout == (
        "a.txt and b.txt are equal but for order\n")


def packaged(path, methods, hot):
    hotset("convert", rules("hot.txt", hot), "--app", apk(path, methods), "--to", "art-010",
           "-o", f"{path}.prof")
    return archive(path, {"classes.dex": dex(methods),
                          "assets/dexopt/baseline.prof": Path(f"{path}.prof").read_bytes()})


def test_two_builds_are_equal_but_for_checksums():
    packaged("a.apk", numbered(1, 9), numbered(2, 5))
    packaged("b.apk", numbered(0, 9), numbered(2, 5))
    packaged("c.apk", numbered(1, 8) + numbered(9, 10), numbered(2, 5))
    by_name, by_index = facts("diff", "a.apk", "b.apk"), facts("diff", "a.apk.prof", "c.apk.prof")
    assert (by_name["equal"], by_name["compared_by"]) == (True, "name")
    assert (by_index["equal"], by_index["apart_from"]) == (True, ["checksums"])
    assert facts("diff", "a.apk", "hot.txt")["equal"]


def test_diff_of_revisions():
    git.init()
    update("--fresh", rules("a.txt", numbered(0, 3)))
    git.git("tag", "v1")
    git.commit()
    update("--fresh", rules("b.txt", numbered(3, 5)), "--force")
    assert facts("diff", "v1", "HEAD")["methods"]["added"] == 2
    assert facts("diff", "HEAD", "b.txt")["methods"]["removed"] == 3
    assert "neither a file nor a revision" in refusal("diff", "v1", "v9")


def commands():
    return re.findall(r"^  ([a-z]+)  ", hotset("--help").stdout, re.MULTILINE)


def test_every_command_has_help_with_an_example():
    assert len(commands()) > 15
    for command in commands():
        # To the original profman, --help is an unknown flag.
        done = hotset(command, "--help", status=int(command == "profman"))
        assert re.search(r"Examples?:\n +\S", done.stdout + done.stderr), command


@pytest.mark.parametrize("command, says", [("update", "compile"), ("init", "replace"),
                                           ("convert", "take"), ("export", "take")])
def test_help_says_what_a_shared_flag_does_in_that_command(command, says):
    assert re.search(r"^  --force +(\w+)", hotset(command, "--help").stdout, re.M)[1] == says


def test_a_mistyped_command_and_a_full_disk():
    assert "did you mean update" in refusal("updte", status=2).replace("`", "")
    with open("/dev/full", "w", encoding="utf-8") as full:
        assert subprocess.run([HOTSET, "--help"], stdout=full).returncode == 4


def test_an_apk_lends_its_names_to_a_profile_of_its_build():
    """The embedded profile calls a dex file classes1000.dex, and a device would not."""
    app = android("nowinandroid.apk")
    hotset("convert", app, "--to=art-015", "-o", "device.prof")
    found = facts("diff", app, "device.prof")
    assert (found["equal"], found["compared_by"]) == (True, "name")
    assert facts("diff", app, android("profiles/countdown.prof"))["compared_by"] == "index"


def test_metadata_that_does_not_help_is_not_asked_for_again():
    message = refusal("convert", android("profiles/multidex-010.prof"),
                      android("profiles/multidex.profm"), "--to=art-015", "-o", "out.prof")
    assert message.endswith("hint: give the app with --app\n")


@pytest.mark.parametrize("words", [[], ["update"], ["perf", "merge"]])
def test_help_as_a_command(words):
    assert hotset("help", *words).stdout == hotset(*words, "--help").stdout


def test_a_damaged_mono_list_is_not_taken_for_a_mapping():
    Path("list.txt").write_text("[App]A.B -> c:\n")
    assert "list.txt:1: only `:` and a method may follow" in refusal("show", "list.txt")
