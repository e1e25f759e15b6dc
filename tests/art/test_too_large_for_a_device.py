"""Whatever writes or checks an app's profile says when a device may refuse it for its size."""

import struct

import pytest

from support import hotset
from support.art import METHODS, dex_files, in_sections, u16
from support.dex import apk, rules


def with_bitmaps(count):
    """Each dex file has one startup method, and takes 8 KiB for its bitmap."""
    bitmap = b"\1" + bytes(8191)
    return in_sections(
        dex_files(*((f"d{i}.apk", i, 3, 65536) for i in range(count))),
        (METHODS, b"".join(u16(i) + struct.pack("<I", 2 + len(bitmap)) + u16(2) + bitmap
                           for i in range(count))))


def test_a_conversion_without_the_app_warns_by_the_release_that_refuses():
    def said(count, to="art-015"):
        return hotset("convert", with_bitmaps(count), "--to", to, "-o", "b.prof").stderr

    assert not said(180)
    assert "a device before Android 15 QPR1 may refuse more than 1,500,000" in said(190)
    assert "no device takes more than 15,000,000" in said(1900)
    assert not said(1900, "art-016")


@pytest.mark.parametrize("to", ["art-015", "dm"])
def test_a_conversion_of_rules_warns(to):
    rules("rules.txt", ["[" * 200 + f"Lapp/Main{'x' * 60000}{i};" for i in range(26)])
    apk("app.apk", [f"Lapp/Main{'x' * 60000}{i};->f()V" for i in range(26)])
    said = hotset("convert", "rules.txt", "--app", "app.apk", "--to", to, "-o", "out").stderr
    assert said.count("may refuse more than 1,500,000") == 1


def test_check_lets_a_budget_rise_to_what_a_device_takes_and_warns_beyond():
    def said(count, *flags, status=0):
        return hotset("check", with_bitmaps(count), "--config=none", "--store=none", *flags,
                      status=status).stdout

    assert "more than max-profile-bytes (1,500,000)" in said(190, status=1)
    assert "warning" not in said(190, "--max-profile-bytes=20000000")
    assert "no device takes more than 15,000,000" in said(1900, "--max-profile-bytes=20000000")
