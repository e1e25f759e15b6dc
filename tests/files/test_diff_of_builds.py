"""Comparing what two builds leave: their metadata, and their renumbered lambdas."""

import json
import struct
import zipfile
import zlib
from pathlib import Path

import pytest

from support import hotset, shared
from support.art import string, u16
from support.dex import apk, rules
from support.runs import as_text, refusal


def diff(*words):
    return json.loads(hotset("diff", *words, "--json").stdout)


def profm(path, version, *dexes):
    """Each dex file is a key, a number of types, and the gaps between its class_def indices."""
    if version == 1:
        body = b"".join(u16(len(key), len(gaps)) + key.encode() for key, _, gaps in dexes)
        body += b"".join(u16(*gaps) for _, _, gaps in dexes)
    else:
        body = b"".join(u16(at) + string(key) + struct.pack("<I", types) + u16(len(gaps), *gaps)
                        for at, (key, types, gaps) in enumerate(dexes))
    packed = zlib.compress(body)
    Path(path).write_bytes(b"prm\0%03d\0" % version + len(dexes).to_bytes(version, "little")
                           + struct.pack("<2I", len(body), len(packed)) + packed)
    return path


def changes(result):
    return [(entry["change"], entry["name"]) for entry in result["entries"]]


FIRST, SECOND = ("classes.dex", 4, [0, 1]), ("classes2.dex", 4, [1])


@pytest.mark.parametrize("version, dexes, apart_from", [
    (2, [FIRST, SECOND], []), (1, [FIRST, SECOND], ["version"]), (2, [SECOND, FIRST], ["order"]),
    (2, [FIRST, ("base.apk!classes2.dex", 4, [1])], ["keys"]),
    (2, [FIRST, ("classes2.dex", 9, [1])], ["types"])])
def test_metadata_with_the_same_classes(version, dexes, apart_from):
    result = diff(profm("a.profm", 2, FIRST, SECOND), profm("b.profm", version, *dexes))
    assert (result["equal"], result["apart_from"]) == (True, apart_from)


@pytest.mark.parametrize("version", [1, 2])
def test_metadata_by_index_and_by_name(version):
    sides = [profm("a.profm", version, FIRST, SECOND),
             profm("b.profm", version, ("classes2.dex", 4, [0, 1]))]
    assert changes(diff(*sides)) == [("removed", "classes.dex class_def 0"),
                                     ("removed", "classes.dex class_def 1"),
                                     ("added", "classes2.dex class_def 0")]
    hotset("diff", *sides, "--exit-code", status=1)
    app = apk("app.apk", ["La;->f()V", "Lb;->f()V"], ["Lc;->f()V", "Ld;->f()V"])
    Path("mapping.txt").write_text("shop.Cart -> c:\n")
    assert changes(diff(*sides, "--app", app, "--mapping", "mapping.txt")) == [
        ("removed", "La;"), ("removed", "Lb;"), ("added", "Lshop/Cart;")]
    assert "a.profm is not of this build" in refusal("diff", *sides, "--app",
                                                     apk("other.apk", ["La;->f()V"]))


def test_metadata_against_other_files():
    profm("a.profm", 2, FIRST)
    Path("cut.profm").write_bytes(Path("a.profm").read_bytes()[:-3])
    assert "cut.profm: " in refusal("diff", "a.profm", "cut.profm")
    assert "b.profm is no file" in refusal("diff", "a.profm", "b.profm")
    assert "a.txt has none" in refusal("diff", rules("a.txt", ["La;"]), "a.profm")


def test_real_metadata_names_the_classes_of_its_profile():
    app = shared("corpus/android/nowinandroid.apk")
    with zipfile.ZipFile(app) as package:
        own = package.extract("assets/dexopt/baseline.profm")
    assert diff(own, app)["equal"]
    assert [name for _, name in changes(diff(profm("none.profm", 2), app))] == [
        rule for rule in as_text(app) if "->" not in rule]
    assert diff(shared("corpus/android/profiles/multidex.profm"), app)["compared_by"] == "index"


@pytest.mark.parametrize("pattern", [
    "HLa/B$$ExternalSyntheticLambda#;->run()V", "HLa/B;->lambda$foo$#(I)V", "La/B$#;",
    "HLa/B;->$r8$lambda$x#Y_z-Q(I)V", "HLa/BKt;->main$lambda$#()V", "HLa/BKt;->main$lambda-#()V",
    "HLa/B;->access$#00()V", "HLa/B;-><init>(I[La/B$#;)V", "HLa/B;->make()La/B$foo$#$1;",
    "HLa/B;->getLambda-#$app_release()La/F;", "HLa/B;->lambda_#$lambda$0()V", "La/B$lambda-#$1;",
    "[App]Demo.Screens:<Run>m__# long(int)", "[App]Demo.Screens/<Run>c__AnonStorey#:Go void()",
    "[App]Demo.Screens:<Run>m__#<[App]Token> void(System.Func`1<Demo.Screens/<Run>d__#>)",
    "[App]Program+<>c__DisplayClass#_0::<Run>b__2 instance int32()",
    "[App]Program::<Run>g__Nested|#_2 int32(int32)",
    "[App]Program+<>c+<<Run>b__#_0>d::MoveNext instance void()",
    "[Lib]Box`1[[App]Program+<Later>d__#]::Start instance void()"])
def test_a_renumbered_entry(pattern):
    old, new = pattern.replace("#", "3"), pattern.replace("#", "12")
    Path("a.txt").write_text(old + "\n")
    Path("b.txt").write_text(new + "\n")
    result = diff("a.txt", "b.txt")
    assert sum(result["renumbered"].values()) == result["packages"][0]["renumbered"] == 1
    added, removed = sorted(result["entries"], key=lambda entry: entry["change"])
    assert (removed["renumbered_to"], added["renumbered_from"]) == (added["name"], removed["name"])


@pytest.mark.parametrize("old, new", [
    ("HLa/B;->sha1()V", "HLa/B;->sha256()V"), ("La/Function1;", "La/Function2;"),
    ("HLa/B;->lambda$foo$1()V", "HLa/B;->lambda$bar$2()V"), ("La/B$1;", "La/C$2;"),
    ("HLa/B;->lambda$foo$1()V", "HLa/B;->lambda$foo$2(I)V"),
    ("HLa/B$1;->f()V", "PLa/B$2;->f()V"), ("La/B$1Local;", "La/B$Local;"),
    ("HLa/B;->getLambda-1$app()V", "HLa/B;->getLambda-2$lib()V"), ("La/Lambda1;", "La/Lambda2;"),
    ("HLa/B;->lambda_2d()V", "HLa/B;->lambda_3d()V"),
    ("[App]Program::Run1 void()", "[App]Program::Run2 void()"),
    ("[App]Program::<Run>b__1_0 void()", "[App]Program::<Stop>b__2_0 void()")])
def test_what_differs_in_more_than_numbers(old, new):
    Path("a.txt").write_text(old + "\n")
    Path("b.txt").write_text(new + "\n")
    assert diff("a.txt", "b.txt")["renumbered"] == {"methods": 0, "classes": 0}


def test_a_composable_lambdas_key_may_change_its_sign():
    sides = [rules(f"key{key}.txt", [f"La/B;->getLambda${key}$ui()V"]) for key in (15487, -4898)]
    assert diff(*sides)["renumbered"]["methods"] == 1


def test_with_no_app_wildcards_are_compared_as_text():
    Path("a.txt").write_text("HLa/**->**(**)**\nLa/**;\nHLb/C;->*\nLb/C;\n")
    Path("b.txt").write_text("Lb/C;\nSLa/**->**(**)** # why\nHLa/**->**(**)**\nLb/?;\n")
    assert hotset("diff", "a.txt", "a.txt", "--exit-code").stdout == """\
a.txt and a.txt are equal
  Wildcard rules were compared as text; to compare what they match, give --app.
"""
    result = diff("a.txt", "b.txt")
    assert result["wildcards_as_text"] and sorted(changes(result)) == [
        ("added", "Lb/?;"), ("flags", "La/**->**(**)**"), ("removed", "La/**;"),
        ("removed", "Lb/C;->*")]
    assert {package["name"] for package in result["packages"]} == {"a", "b"}
    expanded = diff("a.txt", "b.txt", "--app", apk("app.apk", ["La/B;->f()V", "Lb/C;->g()V"]))
    assert not expanded["wildcards_as_text"] and ("flags", "La/B;->f()V") in changes(expanded)


def test_an_idle_flag_is_told():
    side = rules("a.txt", ["La;"])
    assert "--process has no effect" in hotset("diff", side, side, "--process=app").stderr


def test_the_text_counts_them_apart_and_json_still_as_added_and_removed():
    rules("a.txt", ["La/B$1;->f()V", "La/B$2;->f()V", "La/B$3;->f()V", "Lb/C$1;->f()V"])
    rules("b.txt", ["La/B$3;->f()V", "La/B$4;->f()V", "La/B$5;->f()V", "Lb/C$2;->f()V",
                    "Lb/C$3;->f()V"])
    assert diff("a.txt", "b.txt")["methods"] == {"added": 4, "removed": 3, "flags": 0, "caches": 0}
    assert hotset("diff", "a.txt", "b.txt", "--exit-code", status=1).stdout == """\
~ renumbered La/B$1;->f()V as La/B$4;->f()V
~ renumbered La/B$2;->f()V as La/B$5;->f()V
~ renumbered Lb/C$1;->f()V as Lb/C$2;->f()V
+ HSP Lb/C$3;->f()V
a.txt and b.txt differ
  methods  1 added, 0 removed, 3 renumbered
  classes  0 added, 0 removed
  changed most
    name  added  removed  flags  caches  renumbered
    b         1        0      0       0           1
    a         0        0      0       0           2
"""
