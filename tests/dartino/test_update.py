"""Keeping a list of hot functions by revision."""

import json
from pathlib import Path

import pytest

from dartino.programs import HEADING, binary_form, first_form, later_form, save, ticks
from support import hotset, shared
from support.runs import listed

FUNCTIONS = ("Shop", "sell"), (None, "main"), ("Shop", "count"), ("Shop", "close")
PROGRAM = first_form(*FUNCTIONS)


def update(content, *flags, info=PROGRAM, revision="r1", **options):
    return hotset("update", "--store=store", "--revision", revision, "--base=latest", "--out=out",
                  "--app", save("app.info.json", info), "--fresh", save("run.ticks", content),
                  "--json", *flags, **options)


def reason(*arguments, **options):
    return json.loads(update(*arguments, **options).stdout)["reason"]


def test_the_corpus_lists_what_its_report_shows():
    corpus = shared("corpus/dartino")
    hotset("update", "--store=none", "--out=out", "--fresh", corpus / "ticks_plain.ticks", "--app",
           corpus / "app.info.json", "--min-samples=4")
    rows = (corpus / "ticks_plain.expected.txt").read_text(encoding="utf-8").splitlines()
    assert listed() == sorted(row.partition("% ")[2] for row in rows if "% " in row)
    assert sorted(path.name for path in Path("out").iterdir()) == ["decision.json", "methods.txt"]


def test_small_changes_add_up_across_exports():
    """Each export has its own hashtag and offsets."""
    flag = "--min-new-methods=2"
    assert reason(ticks(3), flag) == "first-profile"
    assert reason(ticks(0, 0, 1, hashtag=2), flag, revision="r2",
                  info=first_form(*reversed(FUNCTIONS), hashtag=2)) == "small-delta"
    assert listed() == ["Shop.sell"]
    assert reason(ticks(0, 0, 1), flag, revision="r3") == "new-methods"
    assert listed() == ["Shop.count", "Shop.sell", "main"]
    hotset("export", "--store=store", "--base=r2", "--revision=r2", "--out=old")
    assert listed("old/methods.txt") == ["Shop.sell"]


def test_functions_that_are_gone_make_the_list_stale():
    update(ticks(1, 1, 1))
    assert reason(ticks(1), "--min-new-methods=2", revision="r2",
                  info=first_form(FUNCTIONS[0])) == "stale"
    assert listed() == ["Shop.sell"]


@pytest.mark.parametrize("flag, names", [
    ("--min-samples=3", ["Shop.sell", "main"]),
    ("--sample-coverage=60", ["Shop.sell"]),
    ("--sample-coverage=61", ["Shop.sell", "main"]),
    ("--exclude-type=^Shop$", [HEADING.strip(), "main"]),
])
def test_hotness(flag, names):
    update(ticks(6, 3, 1), flag)
    assert listed() == names


def test_nothing_hot_says_why():
    assert "none of its 2 functions is hot" in update(ticks(6, 3), "--min-samples=7",
                                                      status=3).stderr


def test_the_later_form_keeps_whole_names():
    names = ["package:a/a.dart#C#--method", "package:a/a.dart#f-getter"]
    update(ticks(1, 1, 1), info=later_form(*names, "package:a/a.dart#C"))
    assert listed() == names


def test_several_snapshots_in_one_vm():
    content = ticks(1) + ticks(2, hashtag=7)
    assert "left out 2 ticks of other snapshots" in update(content).stderr
    assert listed() == ["Shop.sell"]
    other = save("other.json", first_form((None, "serve"), hashtag=7))
    update(content, "--app", other, "--force")
    assert listed() == ["Shop.sell", "serve"]


def test_a_list_reads_back_whatever_the_names():
    info = first_form(*[(None, name) for name in ("#a", " b ", "c\nd", "e\\f", "<<<<<<<", "größe")])
    update(ticks(*[1] * 6), info=info)
    first = Path("out/methods.txt").read_bytes()
    assert first.decode().startswith(HEADING) and len(listed()) == 7
    update(b"\xef\xbb\xbf" + first.replace(b"\n", b"\r\n\r\n  "), "--store=other", info=info)
    assert Path("out/methods.txt").read_bytes() == first


@pytest.mark.parametrize("content, info, cause", [
    (ticks(1, hashtag=2), PROGRAM, "the hashtag is 0x2 there, 0xcafe in app.info.json"),
    (ticks(1), first_form(("Shop", None)), "no tick of run.ticks is in a function"),
    (ticks(), PROGRAM, "no tick in Dart code"),
    (ticks(1), binary_form(), "no hashtag"),
    ("Shop.sell\n".encode("utf-16"), PROGRAM, "run.ticks is UTF-16"),
    ("version https://git-lfs.github.com/spec/v1\n", PROGRAM, "run.ticks is a Git LFS pointer"),
    (HEADING + "<<<<<<< HEAD\n", PROGRAM, "run.ticks:2: a merge conflict"),
], ids=lambda value: str(value)[-20:])
def test_refusals_write_nothing(content, info, cause):
    assert cause in update(content, info=info, status=3).stderr
    assert not Path("out").exists()


def test_ticks_need_program_info():
    done = hotset("update", "--store=none", "--out=out", "--fresh", save("t", ticks(1)), status=3)
    assert "--app X.info.json" in done.stderr


@pytest.mark.parametrize("text", [
    "Shop.sell\n", "Ärger.==\n", "Alpha\n_Shop.[]\nmain\n", "package:a/b.dart#main-method\n",
    HEADING + "main\n", HEADING + "Nettracer.run\n", HEADING + "PERFILE2.open\n",
    HEADING + "0xe\n"])
def test_a_list_has_a_heading_only_where_its_names_do_not_show_what_it_is(text):
    hotset("update", "--store=none", "--out=out", "--fresh", save("hot.txt", text))
    assert Path("out/methods.txt").read_text(encoding="utf-8") == text


@pytest.mark.parametrize("text", ["main\n", "device.prof\n", "Not found.\n", "LICENSE\n"])
def test_other_text_is_no_list(text):
    hotset("update", "--store=none", "--out=out", "--fresh", save("hot.txt", text), status=3)


def test_a_first_export_is_empty():
    hotset("export", "--store=store", "--revision=1", "--out=out", "--app", save("i", PROGRAM))
    assert listed() == []


def test_too_few_ticks_are_not_called_an_empty_file():
    assert "run.ticks has no hot method" in update(ticks(3), "--min-samples=4", status=3).stderr
