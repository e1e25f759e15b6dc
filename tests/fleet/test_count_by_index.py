"""Binary profiles are counted by index, and must give what counting their names gives."""

import random
import zlib
from collections import Counter
from pathlib import Path

import pytest

from support import git, hotset
from support.art import (classes, dex_files, extras, hot, hot_methods, in_sections, u16,
                         version_010)
from support.dex import apk, dex, numbered, rules
from support.runs import as_text, listed, update

# Half of the methods are in both dex files. The types of each are its two classes, Object and V.
PARTS = [numbered(0, 40, "Lapp/A;") + numbered(0, 40, owner) for owner in ("Lapp/B;", "Lapp/C;")]
KEYS = ["base.apk", "base.apk!classes2.dex"]
IDS, TYPES = 80, 4
SYNTHESIZED = '      # {"id":"com.android.tools.r8.synthesized"}\n'


def write_mapping():
    """Every third method also stands for one of five that it wraps."""
    Path("mapping.txt").write_text(
        '# {"id":"com.android.tools.r8.mapping","version":"2.2"}\napp.Source -> app.A:\n' + "".join(
            f"    1:1:void app.Other.wrapped{number % 5}():7:7 -> m{number:05}\n"
            f"    1:1:void m{number:05}():0 -> m{number:05}\n{SYNTHESIZED}"
            for number in range(0, 40, 3)))


def gaps(choose, indices=range(IDS), most=30):
    chosen = sorted(choose.sample(indices, choose.randint(1, most)))
    return [b - a for a, b in zip([0, *chosen], chosen)]


def random_profile(choose, path):
    sums = [zlib.crc32(dex(part)) for part in PARTS]
    if choose.random() < 0.3:
        return version_010(*((key, crc, IDS, b"".join(map(hot, gaps(choose))), [0])
                             for key, crc in zip(KEYS, sums)), path=path)
    sections = [dex_files(*((key, crc, TYPES, IDS) for key, crc in zip(KEYS, sums))),
                extras(*choose.sample(["[Lapp/A;", "[[Lapp/A;", "Lapp/A;"], 2))]
    for position in range(len(PARTS)):
        startup_and_later = choose.randbytes(2 * IDS // 8) if choose.random() < 0.5 else b""
        methods = b"".join(hot(gap, *[(0, 1, u16(0))] * (choose.random() < 0.2))
                           for gap in gaps(choose))
        sections += [classes(position, *gaps(choose, [0, 1, TYPES, TYPES + 1], 3)),
                     hot_methods(position, startup_and_later + methods,
                                 7 if startup_and_later else 1)]
    return in_sections(*sections, path=path)


def counts_in(tally):
    rows = [line.split("\t") for line in listed(tally)[3:-1]]
    return Counter({(name, flag): int(count) for numbers, _, name, *_ in rows
                    for flag, count in zip(["", *"HSP"], numbers.split()) if count != "0"})


@pytest.mark.parametrize("mapping", [(), ("--mapping", "mapping.txt")], ids=["plain", "mapped"])
@pytest.mark.parametrize("seed", range(3))
def test_the_count_by_index_equals_the_count_by_name(seed, mapping):
    choose = random.Random(seed)
    app = ["--app", apk("app.apk", *PARTS), *mapping]
    write_mapping()
    Path("fleet").mkdir()
    expected = Counter()
    for number in range(12):
        path = random_profile(choose, f"fleet/{number}")
        lines = as_text(path, *app)
        for line in lines:
            name = line.lstrip("HSP")
            expected.update((name, flag) for flag in ["", *line.removesuffix(name)])
        if number % 4 == 1:
            Path(path).write_text("\n".join(lines))
        elif number % 4 == 2:
            hotset("tally", path, *app, "-o", "one.tally")
            Path("one.tally").replace(path)
    hotset("tally", "fleet", *app, "-o", "fleet.tally")
    assert counts_in("fleet.tally") == expected
    assert any("wrapped" in name for name, _ in expected) == bool(mapping)
    assert (as_text("fleet", *app, "--min-share", "40")
            == as_text("fleet.tally", *app, "--min-share", "40"))


def test_the_startup_list_is_counted_apart_from_the_fresh_profiles():
    git.init()
    methods = PARTS[0]
    app = ["--app", apk("app.apk", methods)]
    for path, held in [("fresh/1", methods[:6]), ("fresh/2", methods[:5]),
                       ("startup/1", methods[3:7]), ("startup/2", methods[4:8])]:
        hotset("convert", rules(path, held), *app, "--to", "art-015", "-o", path)
    update(*app, "--fresh", "fresh", "--fresh-startup", "startup", "--min-share", "100")
    assert listed() == ["HSP" + name for name in methods[:5]]
    assert listed("out/startup.txt") == ["HSP" + name for name in methods[4:7]]
