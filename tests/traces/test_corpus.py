"""Real traces, against the answers of dmtracedump, the Firefox Profiler and Perfetto."""

import json
import re
from collections import defaultdict
from pathlib import Path

import pytest

from mappings.test_minified_corpus import build, shrunk
from support import hotset, shared
from support.dex import apk, split
from support.runs import as_text, refusal, update
from support.traces import PACKAGE, java, method_trace, missed, save

COLD = "corpus/traces/perfetto/api35_startup_cold_classinit"
TARGET = "androidx.compose.integration.hero.macrobenchmark.target"


def rows(path):
    return [line.split("\t") for line in shared(path).read_text(encoding="utf-8").splitlines()]


def names(*arguments):
    return {line.lstrip("HSP") for line in as_text(*arguments, to="text-profman")}


def in_java(name):
    if "->" not in name:
        return java(name)
    owner, method, (result, parameters) = split(name)
    return f"{java(result)} {java(owner)}.{method}({', '.join(map(java, parameters))})"


@pytest.mark.parametrize("name", [
    "art/basic-api10", "art/basic", "art/exception", "art/mismatched", "art/legacy",
    "art-mpl/art-trace-regular", "art-mpl/art-trace-streaming"])
def test_a_method_trace_gives_its_answer(name):
    trace, answer = shared(f"corpus/traces/{name}.trace"), rows(f"corpus/traces/{name}.calls.tsv")
    enters = {f"L{owner.replace('.', '/')};->{method}{signature}": int(count)
              for owner, method, signature, count, *_ in answer if owner != "?"}
    assert names(trace) == set(enters)
    if often := {method for method, count in enters.items() if count >= 3}:
        assert names(trace, "--min-calls", 3) == often
    facts = json.loads(hotset("show", trace, "--json").stdout)
    assert facts["records"] == sum(int(count) for row in answer for count in row[3:])
    assert not facts["cut_off"]


@pytest.mark.parametrize("name", [COLD, "corpus/traces/perfetto/api32_startup_warm"])
def test_a_perfetto_trace_gives_the_answer_of_each_process(name):
    answers = defaultdict(set)
    for process, _, _, text in rows(f"{name}.slices.tsv"):
        named = re.fullmatch(r"JIT compiling (.*?\)).*|VerifyClass (.*)", text)
        answers[process].add(named[1] or named[2] if named else java(text))
    trace = shared(f"{name}.perfetto-trace")
    assert len(answers) >= 4
    for process, answer in answers.items():
        assert set(map(in_java, names(trace, "--process", process))) == answer


def test_android_7_names_nothing():
    trace = shared("corpus/traces/perfetto/api24_startup_cold.perfetto-trace")
    said = refusal("convert", trace, "--to", "text", "-o", "-")
    assert "names no method or class" in said and "Android 9" in said
    assert json.loads(hotset("show", trace, "--json").stdout)["events"] == 60_517


def test_a_cold_start_updates_an_app_that_has_its_methods():
    trace = shared(f"{COLD}.perfetto-trace")
    found = names(trace, "--process", TARGET)
    methods = {name for name in found if "->" in name}
    classes = {name for name in found - methods if not re.match("L(android|java)/", name)}
    app = apk("app.apk", [*methods, *(f"{name}->unused()V" for name in classes)])
    decision = update("--app", app, "--fresh", trace, "--process", TARGET, "--store=none")
    assert decision["methods"]["new"] == 177 and decision["classes"]["new"] == 2013 - 28
    assert decision["methods"]["unmatched"] == decision["classes"]["unmatched"] == 0
    assert Path("out/methods.txt").read_text().count("\nHSL") >= 176


@pytest.mark.parametrize("write", [method_trace, lambda methods: missed(*methods, path=None)])
def test_a_trace_of_a_minified_app_gives_what_its_binary_profile_does(write):
    hotset("convert", shrunk("v1-rules.txt"), *build("v1"), "--to", "art-015", "-o", "a.prof")
    short = [name for name in names("a.prof", "--app", shrunk("v1.apk")) if "->" in name]
    trace = [save("a.trace", write(short)), "--process", PACKAGE]
    assert len(short) > 2000
    assert names(*trace, *build("v1")) == {
        name for name in names("a.prof", *build("v1")) if "->" in name}
    assert "another build" in refusal("convert", *trace, *build("v2"), "--to", "text", "-o", "-")


def test_a_real_trace_does_not_update_another_app():
    said = refusal("update", "--app", shared("corpus/android/nowinandroid.apk"), "--fresh",
                   shared(f"{COLD}.perfetto-trace"), "--process", TARGET, "--store=none",
                   "--out", "out")
    assert "another build" in said and not Path("out/methods.txt").exists()
