"""Files that are cut off, corrupt, or of .NET's other runtime."""

from pathlib import Path

import pytest
from support import hotset
from support.mono import END, HEADER, Profile, profile_of

WHOLE = bytes(profile_of("App Ns.A Run"))


def refusal(data):
    Path("input").write_bytes(data)
    said = hotset("update", "--fresh", "input", "--store", "none", "--out", "out", status=3).stderr
    assert "input" in said and not Path("out").exists()
    return said


def test_a_profile_cut_anywhere():
    for size in range(len(b"AOTPROFILE"), len(WHOLE)):
        assert "cut off" in refusal(WHOLE[:size]), size


def nested(depth, width):
    profile = Profile()
    image = profile.image("App")
    inner = profile.type(image, "Ns.A")
    for _ in range(depth):
        inner = profile.type(image, "Ns.Box", profile.instance(*[inner] * width))
    return bytes(profile)


DAMAGE = {
    "version 2.0": b"AOTPROFILE\0\0\2\0" + END,
    "unknown kind": HEADER + b"\x09\0\0\0\0" + END,
    "bytes follow the end record": WHOLE + WHOLE,
    "two records have one id": WHOLE[:-len(END)] + WHOLE[len(HEADER):],
    "does not precede it": HEADER + b"".join(profile_of("App Ns.A Run").records[1:]) + END,
    "not UTF-8": bytes(profile_of("App Ns.A R\udcffn")),
    "cut off": HEADER + b"\x03\0\0\0\0\xff\xff\xff\x7f" + END,
    "more than 100 deep": nested(101, 1),
    "more than 256 MiB": nested(40, 2),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_corrupt_profile(cause):
    assert cause in refusal(DAMAGE[cause])


@pytest.mark.parametrize("line, cause", [
    ("Ns.A:Run void()", "[ASSEMBLY]NAME"),
    ("[App]Ns.A:Run", "RETURN(PARAMETERS)"),
    ("[App]Ns.A:Run void(int", "RETURN(PARAMETERS)"),
    ("[App]Ns.A:Run (int)", "RETURN(PARAMETERS)"),
    ("[App]Ns.A:Run void() #4294967296", "RETURN(PARAMETERS)"),
    ("[App]Ns.A\tRun", "only `:` and a method"),
    ("[App]Ns.Box`1<[App]Ns.A", "lack their `>`"),
    (r"[App]Ns.\q", "backslash"),
    ("<<<<<<< HEAD", "merge conflict"),
    pytest.param("[App]Ns.Box<" * 1000, "more than 100 deep", id="deep"),
])
def test_a_bad_line_in_a_list(line, cause):
    said = refusal(f"[App]Ns.A\n\n{line}\n".encode())
    assert "input:3: " in said and cause in said


def test_aprofutil_refuses_a_trace_by_name():
    Path("input").write_bytes(b"Nettrace\x14\0\0\0!FastSerialization.1")
    assert "is a .nettrace of CoreCLR" in hotset("aprofutil", "input", status=1).stderr


def test_a_list_saved_as_utf_16_is_refused_by_name():
    assert "UTF-16" in refusal("[App]Ns.A\n".encode("utf-16"))


@pytest.mark.parametrize("line", ["[]Ns.A", "[App]"])
def test_half_an_entry_does_not_pass_for_a_list(line):
    assert "input:1:1: this is no class descriptor" in refusal(f"{line}\n".encode())
