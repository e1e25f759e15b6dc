"""Source names against apps that R8 minified, with R8's own rewriting as the answer."""

import json
from pathlib import Path

import pytest

from support import git, hotset, run, shared, tool
from support.runs import as_text, listed, refusal, update


def shrunk(name):
    return shared(f"corpus/android/shrunk/{name}")


def build(version):
    return ["--app", shrunk(f"{version}.apk"), "--mapping", shrunk(f"{version}-mapping.txt")]


def methods(lines):
    return {line.lstrip("HSP") for line in lines if "->" in line}


def with_code(app):
    found = set()
    for entry in ("classes.dex", "classes2.dex"):
        run(tool("baksmali"), "disassemble", f"{app}/{entry}", "-o", "smali")
    for path in Path("smali").rglob("*.smali"):
        lines = listed(path)
        found |= {f"{lines[0].split()[-1]}->{line.split()[-1]}" for line in lines
                  if line.startswith(".method") and not {"abstract", "native"} & {*line.split()}}
    return found


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_rules_find_what_r8_finds(version):
    hotset("convert", shrunk("v1-rules.txt"), *build(version), "--to", "art-015", "-o", "a.prof")
    has_code = with_code(shrunk(f"{version}.apk"))
    ours = methods(as_text("a.prof", "--app", shrunk(f"{version}.apk"))) & has_code
    theirs = methods(listed(shrunk(f"{version}-rules-r8.txt"))) & has_code
    print(f"{len(ours & theirs)} of {len(theirs)}, and {len(ours - theirs)} more")
    assert len(ours & theirs) >= 0.95 * len(theirs) > 1500
    assert len(ours & theirs) >= 0.99 * len(ours)


def test_a_device_profile_outlives_its_short_names():
    git.init()
    hotset("convert", shrunk("v1-rules-r8.txt"), "--app", shrunk("v1.apk"), "--to", "art-010",
           "-o", "device.prof")
    first = update(*build("v1"), "--fresh", "device.prof")
    assert len([line for line in listed() if "Lcom/google/common/" in line]) > 1000
    git.commit()
    second = update(*build("v2"))
    assert second["methods"]["reference"] == first["methods"]["new"]
    ours = methods(as_text("out/reference.prof", "--app", shrunk("v2.apk")))
    theirs = methods(listed(shrunk("v2-rules-r8.txt")))
    print(f"{len(ours & theirs)} of {len(theirs)}, and {len(ours - theirs)} more")
    assert len(ours & theirs) >= 0.85 * len(theirs)


def test_the_mapping_of_another_build_is_refused():
    assert "another build" in refusal("convert", shrunk("v1-rules.txt"), *build("v1")[:2],
                                      *build("v2")[2:], "--to", "text", "-o", "-")


@pytest.mark.parametrize("name, classes, method_lines", [
    ("mappings/proguard.txt", 716, 5432), ("mappings/r8-1.3.txt", 1167, 24076),
    ("mappings/r8-2.0-inlines.txt", 16, 186), ("mappings/r8-3.0-primitives.txt", 1, 0),
    ("mappings/r8-4.0-synthetics.txt", 3, 114), ("mappings/r8-outlines.txt", 18, 1787),
    ("mappings/r8-zero-lines.txt", 9, 310), ("mappings/r8-2026-short-synthetics.txt", 1230, 30935),
    ("shrunk/v1-mapping.txt", 1230, 30935), ("shrunk/v2-mapping.txt", 1222, 33095),
])
def test_every_mapping_is_read(name, classes, method_lines):
    facts = json.loads(hotset("show", shared(f"corpus/android/{name}"), "--json").stdout)
    assert (facts["classes"], facts["method_lines"]) == (classes, method_lines)
