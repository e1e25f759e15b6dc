"""hotset dartino convert: program info in its three forms, sound and damaged."""

import json
from pathlib import Path

import pytest

from dartino.programs import MODELS, binary_form, first_form, later_form, offset, save, u24
from support import hotset

PROGRAM = first_form(("Shop", None), ("Shop", "größe"), (None, "main"), selectors=["sell"])


def convert(content, ending, **options):
    done = hotset("dartino", "convert", save("in", content), f"out.{ending}", **options)
    return done if done.returncode else Path(f"out.{ending}").read_bytes()


def test_binary_keeps_all_but_the_hashtag():
    done = hotset("dartino", "convert", save("in", PROGRAM), "out.bin")
    assert "no hashtag" in done.stderr
    assert json.loads(convert(Path("out.bin").read_bytes(), "json")) == {**PROGRAM, "hashtag": 0}


def test_binary_is_sorted_and_takes_the_last_pair_of_an_offset():
    info = {"strings": ["a", "bc"], "selectors": [1, -1], "hashtag": 1,
            "class-names": dict.fromkeys(MODELS, []),
            "function-names": dict.fromkeys(MODELS, [9, 0, 0xfffffe, 0, 5, 0, 9, 1, 7, 0, 7, -1])}
    assert convert(info, "bin") == binary_form(b"a\0bc\0", u24(2, 0xffffff),
                                               functions=u24(5, 0, 9, 2, 0xfffffe, 0))


def test_binary_has_no_name_in_either_half_of_a_pair():
    info = json.loads(convert(binary_form(b"a\0", functions=u24(5, 0xffffff, 0xffffff, 0)), "json"))
    assert info["function-names"]["b32float"] == [5, -1]


def test_binary_that_starts_like_json():
    name = "n" * (ord("{") - 1)
    assert json.loads(convert(binary_form(name.encode() + b"\0"), "json"))["strings"] == [name]


def test_an_offset_too_large_for_binary_writes_nothing():
    info = first_form((None, "main"))
    info["function-names"]["b32float"][0] = 0xffffff
    assert "16777215" in convert(info, "bin", status=3).stderr
    assert not Path("out.bin").exists()


def test_the_later_form_stays_itself_as_json():
    info = later_form("a:b#C", None, "a:b#C#f-method", selectors=["f", None], hashtag=-5)
    assert json.loads(convert(info, "json")) == info


def test_the_later_form_has_short_names_in_binary():
    later = later_form("a:b#C", "a:b#C#unary--method", "a:b#f-closure1-method", selectors=["g"])
    info = json.loads(convert(convert(later, "bin"), "json"))
    assert info["strings"] == ["g", "C", "unary-", "f.<anonymous>"]
    assert info["class-names"]["b32double"] == [offset(0), 1, offset(1), 1]
    assert info["function-names"]["b32double"] == [offset(1), 2, offset(2), 3]


def test_the_later_form_may_leave_a_name_out():
    later = later_form("a:b#C", None, selectors=[None, "g"])
    assert json.loads(convert(later, "json")) == later
    assert json.loads(convert(convert(later, "bin"), "json"))["selectors"] == [-1, 0]


def test_json_as_an_editor_saves_it():
    text = "\ufeff\r\n" + json.dumps(PROGRAM, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert convert(text, "json") == convert(PROGRAM, "json")


def test_the_form_is_named_where_the_ending_does_not_say():
    save("in", PROGRAM)
    assert "--to json" in hotset("dartino", "convert", "in", "-", status=2).stderr
    assert json.loads(hotset("dartino", "convert", "in", "-", "--to", "json").stdout) == PROGRAM


def with_pairs(pairs):
    return {**PROGRAM, "class-names": {**PROGRAM["class-names"], "b64float": pairs}}


DAMAGED = {
    "in:1:30: bad JSON": json.dumps(PROGRAM)[:30],
    "UTF-16 text": json.dumps(PROGRAM).encode("utf-16"),
    "it is UTF-16": json.dumps(PROGRAM).encode("utf-16-le"),
    "Git LFS": "version https://git-lfs.github.com/spec/v1\n",
    "`strings` must be an array": "[]",
    "`strings[0]` must be a string": {**PROGRAM, "strings": [1]},
    "`selectors` must be an array": {**PROGRAM, "selectors": None},
    "`selectors[1]` must be -1 or": {**PROGRAM, "selectors": [0, len(PROGRAM["strings"])]},
    "`hashtag` must be an integer": {**PROGRAM, "hashtag": "1"},
    "`function-names` must be an object": {**PROGRAM, "function-names": []},
    "`class-names.b64float` must be an array": with_pairs([1]),
    "`class-names.b64float` must be an array of offsets": with_pairs(None),
    "`class-names.b64float[4]` must be an offset": with_pairs([1, 0, 2, 0, "3", 0]),
    "`class-names.b64float[0]` must be an offset": with_pairs([-1, 0]),
    "`class-names.b64float[2]` must be an offset": with_pairs([1, 0, 1 << 32, 0]),
    "`class-names.b64float[1]` must be -1 or": with_pairs([1, -2]),
    "`program-object-names.b64double[1]` must be a string": later_form(7),
    "limit of 4096 bytes": first_form((None, "n" * 4097)),
    "offset 40: it is cut off": binary_form(b"abc\0")[:-1],
    "offset 44: bytes follow": binary_form(b"abc\0") + b"\0",
    "offset 43: it is cut off": binary_form(b"abc"),
    "offset 45: it is cut off": binary_form(b"a\0", selectors=bytes(4)),
    "offset 51: it is cut off": binary_form(b"a\0", classes=bytes(9)),
    "not the start of a string": binary_form(b"a\0", functions=u24(5, 1)),
    "offset 43: a name's offset": binary_form(selectors=u24(0)),
    "not UTF-8": binary_form(b"\xff\0"),
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_damage_is_named(cause):
    assert cause in convert(DAMAGED[cause], "json", status=3).stderr


def test_size_is_limited():
    with open("huge", "wb") as huge:
        huge.truncate((64 << 20) + 1)
    assert "limit of 64 MiB" in hotset("dartino", "convert", "huge", "out.bin", status=3).stderr
