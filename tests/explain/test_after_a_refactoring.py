"""An entry's story goes on under its new name."""

from collections import Counter

import pytest

from explain.asking import events_of, explain
from support import git, hotset, shared
from support.runs import listed, update

APPS = ["shrunk/v1-unshrunk.apk", "shrunk/v2-unshrunk.apk", "refactored/new.apk"]
SKIP = ["--min-new-methods", "99999", "--min-new-classes", "99999"]
ORIGIN = [("seen", "first", "rules.txt"), ("entered", "first")]


def build(number, *flags):
    return update("--app", shared(f"corpus/android/{APPS[number]}"), *flags)


@pytest.fixture
def truth():
    """Records the old build, and gives the old and new names of two kinds of change."""
    git.init()
    build(0, "--fresh", shared("corpus/android/refactored/rules.txt"))
    rows = [line.split("\t") for line in
            shared("corpus/android/refactored/truth.tsv").read_text().splitlines()[1:]]
    return {kind: [(old, new) for old, new, its in rows if its == kind]
            for kind in ("method-renamed", "renumbered")}


def everything():
    """All stories, which must account for the list, and for each entry that was in it at first."""
    stories = explain("L")["matches"]
    assert sorted(story["flags"] + (story["listed_as"] or story["name"]) for story in stories
                  if story["status"] not in ("left", "pending")) == sorted(listed())
    stories = [story for story in stories if "part_of" not in story]
    assert len(stories) == len(
        shared("corpus/android/refactored/rules.txt").read_text().splitlines())
    for story in stories:
        assert events_of(story)[:2] == ORIGIN
        last = {"left": ["left"], "leaving": ["stale"], "listed": ["entered", "carried"]}
        assert story["events"][-1]["event"] in last[story["status"]]
    return stories


def test_either_name_finds_a_renamed_method(truth):
    git.commit("refactor")
    build(2, *SKIP)
    old, new = truth["method-renamed"][0]
    (story,) = explain(old)["matches"]
    assert explain(new)["matches"] == [story]
    assert (story["name"], story["listed_as"]) == (new, old)
    assert events_of(story) == [*ORIGIN, ("carried", "refactor", old)]
    text = hotset("explain", new).stdout
    assert f"the list has it as {old}\n" in text and f"    carried  from {old}\n" in text


@pytest.mark.parametrize("commits", [True, False], ids=["by commit", "at one commit"])
def test_renames_and_losses_add_up_over_skips(truth, commits):
    for number, flags in [(1, SKIP), (2, SKIP), (2, ["--force", "--exclude-method", "^get"])]:
        if commits or number == 1:
            git.commit(f"build {number}")
        decision = build(number, *flags)
        stories = everything()
        if decision["verdict"] == "skip":
            statuses = Counter(story["status"] for story in stories if story["kind"] == "method")
            assert statuses["leaving"] == decision["methods"]["lost"] > 0
    first_names = {next((event["from"] for event in story["events"] if "from" in event),
                        story["name"]): story for story in stories}
    pairs = truth["renumbered"] + truth["method-renamed"]
    assert sum(first_names[old]["name"] == new for old, new in pairs) > 0.9 * len(pairs)
    assert {story["events"][-1]["cause"] for story in stories if story["status"] == "left"} == {
        "lost", "excluded"}
