"""`hotset summary`, as GitHub's own Markdown renderer reads it."""

import html
import json
import re
from pathlib import Path

import pytest

from check.shop import BULK, write
from support import hotset, run, tool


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
    path.write_text(json.dumps(decision))
    page = render(hotset("summary", path).stdout)
    assert re.findall("<[^>]*>", page) == re.findall("<[^>]*>", plain)
    spans = [html.unescape(span) for span in re.findall("<code>(.*?)</code>", page)]
    assert spans.count(shown or name) == 3


@pytest.mark.parametrize("content, cause", [
    ("{", "bad JSON"), ("[]", "holds no decision"), ('{"schema": 2}', "later schema")])
def test_other_files_are_refused(content, cause):
    done = hotset("summary", decide("out", *BULK), write("other.json", content), status=3)
    assert cause in done.stderr and done.stdout == ""
