"""What the rows read. Each input is seeded, made when first asked for, and kept."""

import hashlib
import random
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import apps
from measure import run

DISTINCT_DEVICES = 50
DEVICE_METHODS = 7_250


def write_rules(path: Path, names: Iterable[bytes]) -> None:
    """Every method is hot, and most are of the start too."""
    flags = random.Random(0)
    path.write_bytes(b"".join(
        (flags.choice((b"HSP", b"HSP", b"HP", b"HS")) if b"->" in name else b"") + name + b"\n"
        for name in names))


def names_in(rules: bytes) -> list[bytes]:
    return [line.lstrip(b"HSP") for line in rules.splitlines()]


def kept(path: Path, make: Callable[[Path], object]) -> Path:
    """Has `make` write the file or folder, unless an earlier run finished it."""
    done = path.with_name(f".{path.name}.done")
    if not done.exists():
        shutil.rmtree(path, ignore_errors=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        make(path)
        done.touch()
    return path


@dataclass
class Inputs:
    hotset: Path
    home: Path
    own_apk: Path | None
    scale: float

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def made(self, name: str, make: Callable[[Path], object]) -> Path:
        return kept(self.folder / name, make)

    @cached_property
    def folder(self) -> Path:
        app = hashlib.sha256(self.own_apk.read_bytes()).hexdigest() if self.own_apk else apps.SHA256
        return self.home / "inputs" / f"{app[:8]}-{self.scale:g}"

    @cached_property
    def apk(self) -> Path:
        """Named as on a device, since profman takes a profile's keys from that."""
        source = self.own_apk or kept(self.home / "inputs" / "espresso.apk", apps.fetch)
        return self.made("base.apk", lambda path: shutil.copyfile(source, path))

    @cached_property
    def names(self) -> list[bytes]:
        def list_all(path: Path) -> None:
            path.write_text("HL**->**(**)**\nL**;\n")
            run(self.hotset, "convert", path, "--app", self.apk, "--to", "text", "-o", path)

        return sorted(names_in(self.made("all.txt", list_all).read_bytes()))

    @cached_property
    def methods(self) -> list[bytes]:
        return [name for name in self.names if b"->" in name]

    @cached_property
    def classes(self) -> list[bytes]:
        return [name for name in self.names if b"->" not in name]

    def sample(self, methods: int, seed: int) -> list[bytes]:
        """So many methods and a tenth as many classes, in no order."""
        chance = random.Random(seed)
        count = self.scaled(methods)
        return (chance.sample(self.methods, min(count, len(self.methods) * 3 // 5))
                + chance.sample(self.classes, min(count // 10, len(self.classes) * 3 // 5)))

    def rules(self, methods: int, seed: int) -> Path:
        return self.made(f"{methods}-{seed}.txt",
                         lambda path: write_rules(path, self.sample(methods, seed)))

    def compile(self, profile: Path, rules: Path, apk: Path) -> None:
        run(self.hotset, "convert", rules, "--app", apk, "--to", "art-015", "-o", profile)

    def profile(self, methods: int, seed: int) -> Path:
        return self.made(f"{methods}-{seed}.prof",
                         lambda path: self.compile(path, self.rules(methods, seed), self.apk))

    def fleet(self, count: int) -> Path:
        """A folder of profiles of 59 KB inflated. They repeat, of which no reader takes note."""
        def copy(folder: Path) -> None:
            folder.mkdir()
            for number in range(self.scaled(count)):
                shutil.copyfile(self.profile(DEVICE_METHODS, number % DISTINCT_DEVICES),
                                folder / f"{number}.prof")

        return self.made(f"fleet-{count}", copy)

    def wildcards(self, count: int) -> Path:
        """Rules as libraries ship them, and a tenth that fit any package."""
        def write(path: Path) -> None:
            chance = random.Random(0)
            lines = []
            for method in chance.choices(self.methods, k=self.scaled(count)):
                owner, name = method[:method.index(b"(")].split(b";->")
                package = owner.rpartition(b"/")[0] or owner
                lines.append(chance.choice(3 * [b"HSP%s;->**(**)**" % owner]
                                           + 2 * [b"HSP%s**->%s(**)**" % (owner, name)]
                                           + 2 * [b"HP%s/**->%s*(**)**" % (package, name[:3])]
                                           + 2 * [b"%s/*;" % package]
                                           + [b"HL**->%s(**)**" % name]))
            path.write_bytes(b"\n".join(lines) + b"\n")

        return self.made(f"wildcards-{count}.txt", write)

    @cached_property
    def move(self) -> apps.Renaming:
        return apps.move_of_a_package(self.methods)

    @cached_property
    def next_apk(self) -> Path:
        """The app after that move."""
        return self.made("next/base.apk", lambda path: apps.rebuild(path, self.apk, [self.move]))

    @cached_property
    def next_apk_with_resources(self) -> Path:
        return self.made("resources/base.apk",
                         lambda path: apps.add_resources(path, self.next_apk, self.scaled(30_000)))

    @cached_property
    def copies(self) -> list[apps.Renaming]:
        return [apps.numbered_copy(self.classes, number) for number in range(10)]

    def multiplied_apk(self, times: int) -> Path:
        return self.made(f"times-{times}/base.apk",
                         lambda path: apps.rebuild(path, self.apk, self.copies[:times]))

    def multiplied_names(self, names: list[bytes], times: int) -> list[bytes]:
        text = b"\n".join(names)
        return [name for rename in self.copies[:times] for name in rename(text).split(b"\n")]
