"""What a power cut could lose, worked out from a trace of the system calls."""

import os
import re
from pathlib import Path

import pytest

from faults.jobs import JOBS
from faults.trials import REF
from support import HOTSET, run, tool

CALLS = "/^(open|creat|write|pwrite|f(data)?sync|mkdir|rename|link|unlink|rmdir)"
# Nothing depends on whether these names last.
PASSING = re.compile(r".*(\.lock|\.tmp|/tmp_[^/]*|/hotset-(writer|sync)|/hotset/fetched)$")


def trace(words, *flags):
    """Yields each call that succeeds: its name, its paths, and its text."""
    log = Path.home() / "trace"
    # LeakSanitizer cannot work under a tracer.
    run(tool("strace"), "-o", log, "-qzy", "-s0", "-e", f"trace={CALLS}", *flags, HOTSET, *words,
        status=None, env=dict(os.environ, ASAN_OPTIONS="detect_leaks=0"))
    # A call that overlaps another process's is printed on two lines.
    for line in log.read_text().replace(" <unfinished ...>\n", "").splitlines():
        call = re.match(r"(?:\d+ +)?(\w+?)(?:at2?|64)?\((.*)\) += ", line)
        if call:
            paths = re.findall(r'"([^"]+)"', call[2]) or re.findall(r"<(/.*?)>", call[2])
            if paths:
                yield call[1], [os.path.abspath(path) for path in paths], line


def within(paths, folder):
    return {path for path in paths if (path + "/").startswith(folder + "/")}


class Disk:
    """The contents of files and the names in folders that are not synced yet."""

    def __init__(self):
        self.contents, self.names = set(), set()

    def unsynced(self, folder):
        return within(self.contents | self.names, os.path.abspath(folder))

    def take(self, call, paths, line):
        path = paths[-1]
        if "write" in call:
            self.contents.add(path)
        elif "sync" in call:
            self.contents.discard(path)
            self.names = {name for name in self.names if os.path.dirname(name) != path}
        elif call != "open" or "O_CREAT" in line:
            if call in ("unlink", "rmdir"):
                self.names -= within(self.names, path)
            is_tidying = call in ("unlink", "rmdir") and "/.staging" in path
            if not is_tidying and not PASSING.match(path):
                self.names.add(path)


@pytest.mark.parametrize("name", JOBS)
def test_data_is_synced_before_it_is_published(name):
    job, disk, published = JOBS[name](), Disk(), set()
    for call, paths, line in trace(job.words):
        if call in ("rename", "link"):
            source, destination = paths
            assert source not in disk.contents and disk.unsynced(source) <= {source}, line
            if destination.endswith(REF):
                assert not disk.unsynced(".git/objects"), line
            if destination.endswith("/.staging"):  # the journal is given up
                assert not disk.unsynced(os.path.dirname(destination)), line
            if os.path.relpath(destination) in job.outputs:
                assert not any(map(disk.unsynced, job.stores)), line
            published.add(os.path.relpath(destination))
        disk.take(call, paths, line)
    assert not disk.unsynced(".")
    assert published >= {*filter(os.path.exists, job.outputs),
                         *(f".git/{REF}" if store == ".git" else f"{store}/.journal"
                           for store in job.stores if store != "remote.git")}


def test_what_git_fetches_is_synced():
    disk, objects = Disk(), 0
    JOBS["sync-git"]()
    for call, paths, line in trace(["sync", "--no-push"], "-f"):
        if call in ("rename", "link") and "/.git/objects/" in paths[1]:
            assert paths[0] not in disk.contents, line
            objects += "tmp_obj_" in paths[0]  # git's own name for one
        disk.take(call, paths, line)
    assert objects
