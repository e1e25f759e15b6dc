"""The stores that each release wrote open whole. write.py makes a release's folder."""

import json
import re
import shutil
from pathlib import Path

import pytest

from support import ROOT, hotset
from support.git import commit, git
from support.runs import listed, refusal, state, update
from upgrade.asking import REF, UNPRUNED_REF, ask

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/known.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def known(request, scratch):
    """Sets up the release's repository, with both stores and the inputs."""
    git("init", "-q")
    git("fetch", "-q", "--update-head-ok", request.param / "repository.bundle", "refs/*:refs/*")
    shutil.copytree(request.param / "inputs", ".", dirs_exist_ok=True)
    for name in "store", "unpruned":
        shutil.copytree(request.param / name, name)
    return json.loads((request.param / "known.json").read_text())


@pytest.fixture(params=["git", "store"])
def store(request):
    return request.param


def as_far_as(found, expected):
    """`found` without the keys that later releases have added."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: as_far_as(found[key], expected[key]) for key in found if key in expected}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(as_far_as, found, expected))
    return found


def check_answers(answers, store):
    for words, expected in answers.items():
        assert as_far_as(ask(words, store), expected) == expected, words


def test_every_answer_is_the_same(known, store):
    check_answers(known["answers"], store)


def test_a_retried_job_is_known_and_repeats_its_decision(known, store):
    before = git("rev-parse", REF), state("store")
    for tag, updates in known["updates"].items():
        for words in updates:
            said = hotset("update", *words.split(), "--out=out", "--store", store,
                          "--revision", tag).stdout
            assert "decided before" in said, words
    assert (git("rev-parse", REF), state("store")) == before


def test_a_profile_that_was_merged_is_still_known(known, store):
    words = ["phone", "--app=outer.apk", "--fresh=device.prof", "--store"]
    assert "another build" in refusal("update", *words, "none", "--out=out")
    assert update(*words, store)["base"] == git("rev-parse", "v2")


def test_what_this_release_writes_over_them_loses_nothing(known, store):
    for tag, updates in known["updates"].items():
        for words in updates:
            same_build = [word for word in words.split() if not re.match("--(f|ex|min)", word)]
            update(*same_build, "--min-new-methods=98", "--store", store, "--revision", tag)
    kept = {words: {key: answer[key] for key in answer if key != "decision"}
            for words, answer in known["answers"].items() if not words.startswith("log")}
    check_answers(kept, store)


def test_ages_go_on_from_where_they_were(known, store):
    """At v2, no profile has held the entries of odd.txt for one update."""
    def next_update(base):
        commit()
        return update("names", "--fresh=start.txt", "--expire-after=3", "--force", "--store", store,
                      "--base", base)["methods"]["expired"]

    assert next_update("v2") == 0
    assert "HLshop/Cart;->show()V" in listed() and len(listed()) == 6
    assert next_update("HEAD~") == 2
    assert listed() == ["HSLshop/Main;->start()V", "Lshop/Main;"]


def test_a_pruned_record_does_not_come_back(known, store):
    git("init", "-q", "--bare", "unpruned.git")
    git("push", "-q", "unpruned.git", f"{UNPRUNED_REF}:{REF}")
    other = "unpruned.git" if store == "git" else "unpruned"
    done = json.loads(hotset("sync", "--store", store, other, "--json").stdout)
    assert (done["here"]["added"], done["there"]["removed"]) == (0, 1)


@pytest.mark.parametrize("words", [
    "export phone --out=out", "log phone", "explain shop --target=phone", "report phone -o page",
    "update phone --fresh=late.txt --out=out", "update phone --fresh=late.txt --out=out "
    "--revision=v2", "diff v1 v2 --target=phone"])
def test_a_newer_format_is_refused_by_name_and_left_alone(known, store, words):
    for path in Path("store/phone").rglob("record.json"):
        path.write_text('{"format": 99, "lists": "elsewhere"}')
        (path.parent / "gone.txt").unlink()
    git("--work-tree=store", "add", ".")
    git("update-ref", REF, git("commit-tree", "-m", "newer", git("write-tree")))
    before = git("rev-parse", REF), state("store")
    assert "has record format 99" in refusal(*words.split(), "--store", store, status=4)
    assert (git("rev-parse", REF), state("store")) == before


def test_the_latest_release_has_every_kind_of_attribute():
    source = (ROOT / "src/store/entries.c").read_text()
    stored = "".join(path.read_text("utf-8") for path in RELEASES[-1].glob("store/**/*.txt"))
    attributes = set(re.findall(r'"(\w+=)"', source))
    assert len(attributes) >= 9
    attributes.remove("age=")  # it is only read
    for pattern in [*(rf"\t{name}[^\t\n]" for name in attributes), r"\tbound", r"\\x5c",
                    ",types,", ",megamorphic", ",missing", r"cache=\w+,-", r"cache=\w+,\d", "now=-",
                    *(f"cause={cause}" for cause in ("lost", "expired", "excluded", "carried"))]:
        assert re.search(pattern, stored), pattern


def test_the_latest_release_has_every_kind_of_file():
    names = {path.name for path in RELEASES[-1].glob("store/*/*/*/*")}
    assert names >= {"reference.txt", "reference.txt.gz", "ages.bin", "outline.bin", "startup.txt",
                     "startup-pending.txt"}
