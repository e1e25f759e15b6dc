"""Stands in for the tasks of .NET for Android. The AOT compiler is desktop Mono's.

A task that would rewrite an assembly appends a line to it instead, which says what it did.
"""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path


def append(assembly, line):
    with open(assembly, "ab") as file:
        file.write(f"\n{line}\n".encode())


def is_newer(source, output):
    return not output.exists() or source.stat().st_mtime_ns > output.stat().st_mtime_ns


def libraries_of(obj):
    return {assembly: Path(obj, "aot", assembly.name + ".so")
            for assembly in sorted(Path(obj, "linked").glob("*.dll"))}


def compiled_methods(library):
    """The names of the methods in the bytes of a library."""
    return {name.decode() for name in re.findall(rb"\0(?:Words|Screen)_([A-Z]\w+)(?=\0)", library)}


def aot(obj, main_assembly, *profiles):
    """GetAotAssemblies and MonoAOTCompiler. The latter does not look at the profiles' times."""
    libraries = libraries_of(obj)
    if not any(is_newer(assembly, library) for assembly, library in libraries.items()):
        return
    Path(obj, "aot").mkdir(exist_ok=True)
    for assembly, library in libraries.items():
        if b"\nstripped " in assembly.read_bytes():
            sys.exit(f"compiled the empty method bodies of {assembly}")
        options = [f"outfile={library}"]
        if profiles and assembly.stem != main_assembly:
            options += ["profile-only", *(f"profile={os.path.relpath(path)}" for path in profiles)]
        subprocess.run(["mono", "--aot=" + ",".join(options), assembly], check=True)


def strip(obj):
    """ILStrip, which takes its earlier result if that is no older than the assembly, as in .NET 9.
    The result then replaces the linked assembly, as in .NET 8 too."""
    Path(obj, "stripped").mkdir(exist_ok=True)
    for assembly, library in libraries_of(obj).items():
        stripped = Path(obj, "stripped", assembly.name)
        if is_newer(assembly, stripped):
            shutil.copyfile(assembly, stripped)
            append(stripped, "stripped " + " ".join(compiled_methods(library.read_bytes())))
        shutil.copy2(stripped, assembly)


def marshal(*assemblies):
    """GenerateJavaStubs rewrites the linked assemblies for marshal methods."""
    for assembly in assemblies:
        append(assembly, "marshal methods")


def package(output, *files):
    with zipfile.ZipFile(output, "w") as archive:
        for file in map(Path, files):
            archive.write(file, f"{file.parents[1].name}/{file.name}")


if __name__ == "__main__":
    {task.__name__: task for task in (aot, strip, marshal, package)}[sys.argv[1]](*sys.argv[2:])
