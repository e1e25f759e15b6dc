"""Real traces and profiles, against the answers of TraceEvent, dotnet-pgo and .NET's loader."""

import json
import re
from pathlib import Path

import pytest

from support import hotset, shared
from support.dotnet import resolved
from support.runs import as_text, listed, refusal, update

TRACES = [f"nettrace/{name}" for name in (
    "net10-v1-all", "net10-v1-default", "net10-v1-generics", "net10-v1-names-only",
    "net10-v1-startup", "net10-v1-tiers", "net10-v1-type-names", "net10-v2-all",
    "net10-v2-startup", "net5-v1-default", "net8-v1-all")] + [f"published/{name}" for name in (
        "eventpipe-dotnetcore3.0-win-x64-objver4", "eventpipe-dotnetcore5.0-win-x64-arraytypes",
        "only_managed_samples")]


def corpus(path):
    return shared(f"corpus/coreclr/{path}")


def trace(name):
    return corpus(f"nettrace/{name}.nettrace")


def table(path):
    return [line.split("\t") for line in corpus(path).read_text("utf-8").splitlines()]


def answer(name):
    return sorted(corpus(f"mibc/{name}.resolved.tsv").read_text("utf-8").splitlines())


def as_traced(entry):
    """Assembly, type, name and signature as traced, and the number of method arguments."""
    assembly, owner, name, arguments, signature = re.fullmatch(
        r"\[(.*?)\](.*?)::([^[ ]*)(\S*) (.*)", entry).groups()
    owner = re.sub(r"(?<=[\[,])\[[^\]]*\]", "", owner)
    flat = arguments[1:-1]
    while "[" in flat:
        flat = re.sub(r"\[[^\[\]]*\]", "", flat)
    return assembly, owner, name, signature, 0 if flat in ("", "?") else flat.count(",") + 1


def as_listed(row):
    assembly, _, owner, name, arguments, signature = row[:6]
    while "<" in arguments:
        arguments = re.sub(r"<[^<>]*>", "", arguments)
    return (assembly, owner, name, signature.replace("generic ", "", 1).replace("  (", "(", 1),
            arguments.count(",") + 1 if arguments else 0)


@pytest.mark.parametrize("name", TRACES)
def test_a_trace_gives_the_methods_of_its_answer(name):
    rows, file = table(f"{name}.methods.tsv"), corpus(f"{name}.nettrace")
    stubs = [row for row in rows if row[2] == "dynamicClass"]
    unnamed = [row for row in rows if row[0] == "?" and row not in stubs]
    wanted = {tuple(row[:6]) for row in rows if row[0] != "?" and row[2] != "dynamicClass"}
    assert sorted(map(as_traced, as_text(file))) == sorted(map(as_listed, wanted))

    facts = json.loads(hotset("show", file, "--json").stdout)
    heading, *totals = table("totals.tsv")
    total, = [dict(zip(heading, row)) for row in totals if row[0] == file.name]
    assert [facts[key] for key in ("events", "lost_events", "jit_events", "rundown_events")] == [
        int(total[key]) for key in ("events", "lost", "jit", "rundown")]
    assert (facts["stubs"], facts["without_assembly"]) == (len(stubs), len(unnamed))


@pytest.mark.parametrize("name, complaint", [
    ("net10-v1-generics", "does not tell what ran from precompiled code"),
    ("net10-v1-default", "lacks the type arguments of 78 generic instances"),
    ("net10-v1-all", None), ("net10-v1-tiers", None), ("net8-v1-all", None),
])
def test_missing_keywords_are_named(name, complaint):
    said = hotset("convert", trace(name), "--to", "text", "-o", "list").stderr
    warnings = re.findall("warning: (.*)", said)
    assert len(warnings) == bool(complaint)
    assert all(complaint in line and ":0x6000080018:5" in line for line in warnings)


def test_a_trace_with_no_methods_is_no_profile():
    said = refusal("convert", trace("net10-v1-no-methods"), "--to", "text", "-o", "list")
    assert "names no method" in said and "DOTNET_EventPipeConfig=" in said


@pytest.mark.parametrize("name", ["net10-v1-all", "net10-v1-type-names", "net8-v1-all"])
def test_the_loader_finds_every_method_in_its_group(name):
    decision = update("--store=none", "--app", corpus("bin/v1"), "--fresh", trace(name))
    assert (decision["runtime"], decision["methods"]["new"]) == ("coreclr", 62)
    assert resolved("out/reference.mibc", corpus("bin/v1")) == answer("made-v1-all")
    assert b"System.Private.Canon" in Path("out/reference.mibc").read_bytes()


def test_without_details_the_app_tells_the_assemblies_of_type_arguments():
    update("--store=none", "--app", corpus("bin/v1"), "--fresh", trace("net10-v1-default"))
    assert resolved("out/reference.mibc", corpus("bin/v1")) == [
        row for row in answer("made-v1-all") if row.endswith("\t")]


def test_the_second_revision_gets_its_own_numbers():
    update("--store=store", "--revision=1", "--app", corpus("bin/v1"),
           "--fresh", trace("net10-v1-all"))
    hotset("export", "--store=store", "--revision=2", "--base=1", "--app", corpus("bin/v2"),
           "--out=next")
    names = [row.split("\t")[4] for row in resolved("next/reference.mibc", corpus("bin/v2"))]
    assert len(names) == 62
    assert sorted(name for name in names if name.startswith("<Startup>")) == [
        "<Startup>b__2", "<Startup>b__4_1", "<Startup>g__Nested|4_3"]
    assert set(listed("next/methods.txt")) <= set(as_text(trace("net10-v2-all"))) | {
        line for line in listed() if line.startswith("[System.")}


def test_a_trace_of_the_first_revision_does_not_name_the_seconds_lambda():
    done = hotset("update", "--store=none", "--out=out", "--app", corpus("bin/v2"),
                  "--fresh", trace("net10-v1-all"))
    assert re.search("warning: .* another build of App, .* less 2 lambdas", done.stderr)
    assert not [line for line in listed() if "<Startup>" in line]
    assert len([line for line in listed() if "<Generics>b__" in line]) == 2


@pytest.mark.parametrize("name", ["pgo-v1-startup", "pgo-v1-generics", "made-v1-all",
                                  "made-v1-all-bare"])
def test_a_mibc_is_written_again_with_or_without_the_app(name):
    file, rows = corpus(f"mibc/{name}.mibc"), answer(name.removesuffix("-bare"))
    hotset("convert", file, "--to=mibc", "-o", "all.mibc")
    assert resolved("all.mibc", corpus("bin/v1")) == resolved(file, corpus("bin/v1"))
    assert len(as_text(file)) == len(rows)
    hotset("convert", file, "--app", corpus("bin/v1"), "--to=mibc-zip", "-o", "own.mibc")
    assert resolved("own.mibc", corpus("bin/v1")) == [row for row in rows if "System." not in
                                                      row.split("\t")[0]]


def test_a_method_has_one_name_in_a_trace_and_in_a_mibc():
    assert set(as_text(corpus("mibc/made-v1-all.mibc"))) == {
        line for line in as_text(trace("net10-v1-all")) if not line.startswith("[System.")}
    assert set(as_text(corpus("mibc/pgo-v1-startup.mibc"))) <= {
        re.sub(r"\?0200\w+", "?", line) for line in as_text(trace("net10-v1-startup"))} | {
        line for line in as_text(corpus("mibc/pgo-v1-startup.mibc")) if "Searcher::" in line}


def test_a_later_dotnet_pgos_profile():
    facts = json.loads(hotset("show", corpus("published/pgo.mibc"), "--json").stdout)
    assert (facts["methods"], len(facts["groups"]), facts["zipped"]) == (405, 7, True)
    assert {"name": "Runtime", "value": "CoreClr"} in facts["settings"]
    hotset("convert", corpus("published/pgo.mibc"), "--to=mibc", "-o", "again.mibc")
    assert json.loads(hotset("show", "again.mibc", "--json").stdout)["groups"] == facts["groups"]


@pytest.mark.parametrize("entry, digest", [
    ("[App]Program::Startup int32()", "0e90bc0e0cf3d0fd16f53081edb0c621"),
    ("[App]Program:Startup int()", "26ec0f6c6aff3d6440c2c027c7ec2b32"),
])
def test_an_outline_keeps_its_hashes_since_records_hold_them(entry, digest):
    Path("list").write_text(entry)
    update("--store=store", "--revision=a", "--app", corpus("bin/v1"), "--fresh=list")
    record, = Path("store").rglob("record.json")
    assert json.loads(record.read_text())["outline"] == digest
