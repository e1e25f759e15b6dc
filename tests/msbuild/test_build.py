"""The NuGet package, restored from a folder by `dotnet`, through to Mono's AOT compiler."""

import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from msbuild.android.workload.tasks import compiled_methods
from support import ROOT, VERSION, git, hotset, run
from support.archives import HOST, PLATFORMS, notices, program_path, unpack
from support.installed import record_greeter

PROGRAM = Path("bin/Debug/net48/Greeter.exe")
OUT = Path("obj/Debug/net48/hotset")


@pytest.fixture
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


def carried(feed):
    """The files below tools/ in the package of a feed."""
    with zipfile.ZipFile(Path(feed, f"Hotset.MSBuild.{VERSION}.nupkg")) as package:
        return {name.removeprefix("tools/"): package.read(name) for name in package.namelist()
                if name.startswith("tools/")}


def assert_carries(feed, platforms):
    files = carried(feed)
    for name in platforms:
        program = files.pop(f"{name}/{program_path(name)}")
        assert name == HOST or name.encode() in program
    assert files == {f"{name}/third-party/{file}": text
                     for name in platforms for file, text in notices(name).items()}


def test_the_package_carries_each_program_with_its_own_notices(dotnet):
    assert_carries(dotnet.folder / "feed", PLATFORMS)


def test_packing_inside_one_archive(dotnet):
    project = "share/hotset/rules/msbuild"
    renamed = unpack(dotnet.archives, HOST, ".").rename("Bob's hotset")
    dotnet("pack", renamed / project, "-o", "feed")
    assert_carries("feed", [HOST])

    foreign = unpack(dotnet.archives, "macos-arm64", "Bob's downloads")
    found = dotnet.build(foreign / project, "-t:PackPrograms", "-getItem:Carried")
    assert [item["Identity"] for item in json.loads(found)["Items"]["Carried"]] == ["macos-arm64"]


def test_packing_says_which_archives_are_missing(dotnet):
    def pack(*settings):
        return dotnet.build(dotnet.folder / "checkout/rules/msbuild", "-t:PackPrograms", *settings,
                            status=1)

    assert "Name a folder of them with -p:HotsetArchives" in pack()
    assert f"has no archive of hotset {VERSION}" in pack("-p:HotsetArchives=.")
    zipfile.ZipFile(f"hotset-{VERSION}-windows-x86_64.zip", "w").close()
    said = pack("-p:HotsetArchives=.")
    assert "no archive for linux-x86_64, linux-aarch64, macos-arm64, macos-x86_64." in said
    assert "The archive for windows-x86_64 holds no bin/hotset.exe" in said


def test_the_host_chooses_the_program(dotnet, example):
    hosts = {("linux", "X64"): "linux-x86_64", ("linux", "Arm64"): "linux-aarch64",
             ("macos", "X64"): "macos-x86_64", ("macos", "Arm64"): "macos-arm64",
             ("windows", "X64"): "windows-x86_64", ("windows", "Arm64"): "windows-x86_64"}
    others = {host: f"the program of {name}" for host, name in hosts.items() if name != HOST}
    others["linux", "RiscV64"] = "linux-riscv64/bin/hotset. If the package has none for this system"
    Path("../hosts.proj").write_text('<Project><Target Name="Each">' + "".join(
        f"""<MSBuild Projects="$(MSBuildStartupDirectory)/Greeter.csproj" Targets="HotsetUpdate"
                     Properties="_HotsetSystem={system};_HotsetProcessor={processor}"
                     ContinueOnError="true" /><Message Text="(next)" Importance="high" />"""
        for system, processor in others) + "</Target></Project>")
    dotnet("restore")
    said = dotnet.build("../hosts.proj", "-m:1", status=None).split("(next)")
    for expected, output in zip(others.values(), said[:-1], strict=True):
        assert expected in output


def test_a_named_program_wins(dotnet, example):
    named = unpack(dotnet.archives, "windows-x86_64", "..") / "bin/hotset.exe"
    named.chmod(0o755)
    said = dotnet("build", f"-p:HotsetExecutable={named}", status=1)
    assert "the program of windows-x86_64" in said


def test_the_aot_step_runs_again_only_for_a_large_change(dotnet, example):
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

    # A lost output comes back.
    (OUT / "decision.json").unlink()
    assert outcome(dotnet.build()) == ("new-methods", None)

    assert outcome(dotnet.build("-p:HotsetForce=true")) == ("forced", 6)
    dotnet.build("-t:Clean")
    assert not OUT.exists()


def test_a_new_revision_gets_its_record(dotnet, example):
    same_assembly = "-p:IncludeSourceRevisionInInformationalVersion=false"
    dotnet("build", same_assembly)
    revision = git.commit()
    assert outcome(dotnet.build(same_assembly)) == ("small-delta", None)
    assert decision()["revision"] == revision


def test_messages_become_warnings_and_errors(dotnet, example):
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


def test_settings_reach_hotset_as_they_are(dotnet, example):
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


def test_a_referenced_project_is_part_of_the_app(dotnet, example):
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


def test_with_no_profile_yet_everything_is_compiled(dotnet, example):
    edit_project(r"<HotsetFresh.*?/>", "")
    output = dotnet("build")
    assert outcome(output) == ("empty", None)
    assert "Compiled: 6/6" in output


# .NET for Android, as android/workload stands in for it.

RUNTIMES = ["android-arm64", "android-x64"]
NET_10 = "-p:AndroidEnableMarshalMethods=true"
ALL_WORDS = {"Start", "Hello", "Welcome", "Thanks", "Sorry", "Goodbye"}


def write_profile(path, words="", screen=""):
    lines = [f"[Words]Words:{name} int()" for name in words.split()]
    lines += [f"[My.App]Screen:{name} int()" for name in screen.split()]
    text = Path(path).with_suffix(".txt")
    text.write_text("\n".join(lines) + "\n")
    if text != Path(path):
        hotset("convert", text, "--to", "aprof", "-o", path)


def record(words="", screen=""):
    write_profile("profiles/run.txt", words, screen)


@pytest.fixture(scope="module")
def compiled_app(dotnet):
    """The app's folder, and a copy of it from before any inner build."""
    folder = shutil.copytree(Path(__file__).with_name("android"), dotnet.folder / "Bob's app (new)")
    write_profile(folder / "workload/dotnet.aotprofile", "Start")
    (folder / "App/profiles").mkdir()
    git.init(cwd=folder)
    dotnet("build", "-t:CoreBuild", "-p:BuildingProject=true", cwd=folder / "App")
    return folder, shutil.copytree(folder, dotnet.folder / "compiled")


@pytest.fixture
def android(dotnet, compiled_app, monkeypatch):
    """Builds the app, and gives the output. What `obj` holds is valid at one path only."""
    folder, copy = compiled_app
    shutil.rmtree(folder)
    monkeypatch.chdir(shutil.copytree(copy, folder) / "App")
    return lambda *arguments, **expected: dotnet.build("-m:1", *arguments, **expected)


def packaged(name, extension="apk"):
    with zipfile.ZipFile(f"bin/app-Signed.{extension}") as package:
        return [package.read(f"{runtime}/{name}") for runtime in RUNTIMES]


def shipped(assembly="Words", extension="apk"):
    """The assembly's compiled methods in the package, which each runtime has alike."""
    first, second = map(compiled_methods, packaged(f"{assembly}.dll.so", extension))
    assert first == second
    return first


def reasons(output):
    return set(re.findall(r": (?:compile|skip) \((.*?)\)", output))


def products():
    """The times of the AOT libraries and the packages."""
    return {path: path.stat().st_mtime_ns
            for pattern in ("obj/**/*.so", "bin/app-*") for path in Path().glob(pattern)}


def test_a_change_of_profile_alone_reaches_the_bundle_and_the_apk(android):
    record("Hello")
    android(NET_10)
    assert shipped() == {"Start", "Hello"}

    before = products()
    record("Welcome")
    assert reasons(android(NET_10)) == {"small-delta"}
    assert products() == before

    # The two inner builds now run side by side, on one store.
    record("Thanks")
    assert reasons(android(NET_10, "-m:2")) == {"new-methods"}
    assert shipped() == shipped(extension="aab") == {"Start", "Hello", "Welcome", "Thanks"}


def test_an_app_that_is_compiled_whole_stays_so(android):
    record("Hello")
    output = android("-p:AndroidEnableProfiledAot=false")
    assert shipped() == ALL_WORDS
    assert re.search("warning HS1001: .*AndroidEnableProfiledAot", output)

    # With a profile of the project's own, the build is profile-only whatever that property says.
    write_profile("own.aprof", "Sorry")
    output = android("-p:AndroidEnableProfiledAot=false", "-p:OwnProfile=own.aprof")
    assert shipped() == {"Hello", "Sorry"}
    assert "warning" not in output


def test_the_main_assembly_brings_about_no_compile(android):
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n  App:\n    exclude-assembly: ^Other$\n")
    Path("profiles/other.txt").write_text("[Other]Other:One int()\n[Other]Other:Two int()\n")
    record("Hello")
    android()
    assert shipped("My.App") == {"Show", "Hide", "Turn"}
    assert "Other" not in Path("obj/Debug/net48/android-x64/hotset/methods.txt").read_text()

    before = products()
    record("Hello", screen="Show Hide Turn")
    assert reasons(android()) == {"small-delta"}
    assert products() == before


@pytest.mark.parametrize("has_marshal_methods", [False, True])
def test_stripped_assemblies_are_not_compiled(android, has_marshal_methods):
    settings = ["-p:AndroidEnableProfiledAot=true", "-p:HotsetStore=none",
                f"-p:AndroidEnableMarshalMethods={has_marshal_methods}"]
    for words in "Hello Welcome", "Thanks":
        record(words)
        android("-p:AndroidStripILAfterAOT=true", *settings)
        assert shipped() == {"Start", *words.split()}
        for assembly in packaged("Words.dll"):
            # A method with neither IL nor native code would crash the app.
            assert set(re.search(rb"\nstripped (.*)", assembly)[1].decode().split()) == shipped()
            assert assembly.count(b"\nmarshal methods\n") == has_marshal_methods


def test_an_interrupted_build_leaves_no_library_of_another_profile(android):
    settings = ["-p:AndroidPackageFormat=apk", "-p:HotsetStore=none"]
    record("Hello")
    android(*settings)
    record("Thanks Sorry")
    android(*settings, "-p:InterruptAot=android-x64", status=1)
    interrupted = Path("obj/Debug/net48/android-x64/aot/Words.dll.so")
    assert compiled_methods(interrupted.read_bytes()) == {"Start", "Thanks", "Sorry"}

    record("Hello")
    android(*settings)
    assert compiled_methods(interrupted.read_bytes()) == shipped() == {"Start", "Hello"}


def test_turning_hotset_off_and_on_reaches_the_package(android):
    record("Hello")
    android()
    android("-p:HotsetEnabled=false")
    assert shipped() == {"Start"}
    android()
    assert shipped() == {"Start", "Hello"}
