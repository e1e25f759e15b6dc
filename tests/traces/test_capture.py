"""`capture --package`, against the stand-in of adb.py. No test has a device."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from mappings.test_what_r8_does import BUILD, build
from support import hotset
from support.mono import with_adb
from support.runs import listed

PACKAGE = "com.example.shop_app"
MAIN, SYNC, MAPS, OLD = (f"HSPLapp/Main;->{name}()V" for name in ("main", "sync", "maps", "old"))
DEVICE = {"package": PACKAGE, "level": 34, "root": None, "installer": "new", "user": 0,
          "serials": ["one"], "apks": ["primary"], "files": {}, "old_adb": False,
          "processes": {PACKAGE: {"primary": f"{MAIN}\n"}}, "hangs_at": "-", "unplugged_at": "-",
          "unreadable": "-", "profman_says": ""}
EARLIER = {f"/data/misc/profiles/ref/{PACKAGE}/primary.prof": f"{OLD}\nLapp/Main;\n"}
SEVERAL = {PACKAGE: {"primary": f"{MAIN}+Lapp/Row;\n", "maps.split": f"{MAPS}\n"},
           f"{PACKAGE}.test": {"primary": "Ltest/Runner;\n"},
           f"{PACKAGE}:sync": {"primary": f"{SYNC}\n"}}


@pytest.fixture
def capture():
    adb = shlex.join([sys.executable, "-S", str(Path(__file__).with_name("adb.py"))])
    plain = with_adb(f'exec {adb} "$@"')
    plain.pop("ANDROID_SERIAL", None)

    def run(*flags, status=0, variables={}, name=PACKAGE, **device):
        Path("device.json").write_text(json.dumps(DEVICE | device))
        said = hotset("capture", f"--package={name}", "-o", "out.txt", "--wait=0", *flags,
                      status=status, env=plain | variables).stderr
        assert Path("out.txt").exists() == (status == 0)
        return said
    return run


@pytest.mark.parametrize("device", [
    {"level": 33, "old_adb": True}, {"level": 36}, {"installer": None, "root": "adbd"},
    {"level": 28, "root": "adbd", "user": 10, "old_adb": True},
    {"level": 32, "root": "su", "installer": "old"}], ids=str)
def test_every_process_and_split_is_taken(capture, device):
    said = capture(processes=SEVERAL, files=EARLIER, **device,
                   apks=["primary", "config.en.split", "maps.split"])
    assert Path("out.txt").read_bytes() == f"{MAIN}\n{MAPS}\n{OLD}\n{SYNC}\nLapp/Main;\n".encode()
    assert said == "hotset: note: wrote out.txt: 4 methods and 1 class\n"
    assert "/profman/" not in Path("device.json").read_text()


def test_a_process_that_cannot_save_is_named(capture):
    assert f"{PACKAGE}:sync did not save" in capture(processes=SEVERAL, installer="old")
    assert listed("out.txt") == [MAIN]


def test_an_app_that_is_not_running_is_not_started(capture):
    assert "is not running" in capture(processes={}, files=EARLIER)
    assert OLD in listed("out.txt") and "broadcast" not in Path("commands.txt").read_text()


@pytest.mark.parametrize("device, status, cause", [
    ({"serials": []}, 4, "no devices/emulators found"),
    ({"serials": ["one", "two"]}, 4, "--serial"),
    ({"level": 27, "root": "adbd"}, 3, "API level 27 gives no profile\n"),
    ({"level": 32}, 3, "without root"),
    ({"package": "com.other"}, 3, "is not installed"),
    ({"package": "com.other", "old_adb": True}, 3, "is not installed"),
    ({"installer": None}, 3, "no ProfileInstaller"),
    ({"processes": {}}, 3, "is empty"),
    ({"processes": {}, "level": 30, "root": "su"}, 3, "is empty"),
    ({"processes": {}, "unplugged_at": "cat"}, 4, "exit code 255"),
], ids=str)
def test_a_failure_names_its_cause_and_writes_nothing(capture, device, status, cause):
    assert cause in capture(status=status, **device)


CURRENT = {"level": 30, "root": "su", "unreadable": f"cur/0/{PACKAGE}/primary.prof"}
SPLIT = {"apks": ["primary", "maps.split"], "unreadable": "maps.split.prof.txt"}
COMPLAINT = {"profman_says": "profman E Cannot load profile\n"}


@pytest.mark.parametrize("device, cause", [
    (CURRENT, "exit code 255"), (CURRENT | COMPLAINT, "Cannot load"),
    (CURRENT | COMPLAINT | {"old_adb": True}, "Cannot load"),
    (SPLIT, "Permission denied"), (SPLIT | {"old_adb": True}, "Permission denied"),
    ({"level": 30, "root": "adbd", "user": "Error"}, "get-current-user")])
def test_a_profile_that_cannot_be_dumped_is_not_passed_over(capture, device, cause):
    assert cause in capture(files=EARLIER, status=4, **device)


def test_array_classes_are_left_out(capture):
    arrays = "[I\n[[Lapp/Row;\n"
    assert "is empty" in capture(processes={PACKAGE: {"primary": arrays}}, status=3)
    said = capture(processes={PACKAGE: {"primary": f"{MAIN}\nLapp/Row;\nI\n{arrays}"}})
    assert listed("out.txt") == [MAIN, "Lapp/Row;"] and "and 1 class" in said


def test_the_device_is_chosen_by_flag_or_variable(capture):
    two = {"serials": ["locked", "two"], "processes": {}, "files": EARLIER}
    assert "USB debugging" in capture(variables={"ANDROID_SERIAL": "locked"}, status=4, **two)
    assert "'three' not found" in capture("--serial=three", status=4, **two)
    capture("--serial=two", variables={"ANDROID_SERIAL": "locked"}, **two)


def test_a_device_that_hangs_is_given_up(capture):
    said = capture("--timeout=2", status=4, hangs_at="getprop")
    assert "timed out" in said and "adb shell getprop" in said


@pytest.mark.parametrize("name",
                         ["a.b; true", "a.$(true)", "-a", "a b", "a..b", "a.", "a.b:c", "é.a"])
def test_a_name_that_is_no_packages_never_reaches_the_shell(capture, name):
    capture(name=name, status=2)
    assert not Path("commands.txt").exists()


def test_a_mapping_gives_source_names(capture):
    build()
    other = {PACKAGE: {"primary": "Lx;\nLy;\nHLz;->a()V\n"}}
    assert "another build" in capture(*BUILD, processes=other, status=3)
    capture(*BUILD, processes={PACKAGE: {"primary": "HSLb;->a()V\nLb;\n"}})
    assert listed("out.txt") == ["HSLapp/Row;->bind()V", "Lapp/Row;"]


def test_without_adb():
    said = hotset("capture", "--package", PACKAGE, "-o", "a", env=with_adb(None), status=4).stderr
    assert "platform-tools" in said


def test_the_flags_of_the_two_forms_do_not_mix(capture):
    assert "one kind" in capture("--adb-forward", status=2)
