"""Recordings of three versions of Mono, and the profiles that .NET Android and MAUI publish."""

from pathlib import Path

from support import hotset, shared
from support.mono import records


def profiles():
    found = [path for path in shared("corpus/mono").rglob("*")
             if path.suffix in (".aprof", ".aotprofile")]
    assert len(found) >= 18
    return sorted(found)


def names(path):
    return set(records(path, "type", "method"))


def test_each_survives_a_round_trip():
    for path in profiles():
        original = records(path)
        hotset("aprofutil", "-o", "copy.aprof", path)
        assert records("copy.aprof") == original, path
        hotset("convert", path, "--to", "aprof", "-o", "converted.aprof")
        assert records("converted.aprof") == sorted(set(original)), path
        hotset("convert", path, "--to", "text", "-o", "methods.txt")
        hotset("convert", "methods.txt", "--to", "aprof", "-o", "back.aprof")
        assert names("back.aprof") == names(path), path


def test_all_unite_by_name_in_any_order():
    paths = profiles()
    hotset("convert", *paths, "--to", "aprof", "-o", "forward.aprof")
    hotset("convert", *reversed(paths), "--to", "aprof", "-o", "backward.aprof")
    assert Path("forward.aprof").read_bytes() == Path("backward.aprof").read_bytes()
    assert names("forward.aprof") == set().union(*map(names, paths))
    assemblies = [line.split()[1] for line in records("forward.aprof", "image")]
    assert len(assemblies) == len(set(assemblies))
