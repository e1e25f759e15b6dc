"""A long list is written in shares, and must come out as one sorted list."""

import random

from support.dex import apk, numbered, rules
from support.profman import create, profman


def test_the_rules_of_several_profiles_are_sorted_and_distinct():
    parts = [numbered(0, 5000, "La/A;") + numbered(0, 50, "La/C;"), numbered(0, 50, "La/B;")]
    apk("base.apk", *parts)
    choose = random.Random(0)
    expected = set()
    for number, flags in enumerate(["HS", "P", "HS"]):
        methods = choose.sample(parts[0] + parts[1], 3000)
        create(rules("made.txt", [*methods, "La/B;"], flags), f"{number}.prof")
        expected |= {"La/B;", *(flags + name for name in methods)}
    done = profman("--dump-classes-and-methods", "--apk=base.apk",
                   *(f"--profile-file={number}.prof" for number in range(3)))
    assert done.stdout.splitlines() == sorted(expected)
