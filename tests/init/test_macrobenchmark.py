"""The folder that Macrobenchmark leaves, given as it is to --fresh."""

from pathlib import Path

import pytest

from support import hotset
from support.dex import numbered, rules
from support.runs import listed, refusal

ALL = numbered(0, 300)
CONNECTED = "connected_android_test_additional_output"
STAMP = "2024-05-06-07-08-09"


def record(folder, name, methods):
    """As androidx.benchmark's reportResults does."""
    for suffix in "", f"-{STAMP}":
        rules(f"{folder}/{name}-prof{suffix}.txt", methods)


def leave_byproducts(folder):
    for name, content in {
            "com.shop.benchmark-benchmarkData.json": b'{"context": {}}',
            "additionaltestoutput.benchmark.message_com.shop.Generator.start.txt": b"Total",
            f"Startup_cold_iter000_{STAMP}.perfetto-trace": b"\x0a\x02\x08\x00",
            f"Startup_cold-methodTracing-{STAMP}.trace": b"SLOW\x03\x00"}.items():
        Path(folder, name).write_bytes(content)


def update(*flags):
    return hotset("update", "--store=none", "--out=out", *flags).stderr


@pytest.mark.parametrize("top, below", [
    (CONNECTED, "nonMinifiedRelease/connected/Pixel 6 - 14"), ("an artifact", "."),
    ("managed_device_android_test_additional_output", "nonMinifiedRelease/pixel6Api33")])
def test_it_is_read_as_it_comes(top, below):
    record(f"{top}/{below}", "Generator_scroll-baseline", ALL[:200])
    record(f"{top}/{below}", "Generator_start-startup", ALL[150:])
    leave_byproducts(f"{top}/{below}")
    assert update("--fresh", top) == (
        f"hotset: note: {top} holds more than profiles; passed over: 1 benchmarkData.json file, "
        "1 test message, 2 timestamped duplicates, 2 traces\n")
    assert len(listed()) == 300
    assert len(listed("out/startup.txt")) == 150


def test_a_timestamped_copy_does_not_count_twice():
    record("runs/a", "Generator_run-baseline", ALL[:20])
    rules("runs/b/Generator_run-baseline-prof.txt", ALL[:10])
    rules(f"runs/c/Generator_run-baseline-prof-{STAMP}.txt", ALL[:10])
    update("--fresh=runs", "--min-share=50")
    assert len(listed()) == 10
    update("--fresh=runs", "--min-share=33")
    assert len(listed()) == 20


def test_a_recording_that_the_next_overwrote_is_read_from_its_copy():
    rules("run/Generator_run-baseline-prof-2024-05-06-07-00-00.txt", ALL[10:30])
    record("run", "Generator_run-baseline", ALL[:10])
    assert "passed over: 1 timestamped duplicate\n" in update("--fresh=run")
    assert len(listed()) == 30


def test_only_the_tests_own_folder_may_hold_anything():
    for folder in f"{CONNECTED}/release", "copied":
        record(folder, "Generator_run-baseline", ALL)
        Path(folder, "screenshot.png").write_bytes(b"\x89PNG\x00")
    assert "1 other file" in update("--fresh", f"{CONNECTED}/release")
    assert "screenshot.png" in refusal("update", "--store=none", "--out=out", "--fresh=copied")


def test_a_profile_of_any_name_is_read_there():
    rules(f"{CONNECTED}/saved by a test.txt", ALL[:10])
    Path(CONNECTED, "notes.txt").write_text("Log in first.\n")
    assert "passed over: 1 other file\n" in update("--fresh", CONNECTED)
    assert len(listed()) == 10


@pytest.mark.parametrize("name", ["notes.json", "logcat-run.txt", "run.trace"])
def test_junk_in_an_ordinary_folder_is_an_error(name):
    rules("profiles/baseline-prof.txt", ALL)
    Path("profiles", name).write_text("{}")
    assert name in refusal("update", "--store=none", "--out=out", "--fresh=profiles")


def test_a_run_that_recorded_nothing_or_nonsense_is_an_error():
    Path(CONNECTED).mkdir()
    leave_byproducts(CONNECTED)
    arguments = "update", "--store=none", "--out=out", "--fresh", CONNECTED
    assert "a folder with no profile in it" in refusal(*arguments)
    Path(CONNECTED, "Generator_run-baseline-prof.txt").write_text("Unknown package\n")
    assert "Generator_run-baseline-prof.txt:1" in refusal(*arguments)
