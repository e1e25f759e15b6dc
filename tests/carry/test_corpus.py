"""Real code, refactored with a known answer."""

import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from carry import refactor, releases
from carry.outputs import score
from support import hotset, run, shared, tool
from support.git import commit, git, init
from support.runs import listed, refusal, update

OLD = "corpus/android/shrunk/v1-unshrunk.apk"


def carry_and_score(old, new, rules, truth, least):
    init()
    update("--app", old, "--fresh", rules)
    commit()
    hotset("export", "--app", new, "--out", "carried")
    run(sys.executable, shared("conformance/score-carry"), truth, "carried/methods.txt",
        "--min-changed", least, "--min-precision", 99)


def test_the_corpus_pair_scored_strictly():
    rows = [row for row in listed(shared("corpus/android/refactored/truth.tsv"))
            if not row.endswith("unknown")]
    Path("known.tsv").write_text("\n".join(rows))
    Path("rules.txt").write_text("".join(f"HSP{row.split()[0]}\n" for row in rows[1:]))
    carry_and_score(shared(OLD), shared("corpus/android/refactored/new.apk"), "rules.txt",
                    "known.tsv", 99.5)


def test_commons_collections_from_3_to_4():
    found, precision = score(shared("corpus/android/history"))
    assert found >= 99.5 and precision >= 99.2


@pytest.mark.parametrize("with_gone, least_precision", [(False, 99.5), (True, 97.8)])
def test_minified_builds_with_their_mappings_withheld(scratch, with_gone, least_precision):
    tool("dexdump")
    for side, version in ("old", "v1"), ("new", "v2"):
        shutil.copy(shared(f"corpus/android/shrunk/{version}.apk"), f"{side}.apk")
        shutil.copy(shared(f"corpus/android/shrunk/{version}-mapping.txt"), f"{side}-mapping.txt")
    releases.derive(scratch, with_gone=with_gone)
    found, precision = score(scratch)
    assert found >= 96.5 and precision >= least_precision


def test_another_app_in_which_a_quarter_of_the_renamed_bodies_change(scratch):
    tool("baksmali")
    refactor.derive(shared("corpus/android/shrunk/v1.apk"), scratch)
    carry_and_score("old.dex", "new.dex", "rules.txt", "truth.tsv", 95)


def packed_kilobytes():
    git("gc", "-q")
    return int(re.search(r"size-pack: (\d+)", git("count-objects", "-v"))[1])


def test_a_small_commit_adds_little_to_the_packed_store():
    code = zipfile.ZipFile(shared(OLD)).read("classes.dex")
    changed = code.replace(b"/Stopwatch;", b"/Stopwatci;").replace(b"/Splitter;", b"/Splittes;")
    Path("next.dex").write_bytes(changed)
    init()
    update("--app", shared(OLD), "--fresh", shared("corpus/android/shrunk/v1-rules.txt"))
    before = packed_kilobytes()
    commit()
    assert update("--app", "next.dex")["methods"]["carried"] > 10
    assert packed_kilobytes() - before < 100


def test_source_names_are_not_carried_to_minified_ones():
    init()
    update("--app", shared(OLD), "--fresh", shared("corpus/android/shrunk/v1-rules.txt"))
    commit()
    minified = shared("corpus/android/countdown.apk")
    message = refusal("update", "--app", minified, "--out", "out")
    assert "looks minified" in message and "give its --mapping" in message
