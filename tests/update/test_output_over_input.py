"""An output is given the path of an input."""

import shutil
from pathlib import Path

import pytest

from dartino import programs
from support import git, hotset
from support.dex import apk, numbered, rules
from support.runs import as_text, listed, refusal, state, update


@pytest.fixture(autouse=True)
def files(scratch):
    git.init()
    apk("app.apk", numbered(0, 400))
    apk("old.apk", numbered(0, 300))
    apk("splits/base.apk", numbered(0, 400))
    Path("mapping.txt").write_text("app.Main -> app.Main:\n")
    Path("ours.yaml").write_text("schema: 1\ntargets:\n  default: {}\n")
    rules("kept.txt", numbered(0, 200), "HP")
    for name in "fresh.txt", "folder/a.txt", "out/methods.txt", "out/startup.txt":
        rules(name, numbered(200, 205))
    Path("link.txt").symlink_to("fresh.txt")
    Path("folder/link.txt").symlink_to("../fresh.txt")
    for name in "folder/device.prof", "out/reference.prof":
        hotset("convert", "fresh.txt", "--app=app.apk", "--to=art-015", "-o", name)
    hotset("tally", "fresh.txt", "-o", "all.tally")
    hotset("embed", "app.apk", "--reference=kept.txt", "-o", "profiled.apk")
    programs.save("info", programs.first_form(("Shop", None), ("Shop", "sell")))


KEPT = "--out=o --reference=kept.txt"


@pytest.mark.parametrize("victim, command", [
    ("fresh.txt", f"update {KEPT} --fresh=fresh.txt --emit=text=fresh.txt"),
    ("fresh.txt", "update --out=o --fresh=fresh.txt --emit=text=./folder/../fresh.txt"),
    ("fresh.txt", "update --out=o --fresh=fresh.txt --emit=text=link.txt"),
    ("link.txt", "update --out=o --fresh=link.txt --depfile=fresh.txt"),
    ("folder/link.txt", "update --out=o --app=app.apk --fresh=folder --emit=text=fresh.txt"),
    ("fresh.txt", "update --out=o --fresh-startup=fresh.txt --emit=startup=fresh.txt"),
    ("fresh.txt", "update --out=o --fresh=fresh.txt --emit=text=fresh.txt --dry-run"),
    ("out/methods.txt", "update --out=out --fresh=out/methods.txt"),
    ("out/reference.prof", "update --out=out --app=app.apk --fresh=out/reference.prof"),
    ("out/startup.txt", "update --out=out --reference=out/startup.txt --fresh-startup=fresh.txt"),
    ("kept.txt", f"update {KEPT} --fresh=fresh.txt --emit=startup=kept.txt"),
    ("kept.txt", f"update {KEPT} --fresh=fresh.txt --depfile=kept.txt"),
    ("kept.txt", f"update {KEPT} --app=app.apk --emit=profm=kept.txt"),
    ("app.apk", f"update {KEPT} --app=app.apk --emit=dm=app.apk"),
    ("old.apk", f"update {KEPT} --app=app.apk --old-app=old.apk --emit=dm=old.apk"),
    ("splits/base.apk", "update --out=o --app=splits --emit=text=splits/base.apk"),
    ("mapping.txt", "update --out=o --app=app.apk --mapping=mapping.txt --depfile=mapping.txt"),
    ("ours.yaml", "update --out=o --config=ours.yaml --emit=text=ours.yaml"),
    ("kept.txt", f"export {KEPT} --emit=startup=kept.txt"),
    ("splits/base.apk", f"export {KEPT} --app=splits --emit=dm=splits/base.apk"),
    ("all.tally", "export --out=o --reference=all.tally --emit=text=all.tally"),
    ("profiled.apk", "export --out=o --reference=profiled.apk --app=app.apk "
                     "--emit=text=profiled.apk"),
    ("profiled.apk", "convert profiled.apk --to=text -o profiled.apk"),
    ("folder/a.txt", "convert folder --app=app.apk --to=startup -o folder/a.txt"),
    ("folder/device.prof", "convert folder --app=app.apk --to=profm -o folder/device.prof"),
    ("out/reference.prof", "convert out --app=old.apk --skip-bad --to=text -o out/reference.prof"),
    ("ours.yaml", "report --config=ours.yaml -o ours.yaml"),
    ("app.apk", "convert fresh.txt --app=app.apk --to=dm -o app.apk"),
    ("mapping.txt", "convert fresh.txt --app=app.apk --mapping=mapping.txt --to=text "
                    "-o mapping.txt"),
    ("all.tally", "convert all.tally --to=text -o all.tally"),
    ("kept.txt", "convert kept.txt --to=startup -o kept.txt"),
    ("fresh.txt", "tally fresh.txt -o fresh.txt"),
    ("app.apk", "tally fresh.txt --app=app.apk -o app.apk"),
    ("folder/a.txt", "tally folder --app=app.apk -o folder/a.txt"),
    ("info", "dartino convert info info --to=json"),
    ("app.apk", "profgen bin fresh.txt -a app.apk -o app.apk"),
    ("fresh.txt", "profgen bin fresh.txt -a app.apk -o a.prof -om fresh.txt"),
])
def test_it_is_refused(victim, command):
    before = state()
    message = refusal(*command.split(), status=1 if command.startswith("profgen") else 2)
    assert f"{victim} is an input, and an output would replace it" in message
    assert state() == before


@pytest.mark.parametrize("key, value", [("fresh", "[kept.txt]"), ("reference", "kept.txt")])
def test_one_target_does_not_replace_the_input_of_another(key, value):
    Path("hotset.yaml").write_text(f"""schema: 1\ntargets:
        phone: {{out: a, emit: [text=kept.txt], fresh: [fresh.txt]}}
        watch: {{out: b, {key}: {value}}}\n""")
    assert "kept.txt is an input" in refusal("update", status=2)
    assert len(listed("kept.txt")) == 200


def test_no_output_goes_into_a_record():
    flags = ["--store=records", "--revision=v1", "--fresh=fresh.txt"]
    update(*flags, out="records")
    before = state()
    assert "would change a record" in refusal(
        "update", *flags, "--out=o", "--emit=text=records/default/named/v1/pending.txt", status=2)
    assert "would change a record" in refusal(
        "report", *flags[:2], "-o", "records/default/named/v1/record.json", status=2)
    assert state() == before


@pytest.mark.parametrize("reference, flags", [
    ("kept.txt", ["--emit=text=kept.txt"]), ("kept.txt", ["--emit=art-015=kept.txt"]),
    ("kept.txt", ["--emit=text=kept.txt", "--fresh=kept.txt"]),
    ("out/methods.txt", []), ("out/reference.prof", [])])
def test_a_reference_is_rewritten_as_a_reference(reference, flags):
    before = len(as_text(reference, "--app=app.apk"))
    rules("more.txt", numbered(250, 400))
    update("--app=app.apk", "--reference", reference, "--fresh=more.txt", *flags)
    assert len(as_text(reference, "--app=app.apk")) == before + 150


def test_a_fresh_folder_holds_the_outputs():
    for _ in range(2):
        decision = update("--app=app.apk", "--fresh=folder", "--emit=text=folder/all.txt",
                          "--depfile=folder/d", "--store=none", out="folder/out")
        assert [one["name"] for one in decision["inputs"]] == ["a.txt", "device.prof", "link.txt"]


def test_a_first_run_says_that_it_replaces_a_file_in_a_fresh_folder():
    command = "update", *KEPT.split(), "--app=app.apk", "--fresh=folder", "--emit=text=folder/a.txt"
    assert "folder/a.txt is among the fresh profiles" in hotset(*command).stderr
    assert not hotset(*command, "--force").stderr


def test_profgen_does_not_write_both_of_its_outputs_to_one_file():
    assert "x would be written twice" in refusal(
        "profgen", "bin", "fresh.txt", "-a", "app.apk", "-o", "x", "-om", "./x", status=1)


def test_a_union_may_replace_an_input_that_it_holds():
    hotset("convert", "kept.txt", "fresh.txt", "--to=text", "-o", "kept.txt")
    assert len(listed("kept.txt")) == 205
    hotset("convert", "kept.txt", "--app=app.apk", "--to=art-015", "-o", "kept.txt")
    for _ in range(2):
        hotset("convert", "kept.txt", "--app=app.apk", "--to=dm", "-o", "kept.txt")
    assert len(as_text("kept.txt", "--app=app.apk")) == 205
    assert "2 profiles" in hotset("tally", "all.tally", "fresh.txt", "-o", "all.tally").stderr
    shutil.copy("all.tally", "folder")
    assert "3 profiles" in hotset("tally", "folder", "--app=app.apk", "-o",
                                  "folder/all.tally").stderr
