"""Every test here runs once for each way into a repository."""

import functools
import os
import shutil

import pytest

from support import run, skip


@pytest.fixture(autouse=True,
                params=["libgit2", pytest.param("program", marks=pytest.mark.by_program)])
def way(request, scratch, monkeypatch):
    """Configuration from the environment, even none, leaves the repository to the git program."""
    if request.param == "program":
        monkeypatch.setenv("GIT_CONFIG_COUNT", "0")
    return request.param


@functools.cache
def find_new_git():
    for folder in os.get_exec_path():
        program = shutil.which("git", path=folder)
        if program and "--ref-format" in run(program, "init", "-h", status=None, cwd="/").stdout:
            return folder
    return None


@pytest.fixture
def new_git(monkeypatch):
    """Puts a git that has reftable first on PATH."""
    folder = find_new_git() or skip("no git on PATH has reftable; scripts/test --all installs one")
    monkeypatch.setenv("PATH", folder + os.pathsep + os.environ["PATH"])


@pytest.fixture(params=["system git", "new git"])
def either_git(request):
    if request.param == "new git":
        request.getfixturevalue("new_git")
