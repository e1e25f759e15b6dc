"""find_package(Hotset) among the unpacked archives of all platforms."""

import re
from pathlib import Path

import pytest

from support import ROOT, VERSION, run
from support.archives import HOST, PLATFORMS, program_path

# Writes the package's files as a build for that platform does.
WRITE_PACKAGE = f"""
include(CMakePackageConfigHelpers)
set(PROJECT_VERSION {VERSION})
set(CMAKE_INSTALL_BINDIR bin)
set(rules_folder share/hotset/rules)
set(templates [[{ROOT}/cmake/package]])
set(folder "${{CMAKE_INSTALL_PREFIX}}/share/cmake/Hotset")
configure_package_config_file("${{templates}}/HotsetConfig.cmake.in"
    "${{folder}}/HotsetConfig.cmake" INSTALL_DESTINATION share/cmake/Hotset
    PATH_VARS CMAKE_INSTALL_BINDIR rules_folder)
configure_file("${{templates}}/HotsetConfigVersion.cmake.in" "${{folder}}/HotsetConfigVersion.cmake"
               @ONLY)
file(COPY [[{ROOT}/rules/cmake]] DESTINATION "${{CMAKE_INSTALL_PREFIX}}/${{rules_folder}}")
"""


def write_package(prefix, name):
    script = prefix.parent / "write.cmake"
    script.write_text(WRITE_PACKAGE)
    run("cmake", f"-DCMAKE_INSTALL_PREFIX={prefix}", f"-Dhotset_platform={name}",
        f"-DCMAKE_EXECUTABLE_SUFFIX={Path(program_path(name)).suffix}", "-P", script)
    return prefix


@pytest.fixture(scope="module")
def prefixes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("all archives")
    return {name: write_package(folder / f"hotset-{VERSION}-{name}", name) for name in PLATFORMS}


def configure(text, *options, **expected):
    Path("CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 3.22)\nproject(app NONE)\n{text}")
    return run("cmake", "-B", "build", "-G", "Ninja", *options, **expected).stderr


def find(prefixes, *options, host=None, arguments="", **expected):
    """The program that was found, or all that CMake said."""
    pretend = "set(CMAKE_HOST_SYSTEM_NAME {})\nset(CMAKE_HOST_SYSTEM_PROCESSOR {})"
    said = configure(f"""{pretend.format(*host.split()) if host else ""}
        find_package(Hotset {arguments} REQUIRED NO_SYSTEM_ENVIRONMENT_PATH NO_CMAKE_SYSTEM_PATH)
        get_target_property(program Hotset::hotset IMPORTED_LOCATION)
        message("found ${{program}}")""",
                     "-DCMAKE_PREFIX_PATH=" + ";".join(map(str, prefixes)), *options, **expected)
    found = re.search("^found (.*)", said, re.MULTILINE)
    return Path(found[1]) if found else said


@pytest.mark.parametrize("host, name", [
    (None, HOST), ("Linux x86_64", "linux-x86_64"), ("Linux aarch64", "linux-aarch64"),
    ("Darwin arm64", "macos-arm64"), ("Darwin x86_64", "macos-x86_64"),
    ("Windows AMD64", "windows-x86_64"), ("Windows ARM64", "windows-x86_64")])
def test_the_host_chooses_the_archive(prefixes, host, name):
    others_first = sorted(prefixes.values(), key=lambda prefix: prefix == prefixes[name])
    assert find(others_first, host=host) == prefixes[name] / program_path(name)


def test_another_host_takes_only_a_build_of_its_own(prefixes, scratch):
    said = find(prefixes.values(), host="FreeBSD amd64", status=1)
    assert all(f"(runs only on {name})" in said for name in PLATFORMS)
    own = write_package(scratch / "own", "")
    assert find([*prefixes.values(), own], host="FreeBSD amd64") == own / "bin/hotset"


def test_a_cross_build_takes_the_hosts_from_a_folder_of_archives(prefixes, scratch):
    """The search for packages is confined to the target's root, as under the NDK."""
    assert find([prefixes[HOST].parent], "-DCMAKE_SYSTEM_NAME=Windows",
                f"-DCMAKE_FIND_ROOT_PATH={scratch}", "-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY",
                arguments="NO_CMAKE_FIND_ROOT_PATH") == prefixes[HOST] / "bin/hotset"


def test_a_cross_build_with_no_package_passes_over_the_targets_program(scratch):
    for folder in scratch / "host/bin", scratch / f"target{scratch}/host/bin":
        folder.mkdir(parents=True)
        (folder / "hotset").touch(0o755)
    said = configure(f"""include([[{ROOT}/rules/cmake/Hotset.cmake]])
        hotset_add_profile(app STORE none)
        message("found ${{HOTSET_EXECUTABLE}}")""",
                     f"-DCMAKE_FIND_ROOT_PATH={scratch}/target",
                     f"-DCMAKE_PREFIX_PATH={scratch}/host")
    assert f"found {scratch}/host/bin/hotset" in said


@pytest.mark.parametrize("wanted, suits", [
    ("0.0.1", True), (f"{VERSION} EXACT", True), (f"0.0.1...{VERSION}", True), ("99", False),
    ("0.0.1 EXACT", False), (f"0.0.1...<{VERSION}", False), ("0.0.1...0.0.2", False)])
def test_a_later_version_will_do(prefixes, wanted, suits):
    found = find([prefixes[HOST]], arguments=wanted, status=0 if suits else 1)
    assert found == prefixes[HOST] / "bin/hotset" if suits else f"version: {VERSION}\n" in found
