"""A named folder stands for its rules, and with none, for its packages and profiles."""

from pathlib import Path

from check.shop import BULK, apk, check, compiled, pack, write
from check.test_installation import dm, entries, problems, splits
from support import hotset


def built():
    """As the Android Gradle plugin leaves it, but for the name of the .dm."""
    write("release/output-metadata.json", "{}")
    Path("release/baselineProfiles/0").mkdir(parents=True)
    return pack("release/app.apk", entries()), dm("release/baselineProfiles/0/wrong.dm")


def test_the_output_of_a_build():
    package, wrong = built()
    for arguments in [["release"], [package, "release/baselineProfiles"],
                      ["release", "--app", package]]:
        assert problems(*arguments) == [(wrong, "warning", "dm")]
    assert check("release")["files"] == [package, wrong]
    assert "passed over release/output-metadata.json;" in hotset("check", "release").stderr


def test_a_damaged_package_is_not_passed_over():
    package, _ = built()
    for content in [Path(package).read_bytes()[:100], b"junk\0"]:
        Path(package).write_bytes(content)
        assert (package, "error", "syntax") in problems("release")


def test_a_binary_profile():
    Path("profiles").mkdir()
    Path("profiles/shop.prof").write_bytes(compiled(BULK))
    Path("profiles/shop.profm").write_bytes(compiled(BULK, "profm"))
    for app in ["shop.apk", "profiles/shop.apk"]:
        assert problems("profiles", "--app", apk(app)) == []
        assert problems("profiles", "--app", app, "--max-methods", 39) == [
            ("profiles/shop.prof", "error", "budget")]


def test_splits_further_down():
    Path("pulled").mkdir()
    folder = splits("pulled/app")
    assert len(check("pulled")["files"]) == 3 and problems("pulled") == []
    assert "passed over" not in hotset("check", folder).stderr


def test_a_folder_of_rules_stands_for_those_alone():
    write("rules/a.txt", *BULK[:2])
    alone = check("rules", "--max-methods", 2)
    Path("rules/shop.prof").write_bytes(compiled(BULK))
    app = apk("rules/shop.apk")
    assert check("rules", "--max-methods", 2) == alone
    assert "passed over rules/shop.apk and rules/shop.prof;" in hotset("check", "rules").stderr
    assert "passed over rules/shop.prof;" in hotset("check", "rules", "--app", app).stderr
    write("rules/a.txt", "no rule")
    assert problems("rules") == [("rules/a.txt", "error", "syntax")]


def test_an_empty_folder():
    Path("empty").mkdir()
    assert "nothing to check in what was named" in hotset("check", "empty").stderr
