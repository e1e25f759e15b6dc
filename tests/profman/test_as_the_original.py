"""A build swaps profman for hotset and sees no change."""

from pathlib import Path

from support import HOTSET, hotset, replay, run
from support.dex import apk, numbered, rules


def test_every_recorded_command_line_gives_the_recorded_result():
    assert replay("profman").stdout.endswith(" passed, 0 failed\n")


def test_a_link_named_profman_is_profman():
    Path("profman").symlink_to(HOTSET)
    run("./profman", "--generate-test-profile=test.prof", "--generate-test-profile-num-dex=1")
    dump = run("./profman", "--dump-only", "--profile-file=test.prof").stdout
    assert "base.apk [index=0] [checksum=0] [num_type_ids=65535]" in dump


def test_a_file_long_enough_for_several_threads_keeps_its_order_and_line_numbers():
    first, second = numbered(0, 12000), numbered(0, 12000, "Lapp/Other;")
    apk("base.apk", first, second)
    rules("rules.txt", [*second, "[[J", "Lapp/Gone;", *first, "[[I", "Lapp/Main;->gone()V"])

    done = hotset("profman", "--create-profile-from=rules.txt", "--apk=base.apk",
                  "--dex-location=base.apk", "--reference-profile-file=out.prof")

    assert [line.split()[2] for line in done.stderr.splitlines()] == [
        "rules.txt:12002:1:", "rules.txt:24004:1:"]
    dump = hotset("profman", "--dump-only", "--profile-file=out.prof").stdout
    assert "\t[[J\n\t[[I\n" in dump and "base.apk!classes2.dex [index=0]" in dump
    listed = hotset("profman", "--dump-classes-and-methods", "--profile-file=out.prof",
                    "--apk=base.apk").stdout
    assert listed.splitlines() == [*(f"HSP{name}" for name in first + second), "[[I", "[[J"]
