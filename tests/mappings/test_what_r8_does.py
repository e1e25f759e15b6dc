"""Each thing that a shrinker does to a method, in both directions."""

from pathlib import Path

import pytest

from support import git, hotset
from support.dex import apk, rules
from support.runs import as_text, listed, refusal, update

MAPPING = """\
# compiler: R8
app.List -> a:
    int size -> a
    1:4:void draw(app.Row[],int):10:13 -> a
    5:6:int app.Row.height():3:4 -> a
    5:6:void draw(app.Row[],int):14 -> a
    1:2:void scroll(int,java.lang.String):20:21 -> b
      # {"id":"com.android.tools.r8.residualsignature","signature":"(I)V"}
    1:2:void app.Tools.sort():7:8 -> c
    1:3:void app.Header.<init>():1:3 -> <init>
app.Row -> b:
    void bind() -> a
app.List$$ExternalSyntheticLambda0 -> c:
# {"id":"com.android.tools.r8.synthesized"}
    1:1:void app.List.lambda$draw$0():12:12 -> run
    1:1:void run():0 -> run
      # {"id":"com.android.tools.r8.synthesized"}
app.Gone -> R8$$REMOVED$$CLASS$$0:
"""
IN_DEX = {
    "Lapp/List;->draw([Lapp/Row;I)V": "La;->a([Lb;I)V",
    "Lapp/List;->scroll(ILjava/lang/String;)V": "La;->b(I)V",
    "Lapp/Tools;->sort()V": "La;->c()V",
    "Lapp/Header;-><init>()V": "La;-><init>()V",
    "Lapp/Row;->bind()V": "Lb;->a()V",
    "Lapp/List;->lambda$draw$0()V": "Lc;->run()V",
    "Lapp/List;->unlisted(Lapp/Row;)V": "La;->unlisted(Lb;)V",
    "Lapp/Kept;->main()V": "Lapp/Kept;->main()V",
    "Lapp/Row;": "Lb;",
}
BUILD = ["--app", "app.apk", "--mapping", "mapping.txt"]


def build(mapping=MAPPING, without=()):
    apk("app.apk", [name for name in IN_DEX.values() if "->" in name and name not in without])
    Path("mapping.txt").write_bytes(mapping.encode())


@pytest.mark.parametrize("source", IN_DEX)
def test_there_and_back(source):
    build()
    hotset("convert", rules("a.txt", [source]), *BUILD, "--to", "art-015", "-o", "a.prof")
    assert as_text("a.prof", "--app", "app.apk") == listed(rules("b.txt", [IN_DEX[source]]))
    assert listed("a.txt")[0] in as_text("a.prof", *BUILD)


def test_a_merged_class_stands_for_its_host():
    build()
    hotset("convert", rules("a.txt", ["Lapp/Header;"]), *BUILD, "--to", "art-015", "-o", "a.prof")
    assert as_text("a.prof", "--app", "app.apk") == ["La;"]


def test_wildcards_match_source_names():
    build()
    assert as_text(rules("a.txt", ["Lapp/R*;->**(**)**"]), *BUILD) == ["HSPLapp/Row;->bind()V"]


def test_what_was_inlined_stays_listed_and_is_lost_only_if_it_was_bound():
    git.init()
    build()
    rules("a.txt", ["Lapp/Row;->height()I", "Lapp/Tools;->sort()V", "Lapp/Row;->bind()V"])
    first = update(*BUILD, "--fresh", "a.txt")["methods"]
    assert (first["new"], first["unbound"], first["unmatched"], len(listed())) == (2, 1, 0, 3)
    build(without=["La;->c()V"])
    for lost in (1, 0):
        git.commit()
        assert update(*BUILD, "--force")["methods"]["lost"] == lost
        assert len(listed()) == 3


def test_a_mapping_as_windows_saves_it():
    build()
    clean = as_text(rules("a.txt", ["L**;->**(**)**"]), *BUILD)
    build("\ufeff" + MAPPING.replace("\n", "\r\n\r\n").replace("    ", "\t"))
    assert as_text("a.txt", *BUILD) == clean and len(clean) == 9


@pytest.mark.parametrize("damage, line", [(MAPPING + "app.Half -", 19), (MAPPING * 2, 20),
                                          ("    void f() -> a\n" + MAPPING, 1)])
def test_a_damaged_mapping_names_its_line(damage, line):
    build(damage)
    assert f"mapping.txt:{line}:" in refusal("convert", rules("a.txt", IN_DEX), *BUILD,
                                             "--to", "text", "-o", "-")
