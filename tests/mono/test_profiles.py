"""Keeping a reference from .aprof files and method lists, with no assemblies at hand."""

import json
import random
from pathlib import Path

import pytest
from support import git, hotset
from support.mono import Profile, profile_of, records
from support.runs import update


def as_text(*arguments):
    return hotset("convert", *arguments, "--to", "text", "-o", "-").stdout


def numbered(count, mvid):
    methods = (f"App Ns.A M{number}" for number in range(count))
    return profile_of(*methods, mvid=mvid).save(f"{count}.aprof")


def test_the_thresholds_are_those_of_art():
    git.init()
    assert update("--fresh", numbered(1000, "A"))["reason"] == "first-profile"
    first = Path("out/reference.aprof").read_bytes()
    git.commit()
    decision = update("--fresh", numbered(1199, "B"))
    assert (decision["verdict"], decision["methods"]["new"]) == ("skip", 199)
    assert Path("out/reference.aprof").read_bytes() == first
    git.commit()
    assert update("--fresh", numbered(1200, "C"))["reason"] == "new-methods"
    hotset("export", "--out", "exported")
    assert len(Path("exported/methods.txt").read_text().splitlines()) == 1201
    for name in ("methods.txt", "reference.aprof"):
        assert Path("exported", name).read_bytes() == Path("out", name).read_bytes()


def test_types_are_the_classes():
    profile_of("App Ns.A Run").save("old.aprof")
    profile_of(*(f"App Ns.T{number} Run" for number in range(50))).save("new.aprof")
    assert update("--reference", "old.aprof", "--fresh", "new.aprof")["reason"] == "new-classes"


def test_the_list_converts_back_to_the_reference():
    update("--store", "none", "--fresh", numbered(3, "A"), "--emit", "aprof=emitted.aprof")
    hotset("convert", "out/methods.txt", "--to", "aprof", "-o", "back.aprof")
    assert (Path("back.aprof").read_bytes() == Path("out/reference.aprof").read_bytes()
            == Path("emitted.aprof").read_bytes())


def test_the_spelling_of_a_list():
    profile = Profile()
    app = profile.image("App")
    number = profile.instance(profile.type(profile.image("mscorlib"), "System.Int32"))
    program = profile.type(app, ".Program")
    profile.method(program, "<Main>m__0", "int(string[,],Ns.Map`2<int, int>)", 2)
    profile.method(program, "a b", "void()", 3)
    profile.method(profile.type(app, "Ns.Box`1", number), "Map", "void(int)", 1,
                   profile.instance(program))
    assert sorted(as_text(profile.save("in.aprof")).splitlines()) == [
        "[App]Ns.Box`1<[mscorlib]System.Int32>",
        "[App]Ns.Box`1<[mscorlib]System.Int32>:Map<[App]Program> void(int)",
        "[App]Program",
        "[App]Program:<Main>m__0 int(string[,],Ns.Map`2<int, int>)",
        r"[App]Program:a\x20b void() #3",
        "[mscorlib]System.Int32",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_an_obfuscators_names_survive_the_list(seed):
    chance = random.Random(seed)

    def name():
        return "".join(chance.choices("a1.,:;#<>[]()/\\ \t\r\n\0é計", k=chance.randint(1, 5)))

    def instance():
        count = chance.choice([0, 0, 1, 2])
        return profile.instance(*chance.choices(types[:50], k=count)) if count else -1

    profile = Profile()
    images = [profile.image(text) for text in sorted({name() for _ in range(30)})]
    types = [profile.type(images[0], "Ns.First")]
    for _ in range(300):
        owner = chance.choice(["", name()]) + "." + name()
        types.append(profile.type(chance.choice(images), owner, instance()))
        signature = chance.choice([name(), f"{name()}({name()})"])
        profile.method(types[-1], name(), signature, chance.randint(0, 2), instance())
    hotset("convert", profile.save("in.aprof"), "--to", "text", "-o", "list.txt")
    hotset("convert", "list.txt", "--to", "aprof", "-o", "back.aprof")
    for kind in ("type", "method"):
        assert set(records("back.aprof", kind)) == set(records("in.aprof", kind))


def test_a_list_as_an_editor_saves_it():
    Path("list.txt").write_bytes(
        b"\xef\xbb\xbf# hot\r\n\r\n  [App]Ns.A \r\n\t[App]Ns.A:Run  void()\t")
    assert as_text("list.txt") == "[App]Ns.A\n[App]Ns.A:Run void()\n"


def test_show_names_the_assemblies():
    facts = json.loads(hotset("show", numbered(3, "ABC"), "--json").stdout)
    assert facts["assemblies"] == [{"name": "App", "mvid": "ABC"}]


def test_diff_goes_by_name():
    profile_of("App Ns.A Kept", "App Ns.A Gone", mvid="A").save("a.aprof")
    profile_of("App Ns.A Gone", "App Ns.A Kept", mvid="B").save("rebuilt.aprof")
    profile_of("App Ns.A Kept", "App Ns.A New", mvid="C").save("b.aprof")
    hotset("diff", "a.aprof", "rebuilt.aprof", "--exit-code")
    said = hotset("diff", "a.aprof", "b.aprof", "--exit-code", status=1).stdout
    assert "Ns.A:Gone" in said and "Ns.A:New" in said and "Kept" not in said


@pytest.mark.parametrize("setting, kept", [
    ("include-assembly: ['^(?!App$)']", ["[Lib]Ns.B", "[Lib]Ns.B:Run void()"]),
    ("exclude-type: ['^Ns\\.']", ["[App]Program", "[App]Program:Main void()"]),
    ("exclude-method: ['^Run$']", ["[App]Program", "[App]Program:Main void()", "[Lib]Ns.B"]),
])
def test_patterns_in_the_configuration(setting, kept):
    profile_of("App .Program Main", "Lib Ns.B Run").save("in.aprof")
    Path("hotset.yaml").write_text(
        f"schema: 1\ntargets:\n  app:\n    fresh: [in.aprof]\n    store: none\n    {setting}\n")
    update()
    assert sorted(Path("out/methods.txt").read_text().splitlines()) == kept
