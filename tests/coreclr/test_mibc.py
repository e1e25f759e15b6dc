"""Profiles that Mono's IL assembler has made, and those that hotset writes."""

import json
import random
import zipfile
from pathlib import Path

import pytest

from support import hotset, run, tool
from support.runs import as_text, refusal

RUN = "ldtoken method void [App]Program::Run()"
SAME = "ldtoken method !!0 [App]Program::Same<{}>(!!0)"


def assemble(body, name="app.mibc", group="App;"):
    Path("profile.il").write_text(f"""
        .assembly extern App {{}} .assembly extern Lib {{}} .assembly Profile {{}}
        .method static void AssemblyDictionary() {{
            ldstr "{group}" ldtoken method void Group() pop
        }}
        .method static void Group() {{ {body} }}""")
    run(tool("ilasm"), "/dll", f"/output:{name}", "profile.il")
    return name


def zipped(name, *entries):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry in entries:
            archive.write("app.mibc", entry)
    return name


def groups(path):
    found = json.loads(hotset("show", path, "--json").stdout)["groups"]
    return {group["name"]: group["entries"] for group in found}


def test_weights_and_instrumentation_are_said_to_be_left_out():
    assemble(f"""{RUN} ldstr "ExclusiveWeight" ldc.r8 2.5 ldstr "WeightedCallData" ldc.i4.1
                 ldtoken method void [App]Program::Callee() ldc.i4 38 pop
                 {SAME.format("int32")} ldstr "InstrumentationDataStart" ldc.i8 38 ldc.i4.s 38
                 ldtoken [App]Program ldstr "InstrumentationDataEnd" pop""")
    for to in "text", "mibc":
        said = hotset("convert", "app.mibc", "--to", to, "-o", "made").stderr
        assert "left out the weights of 1 method and the instrumentation data of 1" in said
        assert as_text("made") == ["[App]Program::Run void()",
                                   "[App]Program::Same[System.Int32] !!0(!!0)"]


def test_the_three_silent_mistakes_are_not_passed_on():
    arguments = ["string", "class [Lib]Lib.Clock", "int32[]", "valuetype [Lib]Lib.Hour"]
    assemble("".join(f"{SAME.format(argument)} pop\n" for argument in arguments)
             + "ldtoken method !!0 [App]Program::Same<!!0>(!!0) pop", group="app;")
    said = hotset("convert", "app.mibc", "--to=mibc", "-o", "made").stderr
    assert "leaves out 1 method whose type arguments are not known" in said
    assert as_text("made") == ["[App]Program::Same[System.__Canon] !!0(!!0)",
                               "[App]Program::Same[[Lib]Lib.Hour] !!0(!!0)"]
    assert groups("made") == {"App;": 1, "App;Lib;": 1}
    assert b"System.Private.Canon" in Path("made").read_bytes()


def test_files_are_united_to_the_same_bytes_in_any_order():
    assemble(f"{RUN} pop {SAME.format('int32')} pop", "a.mibc")
    assemble(f"{SAME.format('bool')} pop {RUN} pop {RUN} pop", "b.mibc")
    hotset("convert", "a.mibc", "b.mibc", "--to=mibc", "-o", "one")
    Path("b.mibc").rename("0.mibc")
    hotset("convert", "0.mibc", "a.mibc", "--to=mibc", "-o", "other")
    assert Path("one").read_bytes() == Path("other").read_bytes()
    assert groups("one") == {"App;": 3}


def test_an_empty_profile_stays_empty():
    hotset("convert", assemble("ret"), "--to=mibc", "-o", "made")
    assert groups("made") == {}


def test_a_zip_is_named_after_its_file():
    hotset("convert", assemble(f"{RUN} pop"), "--to=mibc-zip", "-o", "made.mibc")
    assert zipfile.ZipFile("made.mibc").namelist() == ["made.mibc.dll"]
    assert hotset("show", "made.mibc").stderr == ""
    Path("made.mibc").rename("renamed.mibc")
    assert "under this name it would stop the compiler" in hotset("show", "renamed.mibc").stderr
    assert "holds its own file name" in refusal("convert", "app.mibc", "--to=mibc-zip", "-o", "-",
                                                status=2)


def test_a_list_needs_the_app_to_become_a_mibc():
    Path("list").write_text("[App]Program::Run void()\n")
    assert "--app" in refusal("convert", "list", "--to=mibc", "-o", "made", status=2)


def test_a_method_of_an_array_is_counted():
    assemble(f"{RUN} pop ldtoken method instance int32 int32[,]::Get(int32, int32) pop")
    assert "left out 1 method" in hotset("convert", "app.mibc", "--to=text", "-o", "-").stderr


@pytest.mark.parametrize("body, cause", [
    (RUN, "its last entry does not end"),
    ("ldtoken [App]Program pop", "an entry names no method"),
    (f"{RUN} pop .emitbyte 0xd0", "cut off"),
])
def test_damaged_code_is_named(body, cause):
    assert cause in refusal("convert", assemble(body), "--to=text", "-o", "-")


def test_damaged_containers_are_named():
    whole = Path(assemble(f"{RUN} pop")).read_bytes()
    Path("cut.mibc").write_bytes(whole[:700])
    assert "cut.mibc: bad .NET assembly" in refusal("show", "cut.mibc")
    assert "a zip of 2 files" in refusal("show", zipped("two.mibc", "two.mibc.dll", "other.dll"))
    Path("cut.mibc").write_bytes(Path(zipped("cut.mibc", "cut.mibc.dll")).read_bytes()[:-30])
    assert "zip" in refusal("show", "cut.mibc")
    Path("app.mibc").write_bytes(whole.replace(b"AssemblyDictionary", b"AssemblyDictionarx"))
    assert "not a profile" in refusal("show", zipped("program.mibc", "program.mibc.dll"))


def test_random_damage_never_crashes():
    assemble(f"{RUN} pop {SAME.format('valuetype [Lib]Lib.Pair`2<int32, string>')} pop")
    whole = hotset("convert", "app.mibc", "--to=mibc", "-o", "-", text=False).stdout
    chance, outcomes = random.Random(1), set()
    for _ in range(80):
        data = bytearray(whole)
        data[chance.randrange(0x200, len(data.rstrip(b"\0")))] ^= 1 << chance.randrange(8)
        Path("damaged").write_bytes(data)
        done = hotset("convert", "damaged", "--to=mibc", "-o", "made", status=None)
        outcomes.add(done.returncode)
    assert {0, 3} <= outcomes <= {0, 2, 3}
