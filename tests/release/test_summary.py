"""`hotset summary`, as GitHub's own Markdown renderer reads it."""

import html
import json
import re
from pathlib import Path

import pytest

from check.shop import BULK, write
from explain.asking import record
from report.histories import SKIP
from support import git, hotset, run, shared, tool
from support.dex import apk, numbered, rules
from support.runs import update


def decide(out, *rules):
    hotset("update", "--reference", write("reference.txt", *BULK[:30]), "--out", out,
           "--fresh", write("run.txt", *rules), "--min-new-methods", 5)
    return Path(out, "decision.json")


def render(markdown):
    return run(tool("cmark-gfm"), "--unsafe", "-e", "table", "-e", "autolink",
               input=markdown).stdout


def test_each_decision_has_its_verdict_and_numbers():
    first, second = hotset("summary", decide("a", *BULK), decide("b", BULK[35]).parent
                           ).stdout.split("### ")[1:]
    assert first.startswith("hotset `default`: compile\n\nThe verdict is **compile** "
                            "(`new-methods`), since the new hot methods reach their threshold.\n")
    assert "| hot methods | 30 | 10 | 6 | 0 | 0 | 0 | 0 |\n" in first
    assert "| `com.shop` | 10 |\n" in first and "| `run.txt` | 40 | 0 | `read` |\n" in first
    assert second.startswith("hotset `default`: skip\n")


def steps(decision):
    effect = decision["effect"]
    return [*effect["methods"].values(), effect.get("code_bytes")]


def test_a_change_is_told_its_own_effect_and_an_empty_one_has_none():
    feed, json_parser = numbered(0, 150, "Lapp/Feed;"), numbered(0, 50, "Lorg/json/Parser;")
    git.init()
    first = record("one", feed[:140] + json_parser, app=feed + json_parser)
    guilty = record("two", feed[140:], app=feed + json_parser[7:])
    assert hotset("summary", "out").stdout.split("\n\n")[2:5] == [
        f"**This change**, since the record of `{first[:7]}`: 10 hot methods new, 7 lost; "
        "+24 bytes of code.",
        "| Hot methods in | new | lost | retired | carried | bytes |\n"
        "| --- | ---: | ---: | ---: | ---: | ---: |\n"
        "| `app` | 10 | 0 | 0 | 0 | +80 |\n| `org.json` | 0 | 7 | 0 | 0 | -56 |",
        "\n".join(["- new:", *(f"  - `app.Feed.m0014{i}` (8 bytes)" for i in range(5)),
                   "  - and 5 more", "- lost:",
                   *(f"  - `org.json.Parser.m0000{i}` (8 bytes)" for i in range(5)),
                   "  - and 2 more"])]
    record("docs", feed[140:], app=feed + json_parser[7:])
    innocent = hotset("summary", "out").stdout
    assert f"`{guilty[:7]}`: no hot method or class has changed.\n\n**Running totals**" in innocent
    assert "| hot methods | 190 | 10 | 100 | 7 |" in innocent and "1,544 bytes of code" in innocent
    git.commit("no app")
    assert steps(update()) == [0, 0, 0, 0, None]
    git.commit("revert")
    assert steps(update("--app", apk("app.apk", feed + json_parser))) == [7, 0, 0, 0, None]


@pytest.mark.parametrize("flags", [[], ["--force"]], ids=["skip", "compile"])
@pytest.mark.parametrize("way", ["merge", "up to date", "squash"])
def test_a_branch_that_lands_is_compared_with_the_first_parent(way, flags):
    code = numbered(0, 200)
    git.init()
    trunk = record("one", code[:150], app=code)
    git.git("checkout", "-qb", "side")
    git.git("add", write("Feed.java", "class Feed {}"))
    record("side", code[150:153], *flags, app=code[2:])
    git.git("checkout", "-q", "main")
    if way != "up to date":
        trunk = record("main", code[160:180], app=code)
    git.git("merge", "-q", "--squash" if way == "squash" else "--no-ff", "--no-commit", "side")
    git.commit("land")
    decision = update("--app", apk("app.apk", code[2:]))
    assert (decision["effect"]["since"], steps(decision)) == (trunk, [3, 2, 0, 0, 8])


@pytest.mark.parametrize("ending", ["-unshrunk", ""], ids=["plain", "minified"])
def test_a_revert_undoes_the_effect_and_a_run_with_no_app_moves_no_blame(ending):
    def build(version, *flags):
        git.commit()
        mapping = shared(f"corpus/android/shrunk/v{version}-mapping.txt")
        return update("--app", shared(f"corpus/android/shrunk/v{version}{ending}.apk"), *SKIP,
                      *([] if ending else ["--mapping", mapping]), *flags)

    git.init()
    build(1, "--fresh", shared("corpus/android/shrunk/v1-rules.txt"))
    there, back = build(2), build(1)
    new, lost, _, carried, _ = steps(there)
    returned, dropped, retired, carried_back, growth = steps(back)
    # The way back has parts of its own, and may carry one of the way there.
    assert lost > 50 and (returned, retired) == (lost + back["methods"]["new"], 0)
    assert dropped + carried_back == new + carried
    # Two entries that come to one name are weighed once.
    assert growth == pytest.approx(back["code_bytes"] - there["code_bytes"], abs=20)
    build(2)
    git.commit()
    assert steps(update(*SKIP)) == steps(build(2)) == [0, 0, 0, 0, None]


def test_a_run_that_takes_in_its_own_record_leaves_no_effect_to_the_next():
    git.init()
    first = record("one", numbered(0, 150), app=numbered(0, 200))
    record("two", numbered(150, 160), app=numbered(0, 200))
    update("--app", "app.apk", "--base", first)
    git.commit()
    assert steps(update("--app", "app.apk")) == [0, 0, 0, 0, 0]


def test_a_recording_that_is_followed_again_has_no_effect():
    def follow(*fresh):
        git.commit()
        return update("--merge", "follow", "--app", apk("app.apk", numbered(0, 300)), *fresh)

    git.init()
    assert "effect" not in follow("--fresh", rules("a.txt", numbered(0, 200)))
    later = ["--fresh", rules("b.txt", numbered(4, 209))]
    assert steps(follow(*later)) == [9, 0, 4, 0, 40]
    assert steps(follow(*later)) == [0, 0, 0, 0, 0]
    assert steps(follow()) == [0, 0, 0, 0, 0]


@pytest.mark.parametrize("store", [True, False], ids=["store", "reference file"])
def test_on_real_apps_the_effect_is_the_totals_and_the_bytes_are_those_of_size(store):
    old, new = (shared(f"corpus/android/shrunk/v{number}-unshrunk.apk") for number in (1, 2))
    git.init()
    before = update("--app", old, "--fresh", shared("corpus/android/shrunk/v1-rules.txt"), out="a")
    git.commit()
    after = update("--app", new, *SKIP,
                   *([] if store else ["--reference", "a/methods.txt", "--old-app", old]))
    methods = after["methods"]
    assert steps(after) == [methods["new"], methods["lost"], 0, methods["carried"],
                            after["code_bytes"] - before["code_bytes"]]
    assert before["code_bytes"] == json.loads(
        hotset("size", "a/methods.txt", "--app", old, "--json").stdout)["code_bytes"]
    assert re.search(r"\n- carried:\n  - `[\w.$]+`, (from `|with another)",
                     hotset("summary", "out").stdout)


@pytest.mark.parametrize("name, shown", [
    ("<b>x</b> **y** [a](b) @all #1 www.example.invalid &amp;", None),
    ("`` <b>x</b> `", None),
    ("a\\", None),
    ("a\\|b\n# c", "a\\\\x7cb\\x0a# c"),
    ("é" * 5000, "é" * 100 + "...")], ids=["markup", "ticks", "backslash", "table", "long"])
def test_names_stay_text(name, shown):
    path = decide("out", *BULK)
    plain = render(hotset("summary", path).stdout)
    decision = json.loads(path.read_text())
    decision["target"] = decision["inputs"][0]["name"] = decision["packages"][0]["name"] = name
    effect = decision["effect"]
    effect["packages"][0]["name"] = name
    effect["examples"][0]["name"] = "L<b>;-><i>|`()V"
    path.write_text(json.dumps(decision))
    page = render(hotset("summary", path).stdout)
    assert re.findall("<[^>]*>", page) == re.findall("<[^>]*>", plain)
    spans = [html.unescape(span) for span in re.findall("<code>(.*?)</code>", page)]
    assert spans.count(shown or name) == 4


@pytest.mark.parametrize("content, cause", [
    ("{", "bad JSON"), ("[]", "holds no decision"), ('{"schema": 2}', "later schema")])
def test_other_files_are_refused(content, cause):
    done = hotset("summary", decide("out", *BULK), write("other.json", content), status=3)
    assert cause in done.stderr and done.stdout == ""
