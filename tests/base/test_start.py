"""A job loads libgit2 and libzip, and all that they need, only if it calls them."""

import os
import re
from pathlib import Path

from support import git, hotset
from support.dex import apk, numbered, rules


def loaded_by(*arguments):
    done = hotset(*arguments, env={**os.environ, "LD_DEBUG": "libs"})
    return re.findall(r"calling init: .*/(lib(?:git2|zip)\.so.*)", done.stderr)


def test_each_is_loaded_when_it_is_needed():
    git.init()
    git.commit()
    assert loaded_by("show", rules("fresh.txt", numbered(0, 9))) == []
    assert [name[:6] for name in loaded_by("show", apk("app.apk", numbered(0, 9)))] == ["libzip"]
    assert [name[:7] for name in loaded_by("log")] == ["libgit2"]


def test_one_that_cannot_be_loaded_is_named():
    [libzip] = loaded_by("show", apk("app.apk", numbered(0, 9)))
    Path(libzip).write_text("not a library")
    done = hotset("show", "app.apk", env={**os.environ, "LD_LIBRARY_PATH": "."}, status=4)
    assert f"hotset: error: cannot load {libzip}: " in done.stderr
