"""What the command tests share: the program, the shared corpus, and toolchains."""

import importlib.util
import lzma
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
HOTSET = Path(os.environ.get("HOTSET", ROOT / "build" / "hotset")).resolve()
SHARED = Path(os.environ.get("HOTSET_SHARED", ROOT.parent / "shared"))
VERSION = (ROOT / "gradle-glue/version.txt").read_text().strip()
IS_SANITIZED = os.environ.get("HOTSET_SANITIZE") == "ON"


def skip(reason):
    """Skips aloud. In CI nothing may be missing, so there it fails."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"would skip: {reason}")
    pytest.skip(reason)


def shared(path):
    """A path under the shared folder. A file that is kept as .xz is unpacked for the test."""
    if not SHARED.is_dir():
        skip("the shared corpus is not beside the project")
    found = SHARED / path
    packed = found.with_name(found.name + ".xz")
    if not found.exists() and packed.exists():
        found = Path(tempfile.mkdtemp(dir=Path.home())) / found.name
        found.write_bytes(lzma.decompress(packed.read_bytes()))
    assert found.exists(), f"{found} is missing"
    return found


def decoder(name):
    """One of the independent decoders in conformance/, as a module."""
    sys.dont_write_bytecode = True
    spec = importlib.util.spec_from_file_location(name, shared(f"conformance/{name}.py"))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def tool(name):
    """The path of a program that the test needs."""
    return shutil.which(name) or skip(f"{name} is not installed; scripts/test --all installs it")


def run(*command, status=0, text=True, timeout=300, **options):
    """Runs a program and checks its exit code; `status=None` takes any."""
    decoding = {"encoding": "utf-8", "errors": "surrogateescape"} if text else {}
    done = subprocess.run([str(word) for word in command], capture_output=True, timeout=timeout,
                          check=False, **decoding, **options)
    assert status in (None, done.returncode), (
        f"exit {done.returncode}, not {status}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}")
    return done


def hotset(*arguments, **options):
    return run(HOTSET, *arguments, **options)


def replay(suite, *command):
    """Replays a conformance suite against a command, or else the drop-in of its name."""
    return run(sys.executable, shared("conformance/replay"), shared(f"conformance/{suite}"),
               "--", HOTSET, *(command or [suite]))


def peak_megabytes(*arguments):
    """The most memory that a run of hotset holds. It says nothing of a sanitized build."""
    done = run(tool("time"), "-f", "%M", HOTSET, *arguments)
    return int(done.stderr.splitlines()[-1]) / 1024
