"""A log as `--fresh`: from compiled methods and their counts to the hot ones."""

import json
from pathlib import Path

import pytest

from mlpd.log_writer import buffer, class_load, enter, header, image, jit, leave, sample, write
from support import hotset, shared

CODE = {"Busy": 0x100, "Slow": 0x200, "Rare": 0x300}


def update(log, *flags, **options):
    return hotset("update", "--store=none", "--out=out", "--fresh", log, *flags, **options)


def methods():
    lines = Path("out/methods.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.endswith(")")]


def hot():
    return [line.partition(":")[2].partition(" ")[0] for line in methods()]


def record(calls=(0, 0, 0), samples=(0, 0, 0)):
    """The counts are those of Busy, Slow and Rare."""
    buffers = [buffer(image(8, "/opt/Shop.exe"), class_load(16, 8, "Shop.Till"))]
    for step, (name, code) in enumerate(CODE.items()):
        buffers.append(buffer(jit(f"Shop.Till:{name} ()", step, code),
                              (enter() + leave()) * calls[step], sample(code + 1) * samples[step]))
    return write(header(), *buffers)


@pytest.mark.parametrize("flags, names", [
    ([], ["Busy", "Rare", "Slow"]),
    (["--min-calls=2"], ["Busy", "Slow"]),
    (["--min-calls=3"], ["Busy"]),
    (["--min-samples=1"], ["Busy", "Slow"]),
    (["--min-samples=2"], ["Slow"]),
    (["--sample-coverage=90"], ["Slow"]),
    (["--sample-coverage=91"], ["Busy", "Slow"]),
    (["--min-calls=50", "--min-samples=9"], ["Busy", "Slow"]),
])
def test_counts_narrow_the_compiled_methods(flags, names):
    update(record(calls=(50, 2, 1), samples=(1, 9, 0)), *flags)
    assert hot() == names


def test_a_log_is_judged_by_the_counts_that_it_has():
    update(record(calls=(50, 2, 1)), "--min-calls=3", "--min-samples=3")
    assert hot() == ["Busy"]
    update(record(samples=(1, 9, 0)), "--min-calls=3", "--min-samples=3")
    assert hot() == ["Slow"]


@pytest.mark.parametrize("flag, lack, mode", [("--min-calls=1", "calls", "calls"),
                                              ("--min-samples=1", "samples", "sample")])
def test_a_least_count_needs_counts(flag, lack, mode):
    message = update(record(), flag, status=3).stderr
    assert f"has no {lack}" in message and f"--profile=log:{mode}" in message


def test_a_log_with_nothing_hot_says_why():
    message = update(record(calls=(50, 2, 1)), "--min-calls=51", status=3).stderr
    assert "none of its 3 compiled methods is hot" in message


def test_a_log_of_code_compiled_ahead_says_so():
    log = write(header(), buffer(jit("Shop.Till:Busy ()", code=-0x500000, size=0)))
    assert "the JIT compiled no method" in update(log, status=3).stderr


def test_what_cannot_be_named_is_told_and_wrappers_are_not():
    log = write(header(), buffer(
        image(8, "C:\\apps\\shop.v2.exe", "Shop, Version=1.0"), class_load(16, 8, "Shop.Till"),
        jit("Shop.Till:.ctor (int)"), jit("Lost.Type:Run ()", 1),
        jit("(wrapper alloc) object:Alloc (intptr)", 1)))
    assert "left out 1 method whose assembly" in update(log).stderr
    assert methods() == ["[Shop]Shop.Till:.ctor void(int)"]


def compiled(*names, core="mscorlib"):
    """A log in which Shop.Till and Shop.Box`1 are loaded, and these methods are compiled."""
    return write(header(), buffer(
        image(8, "/opt/Shop.exe"), image(24, f"/opt/{core}.dll"), class_load(16, 8, "Shop.Till"),
        class_load(32, 8, "Shop.Box<T>"), class_load(40, 24, "System.Object"),
        class_load(48, 8, "Coin"), jit("Shop.Till:.cctor ()"), *(jit(name, 1) for name in names)))


@pytest.mark.parametrize("name", [
    "Shop.Till:Run", "Shop.Till: ()", ":Run ()", "Shop.Till:Run<int,,int> ()",
    "Shop.Till:Run<" + "Shop.Box`1<" * 200 + "int" + ">" * 201 + " ()",
    "Shop.Till:" + "n" * 70000 + " ()", "Shop.Till:Run<Lost.Type> ()",
], ids=lambda name: name[:30])
def test_a_name_that_is_malformed_or_unknown_is_counted(name):
    assert "left out 1 method" in update(compiled(name)).stderr
    assert methods() == ["[Shop]Shop.Till:.cctor void()"]


@pytest.mark.parametrize("argument", ["!0", "U", "TKey", "Item_REF", "Item_I4", "int[]"])
def test_an_instance_that_no_profile_can_hold_is_left_out_in_silence(argument):
    assert "left out" not in update(compiled(f"Shop.Till:Run<{argument}> ()")).stderr
    assert methods() == ["[Shop]Shop.Till:.cctor void()"]


@pytest.mark.parametrize("core", ["mscorlib", "System.Private.CoreLib"])
def test_a_keyword_is_of_the_core_library_and_a_class_needs_no_namespace(core):
    update(compiled("Shop.Till:Run<int, Coin> ()", "Coin:Flip ()", core=core))
    assert methods() == ["[Shop]Coin:Flip ?()", "[Shop]Shop.Till:.cctor void()",
                         f"[Shop]Shop.Till:Run<[{core}]System.Int32, [Shop]Coin> ?()"]


def test_an_argument_that_two_assemblies_define_is_told():
    log = write(header(), buffer(
        image(8, "/opt/Shop.exe"), image(24, "/opt/Bank.dll"), class_load(16, 8, "Shop.Box<T>"),
        class_load(32, 8, "Own.Coin"), class_load(40, 24, "Own.Coin"),
        jit("Shop.Box`1<Own.Coin>:.ctor ()")))
    assert "for 1 name with more than one" in update(log).stderr
    assert methods() == ["[Shop]Shop.Box`1<[Bank]Own.Coin>:.ctor void()"]


@pytest.mark.parametrize("name", ["mono-4.8-work-calls", "mono-5.14-work-all-zip",
                                  "mono-6.8-work-calls", "made-v05-work-all"])
def test_recorded_calls(name):
    update(shared(f"corpus/mono/mlpd/{name}.mlpd"), "--min-calls=1973", "--include-type=^Load")
    assert methods() == ["[Work]Load.Node:.ctor void(Load.Node)", "[Work]Load.Work:Fib ?(int)",
                         "[Work]Load.Work:Hot ?(int)"]


@pytest.mark.parametrize("name", ["mono-4.8", "mono-5.14", "mono-6.8", "made-v04", "made-v12"])
def test_recorded_samples(name):
    update(shared(f"corpus/mono/mlpd/{name}-work-sample.mlpd"), "--sample-coverage=80")
    assert methods() == ["[Work]Load.Work:Spin ?(long)"]


def test_shared_generic_code_is_left_out_in_silence():
    done = update(shared("corpus/mono/mlpd/mono-6.8-app-calls.mlpd"))
    assert "left out" not in done.stderr
    assert [line for line in methods() if "Box" in line and ":Put " in line] == [
        "[Shapes]Geo.Shapes.Box`1<[App]Demo.Token>:Put ?(Demo.Token)",
        "[Shapes]Geo.Shapes.Box`1<[mscorlib]System.Int32>:Put ?(int)",
        "[Shapes]Geo.Shapes.Box`1<[mscorlib]System.Int64>:Put ?(long)",
        "[Shapes]Geo.Shapes.Box`1<[mscorlib]System.String>:Put ?(string)"]


def test_an_unfinished_log_counts_and_a_cut_one_does_not():
    whole = Path(record()).read_bytes()
    assert "still being written" in update(write(whole[:-1])).stderr
    assert hot() == ["Busy", "Slow"]
    for size in 4, len(header()) + 50:
        assert "cut off" in update(write(whole[:size]), status=3).stderr


def test_show():
    facts = json.loads(hotset("show", record(calls=(5, 2, 1), samples=(1, 0, 0)), "--json").stdout)
    assert [facts[key] for key in ("format", "data_version", "compiled_methods", "calls", "samples")
            ] == ["mlpd", 17, 3, 8, 1]
    assert facts["images"] == [{"name": "Shop", "mvid": "", "path": "/opt/Shop.exe"}]
