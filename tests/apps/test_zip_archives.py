"""What libzip leaves to its caller."""

import os
import warnings
import zipfile

from support import hotset
from support.dex import apk, dex, numbered, rules
from support.runs import refusal


def test_an_entry_that_was_appended_again_is_refused():
    with zipfile.ZipFile(apk("app.apk", numbered(0, 1)), "a") as out, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        out.writestr("classes.dex", dex(numbered(0, 2)))
    assert "two entries named classes.dex" in refusal("show", "app.apk")


def test_a_written_archive_does_not_depend_on_the_time_zone():
    words = ["convert", rules("rules.txt", numbered(0, 1)), "--app", apk("app.apk", numbered(0, 1)),
             "--to=dm", "-o", "-"]
    assert len({hotset(*words, text=False, env=dict(os.environ, TZ=zone)).stdout
                for zone in ("UTC0", "EAST-14", "WEST12", "NZST-12NZDT,M9.5.0,M4.1.0/3")}) == 1
