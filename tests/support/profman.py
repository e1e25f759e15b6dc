"""An app, and profiles of runs of its methods, for the tests of the profman drop-in."""

from pathlib import Path

from support import hotset
from support.dex import apk, numbered, rules


def profman(*arguments, **options):
    return hotset("profman", *arguments, **options)


def create(source, output, *more, app="base.apk", **options):
    return profman(f"--create-profile-from={source}", f"--apk={app}", f"--dex-location={app}",
                   f"--reference-profile-file={output}", *more, **options)


def profile(path, first, end):
    """A profile of those methods of base.apk, which is made if it is not there."""
    if not Path("base.apk").exists():
        apk("base.apk", numbered(0, 2000))
    create(rules("made.txt", numbered(first, end)), path)
    return Path(path)


def merge(reference, *inputs):
    """The arguments of a merge."""
    return [f"--reference-profile-file={reference}", *(f"--profile-file={name}" for name in inputs)]


def methods_of(path):
    listed = profman("--dump-classes-and-methods", f"--profile-file={path}", "--apk=base.apk")
    return [line.removeprefix("HSP") for line in listed.stdout.splitlines()]
