"""Recording, and looking at what a store holds."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import HOTSET, hotset, run
from support.git import git

REF = "refs/hotset/store"


def rule(name):
    return f"HSPLapp/Main;->{name}()V"


def update_words(name, *flags):
    """The arguments of an update that adds the method `name`, with its files out of the way."""
    folder = Path(tempfile.mkdtemp(dir=Path.home()))
    (folder / "fresh.txt").write_text(rule(name) + "\n")
    return ["update", "--fresh", folder / "fresh.txt", "--out", folder / "out", "--force", *flags]


def record(name, *flags, **options):
    """Adds the method `name` to the reference, and returns the decision."""
    return json.loads(hotset(*update_words(name, "--json", *flags), **options).stdout)


def export(*flags, **options):
    return hotset("export", "--out", Path.home() / "exported", *flags, **options)


def methods(*flags, **options):
    """The names of the methods that `export` finds."""
    export(*flags, **options)
    lines = (Path.home() / "exported" / "methods.txt").read_text().splitlines()
    return {line.split("->")[1].split("(")[0] for line in lines}


def logged(*flags, **options):
    log = json.loads(hotset("log", "--json", *flags, **options).stdout)
    return [entry["revision"] for entry in log["records"]]


def in_git(**options):
    """The revisions under the ref, as plain git reads them."""
    paths = git("ls-tree", "-r", "--name-only", REF, **options).splitlines()
    return {"".join(path.split("/")[1:3]) for path in paths if path.endswith("/record.json")}


def files_of(name, revision, sequence=1):
    """A record with the one method `name`, written from the documented format."""
    summary = {"format": 1, "target": "default", "revision": revision, "runtime": "art",
               "sequence": sequence, "build": None, "runs": [],
               "lines": {"gone.txt": 0, "reference.txt": 1, "pending.txt": 0, "merged.txt": 0}}
    return {"record.json": json.dumps(summary), "reference.txt": f"H\tLapp/Main;->{name}()V\n",
            "gone.txt": "", "pending.txt": "", "merged.txt": ""}


def plant(store, name, revision, sequence=1):
    """Puts such a record in a folder store, and returns its folder."""
    group = (revision[:2], revision[2:]) if len(revision) == 40 else ("named", revision)
    folder = Path(store, "default", *group)
    folder.mkdir(parents=True)
    for file, text in files_of(name, revision, sequence).items():
        (folder / file).write_text(text)
    return folder


def history(commits):
    """Makes a repository of (time, [indices of parents]), the last on main. Returns their ids."""
    git("init", "-q")
    script = ""
    for mark, (time, parents) in enumerate(commits, 1):
        script += (f"reset refs/heads/main\ncommit refs/heads/main\nmark :{mark}\n"
                   f"committer T <t@example.invalid> {time} +0000\ndata <<END\n{mark}\nEND\n")
        script += "".join(f"{'merge' if i else 'from'} :{p + 1}\n" for i, p in enumerate(parents))
    run("git", "fast-import", "--quiet", "--export-marks=.git/marks", input=script)
    return [line.split()[1] for line in Path(".git/marks").read_text().splitlines()]


def at_once(calls):
    """Runs hotset for each (arguments, folder) at the same time. All must succeed."""
    running = [subprocess.Popen([HOTSET, *words], cwd=folder, stdout=subprocess.DEVNULL,
                                stderr=subprocess.PIPE, text=True) for words, folder in calls]
    messages = [process.communicate(timeout=200)[1] for process in running]
    assert [process.returncode for process in running] == [0] * len(running), messages


def hook(path, script):
    Path(path).write_text(f"#!/bin/sh\n{script}\n")
    Path(path).chmod(0o755)


def with_git(script):
    """An environment whose git runs `script` first, in which "$git" is the real one."""
    Path("../stand-ins").mkdir(exist_ok=True)
    hook("../stand-ins/git", f'git={shutil.which("git")}\n{script}\nexec "$git" "$@"')
    return dict(os.environ, PATH=f"{Path('../stand-ins').resolve()}:{os.environ['PATH']}")


def file_of(revision):
    """The file of a loose object, made writable."""
    name = git("rev-parse", revision)
    path = Path(".git/objects", name[:2], name[2:]).resolve()
    path.chmod(0o644)
    return path


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}
