"""The main job on the corpus's apps."""

import re
from pathlib import Path

import pytest

from support import IS_SANITIZED, decoder, git, hotset, peak_megabytes, shared
from support.runs import as_text, listed, refusal, state, update


def android(path):
    return shared(f"corpus/android/{path}")


def countdown():
    return ["--app", android("countdown.apk"), "--fresh", android("profiles/countdown.prof")]


def indices(path):
    dexes = decoder("art").decode(Path(path).read_bytes())[1]
    # In version 010 the decoder puts a dex file's key before each receiver.
    return [(d.key, d.checksum, d.classes, dict(d.flags),
             {(method, pc, frozenset(types.replace(f"{d.key}#", "").split(",")))
              for method, sites in d.caches.items() for pc, types in sites}) for d in dexes]


def test_a_device_profile_becomes_the_reference():
    git.init()
    decision = update(*countdown())
    assert (decision["verdict"], decision["reason"]) == ("compile", "first-profile")
    assert (decision["methods"]["new"], decision["classes"]["new"]) == (3198, 1355)
    assert listed() == sorted(listed(android("rules/countdown.txt")))
    assert indices("out/reference.prof") == indices(android("profiles/countdown.prof"))


def test_inline_caches_come_back_from_the_store():
    git.init()
    update(*countdown())
    git.commit()
    hotset("export", "--app", android("countdown.apk"), "--out", "exported")
    assert len(indices("exported/reference.prof")[0][4]) == 201
    assert indices("exported/reference.prof") == indices(android("profiles/countdown.prof"))


def test_a_dm_and_the_profile_in_the_apk_say_the_same():
    app = android("nowinandroid.apk")
    update("--store", "none", "--app", app, "--fresh", android("profiles/nowinandroid.dm"))
    assert len(listed()) == 4070 + 2639 - 1  # one method is there under its id in both dex files
    assert listed() == as_text(app)


def test_the_next_version_loses_what_it_no_longer_defines():
    first = git.init()
    rules = android("shrunk/v1-rules.txt")
    update("--app", android("shrunk/v1-unshrunk.apk"), "--fresh", rules)
    git.commit()
    git.commit()
    new = android("shrunk/v2-unshrunk.apk")
    decision = update("--app", new, "--no-carry")
    assert (decision["base"], decision["verdict"]) == (first, "skip")
    assert len(indices("out/reference.prof")[0][3]) == 11399
    hot = {line for line in listed() if line.startswith("H")}
    kept = set(as_text("out/reference.prof", "--app", new))
    assert decision["methods"]["lost"] == len(hot - kept) == 382


@pytest.mark.parametrize("app, fresh, cause", [
    ("jetnews.apk", "profiles/countdown.prof", "was recorded on another build"),
    ("countdown.apk", "rules/jetsnack.txt", "does not fit.*--mapping"),
    ("shrunk/v1.apk", "shrunk/v1-rules.txt", "does not fit.*--mapping"),
    ("countdown.apk", "profiles/multidex.profm", "not a profile"),
    ("countdown.apk", "rules/composer-malformed.txt", r"composer-malformed.txt:1"),
    ("countdown.apk", "mappings/r8-2.0-inlines.txt", "give it with --mapping"),
    ("profiles/countdown.prof", "rules/countdown.txt", "not an app"),
])
def test_the_wrong_file_changes_nothing(app, fresh, cause):
    git.init()
    hotset("update", "other", "--out", "out", *countdown())
    before = state()
    message = refusal("update", "--app", android(app), "--fresh", android(fresh), "--out", "out")
    assert re.search(cause, message, re.DOTALL)
    assert state() == before


@pytest.mark.parametrize("position", [1, 3])
@pytest.mark.parametrize("share", [0.001, 0.3, 0.999])
def test_a_cut_off_file_changes_nothing(position, share):
    git.init()
    update(*countdown())
    flags = countdown()
    whole = flags[position].read_bytes()
    flags[position] = Path("cut")
    flags[position].write_bytes(whole[:int(len(whole) * share)])
    before = state()
    assert re.search("cut.*cut off", refusal("update", *flags, "--out", "out"))
    assert state() == before


def test_memory_is_modest():
    git.init()
    peak = peak_megabytes("update", "--app", android("nowinandroid.apk"), "--out", "out",
                          "--fresh", android("profiles/nowinandroid.dm"))
    assert IS_SANITIZED or peak < 64


def test_another_apps_record_is_not_carried_over_by_the_libraries_that_they_share():
    git.init()
    assert update(*countdown())["app"][0]["package"] == "com.example.countdown"
    git.commit()
    before = state()
    message = refusal("update", "--out=out", "--app", android("jetnews.apk"), *countdown()[2:])
    assert "it is of another app" in message and "knows 50 of its 4,612 entries" in message
    assert state() == before
