"""hotset dartino frames."""

import select
import subprocess

import pytest

from dartino.programs import MODELS, first_form, later_form, offset, save
from support import HOTSET, hotset

PROGRAM = first_form(("Shop", None), ("Shop", "sell"), (None, "two\nlines"), selectors=["buy"])
LATER = later_form("a:b#Shop", "a:b#Shop#sell-closure0-method", "get-field0", selectors=["buy"])


def decode(trace, info=PROGRAM, model="b32double", **options):
    return hotset("dartino", "frames", model[1:3], model[3:], save("info", info), input=trace,
                  text=isinstance(trace, str), **options)


@pytest.mark.parametrize("model", MODELS)
def test_each_model_has_its_own_offsets(model):
    trace = "".join(f"Frame  0: Function({offset(1, each)})\n" for each in MODELS)
    lines = decode(trace, model=model).stdout.splitlines()
    assert [line == "   0: Shop.sell" for line in lines] == [each == model for each in MODELS]


def test_a_line_for_a_line_whatever_the_program_printed():
    frame = f"Frame 1: Function({offset(2)})".encode()
    done = decode(b"\xef\xbb\xbf" + frame + b"\r\0\xff\r\n\n\r" + frame)
    assert done.stdout == b"   1: two\\x0alines\n\0\xff\n\n\n   1: two\\x0alines\n"
    assert decode("").stdout == ""


def test_large_numbers_do_not_wrap():
    for wrap in 1 << 32, 1 << 64:
        trace = f"Frame 0: Function({wrap + offset(1)})\nNoSuchMethodError(1, {wrap << 10})\n"
        assert decode(trace).stdout == (f"   0: <unknown function (offset {wrap + offset(1)})>\n"
                                        "NoSuchMethodError: <unknown method>\n")


def test_near_misses_pass_unchanged():
    trace = (f"Frame0: Function({offset(1)})\nFrame 0: Function()\nFrame\nNoSuchMethodError(1,0)\n"
             f"Frame 0: Function({offset(1)}) Bytecode(3)\nVM Configuration 64 64\n")
    done = decode(trace)
    assert (done.stdout, done.stderr) == (trace, "")


def test_near_misses_of_a_later_trace_pass_unchanged():
    frame = f"Frame 0: Function({offset(1)}"
    trace = "".join(f"{line}\n" for line in [
        frame, f" {frame})", f"{frame}) ", f"{frame}) Bytecode(3", "NoSuchMethodError(1, 0) ",
        *(f"VM Configuration {rest}" for rest in ("64", "16 64", "64 16", "64 64 64", "32 64"))])
    done = decode(trace, LATER)
    assert (done.stdout, done.stderr) == (trace, "")


def test_a_later_trace_names_its_model_and_positions():
    done = decode(f"VM Configuration 64 32\nNoSuchMethodError({offset(0, 'b64float')}, 513)\n"
                  f"Frame  0: Function({offset(1, 'b64float')}) Bytecode(12)\n"
                  f"Frame  1: Function({offset(2, 'b64float')})\n", LATER)
    assert done.stdout == ("VM Configuration 64 32\nNoSuchMethodError: Shop.buy\n"
                           "   0: Shop.sell.<anonymous> Bytecode(12)\n   1: get-field0\n")
    assert "b64float, so that is used and not b32double" in done.stderr


def test_lines_come_while_the_vm_still_runs():
    command = [HOTSET, "dartino", "frames", "32", "double", save("info", PROGRAM)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(f"Frame  0: Function({offset(1)})\n".encode())
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0]
        assert process.stdout.readline() == b"   0: Shop.sell\n"


def test_refusals():
    assert "32 or 64" in decode("", model="b16float", status=2).stderr
    assert "'float' or 'double'" in decode("", model="b32half", status=2).stderr
    assert b"UTF-16" in decode("Frame\n".encode("utf-16"), status=3).stderr
    assert b"line 2 " in decode(b"\n" + bytes((16 << 20) + 1), status=3).stderr
    assert "absent.json" in hotset("dartino", "frames", 32, "float", "absent.json", status=3).stderr
