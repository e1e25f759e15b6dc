"""The real loop: Mono writes a log, and its AOT compiler takes the reference made of that."""

import os
import re
from pathlib import Path

import pytest

from support import hotset, run, tool
from support.mono import isolated

SALE = ["Shop.Price:op_Explicit (Shop.Price)", "Shop.Price:op_Explicit (Shop.Price)",
        "Shop.Program:Main (string[])", "Shop.Shelf`1<Shop.Price>:.ctor ()",
        "Shop.Shelf`1<Shop.Price>:Swap (Shop.Price)", "Shop.Till/Drawer:.ctor ()",
        "Shop.Till/Drawer:Open ()", "Shop.Till:.ctor ()", "Shop.Till:Add (int)",
        "Shop.Till:Add (string,long&)", "Shop.Till:Größe (byte[,])"]
REFUND = "Shop.Till:Refund ()"


@pytest.fixture(autouse=True)
def program(scratch):
    run(tool("mcs"), "-codepage:utf8", "-out:Shop.exe", Path(__file__).with_name("Shop.cs"))


def record(options, *arguments):
    run(*isolated(), tool("mono"), "-O=-inline", f"--profile=log:{options}", "Shop.exe", *arguments)


def compile_ahead(*flags):
    """How many methods the compiler takes from the reference."""
    hotset("update", "--store=none", "--out=out", "--app=Shop.exe", *flags)
    done = run("mono", "-O=-inline", "--aot=profile-only,profile=out/reference.aprof", "Shop.exe")
    return int(re.search(r"Added (\d+) methods from profile", done.stdout)[1])


def run_ahead(*arguments):
    """The program's methods that then run from compiled code."""
    done = run("mono", "-O=-inline", "Shop.exe", *arguments,
               env={**os.environ, "MONO_LOG_LEVEL": "debug", "MONO_LOG_MASK": "aot"})
    return sorted(re.findall(r"AOT: FOUND method (Shop\..*\)) \[", done.stdout))


def test_the_compiler_adds_the_union_of_two_logs():
    record("output=sale.mlpd")
    record("calls,zip,output=refund.mlpd", "refund")
    assert compile_ahead("--fresh=sale.mlpd", "--fresh=refund.mlpd") == len(SALE) + 1
    assert run_ahead() == SALE
    assert REFUND in run_ahead("refund")


def test_a_least_count_leaves_the_rest_to_the_jit():
    record("calls,output=sale.mlpd")
    assert compile_ahead("--fresh=sale.mlpd", "--min-calls=500") == 1
    assert run_ahead() == ["Shop.Till:Add (int)"]
