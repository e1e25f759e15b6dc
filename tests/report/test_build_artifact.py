"""The page as a file that a build keeps."""

import shutil
from pathlib import Path

from explain.asking import record
from support import git, hotset
from support.dex import numbered
from support.runs import refusal, state


def test_the_same_records_give_the_same_bytes_anywhere(monkeypatch):
    git.init()
    record("one", numbered(0, 200))
    record("two", numbered(200, 210))
    hotset("report", "-o", "pages/report.html")
    before, page = state("pages"), Path("pages/report.html").read_text(encoding="utf-8")
    hotset("report", "-o", "pages/report.html")
    assert state("pages") == before
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    assert hotset("report", "-o", "-", cwd=shutil.copytree(".", "../copy")).stdout == page
    assert "{{" not in page and str(Path.cwd()) not in page


def test_the_verdict_can_be_read_without_scripts():
    git.init()
    record("one", numbered(0, 200))
    record("a<b>&", numbered(200, 210))
    plain = hotset("report", "-o", "-").stdout.split("<pre>")[1].split("</pre>")[0]
    assert "skip (small-delta)" in plain and "a&lt;b>&amp;.txt: 10 methods" in plain
    assert "compile (first-profile)" in hotset("report", "-o", "-", "--revision", "HEAD~").stdout


def test_a_failure_writes_nothing():
    git.init()
    assert "no record" in refusal("report", "-o", "report.html")
    assert "-o FILE" in refusal("report", status=2)
    assert not Path("report.html").exists()
