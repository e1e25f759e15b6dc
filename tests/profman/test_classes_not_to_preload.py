"""Section 5, which the newest ART writes, and the sections that hotset does not know."""

import json
import zlib
from pathlib import Path

import pytest

from support import hotset
from support.art import (
    COUNTS,
    NO_PRELOAD,
    classes,
    dex_files,
    extras,
    hot,
    hot_methods,
    in_sections,
    no_preload,
    sections_of,
)
from support.dex import apk, archive, dex, rules
from support.profman import create, merge, profman
from support.runs import refusal

# The types are A, B, Object and void; then C, Object and void.
ONE, TWO = ["La/A;->f()V", "La/B$In;->f()V"], ["La/C;->f()V"]
FIRST = "base.apk", zlib.crc32(dex(ONE)), 4, 2
SECOND = "base.apk!classes2.dex", zlib.crc32(dex(TWO)), 3, 1
WHOLE = [dex_files(FIRST), classes(0, 0), no_preload(0, 1), hot_methods(0, hot(0))]
RECORD = ["--preloaded-classes-denylist=deny.txt", "--record-preloaded-classes-denylist"]
REKEY = ["--copy-and-update-profile-key", "--profile-file=a.prof", "--apk=base.apk",
         "--reference-profile-file=b.prof", "--android=15"]


@pytest.fixture(autouse=True)
def app(scratch):
    apk("base.apk", ONE, TWO)
    rules("rules.txt", ["La/A;", ONE[0]], "H")


@pytest.mark.parametrize("kind", ["app", "boot"])
def test_the_denylist_is_recorded_between_the_classes_and_the_methods(kind):
    Path("deny.txt").write_text("# Seeds a generator.\r\na.C\r\na.B$In\njava.lang.Object\n")
    said = create("rules.txt", "a.prof", *RECORD, f"--output-profile-type={kind}").stderr
    assert sections_of("a.prof") == [
        dex_files(FIRST, SECOND), classes(0, 0),
        (NO_PRELOAD, no_preload(0, 1)[1] + no_preload(1, 0)[1]), hot_methods(0, hot(0))]
    assert "no --apk defines 1 class of the denylist, such as java.lang.Object" in said


def test_a_denylist_is_recorded_only_on_request_and_must_exist():
    create("rules.txt", "a.prof", RECORD[0])
    assert NO_PRELOAD not in dict(sections_of("a.prof"))
    assert "deny.txt" in create("rules.txt", "a.prof", *RECORD, status=255).stderr


def test_the_flag_says_when_it_has_no_effect():
    Path("deny.txt").write_text("a.C\n")
    for done in (create("rules.txt", "a.prof", RECORD[1]),
                 create("rules.txt", "order", *RECORD, "--output-profile-type=bprof"),
                 profman("--dump-only", "--profile-file=a.prof", *RECORD)):
        assert "--record-preloaded-classes-denylist has no effect" in done.stderr


def test_a_dump_lists_them_and_rules_do_not():
    given = f"--profile-file={in_sections(dex_files(FIRST, SECOND), no_preload(0, 0, 1))}"
    by_index = profman("--dump-only", given).stdout
    assert "\tclasses: \n\tclasses-no-preload: 0,1,\n" in by_index
    assert by_index.endswith("\tclasses: \n\tclasses-no-preload: \n")
    assert "\tclasses-no-preload: \n\t\ta.A\n\t\ta.B$In\n" in profman(
        "--dump-only", given, "--apk=base.apk").stdout
    assert profman("--dump-classes-and-methods", given, "--apk=base.apk").stdout == ""


def test_a_key_update_and_a_conversion_keep_them():
    in_sections(*WHOLE)
    assert not profman(*REKEY).stderr
    assert not hotset("convert", "a.prof", "--to", "art-016", "-o", "c.prof").stderr
    assert sections_of("b.prof") == sections_of("c.prof") == WHOLE


def test_a_conversion_unites_them_and_renumbers_their_extra_descriptors():
    in_sections(dex_files(FIRST), extras("[I"), no_preload(0, 4))
    in_sections(dex_files(FIRST), extras("[J"), no_preload(0, 1, 3), path="b.prof")
    hotset("convert", "a.prof", "b.prof", "--to", "art-015", "-o", "c.prof")
    assert sections_of("c.prof") == [dex_files(FIRST), extras("[I", "[J"), no_preload(0, 1, 3, 1)]


def test_a_merge_keeps_those_of_the_reference_and_says_that_it_takes_no_others():
    in_sections(*WHOLE, path="ref.prof")
    in_sections(dex_files(FIRST), no_preload(0, 0), hot_methods(0, hot(1)))
    said = profman(*merge("ref.prof", "a.prof"), "--force-merge").stderr
    assert sections_of("ref.prof") == [*WHOLE[:3], hot_methods(0, hot(0) + hot(1))]
    assert "a.prof: 1 class not to preload is left out" in said and "ref.prof" not in said


def test_a_merge_filters_them_with_their_dex_file_and_does_not_count_them():
    in_sections(dex_files(("other.apk", 1, 9, 9), FIRST), no_preload(0, 5), no_preload(1, 1),
                path="ref.prof")
    arguments = *merge("ref.prof"), "--apk=base.apk", "--android=15"
    profman(*arguments, status=7)
    profman(*arguments, "--force-merge")
    assert sections_of("ref.prof") == [dex_files(FIRST), no_preload(0, 1)]


def embed():
    archive("full.apk", {"classes.dex": dex(ONE),
                         "assets/dexopt/baseline.prof": Path("a.prof").read_bytes()})
    return hotset("embed", "full.apk", "--reference=rules.txt", "--config=none", "-o", "out.apk")


def extract():
    hotset("convert", "rules.txt", "--app=base.apk", "--to=profm", "-o", "a.profm")
    archive("full.apk", {f"assets/dexopt/baseline.{name}": Path(f"a.{name}").read_bytes()
                         for name in ("prof", "profm")})
    return hotset("profgen", "extractProfile", "-a", "full.apk", "-odm", "./a.dm")


LOSING = {
    "an older version": lambda: hotset("convert", "a.prof", "--to=art-010", "-o", "b.prof"),
    "names": lambda: hotset("convert", "a.prof", "--app=base.apk", "--to=art-015", "-o", "b.prof"),
    "update": lambda: hotset("update", "--fresh=a.prof", "--app=base.apk", "--store=none",
                             "--config=none", "--out=out"),
    "embed": embed,
    "profgen": extract,
}
KEEPING = {
    "key update": lambda: profman(*REKEY),
    "merge as the reference": lambda: profman(*merge("a.prof"), "--force-merge", "--android=15"),
    "conversion": lambda: hotset("convert", "a.prof", "--to=art-015", "-o", "b.prof"),
}


@pytest.mark.parametrize("way", [*LOSING, *KEEPING])
def test_what_a_rewrite_cannot_keep_is_said_once(way):
    in_sections(*WHOLE, (COUNTS, b"1"), (9, b"2"), (9, b"3"))
    said = (LOSING | KEEPING)[way]().stderr
    assert said.count("left out, since hotset does not know") == 1 and "3 sections" in said
    assert said.count("1 class not to preload is left out") == (way in LOSING)


def test_a_merge_names_one_input_with_unknown_sections_and_only_when_it_saves():
    inputs = [in_sections(*WHOLE[:2], (9, b"1"), path=f"{i}.prof") for i in range(9)]
    Path("ref.prof").touch()
    assert not profman(*merge("ref.prof", *inputs), status=2).stderr
    assert profman(*merge("ref.prof", *inputs), "--force-merge").stderr == (
        "hotset: warning: 0.prof: 1 section is left out, since hotset does not know type 9\n"
        "hotset: warning: the same goes for 8 more inputs\n")


def test_show_and_diff_see_them():
    facts = json.loads(hotset("show", in_sections(*WHOLE, (9, b"1")), "--json").stdout)
    assert (facts["classes_not_to_preload"], facts["unknown_sections"]) == (1, 1)
    in_sections(*WHOLE[:2], WHOLE[3], path="b.prof")
    assert "class 1 not to preload" in hotset("diff", "b.prof", "a.prof", status=None).stdout


def test_a_damaged_section_is_refused():
    assert "a type is out of range" in refusal("show", in_sections(WHOLE[0], no_preload(0, 4)))
