"""Taking the profile of an app that is running."""

import os
import subprocess
from pathlib import Path

import pytest
from support import HOTSET, hotset, run, tool
from support.mono import (END, HEADER, NO_CRASH_REPORT, compile_store, deaf_port, isolated,
                          profile_of, profiler, with_adb)

WHOLE = bytes(profile_of("App Ns.A Run"))


def capture(port, *options, **run_options):
    return hotset("capture", "--port", port, "-o", "out.aprof", *options, **run_options)


def test_a_real_mono():
    compile_store(".")
    command = [*isolated(), tool("mono"), "-O=-inline", "--profile=aot:port=9999", "Store.exe",
               "browse", "wait"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, env={**os.environ, **NO_CRASH_REPORT}) as app:
        try:
            assert b"ready\n" in iter(app.stdout.readline, b"")
            run(tool("nsenter"), "--target", app.pid, "--user", "--net", "--preserve-credentials",
                HOTSET, "capture", "--port", 9999, "-o", "out.aprof")
        finally:
            app.kill()
    listing = hotset("convert", "out.aprof", "--to", "text", "-o", "-").stdout
    assert "[Store]Store.Käufer:探す bool(string)\n" in listing
    assert "Käufer:Pay" not in listing


def test_a_large_profile_is_kept_as_sent_and_shows_progress():
    large = bytes(profile_of(*(f"App Ns.A Method{number}" for number in range(20000))))
    with profiler(large) as port:
        said = capture(port).stderr
    assert Path("out.aprof").read_bytes() == large
    assert "KiB so far" in said and "20,000 methods and 1 type" in said


@pytest.mark.parametrize("ending", [{"resets": True}, {"stalls": True}])
def test_a_whole_profile_is_kept_however_the_app_ends(ending):
    with profiler(WHOLE, **ending) as port:
        capture(port, "--timeout", 1)
    assert Path("out.aprof").read_bytes() == WHOLE


@pytest.mark.parametrize("answer, stalls, status, cause", [
    (b"", False, 3, "sent nothing"),
    (WHOLE[:-1], False, 3, "cut off"),
    (HEADER + END, False, 3, "holds no method"),
    (b"HTTP/1.1 400 Bad Request\r\n", False, 3, "not a Mono AOT profile"),
    (WHOLE[:20], True, 4, "timed out after 1 s"),
])
def test_a_bad_capture_replaces_nothing(answer, stalls, status, cause):
    Path("out.aprof").write_text("before")
    with profiler(answer, stalls) as port:
        assert cause in capture(port, "--timeout", 1 if stalls else 30, status=status).stderr
    assert os.listdir() == ["out.aprof"] and Path("out.aprof").read_text() == "before"


def test_no_app_listens():
    with deaf_port() as port:
        assert f"--profile=aot:port={port}" in capture(port, status=4).stderr
    assert os.listdir() == []


def test_an_unwritable_output_does_not_use_up_the_one_capture():
    Path("file").touch()
    with profiler(WHOLE) as port:
        hotset("capture", "--port", port, "-o", "file/out.aprof", status=4)
        capture(port)


def test_adb_is_waited_for():
    with profiler(WHOLE) as port:
        capture(port, "--adb-forward", env=with_adb('/bin/sleep 0.2; printf "%s|" "$@" > called'))
    assert Path("called").read_text() == f"forward|tcp:{port}|tcp:{port}|"


@pytest.mark.parametrize("script, cause", [("echo more than one device >&2; exit 1",
                                            "more than one device"), (None, "platform-tools")])
def test_a_failure_of_adb_is_reported(script, cause):
    with profiler(WHOLE) as port:
        assert cause in capture(port, "--adb-forward", env=with_adb(script), status=4).stderr
    assert not Path("out.aprof").exists()


def test_the_port_and_the_output_are_required():
    assert "--port" in hotset("capture", "-o", "out.aprof", status=2).stderr
    with deaf_port() as port:
        assert "-o FILE" in hotset("capture", "--port", port, status=2).stderr
