"""A program of our own, recorded by .NET, through every command."""

import json
import re
from pathlib import Path

import pytest

from support import git, hotset
from support.dotnet import class_library, compile_shop, csc, record, resolved
from support.nettrace import STRUCT, Trace
from support.runs import as_text, listed, refusal, state, update

OPEN = "[Shop]Shop::Open int32(int32)"
RARE = "[Parts]Parts.Counter::Rare int32()"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Three builds, and recordings of the first two."""
    folder = tmp_path_factory.mktemp("shop")
    for name, symbols in {"first": [], "next": ["NEXT"], "trimmed": ["TRIMMED"]}.items():
        compile_shop(folder / name, *symbols)
    for name, arguments in {"open": [], "rare": ["rare"], "browse": ["browse"]}.items():
        record(folder / f"{name}.nettrace", folder / "first/Shop.dll", *arguments)
    record(folder / "next.nettrace", folder / "next/Shop.dll", "browse")
    record(folder / "named.nettrace", folder / "first/Shop.dll", "browse", keywords="0x6001080018")
    return folder


@pytest.fixture(autouse=True)
def shop(built):
    for path in built.iterdir():
        Path(path.name).symlink_to(path)


def own(lines):
    return [line for line in lines if line.startswith(("[Shop]", "[Parts]"))]


def compiled(app="first", out="out"):
    """The type, name and method arguments of each entry, as the loader has them."""
    return [" ".join(row.split("\t")[3:]).strip() for row in resolved(f"{out}/reference.mibc", app)]


def step(*fresh, app="first", flags=()):
    git.commit()
    decision = update("--app", app, "--min-new-methods=10", *flags,
                      *(f"--fresh={name}.nettrace" for name in fresh))
    return decision["verdict"], decision["reason"]


def test_compile_skip_and_compile():
    git.init()
    assert step("open") == ("compile", "first-profile")
    assert "Shop Open" in compiled() and "Parts.Counter Rare" not in compiled()
    before = state("out")[Path("out/reference.mibc")]
    assert step("rare") == ("skip", "small-delta")
    assert state("out")[Path("out/reference.mibc")] == before
    assert step("browse") == ("compile", "new-methods")
    assert {"Shop Open", "Parts.Counter Rare", "Shop Browse"} <= set(compiled())

    assert "Shop.Open" in hotset("explain", "at Shop.Open(Int32 hour)").stdout.replace("::", ".")
    assert "rare.nettrace" in hotset("explain", RARE).stdout
    hotset("report", "-o", "report.html")
    assert '"platform":"CoreCLR"' in Path("report.html").read_text("utf-8").replace('": "', '":"')
    changes = json.loads(hotset("diff", "HEAD~1", "HEAD", "--json").stdout)["entries"]
    assert RARE in [change["name"] for change in changes if change["change"] == "added"]
    hotset("export", "--app=first", "--out=again")
    assert Path("again/reference.mibc").read_bytes() == Path("out/reference.mibc").read_bytes()


def test_every_kind_of_name_resolves():
    decision = update("--store=none", "--app=first", "--fresh=browse.nettrace")
    assert decision["methods"]["unmatched"] == 0
    assert sorted(name for name in compiled() if name.startswith("Parts.")) == sorted([
        "Parts.Crate`1[Parts.Price] Take", "Parts.Crate`1[System.__Canon] Weigh System.Int64",
        "Parts.Crate`1[System.Int32] System.IComparable<System.Int32[]>.CompareTo",
        *(f"Parts.Crate`1[{name}] .ctor"
          for name in ("Parts.Price", "System.Int32", "System.__Canon")),
        *(f"Parts.Counter Same {name}"
          for name in ("Parts.Size", "System.Int32", "System.__Canon")),
        "Parts.Counter Set", "Parts.Counter Set", "Parts.Counter Grid", "Parts.Counter Native",
        "Parts.Counter Typed", "Parts.Counter Zählen", "Parts.Crate`1+Label[Parts.Size] Print",
        "Parts.Shelf+Options .ctor", "Parts.Counter Same Shop+Coupon"])


def test_the_class_library_is_compiled_where_it_is_given():
    decision = update("--store=none", "--app=first", "--app", class_library(),
                      "--fresh=browse.nettrace")
    assert decision["methods"]["unmatched"] == 0 and decision["methods"]["new"] > 800
    rows = resolved("out/reference.mibc", "first")
    assert len(rows) >= decision["methods"]["new"]
    mixed = [row for row in rows if re.search(r"Same\tSystem.DayOfWeek|System.Guid\]\tTake", row)]
    assert [row.split("\t")[0] for row in mixed] == ["Parts;System.Private.CoreLib;"] * 2


def test_a_profile_large_enough_for_wide_indexes():
    types = ["Boolean", "Char", "SByte", "Byte", "Int16", "Int32", "Int64", "Single", "Double"]
    pair = "[System.Private.CoreLib]System.ValueTuple`5[" + ",".join(["System.{}"] * 5) + "]"
    lines = [f"[Parts]Parts.Crate`1[{pair.format(a, b, c, d, e)}]::Take instance !0()"
             for a in types for b in types for c in types for d in types for e in types[:2]]
    Path("list").write_text("\n".join(lines))
    hotset("convert", "list", "--app=first", "--app", class_library(), "--to=mibc",
           "-o", "wide.mibc")
    assert len(set(resolved("wide.mibc", "first"))) == len(lines)
    assert as_text("wide.mibc") == sorted(lines)


def test_the_list_reads_back_however_it_is_saved():
    update("--store=none", "--app=first", "--fresh=browse.nettrace")
    indented = "".join(f"  {line} \r\n" for line in listed())
    Path("saved.txt").write_bytes(f"\ufeff# Hot.\r\n\r\n{indented}".encode())
    update("--store=none", "--app=first", "--fresh=saved.txt", out="again")
    for name in "methods.txt", "reference.mibc":
        assert Path("again", name).read_bytes() == Path("out", name).read_bytes()


@pytest.mark.parametrize("line, cause", [
    ("[Shop]Shop::Open", "RETURN(PARAMETERS)"), ("[Shop]Shop:Open int(int)", "`::`"),
    ("Shop::Open void()", "[ASSEMBLY]"), ("[Shop]Box`1[System.Int32::Get void()", "lack their `]`"),
    ("[Shop]::Open void()", "name is missing"), ("<<<<<<< HEAD", "merge conflict"),
    pytest.param("[Shop]A[" * 200, "more than 100 deep", id="deep"),
])
def test_a_bad_line_in_a_list(line, cause):
    Path("list").write_text(f"{OPEN}\n\n{line}\n")
    said = refusal("show", "list")
    assert "list:3: " in said and cause in said


def test_a_list_by_hand_cannot_make_the_silent_mistakes():
    lists = "", "[System.String]", "[Parts.Till]", "[Parts.Price]", "[System.Int32,System.Int32]"
    Path("list").write_text("".join(f"[Parts]Parts.Crate`1{arguments}::Take instance !0()\n"
                                    for arguments in lists))
    said = hotset("convert", "list", "--app=first", "--to=mibc", "-o", "made.mibc").stderr
    assert [row.split("\t")[3] for row in resolved("made.mibc", "first")] == [
        "Parts.Crate`1[Parts.Price]", "Parts.Crate`1[System.__Canon]"]
    assert "1 method and 0 classes are not in the app" in said
    assert "leaves out 1 method whose assembly or type arguments" in said


def test_what_the_trimmer_has_removed_is_not_written():
    git.init()
    step("rare")
    hotset("export", "--app=trimmed", "--out=out")
    assert "Shop Rare" in compiled("trimmed") and "Parts.Counter Rare" not in compiled("trimmed")


def test_the_next_revision_has_what_a_recording_of_it_has():
    git.init()
    step("browse")
    git.commit()
    done = hotset("update", "--app=next", "--fresh=browse.nettrace", "--min-new-methods=10",
                  "--out=out")
    assert "was merged then: passed over" in done.stderr and "compile (stale)" in done.stdout
    fresh = as_text("next.nettrace", "--app=next")
    assert own(listed()) == own(fresh) != own(as_text("browse.nettrace", "--app=first"))
    assert "Parts.Counter Same Shop+Voucher" in compiled("next")
    machines = [line for line in listed() if "[Shop]Shop+<Pay>d__" in line and not own([line])]
    assert machines and all("<Pay>d__11]" in line for line in machines)
    assert "<Open>b__5_1" in hotset("explain", "<Open>b__7_2").stdout


def test_a_lambda_that_is_gone_is_lost_and_comes_back_with_a_revert():
    removed = "[Shop]Shop+<>c::<Open>b__7_0 instance int32(int32)"
    Path("list").write_text(f"{OPEN}\n{removed}\n")
    git.init()
    git.commit()
    update("--app=next", "--fresh=list")
    for app, lost in ("first", 1), ("next", 0):
        git.commit()
        assert update("--app", app)["methods"]["lost"] == lost
        assert len(compiled(app)) == 2 - lost


def test_a_deleted_iterator_is_not_taken_for_a_new_one():
    def build(folder, method):
        Path("Lib.cs").write_text(f"""using System.Collections.Generic; public static class Lib {{
            public static IEnumerable<int> {method} }}""")
        csc(f"{folder}/Lib.dll", "-t:library", "Lib.cs")

    build("old", "Evens(int end) { for (int n = 0; n < end; n += 2) yield return n; }")
    build("new", """Evens(int end) => new int[end];
          public static IEnumerable<int> Down(long n) { while (n > 0) yield return (int)n--; }""")
    Path("list").write_text("[Lib]Lib+<Evens>d__0::MoveNext instance bool()\n")
    hotset("export", "--reference=list", "--old-app=old", "--app=new", "--out=out")
    assert listed() == []


@pytest.mark.parametrize("runtime, old, part", [
    ("coreclr", "[Lib]Lib::Price int32(int32)", "[Lib]Lib::Price int32(int32,bool)"),
    ("mono", "[Lib]Lib:Price int(int)", "[Lib]Lib:Price int(int,bool)"),
])
def test_the_overload_that_has_taken_a_methods_code_is_listed(runtime, old, part):
    body = '{ return System.Math.Abs(n).ToString("N2").Trim().Length; }'
    for folder, rest in ("old", body), ("new", "=> Price(n, true); public static int "
                                               f"Price(int n, bool net) {body}"):
        Path("Lib.cs").write_text(f"public class Lib {{ public static int Price(int n) {rest} }}")
        csc(f"{folder}/Lib.dll", "-t:library", "Lib.cs")
    Path("list").write_text(old + "\n")
    hotset("export", "--reference=list", "--old-app=old", "--app=new", "--runtime", runtime,
           "--out=out")
    assert listed() == [old, part]


def test_a_checked_in_reference_is_carried():
    update("--store=none", "--app=first", "--fresh=browse.nettrace", "--emit=mibc-zip=kept.mibc")
    hotset("export", "--reference=kept.mibc", "--old-app=first", "--app=next", "--out=carried")
    update("--store=none", "--app=next", "--fresh=next.nettrace")
    assert compiled("next", "carried") == compiled("next")


def test_a_trace_of_another_build_is_not_named_by_its_tokens():
    def instances(trace):
        done = hotset("convert", trace, "--app=next", "--to=text", "-o", "-")
        assert "another build of Shop, so its methods are taken by name" in done.stderr
        return re.findall(r"Same\[\[Shop\](.*)\] ", done.stdout), "0x6001080018" in done.stderr

    assert instances("browse.nettrace") == instances("named.nettrace") == (["?02000003"], True)
    assert "another build of Shop, but shows no method that has changed" in hotset(
        "convert", "open.nettrace", "--app=trimmed", "--to=text", "-o", "-").stderr


def test_a_struct_that_was_added_does_not_take_anothers_token():
    def build(folder, types):
        Path("Ids.cs").write_text(f"""static class Ids {{ static T Id<T>(T value) => value;
            static void Main() {{ Id(new Hot()); Id(System.TimeSpan.Zero); }} }} {types}""")
        return csc(f"{folder}/Ids.dll", "Ids.cs")

    def instances(trace, app):
        done = hotset("convert", trace, "--app", app, "--to=text", "-o", "-")
        return re.findall(r"Id\[\[Ids\](\D+)", done.stdout), "0x6001080018" in done.stderr

    program = build("old", "struct Hot { }")
    build("new", "struct Cold { } struct Hot { }")
    record("plain", program), record("told", program, keywords="0x6001080018")
    assert instances("plain", "old") == instances("told", "new") == (["Hot] !!"], False)
    assert instances("plain", "new") == (["?"], True)


def test_a_types_own_name_is_enough_where_only_one_has_it():
    trace = Trace()
    parts, shop = trace.module("Parts"), trace.module("Shop")
    trace.compiled(shop, "Shop", "Open", "int32  (int32)", row=99)
    method = trace.compiled(parts, "Parts.Counter", "Same", "generic !!0  (!!0)")
    trace.details(method, 1, [trace.type(shop, 2, STRUCT, name="Coupon")])
    assert as_text(trace.save(), "--app=first") == [
        "[Parts]Parts.Counter::Same[[Shop]Shop+Coupon] !!0(!!0)", OPEN]


def test_follow_drops_and_guards_by_what_is_compiled():
    git.init()
    follow = ["--merge=follow"]
    step("browse", "rare", flags=follow)
    assert step("browse", flags=[*follow, "--min-new-methods=2"]) == ("compile", "stale")
    assert RARE not in listed()
    git.commit()
    said = refusal("update", "--app=first", "--fresh=open.nettrace", *follow, "--out=out",
                   "--min-new-methods=2")
    assert re.search(r"would fall from \d\d hot methods to \d\d?\n", said)


def test_an_earlier_builds_trace_is_still_followed_beside_a_new_one():
    git.init()
    step("rare", flags=["--merge=follow"])
    assert step("rare", "next", app="next", flags=["--merge=follow"])[0] == "compile"
    assert RARE in listed()


def test_a_recording_is_not_followed_in_part():
    Path("list").write_text(f"{OPEN}\n")
    follow = ["--merge=follow", "--fresh=list", "--max-drop-percent=100"]
    git.init()
    step("browse", flags=follow)
    before = listed()
    assert step("browse", app="trimmed", flags=follow) == ("skip", "small-delta")
    assert listed() == before


def test_a_fleet_and_the_filters():
    hotset("tally", "open.nettrace", "rare.nettrace", "browse.nettrace", "-o", "tally")
    update("--store=none", "--app=first", "--fresh=tally", "--min-share=60",
           "--include-assembly=^(Shop|Parts)$", r"--exclude-type=\+<>c", "--exclude-method=^Main$")
    assert sorted(compiled()) == [
        "Shop <Open>g__Round|5_0", "Shop Apply", "Shop Open", "Shop Prepare"]


def test_assemblies_alone_mean_mono():
    assert update("--store=none", "--app=first")["runtime"] == "mono"
    assert update("--store=none", "--app=first", "--runtime=coreclr")["runtime"] == "coreclr"
    assert compiled() == []
    assert "art, mono, coreclr, or dartino" in refusal(
        "show", "open.nettrace", "--runtime=clr", status=2)


def test_a_target_keeps_its_runtime():
    Path("mono.txt").write_text("[Shop]Shop:Open int(int)\n")
    git.init()
    git.commit()
    update("--app=first", "--fresh=mono.txt")
    said = refusal("update", "--app=first", "--fresh=open.nettrace", "--out=out")
    assert "open.nettrace is for CoreCLR, but the record of default at" in said


def test_a_run_with_nothing_of_the_app_says_so():
    Path("list").write_text("[Other]Other::Run void()\n")
    done = hotset("update", "--store=none", "--app=first", "--fresh=list", "--out=out")
    assert "skip (empty)" in done.stdout and "not given as --app, such as Other" in done.stderr
    assert "warning: the .mibc is empty" in hotset(
        "convert", "list", "--app=first", "--to=mibc", "-o", "made").stderr


@pytest.mark.parametrize("rule, lack", [
    (OPEN, None), ("[Shop]Shop::Open", None), ("Shop.Open", None), ("Shop+<>c::<Open>*", None),
    ("[Parts]*::Rare", "is listed, but matches nothing in the app"),
    ("System.Console.WriteLine", "is listed, but matches nothing in the app"),
    ("[Parts]Shop::Open", "is missing"), ("Shop::Ope", "is missing"),
])
def test_check_requires_a_rule(rule, lack):
    hotset("convert", "rare.nettrace", "--app=first", "--to=text", "-o", "list")
    done = hotset("check", "list", "--app=trimmed", "--store=none", "--require-rule", rule,
                  status=int(bool(lack)))
    assert (f"the required rule {rule} {lack}" in done.stdout) == bool(lack)


def test_update_keeps_a_required_rule():
    git.init()
    step("rare")
    git.commit()
    assert "would lose the required rule Parts.Counter.Rare" in refusal(
        "update", "--app=first", "--fresh=browse.nettrace", "--merge=follow", "--out=out",
        "--min-new-methods=10", "--require-rule=Parts.Counter.Rare")
    assert "would lose the required rule Parts.Counter.Rare" in refusal(
        "update", "--app=first/Shop.dll", "--fresh=browse.nettrace", "--out=out",
        "--min-new-methods=5", "--require-rule=Parts.Counter.Rare")
