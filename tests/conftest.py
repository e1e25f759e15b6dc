"""Every test runs in a folder of its own, away from the user's git settings."""

import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    for name in "SOURCE_DATE_EPOCH", "MAKELEVEL":
        monkeypatch.delenv(name, raising=False)
    home = tmp_path / "home"
    work = tmp_path / "work"
    home.mkdir()
    work.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    # A sanitizer's finding must not look like one of the program's own exit codes.
    monkeypatch.setenv("ASAN_OPTIONS", "exitcode=99")
    monkeypatch.setenv("LSAN_OPTIONS", f'suppressions="{Path(__file__).with_name("leaks.supp")}"'
                                       ":print_suppressions=0")
    monkeypatch.setenv("UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1")
    # smali and javac end before the JVM's optimising compiler has paid for itself.
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
    monkeypatch.chdir(work)
    return work


def pytest_runtest_logreport(report):
    """CTest hides the output of a file that passes, so scripts/test prints the skips from here."""
    if report.skipped and "HOTSET_SKIPS" in os.environ:
        with open(os.environ["HOTSET_SKIPS"], "a", encoding="utf-8") as skips:
            print(f"{report.location[0]}: {report.longrepr[2]}", file=skips)
