"""A hub, its clones, and commits that change files."""

import itertools
import json
import os
from pathlib import Path

from support import hotset
from support.git import git

LINES = 400


def start():
    """Makes the hub, and here a clone of it whose one commit has a long file."""
    git("init", "-q")
    Path("shared.txt").write_text("".join(f"line {number}\n" for number in range(LINES)))
    first = commit_all("first")
    git("clone", "-q", "--bare", ".", "../hub.git")
    git("remote", "add", "origin", Path("../hub.git").resolve())
    git("fetch", "-q")
    return first


def clone(name, *flags):
    git("clone", "-q", *flags, f"file://{Path('../hub.git').resolve()}", f"../{name}")
    return f"../{name}"


def commit_all(message, *flags, cwd="."):
    git("add", "-A", cwd=cwd)
    git("commit", "-qm", message, *flags, cwd=cwd)
    return git("rev-parse", "HEAD", cwd=cwd)


def add(name, *flags, cwd="."):
    """Commits a new file."""
    Path(cwd, "src").mkdir(exist_ok=True)
    Path(cwd, "src", name).write_text(f"{name}\n")
    return commit_all(f"Add {name}", *flags, cwd=cwd)


def edit(line, *flags, text="edited", cwd="."):
    """Commits a change to a line of the long file. Lines that are not neighbours merge cleanly."""
    path = Path(cwd, "shared.txt")
    lines = path.read_text().splitlines(keepends=True)
    lines[line] = f"{text} {line}\n"
    path.write_text("".join(lines))
    return commit_all(f"Edit line {line}", *flags, cwd=cwd)


def squash(branch, cwd="."):
    git("merge", "-q", "--squash", branch, cwd=cwd)
    return commit_all(f"Squash {branch}", cwd=cwd)


def push(*refs, cwd="."):
    git("push", "-q", "--force", "origin", *(refs or ["main"]), cwd=cwd)


def sync(*words, **options):
    return json.loads(hotset("sync", "--json", *words, **options).stdout)


def clock(step=60, start=1_700_000_000):
    """A function that moves git's dates on. The `scratch` fixture of the next test resets them."""
    times = itertools.count(start, step)

    def tick():
        os.environ["GIT_AUTHOR_DATE"] = os.environ["GIT_COMMITTER_DATE"] = f"{next(times)} +0000"
    return tick
