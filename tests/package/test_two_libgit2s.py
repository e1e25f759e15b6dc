"""A machine has a second libgit2, as from conda or in /usr/local."""

import os
import re
import shutil
from pathlib import Path

import pytest

from support import ROOT, run, tool

OBJECT = "CMakeFiles/hotset_library.dir/src/store/git/libgit2/open.c.o"


def ask_pkg_config(option):
    return run(tool("pkg-config"), option, "libgit2").stdout.strip()


@pytest.fixture
def second():
    """A copy of the system's, in a prefix of its own."""
    prefix = Path("second").resolve()
    headers = Path(ask_pkg_config("--variable=includedir"))
    shutil.copytree(headers / "git2", prefix / "include/git2")
    shutil.copy(headers / "git2.h", prefix / "include")
    (prefix / "lib/pkgconfig").mkdir(parents=True)
    for library in Path(ask_pkg_config("--variable=libdir")).glob("libgit2.*"):
        shutil.copy(library, prefix / "lib", follow_symlinks=False)
    (prefix / "lib/pkgconfig/libgit2.pc").write_text(
        f"Name: libgit2\nDescription: a second one\nVersion: {ask_pkg_config('--modversion')}\n"
        f"Libs: -L{prefix}/lib -lgit2\nCflags: -I{prefix}/include\n")
    return prefix


def configure(**variables):
    run("cmake", "-S", ROOT, "-B", "build", "-G", "Ninja", "-DBUILD_TESTING=OFF",
        env={**os.environ, **variables})


@pytest.mark.parametrize("variable, folder", [("PKG_CONFIG_PATH", "lib/pkgconfig"),
                                              ("CMAKE_PREFIX_PATH", "")])
def test_the_library_goes_with_the_headers(second, variable, folder):
    configure(**{variable: str(second / folder)})
    commands = run("ninja", "-C", "build", "-t", "commands", "hotset").stdout.splitlines()
    assert f"{second}/include" in next(line for line in commands if OBJECT in line)
    assert {str(Path(path).parent) for path in
            re.findall(r"\S+/libgit2\.(?:so|dylib)\S*", commands[-1])} == {f"{second}/lib"}


def test_headers_of_another_version_stop_the_build(second):
    version = second / "include/git2/version.h"
    version.write_text(re.sub(r"(define LIBGIT2_VER\w*_MINOR\s+)\d+", r"\g<1>99",
                              version.read_text()))
    configure(CFLAGS=f"-isystem {second}/include")
    assert "git2.h is not of the libgit2 that pkg-config found" in run(
        "ninja", "-C", "build", OBJECT, status=1).stdout
