"""What scripts/release writes, looked at as a packager and each system's loader would."""

import hashlib
import json
import os
import re
import shutil
import struct
from pathlib import Path

import pytest

from platforms import released
from support import ROOT, VERSION, run, skip, tool
from support.archives import HOST, NOTICES, program_path
from support.dex import apk, numbered, rules
from support.git import commit, git, init

LC_LOAD_DYLIB, LC_CODE_SIGNATURE, CODE_DIRECTORY, AD_HOC = 0xC, 0x1D, 0xFADE0C02, 0x2


def program_of(platform):
    return released.unpack(platform, ".") / program_path(platform)


def load_commands(mach_o):
    """Pairs of a command's type and its bytes."""
    at = 32
    for _ in range(struct.unpack_from("<I", mach_o, 16)[0]):
        kind, size = struct.unpack_from("<II", mach_o, at)
        yield kind, mach_o[at:at + size]
        at += size


@pytest.mark.parametrize("platform", released.CHOSEN)
def test_an_archive_has_one_program_and_its_notices(platform):
    top = released.unpack(platform, ".")
    assert os.listdir() == [top.name]
    assert [f"bin/{name}" for name in os.listdir(top / "bin")] == [program_path(platform)]
    assert [path.stem for path in sorted((top / "libexec/hotset").iterdir())] == [
        "aprofutil", "profgen", "profman"]
    assert (top / "Android.bp").exists() and not (top / "lib").exists()
    assert (top / "share/hotset/gradle-glue/version.txt").read_text().strip() == VERSION

    notices = {path.name.split("_")[0].removesuffix(".txt"): path.read_text()
               for path in (top / NOTICES).glob("*.txt")}
    linked = {line.split("=")[0] for line in (ROOT / "release/sources.txt").read_text().split()}
    own = {"linux": {"musl", "mimalloc"}, "windows": {"mingw-w64"}, "macos": set()}
    assert set(notices) == (linked - {"libiberty", "mimalloc"} | {"gcc-demangler", "zig"}
                            | own[platform.split("-")[0]])
    assert "LINKING EXCEPTION" in notices["libgit2"]
    assert "unlimited permission to link" in notices["gcc-demangler"]
    assert "GNU GENERAL PUBLIC LICENSE" in (top / NOTICES / "common-licenses/GPL-2").read_text()


@pytest.mark.parametrize("platform", released.CHOSEN)
def test_nothing_of_the_builder_is_in_a_program(platform):
    program = program_of(platform).read_bytes()
    assert os.fsencode(ROOT) not in program and b"hotset/release/" not in program


def test_no_code_of_xdiff_is_linked_in():
    """It is under the LGPL. Only the programs for macOS still have the names of their functions."""
    names = set(re.findall(rb"_xdl_\w+", program_of("macos-arm64").read_bytes()))
    assert names == {b"_xdl_merge"}  # from no_xdiff.c


@pytest.mark.parametrize("platform", [HOST, "windows-x86_64"])
def test_packing_again_gives_the_bytes_that_the_checksums_list(platform):
    archive = released.archive(platform)
    line = f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}"
    run(ROOT / "scripts/release", platform, env=released.ENVIRONMENT | {"TZ": "Asia/Tokyo"},
        timeout=2000)
    assert line in (ROOT / "dist/SHA256SUMS").read_text().splitlines()


@pytest.mark.parametrize("platform", released.chosen("linux"))
def test_a_linux_program_loads_nothing(platform):
    headers = run(tool("readelf"), "--file-header", "--segments", "--dynamic",
                  program_of(platform)).stdout
    assert platform.split("-")[1].replace("_", "-") in headers.lower()
    assert "INTERP" not in headers and "NEEDED" not in headers


def test_the_main_job_runs_in_an_empty_root():
    alone = [tool("unshare"), "--map-root-user"]
    if run(*alone, "true", status=None).returncode:
        skip("this user may not make a user namespace")
    Path("root/project").mkdir(parents=True)
    shutil.copy(program_of(HOST), "root")
    os.chdir("root/project")
    init()
    apk("app.apk", numbered(0, 400))
    reasons = []
    for count in 200, 210, 300:
        commit()
        done = run(*alone, "--root=..", "--wd=/project", "/hotset", "update", "--app=app.apk",
                   "--out=out", "--json", "--fresh", rules("fresh.txt", numbered(0, count)), env={})
        reasons.append(json.loads(done.stdout)["reason"])
    assert reasons == ["first-profile", "small-delta", "new-methods"]
    assert git("rev-list", "--count", "refs/hotset/store") == "3"
    assert sorted(os.listdir("..")) == ["hotset", "project"]


def test_the_windows_program_loads_only_what_windows_has():
    imports = re.findall(r"DLL Name: (\S+)", run(tool("objdump"), "-p",
                                                 program_of("windows-x86_64")).stdout)
    assert {name.lower() for name in imports if not name.startswith("api-ms-win-crt-")} == {
        "advapi32.dll", "kernel32.dll", "ws2_32.dll"}


@pytest.mark.parametrize("platform", released.chosen("macos"))
def test_a_macos_program_loads_only_libsystem(platform):
    processor = {"macos-arm64": 0x100000C, "macos-x86_64": 0x1000007}[platform]
    program = program_of(platform).read_bytes()
    assert struct.unpack_from("<II", program) == (0xFEEDFACF, processor)
    assert [command[24:].rstrip(b"\0") for kind, command in load_commands(program)
            if kind == LC_LOAD_DYLIB] == [b"/usr/lib/libSystem.B.dylib"]


def test_the_arm64_macos_program_is_signed_ad_hoc():
    """The kernel checks each page against the code directory, whose layout is in its cs_blobs.h."""
    program = program_of("macos-arm64").read_bytes()
    start, = struct.unpack_from("<I", dict(load_commands(program))[LC_CODE_SIGNATURE], 8)
    directory = start + struct.unpack_from(">I", program, start + 16)[0]
    magic, _, _, flags, hashes, _, _, pages, limit, _, _, _, page_bits = struct.unpack_from(
        ">9I4B", program, directory)
    assert (magic, flags & AD_HOC, limit) == (CODE_DIRECTORY, AD_HOC, start)
    assert program[directory + hashes:][:32 * pages] == b"".join(
        hashlib.sha256(program[at:min(at + (1 << page_bits), limit)]).digest()
        for at in range(0, limit, 1 << page_bits))
