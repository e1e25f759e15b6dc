"""The benchmark on a small app, with no network. Its times are not judged here."""

import sys
from pathlib import Path

from support import HOTSET, ROOT, run
from support.dex import apk


def bench(*arguments, **options):
    methods = [f"Lshop/{package}/Part{part};->step{step}(I[J)V"
               for package in ("cart", "search", "till")
               for part in range(40) for step in range(10)]
    app = apk("shop.apk", methods[:700], methods[700:])
    return run(sys.executable, "-B", ROOT / "bench" / "run.py", "--hotset", HOTSET, "--work", "w",
               "--apk", app, "--seconds", "0", "--scale", "0.04", *arguments, **options)


def rows_of(done):
    lines = [line[2:-2].split(" | ") for line in done.stdout.splitlines() if line]
    return {cells[0]: cells[1:] for cells in lines
            if cells[0] not in ("row", "record", "profiles", "---")}


def peer(monkeypatch, script):
    Path("profman").write_text(f"#!/bin/sh\n{script}\n")
    Path("profman").chmod(0o755)
    monkeypatch.setenv("PROFMAN", "./profman")


def test_every_row_runs_or_says_what_it_lacks(monkeypatch):
    monkeypatch.setenv("HOTSET_SHARED", "nowhere")
    rows = rows_of(bench())
    assert len(rows) == 37
    assert {name for name, cells in rows.items() if cells[0].startswith("not run")} == {
        "aprofutil", "perf-report"}
    assert rows["update"][1] == "none" and rows["update"][4].endswith("×")
    assert rows["grow-rules"][-1] == "200 MB: met"


def test_a_peer_that_agrees_is_timed(monkeypatch):
    peer(monkeypatch, f'exec "{HOTSET}" profman "$@"')
    rows = rows_of(bench("profman-merge", "update-first", "tally"))
    assert list(rows) == ["profman-merge", "update-first", "tally"]
    assert all(cells[1].endswith(" MB") and cells[2].endswith("×") for cells in rows.values())


def test_a_peer_that_disagrees_ends_the_run(monkeypatch):
    peer(monkeypatch, "exit 1")
    assert "disagree" in bench("profman-merge", status=1).stderr


def test_another_build_is_timed_in_turn_where_it_can_do_the_job():
    Path("older").write_text(f'#!/bin/sh\n[ "$1" != embed ] && exec "{HOTSET}" "$@"\n')
    Path("older").chmod(0o755)
    rows = rows_of(bench("--against", "older", "embed", "update", "grow-rules"))
    assert list(rows) == ["update", "embed", "grow-rules-1", "grow-rules-10"]
    assert [cells[1][-1] for cells in rows.values()] == ["×", "s", "×", "×"]
    assert rows["embed"][0].endswith(" MB") and rows["embed"][1] == "fails"


def test_an_unknown_row_is_a_usage_error():
    assert "no row is named merge" in bench("merge", status=2).stderr
