"""The shared corpus: every case, and the original's own conversions."""

import csv
from pathlib import Path

import pytest

from support import hotset, shared


def test_every_case():
    corpus = shared("corpus/dartino")
    with open(corpus / "cases.tsv", encoding="utf-8") as table:
        cases = list(csv.DictReader(table, delimiter="\t"))
    assert len(cases) >= 19
    for case in cases:
        expected = (corpus / f"{case['name']}.expected.txt").read_bytes()
        source = corpus / case["input"]
        if case["kind"] == "frames":
            for info in "app.info.json", "app.info.bin":
                done = hotset("dartino", "frames", case["model"][1:3], case["model"][3:],
                              corpus / info, input=source.read_bytes(), text=False)
                assert (done.stdout, done.stderr) == (expected, b""), case["name"]
            continue
        done = hotset("dartino", "ticks", source, corpus / case["info"], text=False,
                      status={"0": 0, "1": 3}[case["exit"]])
        if done.returncode:
            assert done.stdout == b"" and expected in done.stderr, case["name"]
        else:
            assert done.stdout == expected, case["name"]


@pytest.mark.parametrize("source, expected", [
    ("app.info.json", "app.info.bin"),
    ("app.info.bin", "app.from-bin.info.json"),
    ("app.info.bin", "app.info.bin"),
    ("app.info.json", "app.info.json"),
    ("signed.info.json", "signed.info.json"),
    ("late.info.json", "late.info.json"),
])
def test_convert_writes_the_bytes_of_the_original(source, expected):
    hotset("dartino", "convert", shared(f"corpus/dartino/{source}"), expected)
    assert Path(expected).read_bytes() == shared(f"corpus/dartino/{expected}").read_bytes()
