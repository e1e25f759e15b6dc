"""The archives that scripts/release makes of this checkout."""

import functools
import os
import subprocess
from pathlib import Path

from support import ROOT, VERSION, run, tool

ENVIRONMENT = dict(os.environ)  # a test's own has another home, without the cache


@functools.cache
def archive(platform):
    tool("zig")
    return ROOT / run(ROOT / "scripts/release", platform, env=ENVIRONMENT, timeout=2000,
                      stdin=subprocess.DEVNULL).stdout.strip()


def unpack(platform, folder):
    """Gives the archive's top folder."""
    run("cmake", "-E", "tar", "xf", archive(platform), cwd=folder)
    return Path(folder, f"hotset-{VERSION}-{platform}")
