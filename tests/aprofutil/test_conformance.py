"""Command lines that were written for Mono's aprofutil."""

import os

from support import HOTSET, hotset, replay, run
from support.mono import profile_of


def test_the_recorded_cases():
    assert " 0 failed" in replay("aprofutil").stdout


def test_a_link_of_its_name_is_the_tool():
    os.symlink(HOTSET, "aprofutil")
    profile_of("App Ns.A Run").save("in.aprof")
    assert run("./aprofutil", "-m", "in.aprof").stdout == "Methods:\n\tvoid Ns.A:Run ()\n"


def test_a_pattern_that_pcre2_would_misread_is_refused():
    profile_of("App Ns.A Run").save("in.aprof")
    done = hotset("aprofutil", "-m", "--filter-method=:[A-Z-[P]]", "in.aprof", status=1)
    assert "subtracts a character class" in done.stderr
    done = hotset("aprofutil", "-m", r"--filter-method=\[-[a]|:[R-]-?[u]", "in.aprof")
    assert "Ns.A:Run" in done.stdout
