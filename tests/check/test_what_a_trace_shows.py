"""Traces held against a profile."""

import csv
import re
import shutil

import pytest

from check.shop import IN_APK, check, found, pack, write
from support import git, hotset, shared, traces
from support.dex import apk, dex, numbered, rules
from support.runs import listed, refusal

CART, TILL = numbered(0, 20, "Lshop/Cart;"), numbered(0, 5, "Lshop/pay/Till;")
FRAMEWORK = ["Landroid/view/View;->draw()V", "Landroid/view/View;"]
LISTED = CART[:16] + ["Lshop/Cart;"]
MISSED = CART[16:] + TILL + ["Lshop/pay/Till;"]


@pytest.fixture(name="app")
def the_app():
    rules("rules.txt", LISTED)
    traces.save("run.perfetto-trace", traces.missed(*MISSED, *FRAMEWORK, path=None))
    return apk("app.apk", CART + TILL)


def held(*arguments):
    trace, = check(*arguments)["traces"]
    return trace


def shipped(app):
    return pack("shipped.apk", {"classes.dex": dex(CART + TILL), **{
        name: hotset("convert", "rules.txt", "--app", app, "--to", form, "-o", "-",
                     text=False).stdout
        for name, form in [(IN_APK, "art-010"), (IN_APK + "m", "profm")]}})


def test_what_was_missed_by_package(app):
    result = check("run.perfetto-trace", "rules.txt", "--app", app, "--strict")
    assert result["findings"] == [] and result["sizes"][0]["methods"] == 16
    assert result["traces"] == [{
        "file": "run.perfetto-trace", "kind": "perfetto", "profile": "rules.txt",
        "shown": {"methods": 9, "classes": 1}, "missed": {"methods": 9, "classes": 1},
        "not_in_app": 0, "compiled_though_hot": [],
        "packages": [{"name": "shop.pay", "methods": TILL, "classes": ["Lshop/pay/Till;"]},
                     {"name": "shop", "methods": CART[16:], "classes": []}]}]


def test_the_text_has_some_names_and_all_on_request(app):
    arguments = ["check", "run.perfetto-trace", "rules.txt", "--app", app]
    text = hotset(*arguments).stderr
    assert "the profile in rules.txt lacks 9 methods and 1 class\n" in text
    assert "shop.pay: 5 methods and 1 class\n" in text
    assert [name in text for name in TILL] == [True] * 3 + [False] * 2
    assert "--all shows 4 more notes" in text
    assert all(name in hotset(*arguments, "--all").stderr for name in MISSED[::4])


@pytest.mark.parametrize("flag, names", [("--max-missed-methods", TILL + CART[16:]),
                                         ("--max-missed-classes", ["Lshop/pay/Till;"])])
def test_the_limits(app, flag, names):
    arguments = ["run.perfetto-trace", "rules.txt", "--app", app, flag]
    assert found(*arguments, len(names)) == []
    error, *notes = check(*arguments, len(names) - 1)["findings"]
    assert (error["file"], error["severity"], error["check"]) == (arguments[0], "error", "missed")
    assert [note["rule"] for note in notes] == names


def test_which_profile_it_is_held_against(app):
    trace, package = "run.perfetto-trace", shipped(app)
    assert "no profile to hold" in refusal("check", trace, "--app", app, status=2)
    assert held(trace, package)["profile"] == held(trace, "--app", package)["profile"] == package
    assert held(trace, "rules.txt", package)["missed"]["methods"] == 9
    git.init()
    git.commit()
    hotset("update", "--fresh", rules("stored.txt", CART), "--app", app, "--out", "out")
    stored = held(trace, "--app", package)
    assert stored["profile"].startswith("the record of") and stored["missed"]["methods"] == 5
    assert held(trace, package)["profile"] == package
    assert held(trace, package, "--reference", "stored.txt")["profile"] == "stored.txt"


def test_the_reference_is_carried_to_the_traced_build():
    old, new = (shared(f"corpus/android/history/{name}.apk") for name in ["old", "new"])
    store = ["--store", "store", "--revision", "one"]
    hotset("update", "--app", old, "--fresh", shared("corpus/android/history/rules.txt"), *store,
           "--out", "out")
    hotset("export", "--app", new, *store, "--out", "now")
    hot = [line.lstrip("HSP") for line in listed("now/methods.txt") if line.startswith("H")][:50]
    traces.save("run.trace", traces.missed(*hot))
    trace = held("run.trace", "--app", new, *store)
    assert (trace["shown"]["methods"], trace["missed"]["methods"]) == (50, 0)


def test_wildcards_take_an_app(app):
    write("wild.txt", "HLshop/pay/**->**(**)**")
    assert "has wildcards" in refusal("check", "run.perfetto-trace", "wild.txt", status=2)
    for arguments in [["wild.txt"], ["--reference", "wild.txt"]]:
        assert held("run.perfetto-trace", *arguments, "--app", app)["missed"]["methods"] == 4


def test_a_trace_is_no_part_of_the_profile(app):
    assert found("run.perfetto-trace", "rules.txt", "--app", app, "--max-methods", 16,
                 "--require-rule", TILL[0]) == [(1, "error", "required")]


def test_compiled_though_hot_is_told_apart(app):
    rules("cold.txt", CART[16:17], "S")
    arguments = ["run.perfetto-trace", "rules.txt", "cold.txt", "--app", app]
    for count, expected in [(1, []), (2, [(1, "warning", "not-installed")])]:
        traces.save(arguments[0], traces.missed(*MISSED, *CART[:count]))
        trace = held(*arguments)
        assert (trace["compiled_though_hot"], trace["missed"]["methods"]) == (CART[:count], 9)
        assert found(*arguments) == expected


def test_a_method_trace_shows_all_that_ran(app):
    traces.save("run.trace", traces.method_trace(CART + CART[19:] + FRAMEWORK[:1]))
    arguments = ["run.trace", "rules.txt", rules("cold.txt", CART[16:17], "S"), "--app", app]
    trace = held(*arguments)
    assert (trace["shown"]["methods"], trace["compiled_though_hot"]) == (20, [])
    assert trace["packages"][0]["methods"] == CART[17:]
    assert held(*arguments, "--min-calls", 2)["packages"][0]["methods"] == CART[19:]


def test_the_process(app):
    traces.save("two.trace", traces.missed(*TILL) + traces.compiling(CART[19], pid=200)
                + traces.process("com.other", pid=200))
    arguments = ["two.trace", "rules.txt", "--app", app]
    assert "choose with --process" in check(*arguments)["findings"][0]["text"]
    assert held(*arguments, "--process", "com.other")["missed"]["methods"] == 1


def test_through_a_mapping():
    """R8 has merged two methods into `a`, so either in the profile has that compiled."""
    write("mapping.txt", "shop.Cart -> a.a:",
          "    1:1:void add():5 -> a", "    2:2:void put():6 -> a",
          "    3:3:void sum():7 -> b", "    4:4:void total():8 -> b")
    app = apk("app.apk", ["La/a;->a()V", "La/a;->b()V"])
    arguments = ["run.trace", rules("rules.txt", ["Lshop/Cart;->put()V"]), "--app", app,
                 "--mapping", "mapping.txt"]
    traces.save("run.trace", traces.missed("La/a;->a()V", "La/a;->b()V", "La/a;"))
    trace = held(*arguments)
    assert trace["packages"] == [
        {"name": "shop", "methods": ["Lshop/Cart;->sum()V"], "classes": ["Lshop/Cart;"]}]
    assert len(trace["compiled_though_hot"]) == 1
    traces.save("run.trace", traces.missed("La/a;->a()V", "La/a;->z()V"))
    assert "another build" in check(*arguments)["findings"][0]["text"]
    assert check(*arguments, "--force")["errors"] == 0


def test_a_trace_of_other_code_does_not_pass_for_perfect(app):
    traces.save("other.trace", traces.method_trace(numbered(0, 3, "Lother/App;")))
    assert found("other.trace", "rules.txt", "--app", app) == [(1, "error", "syntax")]
    traces.save("far.trace", traces.missed(*MISSED, *numbered(20, 60, "Lshop/Cart;")))
    assert found("far.trace", "rules.txt", "--app", app) == [(1, "error", "syntax")]
    assert held("far.trace", "rules.txt", "--app", app, "--force")["missed"]["methods"] == 9


def test_a_trace_of_the_last_build_is_taken_by_name(app):
    traces.save("old.trace", traces.missed(*MISSED, "Lshop/Cart;->gone()V"))
    assert found("old.trace", "rules.txt", "--app", app) == []
    assert held("old.trace", "rules.txt", "--app", app)["not_in_app"] == 1


@pytest.mark.parametrize("content, cause", [
    (traces.method_trace(CART)[:-3], "it is cut off"),
    (traces.method_trace(CART, overflow=True), "it overflowed"),
    (traces.missed(*TILL) + traces.compiling(CART[19])[:-5], "it is cut off"),
    (traces.missed(*TILL) + traces.packet(traces.field(1, traces.field(3, 1))), "it lost events"),
    (traces.missed("Lshop/Cart;", "Compiling"), "it names classes only"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_trace_that_lacks_a_part_of_the_run_does_not_pass(app, content, cause):
    package = shipped(app)
    arguments = [traces.save("part.trace", content), package, shutil.copy(package, "second.apk")]
    finding, = check(*arguments, "--max-missed-methods", 100)["findings"]
    assert (finding["file"], finding["severity"], finding["check"]) == (
        "part.trace", "warning", "incomplete")
    assert finding["text"].startswith(cause)
    assert cause[3:] not in hotset("check", *arguments, "--strict", status=1).stderr


def test_the_traces_in_a_folder(app):
    write("output/app-benchmarkData.json", "{}")
    for number in range(2):
        traces.save(f"output/iter{number}.perfetto-trace", traces.missed(*TILL[number:]))
        traces.save(f"plain/iter{number}.perfetto-trace", traces.missed(*TILL[number:]))
    assert len(check("plain", "rules.txt", "--app", app)["traces"]) == 2
    rules("output/Start-baseline-prof.txt", LISTED)
    assert "passed over 2 traces" in hotset("check", "output", "--app", app).stderr
    findings = check("output", "--app", app, "--max-missed-methods", 4)["findings"]
    assert {at["file"] for at in findings} == {"output/iter0.perfetto-trace"}


def test_a_run_of_benchmarks_alone_is_held_against_the_record(app):
    git.init()
    git.commit()
    hotset("update", "--fresh", "rules.txt", "--app", app, "--out", "out")
    write("output/app-benchmarkData.json", "{}")
    traces.save("output/iter0.perfetto-trace", traces.missed(*TILL))
    assert found("output", "--app", app) == []
    trace = held("output", "--app", app)
    assert trace["profile"].startswith("the record of") and trace["missed"]["methods"] == 5


def test_a_real_trace():
    path = "corpus/traces/perfetto/api35_startup_cold_classinit"
    process = "androidx.compose.integration.hero.macrobenchmark.target"
    with open(shared(f"{path}.slices.tsv"), encoding="utf-8") as answers:
        classes = sorted({row[3] for row in csv.reader(answers, delimiter="\t")
                          if row[0] == process and re.fullmatch("L.*;", row[3])})
    trace = held(shared(f"{path}.perfetto-trace"), rules("rules.txt", classes[100:]),
                 "--process", process)
    assert sorted(name for row in trace["packages"] for name in row["classes"]) == classes[:100]
