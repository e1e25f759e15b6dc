"""Stand-ins for what scripts/release writes, made from the ordinary build.

Only this host's archive has the real program. Each other one has a script that names its platform.
"""

import hashlib
import platform
import shutil
import tarfile
import tempfile
from pathlib import Path

from support import ROOT, VERSION
from support.installed import install

PLATFORMS = ["linux-x86_64", "linux-aarch64", "macos-arm64", "macos-x86_64", "windows-x86_64"]
HOST = f"{platform.system().lower().replace('darwin', 'macos')}-{platform.machine()}"
NOTICES = "share/doc/hotset/third-party"


def program_path(name):
    return "bin/hotset.exe" if name.startswith("windows") else "bin/hotset"


def notices(name):
    """What a platform's third-party/ holds. Licences have names with and without an extension."""
    return {f"libc-{name}.txt": f"The notice of {name}\n".encode(),
            "common-licenses/GPL-2": b"A licence\n", "common-licenses/Apache-2.0": b"Another\n"}


def lay_out(installed, name, top):
    shutil.copytree(installed, top, symlinks=True)
    shutil.copy(ROOT / "rules/soong/Android.bp", top)
    if name != HOST:
        (top / "bin/hotset").write_text(f"#!/bin/sh\necho 'the program of {name}' >&2\nexit 2\n")
        (top / "bin/hotset").rename(top / program_path(name))
    if name.startswith("windows"):
        shutil.rmtree(top / "libexec")
    shutil.rmtree(top / NOTICES, ignore_errors=True)
    (top / NOTICES / "common-licenses").mkdir(parents=True)
    for path, text in notices(name).items():
        (top / NOTICES / path).write_bytes(text)


def undated(member):
    """A reproducible archive may have a time that is too early for a zip file."""
    member.mtime = 0
    return member


def pack(top, folder):
    if "windows" in top.name:
        return Path(shutil.make_archive(folder / top.name, "zip", top.parent, top.name))
    with tarfile.open(folder / f"{top.name}.tar.gz", "w:gz", compresslevel=1) as archive:
        archive.add(top, top.name, filter=undated)
    return Path(archive.name)


def write_archives(folder):
    """Fills a new folder as dist/ is filled."""
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch, open(folder / "SHA256SUMS", "w") as sums:
        installed = install(Path(scratch, "installed"))
        for name in PLATFORMS:
            top = Path(scratch, f"hotset-{VERSION}-{name}")
            lay_out(installed, name, top)
            archive = pack(top, folder)
            print(f"{hashlib.sha256(archive.read_bytes()).hexdigest()}  {archive.name}", file=sums)
    return folder


def unpack(archives, name, folder):
    """Gives the archive's top folder."""
    archive, = archives.glob(f"*-{name}.*")
    shutil.unpack_archive(archive, folder)
    return Path(folder, f"hotset-{VERSION}-{name}")
