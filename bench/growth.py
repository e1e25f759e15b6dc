"""The rows of the growth table: one job on an input, and on ten times that input."""

import json
import random
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import history
import team
from inputs import DEVICE_METHODS, DISTINCT_DEVICES, Inputs, write_rules
from jobs import Job, first_update, tally_of
from measure import Command, Word, run

PRIMITIVES = dict(zip(b"VZBSCIJFD", b"void boolean byte short char int long float double".split()))
STORES = ["folder store", "git, as written", "after `git gc`"]
# The percentage of the rules that a profile holds, whether they vary, and --expire-after.
EXPIRY_CASES = [(80, True, 0), (80, False, 400), (80, False, 5), (80, True, 5), (50, True, 5)]


@dataclass
class Row:
    name: str
    prepare: Callable[[Inputs, Path, int], Job]  # given an empty folder, and 1 or 10
    grows: str
    megabytes: float = 0  # the aim, for ten times the input


def dex(inputs: Inputs, folder: Path, times: int) -> Job:
    names = inputs.multiplied_names(inputs.sample(5_000, 1), times)
    write_rules(folder / "fresh.txt", names)
    return first_update(inputs, folder, names, "--app", inputs.multiplied_apk(times),
                        "--fresh", folder / "fresh.txt")


def rules(inputs: Inputs, folder: Path, times: int) -> Job:
    names = inputs.multiplied_names(inputs.sample(50_000, 1), times)
    write_rules(folder / "fresh.txt", names)
    return first_update(inputs, folder, names, "--fresh", folder / "fresh.txt")


def java_types(descriptors: bytes) -> list[bytes]:
    return [(PRIMITIVES.get(name[0]) or name[1:-1].replace(b"/", b".")) + b"[]" * len(brackets)
            for brackets, name in re.findall(rb"(\[*)(L[^;]*;|.)", descriptors)]


def write_mapping(path: Path, methods: list[bytes], ranges: int) -> None:
    """Names stay as they are. A method has a line for each range of its code, as under R8."""
    with path.open("wb") as out:
        for owner, own in groupby(methods, lambda method: method[:method.index(b"->")]):
            out.write(b"%s -> %s:\n" % (2 * tuple(java_types(owner))))
            for method in own:
                name, parameters, result = re.split(rb"[()]", method[len(owner) + 2:])
                spelt = b"%s %s(%s)" % (*java_types(result), name,
                                        b",".join(java_types(parameters)))
                out.writelines(b"    %d:%d:%s:%d -> %s\n" % (line, line, spelt, line + 20, name)
                               for line in range(1, ranges + 1))


def mapping(inputs: Inputs, folder: Path, times: int) -> Job:
    path = inputs.made(f"mapping-{times}.txt",
                       lambda path: write_mapping(path, inputs.methods, times))
    return first_update(inputs, folder, inputs.sample(5_000, 1), "--app", inputs.apk,
                        "--mapping", path, "--fresh", inputs.rules(5_000, 1))


def profiles(inputs: Inputs, folder: Path, times: int) -> Job:
    devices = range(min(inputs.scaled(100 * times), DISTINCT_DEVICES))
    names = [name for seed in devices for name in inputs.sample(DEVICE_METHODS, seed)]
    return first_update(inputs, folder, names, "--app", inputs.apk,
                        "--fresh", inputs.fleet(100 * times))


def tally(inputs: Inputs, folder: Path, times: int) -> Job:
    return tally_of(inputs, folder, 1_000 * times)


def update_after(inputs: Inputs, folder: Path, commits: int, records: int) -> Job:
    """A small update at the end of a history whose first commits have records."""
    before, repository = folder / "before", folder / "repository"
    recorded = history.make_history(before, commits)[:records]
    history.plant_records(before, recorded)
    write_rules(folder / "fresh.txt", [b"Lapp/Main;->run()V"])
    words: list[Word] = [inputs.hotset, "update", "--fresh", folder / "fresh.txt", "--out", "out",
                         "--json"]
    return Job(Command(words, repository, lambda out: json.loads(out)["base"],
                       lambda: history.restore(repository, before)), expected=recorded[-1])


def records(inputs: Inputs, folder: Path, times: int) -> Job:
    count = inputs.scaled(1_000 * times)
    return update_after(inputs, folder, count + 1, count)


def commits(inputs: Inputs, folder: Path, times: int) -> Job:
    return update_after(inputs, folder, inputs.scaled(10_000 * times) + 1, 1)


def update_both(inputs: Inputs, repository: Path, *flags: Word) -> None:
    for store in "git", "store":
        run(inputs.hotset, "update", *flags, "--store", store, "--out", "out", folder=repository)


def sizes_of_both(repository: Path) -> list[float]:
    written = history.size_of_objects(repository)
    history.git(repository, "gc", "--quiet")
    return [history.size_on_disk(repository / "store"), written,
            history.size_of_objects(repository)]


def store_sizes(inputs: Inputs, folder: Path) -> dict[str, list[float]]:
    """The bytes that a record of 50,000 methods adds to each of STORES. Each later one is of the
    other build, with a profile that repeats 20,000 methods and brings 100 more."""
    later = 10
    chance = random.Random(0)
    known = inputs.sample(50_000, 1)
    sizes = []
    for count in (0, 1, 1 + later):
        repository = folder / "repository"
        shutil.rmtree(repository, ignore_errors=True)
        for number, revision in enumerate(history.make_history(repository, 1 + later)[:count]):
            names = known if number == 0 else (chance.sample(known, len(known) * 2 // 5)
                                               + inputs.sample(100, 100 + number))
            write_rules(folder / "fresh.txt", map(inputs.move, names) if number % 2 else names)
            update_both(inputs, repository, "--app", inputs.next_apk if number % 2 else inputs.apk,
                        "--fresh", folder / "fresh.txt", "--revision", revision)
        sizes.append(sizes_of_both(repository))
    return {"the first": [one - none for none, one, _ in zip(*sizes)],
            "each later one": [(every - one) / later for _, one, every in zip(*sizes)]}


def expiry_sizes(inputs: Inputs, folder: Path) -> dict[str, list[float]]:
    """The bytes in each of STORES after 310 updates with no app. The first brings 30,000 rules, and
    each later one repeats a share of them."""
    known = inputs.sample(27_273, 1)
    write_rules(folder / "known.txt", known)
    lines = (folder / "known.txt").read_bytes().splitlines(keepends=True)
    found = {}
    for percent, is_random, limit in EXPIRY_CASES:
        repository = folder / "repository"
        shutil.rmtree(repository, ignore_errors=True)
        for number, revision in enumerate(history.make_history(repository, inputs.scaled(310))):
            chance = random.Random(number if is_random else 0)
            held = chance.sample(lines, len(lines) * percent // 100) if number else lines
            (folder / "fresh.txt").write_bytes(b"".join(held))
            update_both(inputs, repository, "--fresh", folder / "fresh.txt", "--revision", revision,
                        *([f"--expire-after={limit}"] if limit else []))
        expiry = f"`--expire-after {limit}`" if limit else "no expiry"
        name = f"{'a random' if is_random else 'the same'} {percent}%, {expiry}"
        found[name] = sizes_of_both(repository)
    return found


ROWS = [
    Row("grow-dex", dex, "the app's code, with 5,000 rules for each copy"),
    Row("grow-rules", rules, "50,000 rules, with no app", megabytes=200),
    Row("grow-mapping", mapping, "a mapping of one line for each method"),
    Row("grow-profiles", profiles, "100 fresh profiles"),
    Row("grow-tally", tally, "1,000 profiles, under `tally`"),
    Row("grow-records", records, "1,000 records"),
    Row("grow-commits", commits, "10,000 commits to the nearest record"),
    Row("grow-work-tree", team.find_base, "10,000 files, under `export` with 1,000 records"),
]
