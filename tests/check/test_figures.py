"""What `check` measures without being asked: sizes, and startup code outside the first dex file."""

from pathlib import Path

import pytest

from check.shop import IN_APK, check, found, pack, write
from support import git, hotset, shared
from support.dex import apk, archive, dex, numbered, rules

# Each method has eight bytes of code.
FIRST, SECOND = numbered(0, 6, "Lapp/First;"), numbered(0, 4, "Lapp/Second;")
CLASSES = ["Lapp/First;", "Lapp/Second;"]


def amount(methods, classes):
    return {"methods": methods, "classes": classes, "code_bytes": 8 * methods}


def layout(*arguments):
    measured, = check(*arguments)["layouts"]
    return measured


@pytest.fixture(name="app")
def two_dex_files():
    return apk("app.apk", FIRST, SECOND)


def test_sizes_are_those_that_the_limits_are_held_against(app):
    arguments = [rules("a.txt", FIRST), rules("b.txt", SECOND[:1] + CLASSES), "--app", app]
    size, = check(*arguments)["sizes"]
    assert size == {"files": ["a.txt", "b.txt"], **amount(7, 2),
                    "profile_bytes": size["profile_bytes"]}
    for flag, key in [("--max-methods", "methods"), ("--max-code-bytes", "code_bytes"),
                      ("--max-profile-bytes", "profile_bytes")]:
        assert [check(*arguments, flag, size[key] - less)["errors"] for less in (0, 1)] == [0, 1]
    done = hotset("check", *arguments, "--strict")
    assert done.stdout == ""
    assert (f"a.txt and b.txt: the profile has 7 methods and 2 classes, with 56 bytes of code; "
            f"compiled, it takes {size['profile_bytes']} bytes\n") in done.stderr
    assert ("app.apk: 15% of the startup code lies outside the first dex file: 8 of 56 bytes, 1 of "
            "7 methods and 1 of 2 classes, by the S flags and classes in a.txt and b.txt\n"
            ) in done.stderr


def test_without_an_app_only_what_can_be_counted_is_told(app):
    result = check(rules("a.txt", FIRST + ["Lapp/**"]))
    assert (result["sizes"], result["layouts"]) == (
        [{"files": ["a.txt"], "methods": 6, "classes": 0, "uncounted_wildcards": 1}], [])
    assert "max-startup-outside-percent is not checked" in hotset(
        "check", "a.txt", "--max-startup-outside-percent", 5).stderr
    hotset("convert", "a.txt", "--app", app, "--to", "art-015", "-o", "a.prof")
    size, = check("a.prof")["sizes"]
    assert (size["methods"], size["classes"], "profile_bytes" in size) == (6, 2, True)


def test_a_commit_that_is_well_gets_no_word(app):
    git.init()
    rules("src/main/baseline-prof.txt", FIRST + SECOND)
    git.git("add", "src")
    for flags in [[], ["--app", app]]:
        done = hotset("check", "--staged", *flags)
        assert done.stdout + done.stderr == ""


def test_the_flag_s_and_the_classes_are_the_startup_code(app):
    arguments = [rules("s.txt", FIRST[:3] + SECOND[:1] + CLASSES + ["[Lapp/Second;"], "S"),
                 rules("h.txt", FIRST + SECOND, "HP"), "--app", app]
    assert layout(*arguments) == {
        "file": "app.apk", "source": "s.txt and h.txt", "has_startup_list": False,
        "startup": amount(4, 2), "outside": amount(1, 1), "outside_percent": 25,
        "dex_files": [{"name": "base.apk", **amount(3, 1)},
                      {"name": "base.apk!classes2.dex", **amount(1, 1)}]}
    assert found(*arguments, "--max-startup-outside-percent", 25, "--strict") == []
    error, note = check(*arguments, "--max-startup-outside-percent", 24)["findings"]
    assert (error["file"], error["severity"], error["check"]) == ("app.apk", "error", "layout")
    assert note["rule"] == "Lapp/Second;"


def test_the_least_bit_is_over_a_limit_of_nothing():
    many = numbered(0, 200)
    done = hotset("check", rules("a.txt", many + SECOND[:1]), "--app", apk("app.apk", many, SECOND),
                  "--max-startup-outside-percent", 0, status=1)
    assert "error: under 1% of the startup code" in done.stdout


def test_a_list_of_classes_is_measured_in_classes(app):
    assert layout(rules("startup-prof.txt", CLASSES), "--app", app)["outside_percent"] == 50


def embedding(app):
    parts = {"classes.dex": dex(FIRST), "classes2.dex": dex(SECOND)}
    for name, form in [(IN_APK, "art-010"), (IN_APK + "m", "profm")]:
        parts[name] = hotset("convert", rules("all.txt", FIRST + SECOND), "--app", app,
                             "--to", form, "-o", "-", text=False).stdout
    return pack("shipped.apk", parts)


def test_a_startup_list_comes_before_the_flags(app):
    package, listed = embedding(app), rules("startup-prof.txt", FIRST[:1] + SECOND[:3], "H")
    assert layout(package)["outside"] == amount(4, 0)
    for arguments in [["all.txt", listed, "--app", app], [package, listed],
                      [listed, package, "--app", package]]:
        measured = layout(*arguments)
        assert (measured["source"], measured["outside_percent"]) == ("startup-prof.txt", 75)


def test_the_startup_list_of_the_store(app):
    git.init()
    git.commit()
    hotset("update", "--fresh", rules("all.txt", FIRST + SECOND), "--out", "out",
           "--fresh-startup", rules("early.txt", FIRST[:1] + SECOND[:3]))
    for arguments in [["all.txt", "--app", app], [embedding(app)]]:
        measured = layout(*arguments)
        assert measured["source"].startswith("the record of") and measured["outside_percent"] == 75
    other = numbered(0, 30, "Lother/App;")
    measured = layout(rules("other.txt", other), "--app", apk("other.apk", other))
    assert measured["source"] == "other.txt"


def test_the_startup_list_beside_a_checked_in_reference(app):
    rules("all.txt", FIRST + SECOND)
    rules("early.txt", SECOND)
    write("hotset.yaml", "schema: 1", "targets:", "  app:", f"    app: {app}",
          "    reference: all.txt", "    emit: {startup: early.txt}",
          "    max-startup-outside-percent: 99")
    assert found() == [(1, "error", "layout")]


def test_each_module_has_a_first_dex_file():
    camera, lens = numbered(0, 2, "Lcam/Camera;"), numbered(0, 1, "Lcam/Lens;")
    bundle = archive("app.aab", {"base/dex/classes.dex": dex(FIRST),
                                 "cam/dex/classes.dex": dex(camera),
                                 "cam/dex/classes2.dex": dex(lens)})
    arguments = [rules("a.txt", FIRST + camera + lens), "--app", bundle]
    assert layout(*arguments)["outside"] == amount(1, 0)
    assert "splits have 24 bytes of it" in hotset("check", *arguments).stderr


def test_bare_dex_files_are_one_apk():
    Path("classes.dex").write_bytes(dex(FIRST))
    Path("classes2.dex").write_bytes(dex(SECOND))
    assert layout(rules("a.txt", FIRST + SECOND), "--app", "classes2.dex",
                  "--app", "classes.dex")["outside"] == amount(4, 0)


def test_a_build_that_r8_laid_out_by_the_list():
    """R8 put the list's classes first. One merged lambda of its own is elsewhere."""
    folder = "corpus/android/shrunk"
    Path("startup-prof.txt").write_bytes(shared(f"{folder}/v1-startup.txt").read_bytes())
    measured = layout("startup-prof.txt", "--app", shared(f"{folder}/v1.apk"),
                      "--mapping", shared(f"{folder}/v1-mapping.txt"))
    assert measured["startup"]["methods"] > 600 and measured["startup"]["classes"] > 150
    assert (measured["outside"]["methods"], measured["outside"]["classes"]) == (1, 0)
