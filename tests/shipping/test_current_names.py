"""Current names reach the build, from the store and from a checked-in file."""

import json
from pathlib import Path

import pytest

from support import hotset, shared
from support.dex import apk, numbered, rules
from support.git import commit, git, init
from support.runs import listed, update


def build(version):
    return shared(f"corpus/android/shrunk/v{version}-unshrunk.apk")


def step(*flags):
    commit()
    return update(*flags)


def exported(*flags, name="methods.txt"):
    hotset("export", "--out=exported", *flags)
    return listed(f"exported/{name}")


@pytest.fixture
def recording():
    init()
    return shared("corpus/android/shrunk/v1-rules.txt")


def test_after_a_skip_they_are_those_of_the_app(recording):
    step("--app", build(1), "--fresh", recording, "--fresh-startup", recording)
    published = listed()
    assert step("--app", build(2))["verdict"] == "skip"
    current = exported("--names=current")
    assert current == exported("--app", build(2)) == listed("exported/startup.txt")
    assert exported("--names=current", name="startup.txt") == current
    assert (len(set(published) - set(current)), len(set(current) - set(published))) == (731, 359)
    assert exported() == exported("--names=published") == published
    step()
    assert exported("--names=current") == current


def test_a_fresh_profile_shows_that_a_lost_entry_is_back():
    init()
    step("--app", apk("a.apk", numbered(0, 300)), "--fresh", rules("a.txt", numbered(0, 300)))
    step("--app", apk("a.apk", numbered(10, 300)))
    step("--fresh", rules("b.txt", numbered(5, 10)))
    assert exported("--names=current") == listed("a.txt")[5:]


def test_code_that_is_reverted_gets_its_entries_back(recording):
    step("--app", build(1), "--fresh", recording)
    published = listed()
    step("--app", build(2))
    gone = next(line for line in published if "$1;->" in line and line not in exported(
        "--names=current")).lstrip("HSP")
    decision = step("--app", build(1))
    assert [decision[kind][key] for kind in ("methods", "classes")
            for key in ("lost", "carried")] == [0, 0, 0, 0]
    assert exported("--names=current") == exported("--app", build(1)) == published
    assert [match["status"] for match in
            json.loads(hotset("explain", gone, "--json").stdout)["matches"]] == ["listed"]


def test_a_recording_with_the_old_names_does_not_undo_the_carrying(recording):
    flags = ["--merge=follow", "--fresh", recording]
    step("--app", build(1), *flags)
    expected = exported("--app", build(2))
    for _ in range(2):
        decision = step("--app", build(2), *flags)
        assert (decision["methods"]["dropped"], listed()) == (0, expected)
        assert decision["inputs"][0]["status"] == "merged-before"


@pytest.mark.parametrize("pair", ["v{}-unshrunk.apk", "v{0}.apk v{0}-mapping.txt"])
def test_a_checked_in_file_is_carried_as_a_record_is(recording, pair):
    def flags(version, prefix="--"):
        return [f"{prefix}{flag}={shared(f'corpus/android/shrunk/{name}')}"
                for flag, name in zip(("app", "mapping"), pair.format(version).split())]

    step(*flags(1), "--fresh", recording, "--emit=text=kept.txt")
    by_store = step(*flags(2), "--force")
    expected = listed()
    kept = [*flags(2), *flags(1, "--old-"), "--reference=kept.txt"]
    assert exported(*kept) == expected
    by_file = update(*kept, "--emit=text=kept.txt", "--force")
    assert listed("kept.txt") == expected and by_file["methods"] == by_store["methods"]
    assert by_file["methods"]["carried"] > 0


def test_a_skip_says_that_the_file_keeps_the_old_names(recording):
    step("--app", build(1), "--fresh", recording, "--emit=text=kept.txt")
    before = Path("kept.txt").read_bytes()
    done = hotset("update", "--app", build(2), "--old-app", build(1), "--reference=kept.txt",
                  "--emit=text=kept.txt", "--out=out")
    assert "keep this --old-app" in done.stderr and Path("kept.txt").read_bytes() == before


def test_the_startup_list_knows_its_own_losses():
    init()
    step("--app", apk("a.apk", numbered(0, 300)), "--fresh", rules("a.txt", numbered(100, 300)),
         "--fresh-startup", rules("s.txt", numbered(0, 20)))
    for first in (10, None, 5):
        step(*["--app", apk("a.apk", numbered(first or 0, 300))] * bool(first))
        assert exported("--names=current", name="startup.txt") == listed("s.txt")[first or 10:]


@pytest.mark.parametrize("merge, renames_on, is_squashed", [
    ("union", "topic", True), ("follow", "topic", False), ("follow", "main", True)])
def test_either_side_of_a_merge_may_have_renamed(recording, merge, renames_on, is_squashed):
    step("--app", build(1), "--fresh", recording, "--merge", merge)
    expected = exported("--app", build(2))
    git("branch", "topic")
    for branch in ("topic", "main"):
        git("switch", "-q", branch)
        Path(branch).touch()
        git("add", branch)
        step("--app", build(2 if branch == renames_on else 1), "--merge", merge)
    git("merge", "-q", "--squash" if is_squashed else "--no-commit", "topic")
    commit()
    assert exported("--names=current") == expected
    update("--app", build(2), "--merge", merge, "--force")
    assert listed() == expected


def test_after_a_revert_the_recording_is_followed_again(recording):
    flags = ["--merge=follow", "--fresh", recording]
    step("--app", build(1), *flags)
    expected = listed()
    for version in (2, 1):
        assert step("--app", build(version), *flags)["verdict"] == "compile"
    assert listed() == expected
