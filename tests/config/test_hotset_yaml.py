"""Targets in hotset.yaml, and what is said about a wrong one."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from support import ROOT, git, hotset
from support.dex import apk, numbered, rules
from support.runs import listed, refusal, state, validate

TWO_TARGETS = """\
schema: 1
targets:
  phone: &common
    app: build/app.apk
    fresh: [profiles/phone.txt]
    out: build/phone
    min-new-methods: 7
    emit: {startup: build/phone startup.txt}
  watch:
    <<: *common
    fresh: profiles/watch.txt
    out: build/watch
    emit: []
"""


@pytest.fixture(autouse=True)
def project(scratch):
    git.init()
    apk("build/app.apk", numbered(0, 9))
    rules("profiles/phone.txt", numbered(0, 5))
    rules("profiles/watch.txt", numbered(0, 2))
    Path("hotset.yaml").write_text(TWO_TARGETS)


def decisions(*words, **options):
    text = hotset("update", "--json", *words, **options).stdout
    lines = [text] if text.startswith("{\n") else text.splitlines()
    return [validate(json.loads(line), "decision") for line in lines]


def test_every_target_is_updated_from_any_folder():
    validate(yaml.safe_load(TWO_TARGETS), "hotset")
    found = decisions(cwd="profiles")
    assert [(one["target"], one["methods"]["new"], one["methods"]["threshold"]) for one in found
            ] == [("phone", 5, 7), ("watch", 2, 7)]
    assert len(listed("build/phone startup.txt")) == 5
    assert len(listed("build/watch/methods.txt")) == 2


def test_flags_win_and_are_relative_to_where_they_are_typed():
    [one] = decisions("watch", "--fresh", "phone.txt", "--min-new-methods=3", cwd="profiles")
    assert (one["input_count"], one["methods"]["new"], one["methods"]["threshold"]) == (1, 5, 3)
    assert not Path("build/phone").exists()


def test_one_bad_target_leaves_them_all():
    Path("profiles/watch.txt").unlink()
    before = state()
    assert "target watch" in refusal("update")
    assert state() == before


def test_a_file_elsewhere_or_none():
    Path("hotset.yaml").rename("other.yaml")
    assert len(decisions("--config", "../other.yaml", cwd="build")) == 2
    Path("hotset.yaml").write_text("[")
    [one] = decisions("--config", "none", "--fresh", "profiles/watch.txt", "--out", "out")
    assert one["target"] == "default"


def test_commands_for_one_target_ask_which():
    decisions()
    assert "name one, such as phone" in refusal("export", "--out", "out", status=2)
    assert "such as --target phone" in refusal("explain", "run", status=2)
    assert "did you mean watch?" in refusal("log", "wacth", status=2)
    hotset("export", "watch", "--out", "out")
    assert len(listed()) == 2


@pytest.mark.parametrize("saved", [("\ufeff" + TWO_TARGETS.replace("\n", "\r\n")).encode(),
                                   TWO_TARGETS.encode("utf-16")])
def test_as_windows_saves_it(saved):
    clean = decisions("--dry-run")
    Path("hotset.yaml").write_bytes(saved)
    assert decisions("--dry-run") == clean


TARGET = "schema: 1\ntargets:\n  a:\n"


@pytest.mark.parametrize("text, message", [
    (TARGET + "    min-new-method: 3\n", "4:5: unknown key.*did you mean `min-new-methods`"),
    (TARGET + "    min_new_methods: 3\n", "4:5: unknown key.*did you mean `min-new-methods`"),
    (TARGET + "    min-new-methods: few\n", "4:22: .*few"),
    (TARGET + "    out: [a, b]\n", "4:10: out takes one value"),
    (TARGET + "    force: maybe\n", "4:12: .*maybe"),
    (TARGET + "    credit: all\n", "4:13: .*top"),
    (TARGET + "out: a\n", "4:1: unknown key `out`.*under `targets:`"),
    ("schema: 1\ntargets:\n  ../up: {}\n", "3:3: .*cannot name a target"),
    ("schema: 2\ntargets: {a: {}}\n", "1:9: this hotset reads schema 1"),
    ("targets: {a: {}}\n", "1:1: `schema: 1` is missing"),
    ("schema: 1\ntargets: {}\n", "2:10: `targets` has no target"),
    ("schema: 1\ntargets:\n", "2:9: `targets` has no target"),
    ("schema: 1\n", "1:1: `targets:` is missing"),
    ("schema: one\ntargets: {a: {}}\n", "1:9: this hotset reads schema 1, not `one`"),
    ("schema: 1\ntarget: {}\nother: 1\n", "2:1: unknown key `target`.*did you mean `targets`"),
    (TARGET + "    colour: red\n", "4:5: unknown key `colour`.*flags of `hotset update --help`"),
    ("- schema: 1\n", "1:1: the file must be lines of `key: value`"),
    ("schema: 1\ntargets: [a]\n", "2:10: `targets` must be lines of `key: value`"),
    (TARGET + "    app.apk\n", "4:5: a target must be lines of `key: value`"),
    (TARGET + "    out: {a: b}\n", "4:10: out takes one value"),
    (TARGET + "    emit: {text: [a], startup: b}\n", "4:18: emit takes one value"),
    (TARGET + "    out: ~\n", "4:10: .*out"),
    (TARGET + "    out: null\n", "4:10: .*out"),
    (TARGET + "    out: Null\n", "4:10: .*out"),
])
def test_the_program_and_the_schema_refuse_the_same(text, message):
    Path("hotset.yaml").write_text(text)
    assert re.search("hotset.yaml:" + message, refusal("update", status=2), re.DOTALL)
    with pytest.raises(jsonschema.ValidationError):
        validate(yaml.safe_load(text), "hotset")


@pytest.mark.parametrize("text, message", [
    (TARGET + "    out: a\n    out: b\n", "5:5: `out` is there twice"),
    (TARGET + "    include-type: [a, '(']\n", "4:23: the pattern .*missing closing"),
    (TARGET + "    emit: txt=a\n", "4:11: there is no format `txt`"),
    (TARGET + "\tout: a\n", "4:1: .*never with tabs"),
    (TARGET + "    out: *nothing\n", "4:10: .*alias"),
    (TARGET + "---\nschema: 1\n", "4:1: a second document"),
    ("[" * 1000, r"1:\d+: this is nested too deeply"),
    ("", " is empty"),
    (TARGET + "    fresh: [!old a.txt]\n", "4:13: `!old` is a YAML tag.*in quotes"),
    (TARGET + "    fresh: !folder [a]\n", "4:12: `!folder` is a YAML tag"),
    (TARGET + '    "out\\0put": a\n', "4:5: a key must be a name"),
    (TARGET + "    [out]: a\n", "4:5: a key must be a name"),
    (TARGET + "    out: NULL\n", "4:10: .*out"),
    (TARGET + '    out: "a\\0b"\n', "4:10: out has a NUL character"),
    (TARGET + "    <<: [[{out: a}]]\n", "4:10: what `<<` takes must be lines of `key: value`"),
    (TARGET + "    emit: {text: a, text: b}\n", "4:21: `text` is there twice"),
    (TARGET + "    out: &x a\n    app: &x b\n", "5:10: an anchor of this name is there already"),
    ("schema: 1\ntargets:\n  a: &a {<<: *a}\n", "3:6: `<<` takes in more than 64 mappings"),
])
def test_bad_yaml(text, message):
    Path("hotset.yaml").write_text(text)
    assert re.search("hotset.yaml:?" + message, refusal("update", status=2), re.DOTALL)


@pytest.mark.parametrize("word", ["true", "True", "TRUE", "false", "False", "FALSE"])
def test_a_switch_takes_each_spelling_of_yaml(word):
    decisions()
    git.commit()
    Path("hotset.yaml").write_text(TWO_TARGETS + f"    force: {word}\n")
    [one] = decisions("watch")
    assert one["verdict"] == ("compile" if word.lower() == "true" else "skip")


def test_merge_keys_may_be_lists_and_chains():
    Path("hotset.yaml").write_text(TWO_TARGETS.replace("watch:", "watch: &watch") + """\
  car: &car {<<: *watch, out: !!str build/car, min-new-methods: 9}
  tv: {<<: [*watch, *car], out: build/tv}
""")
    assert [(one["methods"]["new"], one["methods"]["threshold"]) for one in decisions("car", "tv")
            ] == [(2, 9), (2, 7)]


def test_the_keys_are_the_flags_of_update_check_and_export():
    schema = json.loads((ROOT / "schemas/hotset.schema.json").read_text())
    flags = {flag for command in ("update", "check", "export") for flag in re.findall(
        r"^ +--([a-z-]+)", hotset(command, "--help").stdout, re.MULTILINE)}
    no_settings = {"config", "help", "staged", "fix", "all", "target"}
    assert set(schema["$defs"]["target"]["properties"]) == flags - no_settings


def test_the_examples_fit_the_schema():
    examples = list(ROOT.glob("examples/**/hotset.yaml"))
    assert examples
    for path in examples:
        validate(yaml.safe_load(path.read_text()), "hotset")
