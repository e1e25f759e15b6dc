"""hotset dartino ticks."""

import pytest

from dartino.programs import MODELS, binary_form, first_form, later_form, save, ticks
from support import hotset

PROGRAM = first_form(("Shop", "sell"), (None, "main"), ("Shop", None))
REPORT = """\
# Tick based profiler result.
 - 50% main
 - 33% Shop.sell
# ticks in interpreter=6
"""


def report(content, info=PROGRAM, **options):
    return hotset("dartino", "ticks", save("ticks", content), save("info", info), **options)


def rows(content, info):
    return report(content, info).stdout.splitlines()[1:-1]


@pytest.mark.parametrize("model", MODELS)
def test_the_file_picks_the_model(model):
    info = first_form(("Shop", "sell"), (None, "main"), ("Shop", None))
    info["function-names"] = {**dict.fromkeys(MODELS, []), model: info["function-names"][model]}
    assert report(ticks(2, 3, 1, model=model), info).stdout == REPORT


@pytest.mark.parametrize("ending", ["\r\n", "\r", " \n\n\t"])
def test_as_people_save_it(ending):
    done = report("\ufeff" + ticks(2, 3, 1).replace("\n", ending))
    assert (done.stdout, done.stderr) == (REPORT, "")


def test_the_last_property_counts_wherever_it_is():
    content = ("discarded=many\nmodel=b64float\n" + ticks(2, 3, 1).replace("model=b32double", "") +
               "rate=100\nmodel=b32double\ndiscarded=7\n")
    done = report(content)
    assert done.stdout == REPORT + "  discarded=7\n"
    assert "memory model changes" in done.stderr


def test_what_is_passed_over_is_told():
    done = report(ticks(2, 3, 1).replace("discarded=0\n", "hello\n0x8000,0x7"))
    assert done.stdout == REPORT
    assert "ticks:9: this is no tick; passed over 2 lines" in done.stderr
    assert "cut off, or the VM died" in done.stderr


def test_hashtags_are_compared_in_32_bits():
    info = {**PROGRAM, "hashtag": -2}
    assert report(ticks(2, 3, 1, hashtag=(1 << 64) - 2), info).stdout == REPORT
    done = report(ticks(2, 3, 1, hashtag=2), info)
    assert done.stdout.endswith("interpreter=0\n  other_snapshot=6\n")
    assert "another snapshot" in done.stderr


def test_one_name_is_one_row_and_under_two_percent_is_none():
    info = first_form(("<internal>", "call"), (None, "a"), ("<internal>", "call"), (None, "b"))
    assert rows(ticks(2, 193, 2, 3), info) == [" - 96% a", " -  2% <internal>.call"]


def test_empty_tables_name_nothing():
    assert report(ticks(4), first_form()).stdout.splitlines()[1:] == ["# ticks in interpreter=4"]


def test_the_later_form_counts_by_whole_name_and_prints_a_short_one():
    info = later_form("a:a#f-getter", "a:b#f-getter", "my-lib:c#C#g-closure0-closure12-method",
                      "a:a#C#unary--method", "get-field0", "a:a#C#h-tearoff",
                      "a:a#f-closure0-class", "my-lib:c#C", None)
    assert rows(ticks(30, 20, 15, 10, 6, 4, 5, 5, 5), info) == [
        " - 30% f", " - 20% f", " - 15% C.g.<anonymous>.<anonymous>", " - 10% C.unary",
        " -  6% get-field0", " -  4% C.h"]


@pytest.mark.parametrize("content, info, cause", [
    (ticks(1), binary_form(), "no hashtag"),
    (ticks(1) + "discarded=-1\n", PROGRAM, "ticks:5: `discarded` is not a number"),
    (ticks(1) + "0x1,0x100000000,0x1\n", PROGRAM, "ticks:5: the bytecode offset"),
    (ticks(1, model="b32float").replace("32", "16"), PROGRAM, "ticks:2: Memory model"),
    ("", PROGRAM, "Memory model absent"),
    (ticks(1).encode("utf-16"), PROGRAM, "UTF-16"),
    (PROGRAM, ticks(1), "the tick file comes first"),
], ids=lambda value: str(value)[-20:])
def test_refusals(content, info, cause):
    done = report(content, info, status=3)
    assert cause in done.stderr and done.stdout == ""
