"""What the original gets wrong."""

from pathlib import Path

import pytest
from support import hotset
from support.mono import Profile, deaf_port, profile_of, profiler, records, with_adb

THREE = profile_of("App Ns.A One", "App Ns.B Two", "Lib Ns.C Three")


def listed(*arguments):
    lines = hotset("aprofutil", *arguments).stdout.splitlines()
    return [line[1:] for line in lines if line.startswith("\t")]


def test_files_are_merged_into_one_image_for_each_name():
    profile_of("App Ns.A One", "App Ns.A Two", mvid="OLD").save("a.aprof")
    profile_of("App Ns.A Two", "App Ns.B Three", mvid="NEW").save("b.aprof")
    hotset("aprofutil", "-o", "out.aprof", "a.aprof", "b.aprof")
    assert listed("-d", "out.aprof") == ["OLD App"]
    assert listed("-m", "out.aprof") == ["void Ns.A:One ()", "void Ns.A:Two ()",
                                         "void Ns.B:Three ()"]


def test_a_merge_keeps_instances_apart():
    for name in ("Ns.X", "Ns.Y"):
        profile = Profile()
        image = profile.image("App")
        instance = profile.instance(profile.type(image, name))
        profile.method(profile.type(image, "Ns.Box`1", instance), "Map", instance=instance)
        profile.save(name)
    hotset("aprofutil", "-o", "out.aprof", "Ns.X", "Ns.Y", "Ns.X")
    assert records("out.aprof", "method") == records("Ns.X", "method") + records("Ns.Y", "method")


def test_names_outside_ascii_are_written_whole():
    profile_of("Äpp Ns.Größe 計算").save("in.aprof")
    hotset("aprofutil", "-o", "out.aprof", r"--filter-type=^Ns\.\w+$", "in.aprof")
    assert Path("out.aprof").read_bytes() == Path("in.aprof").read_bytes()


@pytest.mark.parametrize("option, names", [
    ("--skip-module=App", ["Three"]),
    ("--skip-type=B$", ["One", "Three"]),
    ("--skip-method=:T", ["One"]),
    ("--skip-count=1", ["Two", "Three"]),
    ("--take-count=2", ["One", "Two"]),
    ("--take-count=-1", []),
])
def test_skipping_and_taking_need_no_filter(option, names):
    lines = listed("-m", option, THREE.save("in.aprof"))
    assert [line.split(":")[1].split()[0] for line in lines] == names


@pytest.mark.parametrize("option, types", [("--skip-type=B", ["Ns.A", "Ns.C"]),
                                           ("--filter-module=Lib", ["Ns.C"])])
def test_appended_types_obey_the_other_filters(option, types):
    assert listed("-t", "--filter-type=Ns", option, THREE.save("in.aprof")) == types


def test_verbose_alone_lists_all():
    THREE.save("in.aprof")
    assert listed("-v", "in.aprof") == listed("-a", "in.aprof") != []


def test_a_minus_turns_a_switch_off():
    assert listed("-d", "-s", "-s-", THREE.save("in.aprof")) == ["A App", "A Lib"]


@pytest.mark.parametrize("port", ["junk", "0", "65536"])
def test_a_port_must_be_one(port):
    done = hotset("aprofutil", "-p", port, THREE.save("in.aprof"), status=1)
    assert "from 1 to 65535" in done.stderr


def test_the_line_that_dotnet_android_runs():
    with profiler(bytes(THREE)) as port:
        done = hotset("aprofutil", "-f", "-s", "-v", "-p", port, "-o", "custom.aprof",
                      env=with_adb('echo "$@" > called'))
    assert Path("called").read_text() == f"forward tcp:{port} tcp:{port}\n"
    assert Path("custom.aprof").stat().st_size == len(bytes(THREE))
    assert listed("custom.aprof") == listed(THREE.save("sent.aprof"))
    assert done.stdout.startswith(f"Calling 'adb forward tcp:{port} tcp:{port}'...\n"
                                  f"Reading from '127.0.0.1:{port}'...\n")
    assert f"Read total {len(bytes(THREE))} bytes...\nSummary:\n" in done.stdout


def test_a_failure_of_adb_is_reported():
    with deaf_port() as port:
        done = hotset("aprofutil", "-f", "-p", port, status=5,
                      env=with_adb("echo no devices >&2; exit 1"))
    assert "no devices" in done.stderr


def test_a_cut_capture_replaces_nothing():
    Path("out.aprof").write_text("before")
    with profiler(bytes(THREE)[:-3]) as port:
        hotset("aprofutil", "-p", port, "-o", "out.aprof", status=5)
    assert Path("out.aprof").read_text() == "before"
