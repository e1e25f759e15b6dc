"""The NuGet package, restored from a folder by `dotnet`, through to Mono's AOT compiler."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from support import ROOT, VERSION, git, run, tool
from support.installed import install, record_greeter

PROGRAM = Path("bin/Debug/net48/Greeter.exe")
OUT = Path("obj/Debug/net48/hotset")


class Dotnet:
    """The SDK, with one folder as its only source of packages."""

    def __init__(self, folder):
        self.folder = folder
        self.program = tool("dotnet")
        (folder / "feed").mkdir()
        (folder / "nuget.config").write_text(
            '<configuration><packageSources><clear/><add key="feed" value="feed"/>'
            "</packageSources></configuration>")

    def __call__(self, *arguments, **expected):
        settings = {
            "DOTNET_CLI_HOME": str(self.folder), "NUGET_PACKAGES": str(self.folder / "restored"),
            "RestoreConfigFile": str(self.folder / "nuget.config"), "NuGetAudit": "false",
            "DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1",
            "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "true",
            "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false", "DOTNET_CLI_UI_LANGUAGE": "en",
            "MSBUILDDISABLENODEREUSE": "1", "UseSharedCompilation": "false",
        }
        return run(self.program, *arguments, env=os.environ | settings, **expected).stdout

    def build(self, *arguments, **expected):
        return self("msbuild", *arguments, **expected)


@pytest.fixture(scope="module")
def dotnet(tmp_path_factory):
    tool("mono")
    sdk = Dotnet(tmp_path_factory.mktemp("dot net"))
    archive = install(sdk.folder / "archive", bundled=True)
    sdk("pack", archive / "share/hotset/rules/msbuild", "-o", sdk.folder / "feed")
    shutil.rmtree(archive)
    return sdk


@pytest.fixture(autouse=True)
def example(scratch, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples/msbuild", scratch / "Bob's app (new)",
                                      ignore=shutil.ignore_patterns("bin", "obj")))
    git.init()


def edit_project(pattern, replacement):
    project = Path("Greeter.csproj")
    project.write_text(re.sub(pattern, lambda _: replacement, project.read_text(), 1, re.S))


def decision():
    return json.loads((OUT / "decision.json").read_text())


def outcome(output):
    """hotset's reason and the number of methods that Mono compiled, each None if it did not run."""
    reason = re.search(r": (?:compile|skip) \((.*?)\)", output)
    added = re.search(r"Added (\d+) methods", output)
    return reason and reason[1], added and int(added[1])


def test_the_package_has_the_programs_version(dotnet):
    assert os.listdir(dotnet.folder / "feed") == [f"Hotset.MSBuild.{VERSION}.nupkg"]


def test_the_aot_step_runs_again_only_for_a_large_change(dotnet):
    assert outcome(dotnet("build")) == ("first-profile", 2)
    assert outcome(dotnet.build()) == (None, None)

    record_greeter(PROGRAM, 2, "profiles/small change.aprof")
    assert outcome(dotnet.build()) == ("small-delta", None)
    assert dotnet.build("-t:Build", "-getProperty:HotsetVerdict").strip() == "skip"

    # A file that is copied in keeps its time, which may be older than the last build.
    record_greeter(PROGRAM, 5, "profiles/large change.aprof")
    os.utime("profiles/large change.aprof", (1e9, 1e9))
    assert outcome(dotnet.build()) == ("new-methods", 6)
    assert decision()["revision"] == git.git("rev-parse", "HEAD")
    used = run("mono", PROGRAM, 5,
               env=os.environ | {"MONO_LOG_LEVEL": "debug", "MONO_LOG_MASK": "aot"}).stdout
    assert "AOT: FOUND method Greeter:Goodbye" in used

    assert outcome(dotnet.build("-p:HotsetForce=true")) == ("forced", 6)
    dotnet.build("-t:Clean")
    assert not OUT.exists()


def test_so_does_the_step_of_android(dotnet):
    stand_in = Path(__file__).with_name("AndroidAot.targets")
    edit_project(r"<Target .*</Target>", f'<Import Project="{stand_in}" />')
    assert outcome(dotnet("build")) == ("first-profile", 2)
    record_greeter(PROGRAM, 2, "profiles/small.aprof")
    assert outcome(dotnet.build()) == ("small-delta", None)
    record_greeter(PROGRAM, 5, "profiles/large.aprof")
    assert outcome(dotnet.build()) == ("new-methods", 6)
    assert outcome(dotnet.build()) == (None, None)

    # A lost output comes back, and a new revision gets its record.
    (OUT / "decision.json").unlink()
    assert outcome(dotnet.build()) == ("new-methods", None)
    revision = git.commit()
    dotnet.build("-p:IncludeSourceRevisionInInformationalVersion=false")
    assert decision()["revision"] == revision


def test_messages_become_warnings_and_errors(dotnet):
    bad = Path("profiles/100% $(bad).txt")
    bad.write_text("[Greeter]Greeter\n[Greeter\n")
    for arguments in ["build"], ["msbuild"]:
        output = dotnet(*arguments, status=1)
        assert re.search(re.escape(str(bad.resolve())) + r"\(2(,\d+)?\): error HS0003: .* hint: ",
                         output), output
        assert "MSB" not in output

    edit_project("</ItemGroup>", '<HotsetOption Include="skip-bad" /></ItemGroup>')
    output = dotnet.build()
    assert f"\n{bad.resolve()}(2): warning HS1000: skipped: " in output
    assert outcome(output) == ("first-profile", 2)


def test_settings_reach_hotset_as_they_are(dotnet):
    shutil.rmtree(".git")
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n  Greeter:\n    min-new-classes: 7\n")
    edit_project("</ItemGroup>",
                 r'<HotsetOption Include="exclude-method" Value="^\w+o$|&quot;`a b`|\\" />'
                 "</ItemGroup>")
    output = dotnet("build", "-p:HotsetStore=the store", "-p:HotsetRevision=r1",
                    "-p:HotsetMerge=Follow")
    assert decision()["merge"] == "follow"
    assert outcome(output) == ("first-profile", 1)
    assert (decision()["revision"], decision()["classes"]["threshold"]) == ("r1", 7)
    assert Path("the store").is_dir()


def test_a_referenced_project_is_part_of_the_app(dotnet):
    library = Path("../Words")
    library.mkdir()
    (library / "Words.cs").write_text("public class Words { static void Kept() {} }")
    framework = re.search("<TargetFramework>.*?(?=</PropertyGroup>)",
                          Path("Greeter.csproj").read_text(), re.S)[0]
    (library / "Words.csproj").write_text(
        f'<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>{framework}</PropertyGroup></Project>')
    edit_project('<HotsetOption Include="include-assembly".*?/>',
                 '<ProjectReference Include="../Words/Words.csproj" />')
    Path("profiles/words.txt").write_text("[Words]Words:Kept void()\n[Words]Words:Gone void()\n")
    dotnet("build")
    assert (decision()["methods"]["new"], decision()["methods"]["unmatched"]) == (3, 1)


def test_with_no_profile_yet_everything_is_compiled(dotnet):
    edit_project(r"<HotsetFresh.*?/>", "")
    output = dotnet("build")
    assert outcome(output) == ("empty", None)
    assert "Compiled: 6/6" in output
