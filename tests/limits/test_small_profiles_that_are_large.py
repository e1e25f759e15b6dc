"""A profile, a pattern, a record or hotset.yaml cannot ask for gigabytes or minutes."""

import struct
from pathlib import Path

import pytest

from dartino.programs import save
from limits.capped import capped, lines_of, refused
from store.records import plant
from support.art import dex_files, in_sections
from support.dex import apk, rules
from support.mono import Profile, profiler

EXPORT = ["export", "--store", "store", "--revision", "v1", "--out", "out"]


def many_dex_files(count, methods):
    return dex_files(*((f"{number:05}", 1, 65535, methods) for number in range(count)))


def test_a_section_listed_again_and_again():
    file = Path(in_sections(many_dex_files(1, 1), (2, bytes(1 << 20)))).read_bytes()
    row = bytearray(file[28:44])
    struct.pack_into("<I", row, 4, 12 + 16 * 1001)
    save("a.prof", file[:8] + struct.pack("<I", 1001) + file[12:28] + bytes(row) * 1000)
    assert "limit of 100000000 bytes" in refused("show", "a.prof")


def test_a_count_of_methods_that_no_dex_file_has():
    file = in_sections(many_dex_files(200, 2**32 - 1))
    assert "65,536" in refused("convert", file, "--to", "art-010", "-o", "out.prof")


def test_names_that_each_start_as_the_last_does():
    names = [f"L{'a' * 8 * size}0;" for size in range(4500, 0, -1)]
    assert lines_of(rules("rules.txt", names)) == names[::-1]


def test_a_long_wildcard_that_nearly_matches_everywhere():
    app = apk("app.apk", [f"L{'a' * 60000}{number};->f()V" for number in range(30)])
    save("rules.txt", "".join(f"L**{'a' * (3900 + size)}baaaaaaaa**;\n" for size in range(80))
         + "L**a7;\n")
    assert lines_of("rules.txt", "--app", app) == [f"L{'a' * 60000}7;"]


def test_one_method_with_another_cache_on_each_line():
    save("rules.txt", "".join(f"HLa;->f()V+]Lt{number};Lr;\n" for number in range(30000)))
    text = capped("convert", "rules.txt", "--to", "text-profman", "-o", "-").stdout
    assert (text.count("\n"), text.count("]")) == (1, 30000)


@pytest.mark.parametrize("command", [
    ["convert", "rules.txt", "--app", "app.apk", "--to", "text", "-o", "-"],
    ["check", "rules.txt", "--app", "app.apk", "--store", "none"],
    ["profgen", "bin", "rules.txt", "--apk", "app.apk", "--output", "out.prof"],
], ids=lambda words: words[0])
def test_wildcards_that_match_for_ever(command):
    rules("rules.txt", [f"HLa;->{'*a' * 1500}*?x0?(**)**"] * 200, "")
    apk("app.apk", [f"La;->{'a' * 2000}x0x{number}()V" for number in range(200)])
    done = capped(*command, status=3 if command[0] == "convert" else 1)
    assert "too much work" in done.stdout + done.stderr


def test_a_regular_expression_that_backtracks_for_ever():
    rules("rules.txt", [f"La;->{'a' * 21}x{number}()V" for number in range(1000)])
    message = refused("convert", "rules.txt", "--include-method", r"^(a|a)*\d", "--to", "text",
                      "-o", "-", status=2)
    assert "match limit" in message


def test_type_arguments_that_double_at_each_level():
    profile = Profile()
    image = profile.image("A")
    level = profile.type(image, "N.T")
    for _ in range(60):
        level = profile.type(image, "N.T", profile.instance(level, level))
    assert "256 MiB" in refused("show", profile.save("a.aprof"))


def targets(*lines):
    return "schema: 1\ntargets:\n" + "".join(f"  {line}\n" for line in lines)


@pytest.mark.parametrize("text, cause", [
    (targets("t: &t {fresh: [" + "a," * 100000 + "]}", *(f"t{n}: *t" for n in range(4000))),
     "with its aliases"),
    (targets("t: {out: &s " + "a" * 400000 + ", fresh: [" + "*s," * 100000 + "]}"),
     "with its aliases"),
    (targets("t: {fresh: [" + "".join(f"&{n} a," for n in range(100000)) + "]}"), "1,000 anchors"),
    ("".join(f"%TAG !{n}! a\n" for n in range(60000)) + "---\n", "%TAG"),
    ("[" * 500000, "nested"),
    (targets(*(f"t{n}:" for n in range(80000))), "10,000 targets"),
    ("#" * (2 << 20), "1 MiB"),
], ids=range(7))
def test_hotset_yaml(text, cause):
    save("hotset.yaml", text)
    assert cause in refused(*EXPORT, status=2)


@pytest.mark.parametrize("decision, cause", [
    ("[" * 2000 + "0," * 500000 + "0" + "]" * 2000, "nested more than 32 deep"),
    ("[" + "{}," * 4000000 + "0]", "1,000,000 arrays and objects"),
    (" " * (65 << 20) + "0", "64 MiB"),
], ids=range(3))
def test_a_records_json(decision, cause):
    path = plant("store", "a", "v1") / "record.json"
    path.write_text(path.read_text().replace(
        '"runs": []', f'"runs": [{{"digest": "0", "decision": {{"a": {decision}}}}}]'))
    assert cause in refused(*EXPORT, status=4)


def test_a_long_fact_that_holds_for_many_lines():
    lines = [f"1 0 0 0\tC\tLa{number};\n" for number in range(20000)]
    save("tally", "hotset tally 1\nruntime art\nprofiles 1\n"
         f"1 0 0 0\tC\tLa;\tinput={'x' * 500000}\n{''.join(lines)}end\n")
    assert "limit" in refused("convert", "tally", "--to", "text", "-o", "-")


def test_a_profiler_that_never_stops_sending():
    with profiler(bytes(257 << 20)) as port:
        assert "more than 256 MiB" in refused("capture", "--port", port, "-o", "a.aprof")


def test_no_record_is_written_that_could_not_be_read():
    path = plant("store", "a", "v1") / "record.json"
    path.write_text(path.read_text().replace(
        '"runs": []', f'"runs": [{{"digest": "0", "decision": {{"a": [{"[]," * 999993}0]}}}}]'))
    assert "no room for another run" in refused("update", *EXPORT[1:], "--force", status=4)
    capped(*EXPORT)
