"""What each system does in its own way. Nothing here needs a shell, so it runs on Windows too."""

import json
import mmap
import os
from pathlib import Path

import pytest

from store.records import methods, record
from support import hotset
from support.dex import apk, numbered, rules
from support.git import commit, git, init


def update(folder, count, *flags):
    folder = Path(folder)
    return json.loads(hotset("update", "--app", apk(folder / "app.apk", numbered(0, 400)),
                             "--fresh", rules(folder / "fresh.txt", numbered(0, count)),
                             "--out", folder / "out", "--json", *flags).stdout)["reason"]


@pytest.mark.parametrize("folder", ["plain", "Käufer 探す 🛒", "a&b %PATH% ^;,='",
                                    "/".join(["a folder with a long name"] * 14)],
                         ids=["plain", "unicode", "punctuation", "long"])
@pytest.mark.parametrize("store", ["git", "store"])
def test_the_main_job(folder, store):
    init()
    reasons = []
    for count in 200, 210, 300:
        commit()
        reasons.append(update(folder, count, "--store", store if store == "git"
                              else Path(folder, store)))
    assert reasons == ["first-profile", "small-delta", "new-methods"]
    assert Path(folder, "out/methods.txt").read_bytes() == "".join(
        f"HSP{name}\n" for name in numbered(0, 300)).encode()
    assert sorted(os.listdir(Path(folder, "out"))) == ["decision.json", "methods.txt",
                                                       "reference.prof"]


@pytest.mark.parametrize("by_program", [False, True])
def test_clones_with_any_name_share_their_records(by_program, monkeypatch):
    if by_program:
        monkeypatch.setenv("GIT_CONFIG_COUNT", "0")
    init()
    git("clone", "-q", "--bare", ".", "../hub.git")
    for clone, name in ("Käufer 探す", "first"), ("a&b %PATH%", "second"):
        git("clone", "-q", "../hub.git", clone)
        record(name, cwd=clone)
        hotset("sync", cwd=clone)
    hotset("sync", cwd="Käufer 探す")
    assert methods(cwd="Käufer 探す") == methods(cwd="a&b %PATH%") == {"first", "second"}


@pytest.mark.parametrize("remote", ['a "b" c', 'a\\"b', "a b\\", 'a\\\\" "b\\\\', "a & b > c",
                                    "%PATH%", "a^b", "*", "Käufer 探す"])
def test_git_gets_an_argument_as_it_is(remote):
    init()
    git("config", "url.../hub.git.insteadOf", remote)
    git("clone", "-q", "--bare", ".", "../hub.git")
    record("first")
    hotset("sync", remote)
    assert git("rev-parse", "refs/hotset/store") == git("rev-parse", "refs/hotset/store",
                                                        cwd="../hub.git")


def test_an_output_is_replaced_while_it_is_mapped():
    init()
    update(".", 200)
    before = Path("out/methods.txt").read_bytes()
    hotset("convert", rules("large.txt", numbered(0, 20000)), "--to=text", "-o", "large.txt")
    # hotset maps a file of this size, and here replaces it meanwhile.
    hotset("convert", "large.txt", rules("more.txt", ["La/B;"]), "--to=text", "-o", "large.txt")
    assert Path("large.txt").read_bytes().count(b"\n") == 20001
    if os.name != "nt":  # where Python opens files so that nobody can replace them
        with open("out/methods.txt", "rb") as file, \
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as held:
            update(".", 400)
            assert held[:] == before != Path("out/methods.txt").read_bytes()
    assert not list(Path().rglob(".hotset-*"))


def test_the_standard_streams_are_binary():
    app = apk("app.apk", numbered(0, 3000))
    words = ["convert", rules("fresh.txt", numbered(0, 3000)[::7]), "--app", app, "--to=art-015"]
    hotset(*words, "-o", "made.prof")
    assert hotset(*words, "-o", "-", text=False).stdout == Path("made.prof").read_bytes()
    assert b"\r" not in hotset(*words[:2], "--to=text", "-o", "-", text=False).stdout
    said = hotset("show", "Käufer.prof", status=3, text=False).stderr
    assert "Käufer.prof".encode() in said and b"\r" not in said
