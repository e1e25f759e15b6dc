"""What a run has listed, as bare names, and how well."""

import os
import re

from support import HOTSET, hotset, run, shared
from support.runs import as_text, listed


def names(path="out/methods.txt"):
    return {line.removeprefix("HSP") for line in listed(path)}


def exported(*flags):
    hotset("export", "--out", "exported", *flags)
    return names("exported/methods.txt")


def in_profile(flags):
    return {line.removeprefix("HSP") for line in as_text("out/reference.prof", *flags)}


def counts(decision, kind="methods"):
    return [decision[kind][key] for key in ("reference", "new", "lost", "carried")]


def score(pair):
    """The percentages that are found and that are right, for a folder with two builds."""
    done = run(shared("conformance/score-history"), pair, env=os.environ | {"HOTSET": str(HOTSET)})
    found, precision = re.findall(r"([\d.]+)%", done.stdout)
    return float(found), float(precision)
