"""The notes of runs come from other machines, so they may hold anything."""

import random
import re
import shutil
from pathlib import Path

import pytest

from store import team
from store.records import methods, record, update_words
from support import hotset
from support.git import git

STORE = "--store=../store"


@pytest.fixture
def files():
    """A store in which main has a squashed record to adopt. Gives its notes and pruned list."""
    team.start()
    record("first", STORE)
    team.add("pruned")
    record("pruned", STORE)
    git("checkout", "-qb", "side")
    team.edit(10)
    team.edit(20)
    record("side", STORE)
    git("checkout", "-q", "main")
    team.edit(12)
    record("main", STORE)
    hotset("prune", STORE, "--drop=HEAD~")
    team.squash("side")
    return sorted([*Path("../store").glob("default/??/runs"), Path("../store/default/pruned")])


@pytest.mark.parametrize("save", [lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
                                  lambda text: b"\n  " + text.replace(b"\n", b" later=1\n\n")])
def test_windows_line_ends_blanks_and_unknown_fields_change_nothing(files, save):
    for path in files:
        path.write_bytes(save(path.read_bytes()))
    assert methods(STORE) == {"first", "pruned", "main", "side"}


def test_scrambled_notes_crash_nothing_and_lose_no_nearest_entry(files):
    chance = random.Random(0)
    sound = {path: re.split(r"([ ,=\n])", path.read_text()) for path in files}
    words = [word for parts in sound.values() for word in parts] + ["", "f" * 16, "9" * 30, "-1"]
    for _ in range(15):
        for path, parts in sound.items():
            path.write_text("".join(chance.choice(words) if chance.random() < 0.08 else part
                                    for part in parts))
        assert methods(STORE) >= {"first", "pruned", "main"}
        shutil.rmtree("../copy", ignore_errors=True)
        Path("../copy").mkdir()
        hotset("sync", "--store=../copy", "../store", "--no-push")
        hotset("prune", "--store=../copy", "--keep=0", "--keep-days=0")
        hotset(*update_words("new", "--store=../copy", "--base=latest"))
