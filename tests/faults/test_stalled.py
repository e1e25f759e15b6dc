"""A run that stalls at one call while another goes by, and one that is short of open files."""

import os
import signal
import subprocess
from pathlib import Path

from faults.jobs import record
from faults.trials import faulty, logged_calls
from support import HOTSET, hotset, run
from support.dex import numbered, rules
from support.runs import listed


def number_of(kind, call, words):
    """Which of a run's calls is the last with that text."""
    hotset(*words, env=faulty(kind))
    return max(number for number, logged in enumerate(logged_calls(), 1) if call in logged)


def stall(kind, at, words):
    process = subprocess.Popen([HOTSET, *words], env=faulty(kind, "stop", at))
    assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
    return process


def resume(process):
    process.send_signal(signal.SIGCONT)
    return process.wait(60)


def convert(source, output):
    return ["convert", source, "--to=text", "-o", output]


def test_the_hidden_file_of_a_live_run_is_left_alone():
    rules("a.txt", numbered(0, 1))
    stalled = stall("change", number_of("change", "rename", convert("a.txt", "trial")),
                    convert("a.txt", "slow"))
    hotset(*convert("a.txt", "quick"))
    assert resume(stalled) == 0
    assert sorted(os.listdir()) == ["a.txt", "quick", "slow", "trial"]


def test_a_hidden_file_that_is_swept_before_it_is_locked_is_made_again():
    rules("a.txt", numbered(0, 1))
    stalled = stall("change", number_of("change", "flock", convert("a.txt", "trial")),
                    convert("a.txt", "slow"))
    hotset(*convert("a.txt", "quick"))
    assert resume(stalled) == 0
    assert listed("slow") == listed("a.txt")


def test_a_folder_that_another_run_takes_back_is_made_again():
    rules("a.txt", numbered(0, 1))
    Path("out").mkdir()
    stalled = stall("change", 1, convert("a.txt", "out/slow"))
    Path("out").rmdir()
    assert resume(stalled) == 0
    assert listed("out/slow") == listed("a.txt")


def test_the_first_writer_of_a_copied_store_does_not_confuse_a_reader():
    place = ["--store=store", "--revision=v1"]
    record(0, *place)
    Path("store/.lock").unlink()
    words = ["export", "--out=out", *place]
    stalled = stall("read", number_of("read", "reference.txt", words), words)
    record(1, *place)
    assert resume(stalled) == 0
    assert len(listed()) == 2


def test_more_outputs_than_the_usual_limit_of_open_files():
    rules("a.txt", numbered(0, 1))
    Path("hotset.yaml").write_text("schema: 1\ntargets:\n" + "".join(
        f"  t{number}: {{fresh: a.txt, out: out/{number}, store: none}}\n" for number in range(20)))
    run("sh", "-c", 'ulimit -S -n 16 && exec "$0" update', HOTSET)
    assert len(list(Path("out").rglob("methods.txt"))) == 20
