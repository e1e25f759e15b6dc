"""The released programs that can run here: as they are, under qemu, and under wine."""

import contextlib
import json
import os
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from platforms import released, wine
from support import ROOT, run, shared, tool
from support.archives import HOST

TESTS = ROOT / "tests"


@dataclass
class Unpacked:
    platform: str
    top: Path
    runner: str = ""  # the start of a shell command

    def launcher(self, path="bin/hotset"):
        """A script that runs one of the archive's programs."""
        program = self.top / (path + (".exe" if "windows" in self.platform else ""))
        script = self.top.parent / Path(path).name
        script.write_text(f'#!/bin/sh\nexec {self.runner} {shlex.quote(str(program))} "$@"\n')
        script.chmod(0o755)
        return script

    def python(self, *words):
        return run(sys.executable, *words, cwd=TESTS, timeout=1200,
                   env=os.environ | {"HOTSET": str(self.launcher())}).stdout


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    return Unpacked(HOST, released.unpack(HOST, tmp_path_factory.mktemp("host")))


@pytest.fixture(scope="module", params=released.chosen("linux", "windows"))
def program(request, tmp_path_factory):
    platform, folder = request.param, tmp_path_factory.mktemp("archive")
    top = released.unpack(platform, folder)
    if "windows" in platform:
        runner = wine.started(folder)
    else:
        runner = contextlib.nullcontext(
            "" if platform == HOST else tool(platform.replace("linux", "qemu")))
    with runner as start:
        yield Unpacked(platform, top, start)


def test_the_demo(program, host, monkeypatch):
    for name in "GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE":
        monkeypatch.setenv(name, "1700000000 +0000")
    tool("smali")
    ours, expected = (run(ROOT / "scripts/demo", one.launcher()).stdout for one in (program, host))
    assert re.findall(r"^notes at .*?: (\w+)", ours, re.MULTILINE) == ["compile", "skip", "compile"]
    assert ours == expected


def test_outputs_and_stores_are_the_same_bytes(program, host):
    ours, expected = (one.python("-m", "platforms.same_bytes") for one in (program, host))
    assert "reference.txt.gz" in ours and "embedded.apk" in ours
    assert ours.splitlines() == expected.splitlines()


def test_the_portable_tests(program):
    tests = (TESTS / "platforms/portable.txt").read_text().split()
    if "windows" in program.platform:
        tests += ["platforms/on_windows.py", "mono/test_capture.py::test_adb_is_waited_for"]
    # Sixteen writers through the git program take minutes where each start is emulated.
    said = program.python("-m", "pytest", "-q", "-m", "not by_program", *tests)
    assert re.search(r"^\d+ passed, \d+ deselected in", said, re.MULTILINE), said


@pytest.mark.parametrize("suite, words", [("profman", []), ("profman-15", ["--android=15"]),
                                          ("profgen", []), ("aprofutil", [])])
def test_a_drop_in_under_its_own_name(program, suite, words):
    folder = shared(f"conformance/{suite}")
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text().splitlines()]
    drop_in = program.launcher(f"libexec/hotset/{suite.removesuffix('-15')}")
    said = run(sys.executable, shared("conformance/replay"), folder, "--", drop_in, *words,
               status=None).stdout
    failed = set(re.findall(r"^FAIL (\S+):", said, re.MULTILINE))
    assert said.endswith(f"{len(cases) - len(failed)} passed, {len(failed)} failed\n")
    # No shell can hand wine a descriptor.
    assert failed <= {case["name"] for case in cases
                      if "fds" in case and "windows" in program.platform}, said
