"""What `update` does ahead of time, or only once, gives the result of the long way."""

import json
import re
from pathlib import Path

import pytest

from faults.trials import faulty, logged_calls
from support import hotset
from support.dex import apk, numbered, rules
from support.git import commit, init
from support.runs import listed

FLAWED = "HSPLapp/Main;->f(Q)V\n"


@pytest.mark.parametrize("count", [1, 40])
@pytest.mark.parametrize("flawed", [0, -1])
def test_rules_that_are_parsed_ahead_draw_each_warning_once(count, flawed):
    init()
    methods = numbered(0, count)
    files = [Path(rules(f"fresh/{number:02}.txt", [name])) for number, name in enumerate(methods)]
    files[flawed].write_text(FLAWED + files[flawed].read_text())
    done = hotset("update", "--app", apk("app.apk", methods), "--fresh=fresh", "--out=out")
    assert done.stderr.count("warning") == 1 and f"{files[flawed]}:1:4: " in done.stderr
    assert sorted(listed()) == sorted(f"HSP{name}" for name in methods)


def test_a_recorded_method_of_a_class_that_an_earlier_dex_file_hides_is_not_bound():
    shown, hidden = numbered(0, 20), numbered(19, 22)
    apk("app.apk", shown, hidden)
    hotset("profgen", "bin", rules("all.txt", numbered(0, 22)), "--apk", "app.apk",
           "--output", "all.prof")
    dumped = hotset("profgen", "dumpProfile", "--profile", "all.prof", "--apk", "app.apk",
                    "--output", "dumped.txt")
    assert hidden[-1] in Path("dumped.txt").read_text(), dumped.stderr
    hotset("update", "--app=app.apk", "--fresh=all.prof", "--store=none", "--out=out")
    assert sorted(listed()) == sorted(f"HSP{name}" for name in shown)


def test_a_skip_does_not_write_again_the_large_files_that_git_has():
    init()
    names = numbered(0, 20000)
    words = ["update", "--app", apk("app.apk", names), "--out=out", "--fresh"]
    hotset(*words, rules("all.txt", names))
    commit()
    hotset(*words, rules("few.txt", names[:5]), env=faulty("change"))
    written = [call for call in logged_calls() if "tmp_obj_" in call]
    assert written and not [call for call in written if re.match("unlink|remove", call)]


def test_the_empty_files_of_a_record_are_written_once():
    init()
    hotset("update", "--fresh", rules("all.txt", numbered(0, 5)), "--out=out",
           env=faulty("change"))
    empty_blob = "objects/e6/9de29bb2d1d6434b8b29ae775ad8c2e48c5391"
    assert sum(empty_blob in call for call in logged_calls()) == 1


def test_a_method_is_counted_in_its_own_package_whatever_its_neighbour_is():
    names = ["La/b;->f()V", "La/b;->g()V", "La/b/c;->f()V", "La/bc;->f()V", "Lb;->f()V"]
    hotset("update", "--fresh", rules("all.txt", names), "--store=none", "--out=out")
    packages = json.loads(Path("out/decision.json").read_text())["packages"]
    assert {one["name"]: one["methods"] for one in packages} == {"a": 3, "a.b": 1, "": 1}


@pytest.mark.parametrize("changed", [None, 0, (1 << 20) - 1, 1 << 20, -1])
def test_a_large_output_is_written_again_only_if_some_byte_differs(changed):
    words = ["convert", rules("all.txt", numbered(0, 60000)), "--to=text", "-o", "made.txt"]
    hotset(*words)
    made = Path("made.txt")
    right, first = made.read_bytes(), made.stat().st_ino
    assert len(right) > (1 << 20) + 1
    if changed is not None:
        edited = bytearray(right)
        edited[changed] = ord("#")
        made.write_bytes(edited)
    hotset(*words)
    assert made.read_bytes() == right
    assert (made.stat().st_ino == first) == (changed is None)
