"""Every real profile is read, and what is written says the same to an independent decoder."""

import json
import random
from pathlib import Path

import pytest

from support import decoder, hotset, shared

VERSIONS = ["001", "005", "009", "010", "015", "016"]


def test_every_profile_of_the_corpus_is_read_and_written_back_whole():
    art = decoder("art")
    paths = [path for path in shared("corpus/android/profiles").iterdir()
             if path.suffix != ".profm"]
    assert len(paths) >= 10
    for path in paths:
        expected = art.canonical(path.read_bytes())
        hotset("convert", path, "--to", f"art-{expected[0].split()[1]}", "-o", "copy.prof")
        assert art.canonical(Path("copy.prof").read_bytes()) == expected, path.name


def test_the_metadata_of_the_corpus_is_read():
    shown = hotset("show", shared("corpus/android/profiles/multidex.profm"), "--json")
    assert sum(dex["classes"] for dex in json.loads(shown.stdout)["dex_files"]) == 11515


@pytest.mark.parametrize("version", ["001", "005", "009"])
def test_an_older_version_is_what_profgen_made_of_the_same_profile(version):
    def content(path):
        dexes = decoder("art").decode(Path(path).read_bytes())[1]
        return {dex.checksum: (dex.classes, dex.flags) for dex in dexes}

    folder = shared("corpus/android/profiles")
    hotset("convert", folder / "multidex-010.prof", folder / "multidex.profm",
           "--to", f"art-{version}", "-o", "out.prof")
    assert content("out.prof") == content(folder / f"multidex-{version}.prof")


@pytest.mark.parametrize("form", [*(f"art-{version}" for version in VERSIONS), "dm"])
def test_a_random_part_of_a_real_app_comes_back_by_name(form):
    app = shared("corpus/android/nowinandroid.apk")
    Path("all.txt").write_text("HL**->**(**)**\nL**;\n")
    hotset("convert", "all.txt", "--app", app, "--to", "text", "-o", "all.txt")
    chance = random.Random(form)
    flags = ["H"] if form in ("art-001", "art-005") else ["H", "S", "P", "HS", "HP", "SP", "HSP"]
    chosen = sorted(chance.choice(flags) + rule[1:] if "->" in rule else rule
                    for rule in chance.sample(Path("all.txt").read_text().splitlines(), 3000))
    Path("part.txt").write_text("\n".join(chosen) + "\n")

    hotset("convert", "part.txt", "--app", app, "--to", form, "-o", "binary")
    hotset("convert", "binary", "--app", app, "--to", "text", "-o", "back.txt")

    assert Path("back.txt").read_text().splitlines() == chosen
    lines = decoder("art").canonical(Path("binary").read_bytes())
    assert sum(" method " in line or " class " in line for line in lines) == len(chosen)
