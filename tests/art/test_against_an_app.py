"""Which entries of a binary profile are the app's, and what their indices mean there."""

import zlib

import pytest

from support import hotset
from support.art import (
    classes,
    dex_files,
    extras,
    hot,
    hot_methods,
    in_sections,
    u16,
    version_010,
)
from support.dex import apk, archive, dex, numbered
from support.profman import profman
from support.runs import as_text, refusal

# The types of each dex file are its class, Object and void.
ONE, TWO = numbered(0, 3, "La/One;"), numbered(0, 2, "La/Two;")
CRC_ONE, CRC_TWO = zlib.crc32(dex(ONE)), zlib.crc32(dex(TWO))
FIRST, SECOND = ("base.apk", CRC_ONE, 3, 3), ("base.apk!classes2.dex", CRC_TWO, 3, 2)
WITH_APP = ["--app", "app.apk"]
TO_TEXT = [*WITH_APP, "--to", "text", "-o", "-"]


@pytest.fixture(autouse=True)
def app(scratch):
    apk("app.apk", ONE, TWO)


def dump(path):
    return profman("--dump-only", f"--profile-file={path}").stdout


def converted(path, to, *flags):
    """The warnings, and the dump of the result."""
    said = hotset("convert", path, *flags, "--to", to, "-o", "b.prof").stderr
    return said, dump("b.prof") if to == "art-015" else None


def test_a_library_that_the_app_loaded_is_left_out_with_a_warning():
    in_sections(dex_files(FIRST, *((f"{name}.jar", 1, 9, 9) for name in ("ads", "maps", "idle"))),
                hot_methods(0, hot(1)), hot_methods(1, hot(0) + hot(1)), classes(2, 4))
    done = hotset("convert", "a.prof", *TO_TEXT)
    assert done.stdout == f"H{ONE[1]}\n"
    assert "2 methods and 0 classes of ads.jar are left out" in done.stderr
    assert "0 methods and 1 class of maps.jar are left out" in done.stderr
    assert "idle.jar" not in done.stderr


@pytest.mark.parametrize("entries, detail", [
    ([FIRST, ("base.apk!classes2.dex", 1, 3, 2)], "classes2.dex has checksum 00000001 there"),
    ([FIRST, ("base.apk!classes3.dex", 1, 3, 2)], "it has a classes3.dex, and app.apk has none"),
    ([FIRST, ("app.apk!classes2.dex", 1, 3, 2)], "another build of app.apk"),
    ([FIRST, ("classes2.dex", 1, 3, 2)], "another build of the app"),
    ([("x.apk", CRC_ONE, 3, 3), ("base.apk!classes2.dex", 1, 3, 2)], "another build of base.apk"),
    ([("base.apk", CRC_ONE, 3, 4)], "classes.dex has another number of methods or types"),
    ([("base.apk", CRC_ONE, 4, 3)], "classes.dex has another number of methods or types"),
])
def test_a_dex_file_of_another_build_refuses_the_whole_profile(entries, detail):
    in_sections(dex_files(*entries), hot_methods(0, hot(1)))
    assert detail in refusal("convert", "a.prof", *TO_TEXT)


def test_the_split_that_differs_is_the_one_named():
    apk("split_camera.apk", numbered(0, 1, "La/Camera;"))
    in_sections(dex_files(FIRST, ("split_camera.apk", 1, 3, 1)), hot_methods(0, hot(1)))
    message = refusal("convert", "a.prof", *TO_TEXT, "--app", "split_camera.apk")
    assert "another build of split_camera.apk" in message and "in split_camera.apk" in message


def test_a_class_that_the_dex_file_does_not_have_is_damage():
    version_010(("classes.dex", CRC_ONE, 3, hot(0), [3]))
    assert "an index that classes.dex does not have" in refusal("convert", "a.prof", *TO_TEXT)


def with_receiver_in(position, index, *more):
    """Version 010, in which a receiver can be a type of another dex file."""
    cache = 0, 1, bytes([position, 1]) + u16(index)
    return version_010(("base.apk", CRC_ONE, 3, hot(0, cache), []),
                       ("base.apk!classes2.dex", CRC_TWO, 2, hot(0), []), *more)


def test_a_receiver_of_another_dex_file_keeps_its_name_between_versions():
    said, found = converted(with_receiver_in(1, 0), "art-015", *WITH_APP)
    assert "extra descriptors:\n\tLa/Two;\n" in found and "0[{0:3}]" in found and said == ""
    hotset("convert", "b.prof", *WITH_APP, "--to", "art-010", "-o", "c.prof")
    assert converted("c.prof", "art-015", *WITH_APP)[1] == found


def test_a_receiver_of_another_dex_file_survives_a_copy_without_the_app():
    assert converted(with_receiver_in(1, 0), "art-010")[0] == ""
    assert converted("b.prof", "art-015", *WITH_APP)[1].count("La/Two;") == 1


@pytest.mark.parametrize("position, index", [(1, 3), (2, 0)])
def test_a_receiver_that_cannot_be_named_leaves_a_cache_with_missing_types(position, index):
    with_receiver_in(position, index, ("ads.jar", 1, 9, b"", []))
    assert "0[{0:MT}]" in converted("a.prof", "art-015", *WITH_APP)[1]


def test_what_an_older_version_cannot_hold_is_counted():
    in_sections(dex_files(FIRST), extras("La/Elsewhere;"), classes(0, 0, 3),
                hot_methods(0, hot(0, (0, 1, u16(3)))))
    said, _ = converted("a.prof", "art-010")
    assert "1 class" in said and "1 inline cache" in said
    assert as_text("b.prof", *WITH_APP) == [f"H{ONE[0]}", "La/One;"]


@pytest.mark.parametrize("old, new, hint", [
    ("art-005", "art-010", "--app\n"), ("art-001", "art-005", "--app\n"),
    ("art-010", "art-015", ".profm"), ("art-010", "art-001", ".profm"),
])
def test_a_version_that_needs_more_numbers_says_where_to_get_them(old, new, hint):
    in_sections(dex_files(FIRST), hot_methods(0, hot(1)))
    hotset("convert", "a.prof", *WITH_APP, "--to", old, "-o", "old.prof")
    message = refusal("convert", "old.prof", "--to", new, "-o", "new.prof")
    assert f"version {old[4:]} lacks numbers" in message and hint in message


def test_a_dump_marks_what_the_dex_file_does_not_have():
    in_sections(dex_files(("app.apk", CRC_ONE, 9, 9)), extras("La/B;", "La/C;"),
                classes(0, 0, 5, 5), hot_methods(0, hot(2) + hot(6)))
    words = ["--profile-file=a.prof", "--apk=app.apk"]
    found = profman("--dump-only", *words).stdout
    assert "\tLa/B;\n\tLa/C;\n" in found
    assert "void a.One.m00002()[], \n\t\t<<invalid-method-idx-8>>[]" in found
    assert profman("--dump-classes-and-methods", *words).stdout.splitlines() == [
        f"H{ONE[2]}", "La/C;", "La/One;"]


@pytest.mark.parametrize("sound, name, entries", [("m00001", "m#0001", hot_methods(0, hot(1))),
                                                  ("La/One;", "La.One;", classes(0, 0))])
def test_a_name_that_would_break_a_list_of_rules_is_refused(sound, name, entries):
    code = dex(ONE).replace(sound.encode(), name.encode())
    archive("app.apk", {"classes.dex": code})
    in_sections(dex_files(("base.apk", zlib.crc32(code), 3, 3)), entries)
    message = refusal("convert", "a.prof", *TO_TEXT)
    assert "app.apk has an invalid name" in message and name in message
