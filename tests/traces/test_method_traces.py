"""ART's method traces in each layout, whole and damaged."""

import json
import struct

import pytest

from mappings.test_what_r8_does import BUILD, IN_DEX, build
from support import hotset
from support.dex import apk, numbered, rules
from support.runs import as_text, listed, refusal, update
from support.traces import ENTER, LEAVE, THROW, method_trace, save

EARLY, BOTH, LATE, IDLE = (f"Lapp/Main;->{name}([ILapp/Main$1;)J"
                           for name in ("early", "both", "late", "idle"))
CALLS = [(BOTH, ENTER, 2000), (EARLY, ENTER, 2001), (EARLY, THROW, 6999), (BOTH, LEAVE, 6999),
         (LATE, ENTER, 7001), (BOTH, ENTER, 7002), (BOTH, LEAVE, 7003)]
FRAMEWORK = [*numbered(0, 50, "Landroid/view/View;"), "Lcom/vendor/Boost;->run()V"]
LAYOUTS = [{"version": version, "streaming": streaming, "ticks": ticks}
           for version in range(1, 6) for streaming in (False, True)[:version]
           for ticks in ((0, 19_200_000) if version > 3 else (0,))]


def convert(content, *flags, **options):
    return hotset("convert", save("a.trace", content), *flags, "--to", "text", "-o", "-", **options)


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_what_ran_is_hot_in_the_phases_that_it_ran_in(layout):
    done = convert(method_trace(CALLS, idle=[IDLE], **layout))
    assert done.stdout.split() == [f"HP{LATE}", f"HS{EARLY}", f"HSP{BOTH}"] and not done.stderr
    assert as_text("a.trace", "--min-calls", 2) == [f"HSP{BOTH}"]
    assert as_text("a.trace", "--startup-window", 0) == [f"HP{BOTH}", f"HP{EARLY}", f"HP{LATE}"]
    facts = json.loads(hotset("show", "a.trace", "--json").stdout)
    assert (facts["format"], facts["version"], facts["streaming"], facts["records"]) == (
        "method-trace", layout["version"], layout["streaming"], 7)


def test_a_threads_own_clock_tells_no_phase():
    assert convert(method_trace(CALLS[:1], 2, clock="thread-cpu")).stdout == f"H{BOTH}\n"


@pytest.mark.parametrize("layout", [{}, {"streaming": True}, {"version": 5}], ids=str)
def test_no_cut_goes_unsaid(layout):
    whole = method_trace(CALLS, **layout)
    for size in range(len(whole) - 1, 8, -7):
        done = convert(whole[:size], status=None)
        assert done.returncode in (0, 3) and "cut off" in done.stderr, size
    assert len(convert(whole[:-14]).stdout.split()) == 3


def test_an_overflow_is_said_with_the_way_out():
    assert "--streaming" in convert(method_trace(CALLS, overflow=True)).stderr


@pytest.mark.parametrize("content, cause", [
    (method_trace(CALLS).replace(b"\n", b"\r\n"), "line ends were changed"),
    (b"SLOW\xf6\0" + bytes(40), "version 6"),
    (method_trace([]), "no named call"),
    (method_trace([(BOTH, 3, 0)]), "neither an enter nor a leave"),
    (method_trace(CALLS, 5)[:32] + b"\x09" * 9, "offset 33: a packet is of no known kind"),
    (method_trace(CALLS, streaming=True) * 2, "more after its summary"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_cannot_be_read_is_refused(content, cause):
    assert cause in convert(content, status=3).stderr


def test_more_methods_than_the_limit_are_refused():
    records = b"\4\0" * 4_000_001
    content = b"SLOW\4" + bytes(27) + b"\2" + bytes(7) + struct.pack("<I", len(records)) + records
    assert "than the limit" in convert(content, status=3).stderr


def test_a_name_cannot_bring_a_wildcard():
    done = convert(method_trace([BOTH, "Lapp/**;->f()V"]))
    assert done.stdout == f"HS{BOTH}\n" and "left out 1 method" in done.stderr


def test_a_character_of_two_surrogates():
    app = apk("app.apk", ["La/B;->\U0001f600()V"])
    assert convert(method_trace(["La/B;->\ud83d\ude00()V"]), "--app", app).stdout == (
        "HSLa/B;->\U0001f600()V\n")


def test_the_framework_is_neither_taken_nor_unmatched():
    app = apk("app.apk", [EARLY, BOTH, "Landroid/view/View;-><clinit>()V"])
    trace = save("a.trace", method_trace([*FRAMEWORK, EARLY, LATE, "Lapp/Gone;->f()V"]))
    assert update("--app", app, "--fresh", trace, "--store=none")["methods"]["unmatched"] == 2
    assert listed() == [f"HS{EARLY}"]


def test_a_trace_of_another_app_is_refused():
    said = convert(method_trace([*FRAMEWORK, EARLY]), "--app", apk("app.apk", ["Lb/C;->f()V"]),
                   status=3).stderr
    assert "none is of app.apk" in said


def test_an_app_may_share_its_package_with_the_framework():
    own = "Lcom/android/settings/Settings;->onCreate()V"
    assert convert(method_trace([*FRAMEWORK, own]), "--app", apk("app.apk", [own])).stdout == (
        f"HS{own}\n")


def test_short_names_go_through_the_mapping():
    build()
    methods = {source: short for source, short in IN_DEX.items() if "->" in source}
    done = convert(method_trace([*FRAMEWORK, *methods.values()]), *BUILD)
    assert {f"HS{source}" for source in methods} <= set(done.stdout.split())
    assert "android" not in done.stdout and not done.stderr


def test_short_names_of_another_build_are_refused():
    build()
    trace = method_trace(["Lb;->a()V", "Lb;->a(I)V"])
    assert "another build" in convert(trace, *BUILD, status=3).stderr
    assert convert(trace, *BUILD, "--force").stdout == "HSLapp/Row;->bind()V\n"


def test_another_app_is_refused_though_it_shares_a_library():
    library = numbered(0, 25, "Lkotlin/Lists;")
    app = ["--app", apk("app.apk", library)]
    other = method_trace(library + numbered(0, 26, "Lorg/browser/Window;"))
    assert "another app" in convert(other, *app, status=3).stderr
    for guest in ["Lorg/chromium/Page;", "Lab;", "Lcom/google/android/gms/maps/Tiles;"]:
        done = convert(method_trace(library + numbered(0, 26, guest)), *app)
        assert len(done.stdout.split()) == 25 and not done.stderr


def test_diff_and_tally_take_it_and_nothing_overwrites_it():
    trace = save("a.trace", method_trace([EARLY, LATE]))
    assert LATE in hotset("diff", rules("a.txt", [EARLY], "HS"), trace).stdout
    hotset("tally", trace, "a.txt", "-o", "both")
    assert as_text("both", "--min-share", 100) == [f"HS{EARLY}"]
    refusal("convert", trace, "--to", "text", "-o", trace, status=2)


def test_a_rule_that_starts_with_the_magic_is_a_rule():
    assert as_text(save("a.txt", b"SLOWner;->f()V\n")) == ["SLOWner;->f()V"]
