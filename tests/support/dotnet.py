"""The .NET SDK: its compiler, its runtime with tracing on, and its loader to judge profiles."""

import functools
import json
import os
import tempfile
from pathlib import Path

from support import ROOT, run, shared, tool

PROGRAMS = ROOT / "tests" / "coreclr" / "programs"
KEYWORDS = "0x6000080018"


@functools.cache
def sdk():
    """The folder of the SDK, the class library that runs, and the one to compile against."""
    version, folder = run(tool("dotnet"), "--list-sdks").stdout.splitlines()[-1].split(" ", 1)
    top = Path(folder.strip("[]")).parent
    return (top / "sdk" / version, max(top.glob("shared/Microsoft.NETCore.App/*")),
            max(top.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*")))


def class_library():
    return sdk()[1]


def csc(output, *arguments):
    output = Path(output)
    output.parent.mkdir(parents=True, exist_ok=True)
    run(tool("dotnet"), sdk()[0] / "Roslyn/bincore/csc.dll", "-nologo", "-optimize", "-unsafe",
        "-deterministic", "-debug:portable", f"-out:{output}", *arguments,
        *(f"-r:{library}" for library in sdk()[2].glob("*.dll")))
    framework = {"name": "Microsoft.NETCore.App", "version": class_library().name}
    output.with_suffix(".runtimeconfig.json").write_text(
        json.dumps({"runtimeOptions": {"framework": framework}}))
    return output


def compile_shop(folder, *symbols):
    """Builds Shop.dll and the Parts.dll that it calls."""
    defined = [f"-define:{symbol}" for symbol in symbols]
    parts = csc(Path(folder, "Parts.dll"), "-t:library", PROGRAMS / "Parts.cs", *defined)
    csc(Path(folder, "Shop.dll"), f"-r:{parts}", PROGRAMS / "Shop.cs", *defined)
    return Path(folder)


def record(trace, program, *arguments, keywords=KEYWORDS):
    Path(trace).parent.mkdir(parents=True, exist_ok=True)
    run(tool("dotnet"), program, *arguments, env=os.environ | {
        "DOTNET_EnableEventPipe": "1", "DOTNET_EventPipeOutputPath": str(trace),
        "DOTNET_EventPipeConfig": f"Microsoft-Windows-DotNETRuntime:{keywords}:5"})
    return trace


@functools.cache
def resolver():
    folder = tempfile.mkdtemp(dir=Path.home())
    return csc(Path(folder, "Resolve.dll"), shared("corpus/coreclr/src/Resolve.cs"))


def resolved(profile, folder):
    """What the loader finds for each entry: group, assembly, token, type, name and arguments. It
    fails if one is missing."""
    return sorted(run(tool("dotnet"), resolver(), profile, folder).stdout.splitlines())
