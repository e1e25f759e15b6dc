"""hotset as `cmake --install` lays it out, and the Mono program of the build tools' examples."""

import os
from pathlib import Path

from support import HOTSET, run, tool

BUILD = HOTSET.parent


def install(prefix, bundled=False):
    """With `bundled`, the prefix holds what a release archive does."""
    for component in ["program", "bundle"] if bundled else ["program"]:
        run("cmake", "--install", BUILD, "--prefix", prefix, "--component", component)
    return Path(prefix)


def record_greeter(program, phrases, profile):
    """Has Mono record a run of the examples' Greeter.exe that calls that many of its methods."""
    quiet = {"MONO_DEBUG": "no-gdb-backtrace", "MONO_CRASH_NOFILE": "1"}
    # Mono 6 aborts after it has written the profile whole.
    run(tool("mono"), "-O=-inline,-aot", f"--profile=aot:output={Path(profile).name}",
        Path(program).resolve(), phrases, cwd=Path(profile).parent, env=os.environ | quiet,
        status=None)
    assert Path(profile).exists()
