"""Running a job again and again, each time with another of its calls going wrong."""

import io
import math
import os
import random
import re
import shutil
import signal
import tarfile
from dataclasses import dataclass, field
from pathlib import Path

from support import HOTSET, IS_SANITIZED, hotset, run

REF = "refs/hotset/store"
# By default a seeded share of the calls is tried.
IS_EXHAUSTIVE = os.environ.get("HOTSET_FAULTS") == "all"
SEED = os.environ.get("HOTSET_FAULTS", "1")


def faulty(kind, action="fail", at=0):
    """The environment in which that call goes wrong. See shim.c."""
    shim = HOTSET.with_name("libfault_shim.so")
    assert shim.exists(), "build the target fault_shim"
    # The libraries leak when they fail, and a sanitizer wants to be the first that is loaded.
    return dict(os.environ, LD_PRELOAD=str(shim), FAULT_KIND=kind, FAULT_ACTION=action,
                FAULT_AT=str(at), FAULT_LOG=str(Path.home() / "faults"),
                ASAN_OPTIONS="exitcode=99:detect_leaks=0:verify_asan_link_order=0")


def logged_calls():
    return (Path.home() / "faults").read_text().splitlines()


def read_tree(root="."):
    """Every file's bytes by its path, and None for a folder."""
    tree = {}
    for folder, folders, files in os.walk(root):
        below = folder[len(str(root)) + 1:]
        tree.update({os.path.join(below, name): None for name in folders})
        for name in files:
            with open(os.path.join(folder, name), "rb") as file:
                tree[os.path.join(below, name)] = file.read()
    return tree


def restore(wanted, present):
    for path in sorted(present, reverse=True):
        if wanted.get(path, False) != present[path]:
            (os.rmdir if present[path] is None else os.unlink)(path)
    for path in sorted(wanted):
        if present.get(path, False) == wanted[path]:
            continue
        if wanted[path] is None:
            os.mkdir(path)
        else:
            Path(path).write_bytes(wanted[path])


def read_store(store):
    """The files of a store, as a reader finds them. It fails if an object is missing."""
    if store.endswith(".git"):
        done = run("git", "--git-dir", store, "archive", REF, text=False, status=None)
        if done.returncode:
            run("git", "--git-dir", store, "rev-parse", "--quiet", "--verify", REF, status=1)
            return {}
        with tarfile.open(fileobj=io.BytesIO(done.stdout)) as tar:
            return {one.name: tar.extractfile(one).read() for one in tar if one.isfile()}
    if not Path(store).exists():
        return {}
    copy = Path.home() / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    hotset("sync", "--config=none", "--store", copy, "--no-push", Path(store).resolve(),
           cwd=Path.home(), env=faulty("change", at=-1))
    return {path: data for path, data in read_tree(copy).items()
            if data is not None and path != ".lock"}


def outside_git(tree):
    return {path: data for path, data in tree.items() if ".git/" not in path}


@dataclass
class Job:
    words: list
    outputs: list = field(default_factory=list)
    stores: list = field(default_factory=list)
    success: int = 0
    failures: tuple = (4,)
    repeated: tuple = (0,)  # how a second run may end

    def run(self, environment):
        return hotset(*self.words, status=None, env=environment)


class Trials:
    """Knows the work folder from before the job, and from after an undisturbed run."""

    def __init__(self, job):
        self.job = job
        self.known_stores, self.mended, self.outcomes = {}, set(), set()
        self.before = read_tree()
        self.old = self.view(self.before)
        done = job.run(faulty("change", at=-1))
        assert done.returncode == job.success, done.stderr
        self.after = self.present = read_tree()
        self.new = self.view(self.after)
        assert all(self.old[name] != self.new[name] for name in self.new)

    def view(self, tree):
        """What each output and each store holds."""
        found = {path: tree.get(path) for path in self.job.outputs}
        for store in self.job.stores:
            key = store, frozenset(item for item in tree.items() if item[0].startswith(store))
            if key not in self.known_stores:
                self.known_stores[key] = read_store(store)
            found[store] = self.known_stores[key]
        return found

    def start(self, environment):
        restore(self.before, self.present)
        done = self.job.run(environment)
        self.present = read_tree()
        return done

    def count(self, kind):
        self.start(faulty(kind))
        return len(logged_calls())

    def choose(self, kind, most, pattern=""):
        """The numbers of the calls that match: all of them, or evenly spread from a seed."""
        self.count(kind)
        numbers = [number for number, call in enumerate(logged_calls(), 1)
                   if re.search(pattern, call)]
        assert numbers
        most = most // 12 + 1 if IS_SANITIZED else most
        stride = 1 if IS_EXHAUSTIVE else math.ceil(len(numbers) / most)
        return numbers[random.Random(SEED).randrange(stride)::stride]

    def sweep(self, kind, action, most, pattern=""):
        numbers = self.choose(kind, most, pattern)
        for number in numbers:
            self.check(kind, action, number)
        print(f"{len(numbers)} trials")

    def check(self, kind, action, at):
        done = self.start(faulty(kind, action, at))
        call = "".join(logged_calls())
        try:
            self.judge(done, action, call)
        except AssertionError as failure:
            raise AssertionError(f"{action} at {kind} {at} ({call}): exit {done.returncode}\n"
                                 f"{done.stderr}\n{failure}") from None

    def judge(self, done, action, call):
        found = self.view(self.present)
        torn = [name for name in found if found[name] not in (self.old[name], self.new[name])]
        assert not torn, f"neither old nor new: {torn}"
        if action == "kill":
            assert done.returncode == -signal.SIGKILL, "it was not killed"
        elif done.returncode == self.job.success:
            assert found == self.new, "it claims success"
            assert "error" not in done.stderr.replace("Input/output error", "")
            # libgit2 tries another way to write an object, and does not tell of the first.
            if (action, call) == ("fail", "fsync folder") and ".git" not in self.job.stores:
                assert "warning" in done.stderr, "it passed in silence"
        else:
            assert done.returncode in self.job.failures, "that is not the code for it"
            assert done.stderr.count("hotset: error: ") == 1, "it does not say why"
        self.outcomes.add("new" if found == self.new else "old" if found == self.old else "between")
        state = frozenset(self.present.items())
        if state not in self.mended:
            self.mended.add(state)
            self.run_again()

    def run_again(self):
        done = self.job.run(faulty("change", at=-1))
        lock = Path(".git", REF + ".lock").resolve()
        if lock.exists() and done.returncode == 4:
            assert str(lock) in done.stderr, f"the next run names no lock: {done.stderr}"
            lock.unlink()
            done = self.job.run(faulty("change", at=-1))
        self.present = read_tree()
        assert done.returncode in self.job.repeated, f"the next run fails: {done.stderr}"
        assert self.view(self.present) == self.new, "the next run ends with something else"
        litter = {path for path, _ in outside_git(self.present).items()
                  ^ outside_git(self.after).items()}
        litter |= {path for path in self.present if ".git/" in path and path.endswith(".lock")
                   and not path.endswith(REF + ".lock")}
        assert not litter, f"the next run leaves {litter}"
