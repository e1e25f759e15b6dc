"""A run that stalls at one call while another goes by."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

from faults.jobs import record
from faults.trials import faulty, logged_calls, read_tree
from support import HOTSET, hotset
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


def hidden_files():
    return list(Path().glob(".hotset-*"))


def test_a_hidden_file_that_is_swept_while_it_waits_is_written_again():
    rules("a.txt", numbered(0, 1))
    Path("slow").touch(0o600)
    stalled = stall("change", number_of("change", "rename", convert("a.txt", "trial")),
                    convert("a.txt", "slow"))
    assert len(hidden_files()) == 1
    hotset(*convert("a.txt", "quick"))
    assert hidden_files() == []
    assert resume(stalled) == 0
    assert sorted(os.listdir()) == ["a.txt", "quick", "slow", "trial"]
    assert listed("slow") == listed("a.txt") and Path("slow").stat().st_mode & 0o777 == 0o600


def test_a_run_outlasts_a_sweep_at_any_point():
    rules("a.txt", numbered(0, 1))
    words = ["update", "--store=none", "--fresh=a.txt", "--out=out"]
    hotset(*words, env=faulty("change"))
    calls = len(logged_calls())
    hotset(*convert("a.txt", "out/quick"))
    expected = read_tree("out")
    for at in range(1, calls + 1):
        shutil.rmtree("out")
        stalled = stall("change", at, words)
        hotset(*convert("a.txt", "out/quick"))
        assert resume(stalled) == 0
        assert read_tree("out") == expected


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
