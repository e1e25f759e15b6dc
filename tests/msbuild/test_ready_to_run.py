"""The package in a CoreCLR app, with the SDK's ReadyToRun targets around a stand-in compiler."""

import json
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from support import ROOT, git, hotset
from support.dotnet import PROGRAMS, class_library, csc, record, resolved

PROJECTS = ROOT / "tests/msbuild/ready_to_run"


def write_package(feed, name, files):
    version = class_library().name
    with zipfile.ZipFile(feed / f"{name}.{version}.nupkg", "w") as package:
        package.writestr(f"{name}.nuspec", f"<package><metadata><id>{name}</id><version>{version}"
                         "</version><authors>-</authors><description>-</description></metadata>"
                         "</package>")
        for path, content in files.items():
            package.writestr(path, content)


@pytest.fixture(scope="module")
def restored(dotnet):
    host = dotnet.build(PROJECTS / "Parts",
                        "-getProperty:NETCoreSdkPortableRuntimeIdentifier").strip()
    write_package(dotnet.folder / "feed", f"Microsoft.NETCore.App.Crossgen2.{host}",
                  {"tools/crossgen2": (PROJECTS / "crossgen2").read_bytes()})
    write_package(dotnet.folder / "feed", f"Microsoft.NETCore.App.Runtime.{host}",
                  {"data/RuntimeList.xml": "<FileList/>"})
    return host


@pytest.fixture(autouse=True)
def app(restored, scratch, monkeypatch):
    """The SDK itself cannot publish from a path with an apostrophe."""
    folder = shutil.copytree(PROJECTS, scratch / "an app (new)")
    shutil.copy(PROGRAMS / "Shop.cs", folder / "App")
    shutil.copy(PROGRAMS / "Parts.cs", folder / "Parts")
    monkeypatch.chdir(folder / "App")
    Path("profiles").mkdir()
    git.init()


def publish(dotnet, *properties):
    """hotset's reason, if it ran, and the names of the profiles of each run of the compiler."""
    log = Path("compiled.txt")
    log.write_text("")
    said = dotnet("publish", "-o", "published", *(f"-p:{setting}" for setting in properties))
    reason = re.search(r": (?:compile|skip) \((.*?)\)", said)
    return reason and reason[1], re.findall(r'^-m:".*/(.*)"$', log.read_text(), re.M)


def output(name):
    found, = Path("obj").glob(f"Release/*/*/hotset/{name}")
    return found


def compiled():
    rows = resolved(output("reference.mibc"), "published")
    return [" ".join(row.split("\t")[3:5]) for row in rows]


def test_the_compiler_runs_again_only_for_a_large_change(dotnet):
    Path("profiles").rmdir()
    assert publish(dotnet, "HotsetEnabled=false") == (None, [])
    record("profiles/open.nettrace", "published/Shop.dll")
    both = ["reference.mibc"] * 2
    assert publish(dotnet) == ("first-profile", both)
    assert "Shop Open" in compiled()
    assert publish(dotnet) == (None, [])

    record("profiles/rare.nettrace", "published/Shop.dll", "rare")
    assert publish(dotnet) == ("small-delta", [])
    record("profiles/browse.nettrace", "published/Shop.dll", "browse")
    assert publish(dotnet) == ("new-methods", both)
    assert {"Shop Open", "Shop Browse", "Parts.Counter Rare"} <= set(compiled())

    assert publish(dotnet, "HotsetEnabled=false") == (None, [])
    assert "--partial" in Path("compiled.txt").read_text()


def test_an_android_app_keeps_its_own_profile_and_is_bound_after_trimming(dotnet, restored):
    Path("profiles/list.txt").write_text("[Parts]Parts.Counter::Rare int32()\n"
                                         "[Parts]Parts.Counter::Same[System.Int32] !!0(!!0)\n")
    trimmed = csc(Path("../linked/Parts.dll").resolve(), "-t:library", "-define:TRIMMED",
                  PROGRAMS / "Parts.cs")
    assert publish(dotnet, "AndroidApplication=true", f"Trimmed={trimmed}", "SelfContained=true",
                   "PublishReadyToRunComposite=true") == (
        "first-profile", ["Shop.mibc", "reference.mibc"])
    assert compiled() == ["Parts.Counter Same"]
    decision = json.loads(output("decision.json").read_text())
    assert [assembly["name"] for assembly in decision["app"]] == ["Parts", "Shop"]
    assert "compile" in hotset("log", f"App.{restored}").stdout


def test_an_assembly_that_is_not_compiled_is_not_bound(dotnet):
    Path("profiles/list.txt").write_text("[Parts]Parts.Counter::Rare int32()\n"
                                         "[Shop]Shop::Rare int32()\n")
    publish(dotnet)
    assert compiled() == ["Parts.Counter Rare", "Shop Rare"]
    Path("Directory.Build.targets").write_text(
        '<Project><ItemGroup><PublishReadyToRunExclude Include="Parts.dll"/></ItemGroup></Project>')
    assert publish(dotnet)[1] == ["reference.mibc"]
    assert compiled() == ["Shop Rare"]


def test_a_project_whose_android_app_runs_mono_keeps_building(dotnet):
    Path("profiles/mono.txt").write_text("[Shop]Shop:Rare int()\n")
    dotnet("restore")
    said = dotnet("publish", "--no-restore", "-f", "net10.0",
                  "-p:Frameworks=net10.0%3Bnet10.0-android")
    assert "hotset is not used for net10.0" in said
    assert "-m:" not in Path("compiled.txt").read_text()
