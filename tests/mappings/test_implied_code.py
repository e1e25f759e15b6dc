"""The code that R8 makes for a listed method, and whose numbers for it can be trusted."""

import json
from pathlib import Path

import pytest

from carry.shop import assemble_each, call, klass, method, post
from support import git, hotset
from support.dex import archive, rules
from support.runs import as_text, listed, update

SYNTHESIZED = '# {"id":"com.android.tools.r8.synthesized"}'
MAPPING = f"""\
app.Base -> z:
app.Dock -> a:
    1:1:void open():3:3 -> a
    1:1:void shut():4:4 -> b
    1:1:void lambda$open$0():3:3 -> c
    1:1:void fail():5:5 -> d
    1:1:void sort():6:6 -> e
    1:1:void pack():7:7 -> f
    1:1:void wait():8:8 -> g
app.Dock$$ExternalSyntheticLambda0 -> b:
{SYNTHESIZED}
    1:1:void <init>():0:0 -> <init>
      {SYNTHESIZED}
    1:1:void app.Dock.lambda$shut$1():4:4 -> run
    1:1:void run():0 -> run
      {SYNTHESIZED}
app.Dock$$ExternalSyntheticLambda1 -> c:
{SYNTHESIZED}
    1:1:void <init>():0:0 -> <init>
      {SYNTHESIZED}
    1:1:void run():0:0 -> run
      {SYNTHESIZED}
app.Dock$$ExternalSyntheticOutline2 -> d:
{SYNTHESIZED}
    1:1:void m():0:0 -> a
      {SYNTHESIZED}
    1:1:void m$1():0:0 -> b
      {SYNTHESIZED}
app.Dock$3 -> e:
{SYNTHESIZED}
    1:1:void <clinit>():0:0 -> <clinit>
      {SYNTHESIZED}
    1:1:void <init>():0:0 -> <init>
      {SYNTHESIZED}
    1:1:void run():0:0 -> run
      {SYNTHESIZED}
app.Crate -> f:
    int app.Crate.$r8$classId -> a
      {SYNTHESIZED}
    1:1:void <init>(int):0:0 -> <init>
      {SYNTHESIZED}
    1:1:void weigh():3:3 -> a
    2:2:void app.Sack.weigh():3:3 -> a
    1:1:void label():4:4 -> b
"""
NEW = method("constructor <init>()V")
CLASSES = [
    klass("Lz;"),
    klass("La;", method("static a()V", post("Lc;")), method("static b()V", post("Lb;")),
          method("static c()V"), method("static d()V", call("Ld;->a()V")),
          method("static e()V", "sget-object v0, Le;->a:Le;"),
          method("static f()V", "invoke-direct {v0, v1}, Lf;-><init>(I)V"),
          method("static g()V", call("La;->a()V"))).replace("Ljava/lang/Object;", "Lz;", 1),
    klass("Lb;", NEW, method("run()V")),
    klass("Lc;", NEW, method("run()V", call("La;->c()V"))),
    klass("Ld;", method("static a()V", call("Ld;->b()V")),
          method("static b()V", call("Ld;->a()V"))),
    klass("Le;", method("static constructor <clinit>()V", post("Le;")), NEW,
          method("run()V", call("Ljava/lang/System;->gc()V"))),
    klass("Lf;", method("constructor <init>(I)V"), method("a()V"), method("b()V")),
]
OPEN, COLD = "Lapp/Dock;->open()V", "Lapp/Dock$$ExternalSyntheticLambda0;-><init>()V"
DEVICE = ["HSPLa;->a()V", "PLb;-><init>()V"]


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    return assemble_each(tmp_path_factory.mktemp("builds"),
                         {"whole": CLASSES, "first": CLASSES[:2], "second": CLASSES[2:]})


@pytest.fixture
def app(builds):
    Path("mapping.txt").write_text(MAPPING)
    return ["--app", builds / "whole.dex", "--mapping", "mapping.txt"]


def write(path, *lines):
    Path(path).write_text("\n".join(lines) + "\n")
    return path


def in_dex(path, app):
    return set(as_text(path, *app[:-2]))


def record_device(app):
    hotset("convert", write("short.txt", *DEVICE), *app[:2], "--to=art-015", "-o", "device.prof")
    return "device.prof"


@pytest.mark.parametrize("is_multidex", [False, True])
@pytest.mark.parametrize("given, expected", [
    ([f"HP{OPEN}", f"HSP{COLD}", "Lapp/Dock$$ExternalSyntheticLambda0;"],
     "HPLa;->a()V HPLc;-><init>()V Lc;"),
    (["SLapp/Dock;->lambda$open$0()V"], "SLa;->c()V SLc;->run()V Lc;"),
    (["SLapp/Dock;->fail()V"], "SLa;->d()V SLd;->a()V SLd;->b()V Ld;"),
    (["PLapp/Dock;->sort()V", "HLapp/Dock$3;->run()V"],
     "PLa;->e()V PLe;-><clinit>()V PLe;-><init>()V PLe;->run()V Le;"),
    (["HLapp/Dock;->wait()V", "Lapp/Dock;"], "HLa;->g()V La; Lz;"),
    (["HLapp/Dock;->pack()V"], "HLa;->f()V"),
    (["HLapp/Dock;->pack()V", "SLapp/Sack;-><init>()V"], "HLa;->f()V HSLf;-><init>(I)V Lf;"),
    (["HLapp/Sack;->label()V", "Lapp/Sack;"], "HLf;->b()V Lf;"),
    (["HLapp/Dock$$*Lambda0;->**(**)**"], "HLb;-><init>()V HLb;->run()V"),
], ids=["lambda", "body", "outlines", "reference", "no-other-callee", "no-constructor",
        "shared-constructor", "shared-method", "wildcard"])
def test_what_rules_imply(app, builds, is_multidex, given, expected):
    if is_multidex:
        app = ["--app", builds / "first.dex", "--app", builds / "second.dex", *app[2:]]
    hotset("convert", write("a.txt", *given), *app, "--to=art-015", "-o", "a.prof")
    assert in_dex("a.prof", app) == set(expected.split())


def test_the_list_keeps_its_rules_and_the_numbered_one_is_unbound(app):
    git.init()
    decision = update(*app, "--fresh", rules("a.txt", [OPEN, COLD]))
    assert (decision["methods"]["new"], decision["methods"]["unbound"]) == (1, 1)
    assert sorted(listed()) == sorted(listed("a.txt"))
    assert "unbound: " in hotset("explain", COLD).stdout
    assert "unbound" not in hotset("explain", OPEN).stdout
    for by in ("class", "rule", "input"):
        size = json.loads(hotset("size", *app, "--by", by, "--json").stdout)
        assert (size["methods"], size["code_bytes"]) == (2, decision["code_bytes"])
        assert sum(row["code_bytes"] for row in size["rows"]) == size["code_bytes"]


@pytest.mark.parametrize("stored_with_app", [True, False])
def test_stored_rules_stay_rules(app, stored_with_app):
    git.init()
    update(*app * stored_with_app, "--fresh", rules("a.txt", [OPEN, COLD]))
    git.commit()
    update(*app)
    assert in_dex("out/reference.prof", app) == {"HSPLa;->a()V", "HSPLc;-><init>()V", "Lc;"}


def test_a_device_profile_of_the_build_stays_exactly_as_it_is(app):
    git.init()
    for fresh in (["--fresh", record_device(app)], []):
        git.commit()
        assert update(*app, *fresh)["methods"]["unbound"] == 0
        assert in_dex("out/reference.prof", app) == set(DEVICE)
    hotset("export", *app, "--out", "exported")
    assert in_dex("exported/reference.prof", app) == set(DEVICE)


def test_a_device_confirms_a_number_that_a_rule_had(app):
    git.init()
    update(*app, "--fresh", rules("a.txt", [OPEN, COLD]))
    git.commit()
    assert update(*app, "--fresh", record_device(app))["verdict"] == "skip"
    git.commit()
    update(*app, "--force")
    assert "HSPLb;-><init>()V" in in_dex("out/reference.prof", app)


def test_a_record_with_no_marks_as_earlier_releases_wrote_it_binds_by_number(app):
    store = ["--store", "store", "--revision", "one"]
    update(*app, *store, "--fresh", rules("a.txt", [COLD, "Lapp/Dock;->wait()V"]))
    [path] = Path("store").rglob("record.json")
    record = json.loads(path.read_text())
    assert record.pop("recorded") == "0 2"
    path.write_text(json.dumps(record))
    hotset("export", *app, *store, "--out", "exported")
    assert in_dex("exported/reference.prof", app) == {"HSPLa;->g()V", "HSPLb;-><init>()V"}
    path.write_text(json.dumps({**record, "recorded": "0 x"}))
    assert "`recorded`" in hotset("export", *app, *store, "--out", "exported", status=4).stderr


def test_an_earlier_record_that_had_no_app_is_of_rules(app):
    store = ["--store", "store", "--revision", "one"]
    update(*store, "--fresh", rules("a.txt", [OPEN, COLD]))
    assert "recorded" not in json.loads(next(Path("store").rglob("record.json")).read_text())
    hotset("export", *app, *store, "--out", "exported")
    assert in_dex("exported/reference.prof", app) == {"HSPLa;->a()V", "HSPLc;-><init>()V", "Lc;"}


def test_a_tally_keeps_its_numbers_through_an_update_with_no_app(app):
    git.init()
    hotset("tally", record_device(app), *app, "-o", "a.tally")
    update("--fresh", "a.tally")
    hotset("export", *app, "--out", "exported")
    assert in_dex("exported/reference.prof", app) == set(DEVICE)


def test_a_checked_in_reference_gives_the_same_profile_again(app):
    flags = [*app, "--store=none", "--reference", write("list.txt"), "--emit=text=list.txt",
             "--fresh", record_device(app)]
    for _ in range(2):
        update(*flags)
        assert "PLb;-><init>()V" in in_dex("out/reference.prof", app)


@pytest.mark.parametrize("left_out", [
    f"      {SYNTHESIZED}\n", f"    1:1:void <init>():0:0 -> <init>\n      {SYNTHESIZED}\n",
    f"\n{SYNTHESIZED}"], ids=["on-methods", "constructors", "on-classes"])
def test_a_mapping_that_says_less(app, left_out):
    Path("mapping.txt").write_text(MAPPING.replace(left_out, ""))
    hotset("convert", rules("a.txt", [OPEN, COLD]), *app, "--to=art-015", "-o", "a.prof")
    made = in_dex("a.prof", app)
    assert "HSPLc;-><init>()V" in made and "HSPLb;-><init>()V" not in made


def test_a_note_tells_of_numbers_that_are_not_used(app):
    told = hotset("convert", rules("a.txt", [OPEN, COLD]), *app, "--to=text", "-o", "-").stderr
    assert "a.txt: 1 rule for lambdas or outlines cannot be bound by number" in told


def test_profgen_goes_by_names_alone(app):
    given = rules("a.txt", [OPEN, COLD, "Lapp/Sack;->label()V"])
    archive("app.apk", {"classes.dex": app[1].read_bytes()})
    hotset("profgen", "bin", given, "-a", "app.apk", "-m", "mapping.txt", "-o", "a.prof")
    assert set(as_text("a.prof", "--app", "app.apk")) == {"HSPLa;->a()V", "HSPLb;-><init>()V"}
