"""Source names against apps that R8 minified, with R8's own rewriting as the answer."""

import json
from pathlib import Path

import pytest

from support import git, hotset, shared
from support.runs import as_text, listed, refusal, update


def shrunk(name):
    return shared(f"corpus/android/shrunk/{name}")


def build(version):
    return ["--app", shrunk(f"{version}.apk"), "--mapping", shrunk(f"{version}-mapping.txt")]


def methods(lines):
    return {line.lstrip("HSP") for line in lines if "->" in line}


def classes(lines):
    return {line for line in lines if "->" not in line}


def hold_to_r8(path, version):
    ours = as_text(path, "--app", shrunk(f"{version}.apk"))
    theirs = listed(shrunk(f"{version}-rules-r8.txt"))
    for kind, floor in ((methods, 0.995), (classes, 0.97)):
        found, extra = len(kind(ours) & kind(theirs)), len(kind(ours) - kind(theirs))
        print(f"{found} of {len(kind(theirs))} {kind.__name__}, and {extra} more")
        assert found >= floor * len(kind(theirs)) > 600
        assert extra <= 0.005 * found
    with_same_flags = {line for line in ours if "->" in line} & set(theirs)
    assert len(with_same_flags) >= 0.99 * len(methods(theirs))


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_rules_find_what_r8_finds(version):
    hotset("convert", shrunk("v1-rules.txt"), *build(version), "--to", "art-015", "-o", "a.prof")
    hold_to_r8("a.prof", version)


def test_stored_rules_do_too_and_a_second_run_has_nothing_to_do():
    git.init()
    for reason in ("first-profile", "small-delta"):
        git.commit()
        decision = update(*build("v1"), "--fresh", shrunk("v1-rules.txt"))
        assert (decision["reason"], decision["methods"]["lost"]) == (reason, 0)
        hold_to_r8("out/reference.prof", "v1")
    assert decision["methods"]["new"] == decision["classes"]["new"] == 0


def test_a_device_profile_neither_shrinks_nor_swells_even_as_text():
    bare = build("v1")[:2]
    Path("ran.txt").write_text("\n".join(listed(shrunk("v1-rules-r8.txt"))[::2]))
    hotset("convert", "ran.txt", *bare, "--to=art-015", "-o", "device.prof")
    hotset("convert", "device.prof", *build("v1"), "--to=text", "-o", "device.txt")
    for given in ("device.prof", "device.txt"):
        hotset("convert", given, *build("v1"), "--to=art-015", "-o", "again.prof")
        ours = as_text("again.prof", *bare)
        assert classes(ours) == classes(listed("ran.txt"))
        # R8 has made several methods of a few source methods.
        assert methods(ours) >= methods(listed("ran.txt"))
        assert len(methods(ours)) <= 1.005 * len(methods(listed("ran.txt")))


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
    assert len(ours & theirs) >= 0.975 * len(theirs)


def test_the_mapping_of_another_build_is_refused():
    assert "another build" in refusal("convert", shrunk("v1-rules.txt"), *build("v1")[:2],
                                      *build("v2")[2:], "--to", "text", "-o", "-")


def convert_with(version, mapping_lines, **options):
    Path("mapping.txt").write_text("\n".join(mapping_lines), encoding="utf-8")
    return hotset("convert", shrunk("v1-rules.txt"), *build(version)[:2], "--mapping=mapping.txt",
                  "--to=text", "-o", "out.txt", **options).stderr


@pytest.mark.parametrize("own, other", [("v1", "v2"), ("v2", "v1")])
def test_one_with_no_id_as_proguard_writes_them_is_known_by_its_methods(own, other):
    lines = [line for line in listed(shrunk(f"{own}-mapping.txt")) if "# pg_map" not in line]
    assert "mapping.txt" not in convert_with(own, lines)
    assert "methods that it lists for them" in convert_with(other, lines, status=3)


def test_a_mapping_that_is_cut_between_two_lines_is_not_passed_in_silence():
    lines = listed(shrunk("v1-mapping.txt"))
    assert "mapping.txt seems to be cut off" in convert_with("v1", lines[:len(lines) * 3 // 4])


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
