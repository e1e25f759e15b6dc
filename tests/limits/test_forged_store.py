"""A store or a tally comes from others. What it holds forges no line, and leads to no path."""

import json
import os
from pathlib import Path

import pytest

from store.records import REF, files_of, methods, plant, record, rule
from support import hotset, run
from support.git import git, init
from support.runs import listed, refusal, state

STORE = ["--store", "store", "--revision", "v1"]
FORGED = "HSPLevil/Forged;->run()V"
METHOD = "Lapp/Main;->a()V"


def forge(line, file="reference.txt", runtime="art"):
    folder = plant("store", "a", "v1")
    summary = json.loads((folder / "record.json").read_text())
    summary["runtime"] = runtime
    summary["lines"].update({"reference.txt": 0, file: 1})
    (folder / "record.json").write_text(json.dumps(summary))
    (folder / "reference.txt").write_text("")
    (folder / file).write_text(line + "\n")


@pytest.mark.parametrize("file", ["reference.txt", "pending.txt"])
@pytest.mark.parametrize("line, runtime", [
    (f"H\t{METHOD}\\x0a{FORGED}", "art"),
    (f"H\t{METHOD}\\x0d{FORGED}", "art"),
    (f"C\tLapp/Main;\\x0a{FORGED}", "art"),
    (f"C\t{FORGED}", "art"),
    ("H\tL**;->**(**)**", "art"),
    (f"H\t{METHOD}\tnow=Lapp/Main;->b()V\\x0a{FORGED}", "art"),
    (f"H\t{METHOD}\tcache=0,-,,types,La;\\x0a{FORGED}", "art"),
    (f"H\t{METHOD}\tcache=0,-,La;\\x0a{FORGED}\\x23,missing", "art"),
    ("H\t[App]A:Run void()\\x0a[App]Forged:Run void()", "mono"),
    ("C\t# a comment", "mono"),
])
def test_a_name_that_is_not_one_entry_is_damage(line, runtime, file):
    forge(line, file, runtime)
    for command in ["export"], ["update", "--force"]:
        message = refusal(*command, *STORE, "--out", "out", status=4)
        assert "has an invalid name" in message and "--drop v1" in message
        assert len(message.splitlines()) == 2
    assert not Path("out").exists()


def test_a_dartino_name_may_be_anything_and_stays_one_line():
    forge("H\tmain\\x0aforged", runtime="dartino")
    hotset("export", *STORE, "--out", "out")
    assert listed()[1:] == ["main\\x0aforged"]


@pytest.mark.parametrize("entry", [f"{METHOD}\\x0d{FORGED}",
                                   f"{METHOD}\tcache=0,-,,types,La;\\x0a{FORGED}"])
def test_a_tally_forges_no_line(entry):
    Path("tally").write_text(f"hotset tally 1\nruntime art\nprofiles 1\n1 1 0 0\tH\t{entry}\nend\n")
    assert "tally has an invalid name" in refusal("convert", "tally", "--to", "text-profman",
                                                  "-o", "-")


def tree(entries):
    """Git's own commands would refuse these names."""
    data = b""
    for name, content in sorted(entries.items()):
        is_folder = isinstance(content, dict)
        made = tree(content) if is_folder else git("hash-object", "-w", "--stdin", input=content)
        data += f"{40000 if is_folder else 100644} {name}\0".encode() + bytes.fromhex(made)
    return run("git", "hash-object", "-w", "-t", "tree", "--literally", "--stdin", input=data,
               text=False).stdout.decode().strip()


def test_no_name_in_a_remote_store_becomes_a_path(scratch):
    head = init()
    sound = files_of("fetched", head)
    git("update-ref", REF, git("commit-tree", "-m", "forged", tree({
        "..": {"named": {"v1": files_of("a", "v1")}},
        "default": {head[:2]: {head[2:]: sound}, "..": {"up": sound},
                    "named": {"..": sound, ".git": sound, "a b": sound}},
    })))
    git("clone", "-q", "--no-hardlinks", ".", "../clone")
    before = state(scratch)
    os.chdir("../clone")
    hotset("sync", "--no-push")
    assert methods() == {"fetched"}
    assert {path.rpartition("/")[0] for path in git("ls-tree", "-r", "--name-only", REF).split("\n")
            } - {"default"} == {f"default/{head[:2]}/{head[2:]}"}
    assert state(scratch) == before and os.listdir(".") == [".git"]
    assert sorted(os.listdir("..")) == ["clone", "home", "work"]


@pytest.mark.parametrize("name", ["../up", "a/../../up", "..", ".journal", "a\\..\\up", "a\nb",
                                  "a" * 201])
def test_no_name_on_the_command_line_leaves_the_store(name):
    record("a", *STORE)
    Path("fresh.txt").write_text(rule("b"))
    before = state("..")
    update = ["update", "--store=store", "--fresh=fresh.txt", "--out=out"]
    for words in ([*update, "--revision=v2", name], [*update, "--revision", name],
                  [*update, "--revision=v2", "--base", name],
                  ["export", *STORE, "--out=out", name],
                  ["prune", "--store=store", "--drop", name]):
        assert hotset(*words, status=None).returncode in (2, 3), words
    assert state("..") == before
