"""A build that was written against the profman of Android 15 or 16."""

import os
import struct
from pathlib import Path

import pytest

from support import replay, shared
from support.art import COUNTS, dex_files, hot, hot_methods, in_sections
from support.dex import container, numbered, rules
from support.profman import create, merge, methods_of, profile, profman

ONE = "Lshop/Till;->one(Lshop/Item;)I"


@pytest.fixture
def shop():
    """In the dex file of Till, Gift has no type id, so it has the highest index."""
    Path("base.apk").write_bytes(shared("conformance/profman/inputs/apks/shop.apk").read_bytes())


def test_every_command_line_recorded_from_15_gives_the_recorded_result():
    assert replay("profman-15", "profman", "--android=15").stdout == "131 passed, 0 failed\n"


def test_the_variable_selects_a_release_too():
    for release, status in ("15", 100), ("16", 100), ("12", 1):
        done = profman("--no-such-flag", status=status,
                       env={**os.environ, "HOTSET_PROFMAN_ANDROID": release})
    assert "HOTSET_PROFMAN_ANDROID takes 13, 14, 15 or 16, not `12`" in done.stderr


def of_size(size):
    """The header and its table take 44 bytes."""
    listed = dex_files(("base.apk", 7, 3, 3))
    return in_sections(listed, (COUNTS, bytes(size - 44 - len(listed[1]))))


@pytest.mark.parametrize(("release", "limit"), [(13, 1_500_000), (14, 1_500_000),
                                                (15, 1_500_000), (16, 15_000_000)])
def test_an_apps_profile_may_reach_the_limit_of_its_release(release, limit):
    dump = f"--android={release}", "--dump-only"
    profman(*dump, f"--profile-file={of_size(limit)}")
    said = profman(*dump, f"--profile-file={of_size(limit + 1)}", status=255).stderr
    assert f"ART's limit is {limit}" in said
    assert ("--android=16" in said) == (release < 16)


def test_a_result_too_large_for_older_devices_is_saved_with_a_warning():
    for seed, name in enumerate(["ref.prof", "new.prof"], 1):
        assert not profman("--android=16", f"--generate-test-profile={name}",
                           f"--generate-test-profile-seed={seed}",
                           "--generate-test-profile-method-percentage=20").stderr
    said = profman("--android=16", *merge("ref.prof", "new.prof"), status=1).stderr
    assert "before Android 15 QPR1 may refuse more than 1,500,000" in said
    profman("--android=16", *merge("ref.prof", "new.prof"), status=2)
    profman("--android=15", *merge("ref.prof", "new.prof"), status=3)


def test_a_merge_keeps_every_dex_file_of_a_bare_container():
    code = container(numbered(0, 1), numbered(0, 1, "Lapp/Other;"))
    Path("a.dex").write_bytes(code)
    second, = struct.unpack_from("<I", code, 32)
    sums = [struct.unpack_from("<I", code, start + 8)[0] for start in (0, second)]
    in_sections(dex_files(("a.dex", sums[0], 3, 1), ("a.dex!classes2.dex", sums[1], 3, 1)),
                hot_methods(1, hot(0)))
    Path("ref.prof").touch()
    assert not profman("--android=15", "--force-merge", "--apk=a.dex",
                       *merge("ref.prof", "a.prof")).stderr
    assert profman("--dump-classes-and-methods", "--profile-file=ref.prof",
                   "--apk=a.dex").stdout == "HLapp/Other;->m00000()V\n"


def test_in_16_an_apk_that_cannot_be_opened_takes_the_earlier_ones_with_it():
    profile("a.prof", 0, 1)
    Path("damaged.dex").write_bytes(b"dex\n035\0" + bytes(200))
    for second in "missing.apk", "damaged.dex":
        for release, expected in (15, numbered(0, 1)), (16, []):
            said = create("made.txt", "b.prof", f"--android={release}", f"--apk={second}",
                          f"--dex-location={second}").stderr
            assert second in said and methods_of("b.prof") == expected


def test_16_lists_receivers_by_name(shop):
    create(rules("rules.txt", [f"{ONE}+]Lshop/Item;Lextra/Gift;,Lshop/Pen;"], "H"), "a.prof")
    for release, receivers in (15, "Lshop/Pen;,Lextra/Gift;"), (16, "Lextra/Gift;,Lshop/Pen;"):
        assert profman(f"--android={release}", "--dump-classes-and-methods", "--apk=base.apk",
                       "--profile-file=a.prof").stdout == f"H{ONE}+]Lshop/Item;{receivers}\n"


def test_16_gives_the_boot_image_the_inline_caches_of_all_profiles(shop):
    for name, receivers in ("a", "Lshop/Pen;,Lshop/Toy;,Lshop/Cup;"), (
            "b", "Lshop/Pen;,Lextra/Gift;,Lshop/Book;"):
        create(rules("rules.txt", [f"{ONE}+]Lshop/Item;{receivers}"], f"{{{name}}}H"),
               f"{name}.prof")
        Path(f"{name}.prof").write_bytes(
            Path(f"{name}.prof").read_bytes().replace(b"015", b"016", 1))
    caches = "+]Lshop/Item;Lextra/Gift;,Lshop/Book;,Lshop/Cup;,Lshop/Pen;,Lshop/Toy;"
    for release, ending in (15, ""), (16, caches):
        profman(f"--android={release}", "--generate-boot-image-profile", "--apk=base.apk",
                "--profile-file=a.prof", "--profile-file=b.prof", "--debug-append-uses=true",
                "--out-profile-path=boot.txt")
        assert Path("boot.txt").read_text() == f"H{ONE}@a,b{ending}\n"
