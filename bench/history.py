"""Git repositories with long histories, and stores with many records."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from measure import run

STORE_REF = "refs/hotset/store"


def git(repository: Path, *words: str, feed: bytes = b"") -> str:
    return run("git", *words, folder=repository, feed=feed).decode().strip()


def data(text: str) -> str:
    return f"data {len(text.encode())}\n{text}\n"


def commit_header(ref: str, number: int) -> str:
    return (f"commit {ref}\ncommitter Bench <bench@example.invalid> {1_600_000_000 + number} +0000"
            f"\n{data(f'Change {number}')}")


def make_history(repository: Path, commits: int) -> list[str]:
    """A line of commits, packed as in a clone. Returns their ids, the oldest first."""
    repository.mkdir(exist_ok=True)
    git(repository, "init", "--quiet", "--initial-branch=main")
    script = "".join(commit_header("refs/heads/main", number) for number in range(commits))
    git(repository, "fast-import", "--quiet", feed=script.encode())
    return git(repository, "rev-list", "--reverse", "HEAD").split()


def plant_records(repository: Path, revisions: Sequence[str]) -> None:
    """A record of one method for each revision, written as docs/store.md describes it."""
    files = {"sequence": f"{len(revisions)}\n"}
    for sequence, revision in enumerate(revisions, 1):
        lists = {"reference.txt": f"H\tLapp/Main;->step{sequence}()V\n", "pending.txt": "",
                 "gone.txt": "", "merged.txt": ""}
        summary = {"format": 1, "target": "default", "revision": revision, "runtime": "art",
                   "sequence": sequence, "build": None, "runs": [],
                   "lines": {name: text.count("\n") for name, text in lists.items()}}
        for name, text in {"record.json": json.dumps(summary), **lists}.items():
            files[f"{revision[:2]}/{revision[2:]}/{name}"] = text
    script = commit_header(STORE_REF, 0) + "".join(
        f"M 100644 inline default/{path}\n{data(text)}" for path, text in files.items())
    git(repository, "fast-import", "--quiet", feed=script.encode())


def restore(folder: Path, original: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(original, folder)


def size_on_disk(folder: Path) -> int:
    return int(run("du", "-sk", folder).split()[0]) * 1024 if folder.exists() else 0


def size_of_objects(repository: Path) -> int:
    files = (repository / ".git" / "objects").rglob("*")
    return sum(path.stat().st_size for path in files if path.is_file())
