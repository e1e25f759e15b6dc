"""A Mono profile through a refactor, and the rules that it must hold."""

from pathlib import Path

import pytest

from support import git, hotset, run, tool
from support.dotnet import csc
from support.mono import PROGRAMS, record
from support.runs import as_text, listed, update


def build(folder, *options):
    Path(folder).mkdir()
    run(tool("mcs"), *options, f"-out:{folder}/Store.exe", PROGRAMS / "Lambdas.cs")
    record(folder, "aot:output=run.aprof")
    return as_text(f"{folder}/run.aprof", "--app", folder)


def of_the_app(lines):
    return [line for line in lines if "[Store]" in line]


def test_the_next_revision_has_what_a_recording_of_it_has():
    first, following = build("first"), build("next", "-define:NEXT")
    assert "[Store]Store:<Main>m__0 int(int)" in first
    git.init()
    git.commit()
    update("--app=first", "--fresh=first/run.aprof")
    git.commit()
    changes = update("--app=next")["methods"]
    assert changes["lost"] == 0 and changes["carried"] > 10
    hotset("export", "--app=next", "--out=out")
    assert of_the_app(listed()) == of_the_app(following)
    assert as_text("out/reference.aprof") == listed()


def test_roslyns_numbers_and_a_lambda_that_is_gone():
    csc("first/Store.dll", PROGRAMS / "Lambdas.cs")
    csc("next/Store.dll", PROGRAMS / "Lambdas.cs", "-define:NEXT")
    Path("list").write_text("[Store]Store/<>c:<Main>b__4_0 int(int)\n"
                            "[Store]Store/<>c:<Main>b__4_2 int(int)\n"
                            "[Store]Store/<>c__DisplayClass4_0\n"
                            "[Store]Store/<Pay>d__3:MoveNext void()\n")
    hotset("export", "--reference=list", "--old-app=next", "--app=first", "--out=out")
    assert listed() == ["[Store]Store/<>c:<Main>b__3_1 int(int)",
                        "[Store]Store/<>c__DisplayClass3_0",
                        "[Store]Store/<Pay>d__2:MoveNext void()"]


def test_an_assembly_that_is_no_longer_given_keeps_its_names():
    build("first")
    run(tool("mcs"), "-unsafe", "-t:library", "-out:Parts.dll", PROGRAMS / "Parts.cs")
    update("--store=store", "--revision=1", "--app=first", "--fresh=first/run.aprof")
    hotset("export", "--store=store", "--revision=1", "--app=Parts.dll", "--out=again")
    assert listed("again/methods.txt") == listed()


def test_what_is_carried_in_a_whole_assembly_does_not_count():
    build("first"), build("next", "-define:NEXT")
    Path("list").write_text("[Store]Store:<Main>m__0 int(int)\n"
                            "[mscorlib]System.Int32:Parse int(string)\n")
    decision = update("--reference=list", "--old-app=first", "--app=next", "--whole-assembly=Store",
                      "--min-new-methods=1")
    assert (decision["verdict"], decision["methods"]["carried"]) == ("skip", 0)


@pytest.mark.parametrize("rule, is_held", [
    ("[App]Shop.Cart:Add void(int)", True), ("[App]Shop.Cart:Add", True), ("Shop.Cart.Add", True),
    ("[App]Shop.*", True), ("[App]Shop.Till", True), ("[App]Shop.Cart:Add void()", False),
    ("[Lib]*", False),
])
def test_check_requires_a_rule(rule, is_held):
    Path("list").write_text("[App]Shop.Cart:Add void(int)\n[App]Shop.Till\n")
    done = hotset("check", "list", "--store=none", "--require-rule", rule, status=int(not is_held))
    assert (f"the required rule {rule} is missing" in done.stdout) != is_held
