"""Prints a digest of each output and stored file of a few jobs, for comparing platforms.

    cd tests && HOTSET=PROGRAM python3 -m platforms.same_bytes
"""

import hashlib
import os
import sys
import tempfile
import zipfile
from pathlib import Path

from support import hotset
from support.dex import dex, numbered
from support.git import commit, git, init

FIRST = numbered(0, 9000) + numbered(0, 50, "Lapp/Käufer;")
MOVED = [name.replace("Lapp/", "Lshop/") for name in FIRST] + numbered(0, 900, "Lshop/New;")
JOBS = ["log --json", "explain m00001", "export --out out/current --names current",
        "report -o out/report.html", "diff out/git/1/methods.txt out/git/2/methods.txt",
        "convert in/2.txt --app in/2.apk --to art-010 -o out/010.prof",
        "show out/git/2/reference.prof", "tally in/1.txt in/2.txt -o out/fleet.tally",
        "embed in/2.apk -o out/embedded.apk",
        "profgen bin in/1.txt -a in/1.apk -o out/profgen.prof -om out/profgen.profm",
        "profman --generate-test-profile=out/random.prof --generate-test-profile-seed=1"]


def write_inputs(number, methods):
    """Stored and undated, so that every Python writes the same."""
    with zipfile.ZipFile(f"in/{number}.apk", "w") as app:
        entry = zipfile.ZipInfo("classes.dex")
        entry.create_system = 3
        app.writestr(entry, dex(methods))
    Path(f"in/{number}.txt").write_bytes("".join(f"HSP{name}\n" for name in methods).encode())


def run_jobs():
    init()
    Path("in").mkdir()
    Path("out").mkdir()
    printed = b""
    for number, methods in enumerate([FIRST, MOVED], 1):
        commit()
        write_inputs(number, methods)
        for store, name in ("git", "git"), ("out/store", "folder"):
            printed += hotset("update", f"--app=in/{number}.apk", f"--fresh=in/{number}.txt",
                              f"--store={store}", f"--out=out/{name}/{number}", "--expire-after=3",
                              f"--depfile=out/{name}/{number}.d", text=False).stdout
    printed += b"".join(hotset(*job.split(), text=False).stdout for job in JOBS)
    files = {path.as_posix(): path.read_bytes() for path in Path("out").rglob("*")
             if path.is_file()}
    return files | {"standard output": printed,
                    "the git store": git("ls-tree", "-r", "refs/hotset/store").encode()}


if __name__ == "__main__":
    os.environ |= {"GIT_AUTHOR_DATE": "1700000000 +0000", "GIT_COMMITTER_DATE": "1700000000 +0000",
                   "SOURCE_DATE_EPOCH": "1700000000", "GIT_CONFIG_NOSYSTEM": "1"}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        results = run_jobs()
        os.chdir("..")
    for name, content in sorted(results.items()):
        sys.stdout.buffer.write(f"{hashlib.sha256(content).hexdigest()}  {name}\n".encode())
