"""Runs each target on its regression inputs, then fuzzes it.

That is brief and has a fixed seed, unless scripts/fuzz has set HOTSET_FUZZ_SECONDS.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from dartino.programs import save
from fuzz import seeds
from support import HOTSET, skip

FUZZER = HOTSET.with_name("fuzzer")
KEPT = HOTSET.with_name("fuzz")
SECONDS = os.environ.get("HOTSET_FUZZ_SECONDS")
BOUNDS = ["-max_len=8192", "-timeout=20", "-malloc_limit_mb=300", "-rss_limit_mb=2000"]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    if not FUZZER.exists():
        skip("the fuzzer is built only with Clang")
    folder = tmp_path_factory.mktemp("prepared")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        seeds.prepare()
    return folder


@pytest.fixture
def among_files(prepared, monkeypatch):
    """In memory where that can be had, since every input is written and outputs are synced."""
    with tempfile.TemporaryDirectory(dir="/dev/shm" if Path("/dev/shm").is_dir() else None) as top:
        monkeypatch.chdir(shutil.copytree(prepared, Path(top, "files")))
        yield


def fuzzer(name, *arguments):
    done = subprocess.run([FUZZER, *BOUNDS, "-close_fd_mask=3", *arguments], check=False,
                          env={**os.environ, "HOTSET_FUZZ_TARGET": name}, stderr=subprocess.PIPE,
                          encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stderr[-8000:]
    return done.stderr


@pytest.mark.parametrize("target", seeds.TARGETS, ids=lambda target: target.__name__)
def test(target, among_files):
    name, corpus = target.__name__, Path("corpus")
    if SECONDS:
        corpus = KEPT / name
    corpus.mkdir(parents=True, exist_ok=True)
    KEPT.mkdir(exist_ok=True)
    for number, seed in enumerate(target()):
        save(corpus / f"seed-{number}", seed)
    for regression in Path(__file__).with_name("regressions").glob(f"{name}-*"):
        shutil.copy(regression, corpus)
    extent = [f"-max_total_time={SECONDS}"] if SECONDS else ["-seed=1", "-runs=400"]
    said = fuzzer(name, *extent, f"-artifact_prefix={KEPT}/{name}-", corpus)
    assert "never succeeded" not in said
    print(*re.findall(r"#.*DONE.*|Done .*", said), sep="\n")
