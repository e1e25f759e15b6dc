"""The folder that a .NET build leaves, as --app."""

import shutil
from pathlib import Path

import pytest

from support import run, tool
from support.dex import apk, numbered
from support.mono import without_cli_header
from support.runs import refusal, update


@pytest.fixture(autouse=True)
def built(store, scratch):
    Path("bin/ref").mkdir(parents=True)
    for name in ("Store.exe", "Parts.dll"):
        shutil.copy(store / name, "bin")


def test_it_stands_for_its_assemblies_and_nothing_else(store):
    flags = ["--store=none", "--fresh", shutil.copy(store / "pay.aprof", ".")]
    expected = update(*flags, "--app=bin/Store.exe", "--app=bin/Parts.dll")
    assert [assembly["name"] for assembly in expected["app"]] == ["Parts", "Store"]

    Path("Extra.cs").write_text("class Extra {}")
    run(tool("mcs"), "-t:module", "-out:bin/Extra.netmodule", "Extra.cs")
    run(tool("mcs"), "-t:library", "-out:bin/ref/Extra.dll", "Extra.cs")
    Path("bin/native.dll").write_bytes(without_cli_header(Path("bin/Parts.dll").read_bytes()))
    Path("bin/._Parts.dll").write_bytes(b"\0\5\26\7")
    Path("bin/Store.deps.json").write_text("{}")
    apk("bin/Store-Signed.apk", numbered(0, 2))
    assert update(*flags, "--app=bin", "--depfile=out.d") == expected
    assert Path("out.d").read_text().replace("\\\n", "").splitlines()[0].split() == [
        "out/methods.txt:", "./pay.aprof", "bin", "bin/Parts.dll", "bin/Store.exe"]


@pytest.mark.parametrize("size", [0, 100, 1000])
def test_a_cut_assembly_in_it_is_refused(size):
    library = Path("bin/Parts.dll")
    library.write_bytes(library.read_bytes()[:size])
    assert "bin/Parts.dll" in refusal("update", "--store=none", "--out=out", "--app=bin")


def test_one_with_no_assembly_is_refused():
    assert "no .NET assembly" in refusal("update", "--store=none", "--out=out", "--app=bin/ref")
