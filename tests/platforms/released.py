"""The archives that scripts/release makes of this checkout."""

import functools
import os
import subprocess
from pathlib import Path

from support import ROOT, VERSION, run, tool
from support.archives import PLATFORMS

ENVIRONMENT = dict(os.environ)  # a test's own has another home, without the cache
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hotset/release")
CHOSEN = os.environ.get("HOTSET_PLATFORMS", "").split() or PLATFORMS


def chosen(*starts):
    """The platforms to be tested whose names start so."""
    return [platform for platform in CHOSEN if platform.startswith(starts)]


@functools.cache
def archive(platform):
    tool("zig")
    return ROOT / run(ROOT / "scripts/release", platform, env=ENVIRONMENT, timeout=2000,
                      stdin=subprocess.DEVNULL).stdout.strip()


def unpack(platform, folder):
    """Gives the archive's top folder."""
    run("cmake", "-E", "tar", "xf", archive(platform), cwd=folder)
    return Path(folder, f"hotset-{VERSION}-{platform}")
