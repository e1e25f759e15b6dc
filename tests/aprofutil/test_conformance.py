"""Command lines that were written for Mono's aprofutil."""

import os

from support import HOTSET, replay, run
from support.mono import profile_of


def test_the_recorded_cases():
    assert " 0 failed" in replay("aprofutil").stdout


def test_a_link_of_its_name_is_the_tool():
    os.symlink(HOTSET, "aprofutil")
    profile_of("App Ns.A Run").save("in.aprof")
    assert run("./aprofutil", "-m", "in.aprof").stdout == "Methods:\n\tvoid Ns.A:Run ()\n"
