"""`size` on the corpus's apps, held to what Android's own dexdump says of their code."""

import functools
import json
import re
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from support import hotset, run, shared, tool
from support.dex import rules
from support.runs import as_text

METHOD = re.compile(r"\(in (L.*;)\)\n +name +: '(.*)'\n +type +: '(\(.*)'\n +access .*\n"
                    r" +code +(?:: \(none\)|-\n(?:.*\n){3} +insns size +: (\d+) 16-bit)")


def android(path):
    return shared(f"corpus/android/{path}")


@functools.cache
def dumped(app):
    """Each method's dex file and bytes. Of two definitions of a class, ART loads the first."""
    methods = {}
    with zipfile.ZipFile(app) as package:
        for name in sorted(n for n in package.namelist() if re.fullmatch(r"classes\d?\.dex", n)):
            for owner, member, proto, units in METHOD.findall(
                    run(tool("dexdump"), package.extract(name)).stdout):
                methods.setdefault(f"{owner}->{member}{proto}", (name, 2 * int(units or 0)))
    return methods


def size(*words):
    return json.loads(hotset("size", *words, "--json").stdout)


def totals(result):
    return result["methods"], result["code_bytes"]


def assert_rows(result, sizes):
    """`sizes` has a row's name and a method's bytes for each method."""
    counts, sums = Counter(name for name, _ in sizes), Counter()
    for name, code_bytes in sizes:
        sums[name] += code_bytes
    assert result["rows"] == [{"name": name, "methods": counts[name], "code_bytes": sums[name]}
                              for name in sorted(counts, key=lambda name: (-sums[name], name))]
    assert totals(result) == (len(sizes), sum(sums.values()))


def class_of(method):
    return method[1:method.index(";")].replace("/", ".")


@pytest.mark.parametrize("app", ["countdown.apk", "jetnews.apk", "nowinandroid.apk",
                                 "shrunk/v1.apk", "shrunk/v2-unshrunk.apk", "history/new.apk"])
def test_all_of_an_app(app):
    methods = dumped(android(app))
    words = [rules("all.txt", ["L**->**(**)**"]), "--app", android(app)]
    by_package = size(*words)
    assert by_package["app_code_bytes"] == by_package["code_bytes"] > 50_000
    assert_rows(by_package, [(class_of(name).rpartition(".")[0], code_bytes)
                             for name, (_, code_bytes) in methods.items()])
    assert_rows(size(*words, "--by=class"),
                [(class_of(name), code_bytes) for name, (_, code_bytes) in methods.items()])
    assert_rows(size(*words, "--by=dex"), methods.values())


@pytest.mark.parametrize("profile, app", [("profiles/countdown.prof", "countdown.apk"),
                                          ("nowinandroid.apk", "nowinandroid.apk")])
def test_a_recorded_profile(profile, app):
    methods = dumped(android(app))
    words = [android(profile), "--app", android(app)]
    listed = [re.fullmatch("([HSP]+)(L.*)", rule).groups() for rule in as_text(*words)
              if "->" in rule]
    assert_rows(size(*words, "--by=flag"), [(flags, methods[name][1]) for flags, name in listed])
    assert {row["name"]: row["code_bytes"] for row in size(*words, "--by=rule")["rows"]} == {
        flags + name: methods[name][1] for flags, name in listed}


def test_a_mapping_changes_the_names_and_not_the_total():
    app, rewritten = android("shrunk/v1.apk"), android("shrunk/v1-rules-r8.txt")
    methods = dumped(app)
    sizes = [methods[rule.lstrip("HSP")][1] for rule in rewritten.read_text().splitlines()
             if "->" in rule]
    hotset("convert", rewritten, "--app", app, "--to=art-015", "-o", "r8.prof")
    build = ["--app", app, "--mapping", android("shrunk/v1-mapping.txt")]
    for profile in rewritten, "r8.prof":
        result = size(profile, *build)
        assert totals(result) == (len(sizes), sum(sizes))
        assert sum(row["code_bytes"] for row in result["rows"]) == sum(sizes)
        assert result["rows"][0]["name"] == "com.google.common.collect"
    by_rule = size(rewritten, *build, "--by=rule")["rows"]
    assert len(by_rule) == len(sizes) and all(row["line"] and row["methods"] for row in by_rule)


def test_the_total_is_what_check_limits():
    Path("rules.txt").write_text(android("shrunk/v1-rules.txt").read_text()
                                 + "PLkotlin/**->**(**)**\n")
    words = ["rules.txt", "--app", android("shrunk/v1.apk"),
             "--mapping", android("shrunk/v1-mapping.txt")]
    total = size(*words)["code_bytes"]
    assert f"has {total:,} bytes of code" in hotset("check", *words, "--max-code-bytes=1",
                                                    status=1).stdout
