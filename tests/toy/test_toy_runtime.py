"""A runtime is its folder and one row: with those, every general command works on it.

cmake/toy.cmake links hotset-toy from the program's own objects, runtime/ and a table with that row.
"""

import json
from pathlib import Path

import pytest

from support import HOTSET, ROOT, hotset, run
from support.runs import listed, validate

TOY = HOTSET.with_name("hotset-toy")
METHODS = {"Cart.add": "b1", "Cart.clear": "b2", "Shop.open": "b3", "Shop.close": "b4"}


def toy(*arguments, **options):
    return run(TOY, *arguments, **options)


def write(path, *lines):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("".join(f"{line}\n" for line in lines))
    return path


def app(path, methods):
    return write(path, "toy app", *(f"{name} {body}" for name, body in methods.items()))


def profile(path, *names):
    return write(path, "toy profile", *names)


def update(revision, *flags):
    done = toy("update", "--store", "store", "--revision", revision, "--out", "out", "--json",
               "--min-new-methods", "2", *flags)
    return validate(json.loads(done.stdout), "decision")


@pytest.fixture
def first():
    return update("v1", "--app", app("v1.app", METHODS),
                  "--fresh", profile("run.txt", "Cart.add", "Shop.open", "Gone.method"))


def test_the_table_gains_one_row_and_the_program_knows_nothing_else_of_it():
    table = (HOTSET.parent / "generated/toy_table.c").read_text()
    assert table.count("toy") == 1
    assert table.replace(" ROW(hs_toy_runtime)", "") == (ROOT / "src/runtimes/table.c").read_text()
    refused = hotset("update", "--store", "none", "--out", "out", "--app", app("a", METHODS),
                     status=3)
    assert "a is not an app" in refused.stderr


def test_a_compile_a_skip_and_a_compile(first):
    assert (first["runtime"], first["reason"]) == ("toy", "first-profile")
    assert (first["methods"]["new"], first["methods"]["unmatched"]) == (2, 1)
    assert listed() == ["toy profile", "Cart.add", "Shop.open"]
    assert listed("out/reference.toy") == ["b1", "b3"]

    second = update("v2", "--base", "v1", "--app", "v1.app", "--fresh", profile("a", "Cart.clear"))
    assert second["verdict"] == "skip"
    third = update("v3", "--base", "v2", "--app", "v1.app", "--fresh", profile("b", "Shop.close"))
    assert (third["reason"], third["methods"]["new"]) == ("new-methods", 2)
    assert listed()[1:] == sorted(METHODS)
    log = toy("log", "--store", "store").stdout.splitlines()
    assert [line.split()[:2] for line in log[1:]] == [
        ["v3", "compile"], ["v2", "skip"], ["v1", "compile"]]


def test_a_renamed_method_is_carried_and_explained(first):
    app("v2.app", {"Basket.put": "b1", "Shop.open": "b3"})
    decision = update("v2", "--base", "v1", "--app", "v2.app")
    assert (decision["verdict"], decision["methods"]["carried"]) == ("skip", 1)

    toy("export", "--store", "store", "--base", "v1", "--app", "v2.app", "--out", "exported")
    assert listed("exported/methods.txt") == ["toy profile", "Basket.put", "Shop.open"]
    assert listed("exported/count.txt") == ["2"]

    [match] = json.loads(toy("explain", "Cart.add", "--store", "store", "--json").stdout)["matches"]
    assert (match["name"], match["listed_as"]) == ("Basket.put", "Cart.add")
    assert "Basket.put" in toy("report", "--store", "store", "-o", "-").stdout


def test_a_repeat_is_answered_from_the_receipt(first):
    # Only a run that goes by the receipt leaves the lists unread.
    write("store/default/named/v1/reference.txt", "damaged")
    assert update("v1", "--app", "v1.app", "--fresh", "run.txt") == first
    Path("out/reference.toy").unlink()
    toy("update", "--store", "store", "--revision", "v1", "--out", "out", "--min-new-methods", "2",
        "--app", "v1.app", "--fresh", "run.txt", status=4)


def test_folders_of_apps_and_of_profiles_with_sidecars():
    app("build/cart", {"Cart.add": "b1"})
    app("build/shop", {"Shop.open": "b3"})
    write("build/README", "no app")
    profile("runs/one", "Cart.add", "Shop.open")
    write("runs/one.toynotes", "known by its name")
    write("runs/other", "toy notes")
    decision = update("v1", "--app", "build", "--fresh", "runs")
    assert (decision["input_count"], decision["methods"]["new"]) == (1, 2)


def test_another_runtime_takes_over_the_out_folder(first):
    toy("update", "--store", "none", "--out", "out", "--fresh", write("rules", "HLa/B;->f()V"))
    assert not Path("out/reference.toy").exists()


def test_the_commands_on_files():
    app("app", METHODS)
    profile("a", "Cart.add", "Shop.open")
    profile("b", "Cart.add", "Gone.method")
    assert toy("convert", "a", "--app", "app", "--exclude-type", "Cart", "--to", "toy-bodies",
               "-o", "-").stdout == "b3\n"
    assert "\n  toy-bodies  " in toy("convert", "--help").stdout
    shown = json.loads(toy("show", "a", "--json").stdout)
    assert (shown["format"], shown["methods"]) == ("toy-profile", 2)
    assert json.loads(toy("show", "app", "--json").stdout)["kind"] == "an app for Toy"
    changes = json.loads(toy("diff", "a", "b", "--json").stdout)["entries"]
    assert [(one["change"], one["name"]) for one in changes] == [
        ("added", "Gone.method"), ("removed", "Shop.open")]

    toy("tally", "a", "b", "-o", "both")
    assert toy("convert", "both", "--min-share", "100", "--to", "text", "-o", "-"
               ).stdout == "toy profile\nCart.add\n"

    findings = toy("check", "b", "--app", "app", "--max-unmatched", "0", status=1).stdout
    assert "there is no Gone.method" in findings and "max-unmatched is 0" in findings


@pytest.mark.parametrize("flags, status, message", [
    (["--app", "junk"], 3, "Dartino's program info, or a toy app"),
    (["--app", "empty"], 3, "no .NET assembly or toy app in it"),
    (["--app", "app", "--mapping", "junk"], 2, "--mapping needs the Android app"),
    (["--app", "app", "--fresh", "junk"], 3, "junk is no kind of profile for Toy"),
    (["--app", "app", "--emit", "aprof=x"], 2, "choose one of text, toy-bodies"),
])
def test_messages_know_of_it(flags, status, message):
    app("app", METHODS)
    write("junk", "junk")
    Path("empty").mkdir()
    assert message in toy("update", "--store", "none", "--out", "out", *flags, status=status).stderr
