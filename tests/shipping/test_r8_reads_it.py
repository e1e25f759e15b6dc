"""No list that hotset writes for an Android build has a line that fails the build.

What is refused was read in R8's HumanReadableArtProfileParser, which reads a startup profile, and
in profgen's parseRule, which reads the baseline rules.
"""

import json
from pathlib import Path

import pytest

from support import hotset
from support.dex import numbered, rules
from support.runs import as_text, listed, update

TAKEN = ["HSPLa/B;->f([I)[J", "La/B;", "[[La/B;"]
REFUSED_BY_BOTH = ["HSP[I->clone()Ljava/lang/Object;", "HSP[La/B;->clone()Ljava/lang/Object;", "I"]
REFUSED_BY_R8 = ["HSPLa/B;->f(V)V", "La/B\ufeff;", "[I", "[[B"]
REFUSED_BY_PROFGEN = ["HSPLa/B;->g()La/C D;", "HSPLa/B;->g()La/C\u00a0D;"]
RECORDED = TAKEN + REFUSED_BY_BOTH + REFUSED_BY_R8 + REFUSED_BY_PROFGEN


def write(path, lines):
    return rules(path, lines, flags="")


def test_convert():
    recorded = write("recorded.txt", RECORDED)
    assert as_text(recorded, to="startup") == TAKEN
    assert as_text(recorded) == sorted(TAKEN + REFUSED_BY_R8)
    assert as_text(recorded, to="text-profman") == sorted(RECORDED)


def test_the_methods_that_a_list_leaves_out_are_said_once():
    said = hotset("update", "--reference", write("kept.txt", RECORDED), "--emit=text=kept.txt",
                  "--out=out", "--force").stderr
    assert said.count("leave out 4 methods that profgen would refuse") == 1


@pytest.mark.parametrize("name", ["baseline-prof.txt", "startup-prof.txt"])
def test_update_and_export(name):
    store = "--store=store", "--revision=v1"
    decision = update("--fresh", write(name, RECORDED), *store, "--emit=startup=s.txt")
    hotset("export", *store, "--out=exported", "--emit=startup=e.txt")
    assert listed("s.txt") == listed("e.txt") == TAKEN
    assert listed() == sorted(TAKEN + REFUSED_BY_R8)
    if name == "startup-prof.txt":
        assert listed("out/startup.txt") == listed("exported/startup.txt") == TAKEN
        assert decision["startup_rules"] == len(TAKEN)


def test_a_record_that_already_holds_one():
    update("--fresh", write("startup-prof.txt", TAKEN), "--store=store", "--revision=v1")
    record = Path("store/default/named/v1")
    stored = record.joinpath("startup.txt").read_text()
    record.joinpath("startup.txt").write_text(stored.replace("C\t[[", "C\t[I\nC\t[["))
    facts = json.loads(record.joinpath("record.json").read_text())
    facts["lines"]["startup.txt"] += 1
    record.joinpath("record.json").write_text(json.dumps(facts))

    hotset("export", "--store=store", "--revision=v1", "--out=exported", "--emit=startup=e.txt")
    assert listed("exported/startup.txt") == listed("e.txt") == TAKEN
    for flags in ["--revision=v1"], ["--revision=v2", "--base=v1"]:
        decision = update("--fresh=startup-prof.txt", "--store=store", *flags)
        assert listed("out/startup.txt") == TAKEN
    assert (decision["verdict"], decision["startup_rules"]) == ("skip", 3)


CHECKED_IN = "--reference=b.txt", "--emit=text=b.txt", "--emit=startup=s.txt", "--merge=follow"


def test_a_checked_in_list_loses_it_at_the_next_compile():
    write("b.txt", [])
    write("s.txt", ["# Ours.", "La/B;", "[I"])
    flags = "--fresh", write("startup-prof.txt", [*TAKEN, "[I", "[J"]), *CHECKED_IN
    update(*flags)
    assert [line for line in listed("s.txt") if line] == ["# Ours.", "La/B;", *TAKEN[::2]]
    assert "differ from the startup list" not in hotset("update", "--out=out", *flags).stderr


@pytest.mark.parametrize("older", [[], ["[I"]])
def test_a_file_of_the_flagged_rules_is_still_no_list_of_its_own(older):
    write("b.txt", [*TAKEN, "[I"])
    write("s.txt", TAKEN + older)
    update("--fresh", rules("a.txt", numbered(0, 300) + ["[I"]), *CHECKED_IN, "--force")
    assert listed("s.txt") == [f"HSP{name}" for name in numbered(0, 300)]
