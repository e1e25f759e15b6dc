"""A build swaps profgen for hotset and sees no change."""

from pathlib import Path

import pytest

from support import HOTSET, hotset, replay, run, tool
from support.dex import apk, archive, rules

BIN = ["bin", "rules.txt", "-a", "app.apk", "-o", "out.prof"]


def test_every_recorded_command_line_gives_the_recorded_result():
    assert replay("profgen").stdout.endswith(" passed, 0 failed\n")


def test_a_link_named_profgen_is_profgen():
    Path("profgen").symlink_to(HOTSET)
    assert "expandWildcards" in run("./profgen").stdout
    assert run("./profgen", "validate", rules("rules.txt", ["La/B;"])).stderr == ""


@pytest.mark.parametrize("arguments, message", [
    (["compile"], "unknown command"),
    (BIN[:4], "--output is missing"),
    (BIN[:5], "-o needs a value"),
    ([*BIN, "--apk", "app.apk"], "--apk is given twice"),
    ([*BIN, "--map=mapping.txt"], "a value is the next word"),
    ([*BIN, "--output-format", "v0_1_5_s"], "unknown flag"),
    ([*BIN, "-om", "missing/out.profm"], "cannot write missing/out.profm")])
def test_a_wrong_command_line_is_status_1_and_writes_nothing(arguments, message):
    apk("app.apk", ["La/B;->f()V"])
    rules("rules.txt", ["La/B;"])
    assert message in hotset("profgen", *arguments, status=1).stderr
    assert not Path("out.prof").exists()


def test_print_lists_each_dex_file_with_its_classes_first():
    apk("app.apk", ["La/B;->f()V", "La/B;->g()V"], ["La/A;->f()V"])
    Path("rules.txt").write_text("SLa/*;->f()V\nHLa/B;->g()V\nLa/*;\nLa/Gone;\n")
    done = hotset("profgen", "print", "-p", "rules.txt", "-a", "app.apk")
    assert done.stdout == "La/B;\nSLa/B;->f()V\nHLa/B;->g()V\nLa/A;\nSLa/A;->f()V\n"
    assert "1 of the 4 rules of rules.txt matches nothing" in done.stderr


def test_wildcards_expand_against_what_javac_makes():
    Path("A.java").write_text("""
        abstract class A implements Cloneable {
            static final long BIG = 1L << 40;
            double half = 0.5;
            abstract void none();
            Runnable \U0001d49c(String text) { return () -> System.out.print(text + half); }
        }""", encoding="utf-8")
    run(tool("javac"), "-encoding", "UTF-8", "-d", "out", "A.java")
    Path("rules.txt").write_text("HLA;->?(**)**\nPLA;->none(*)V\nSLA;->*\n")
    archive("again.jar", {"A.class": Path("out/A.class").read_bytes()})
    hotset("profgen", "expandWildcards", "-p", "rules.txt", "-o", "exact.txt", "out:A.class",
           "again.jar")
    assert Path("exact.txt").read_text(encoding="utf-8").splitlines() == [
        "LA;", "SLA;-><init>()V", "SLA;->lambda$\U0001d49c$0(Ljava/lang/String;)V", "PLA;->none()V",
        "HSLA;->\U0001d49c(Ljava/lang/String;)Ljava/lang/Runnable;"]


def test_a_damaged_class_file_is_named():
    archive("code.jar", {"a/B.class": b"\xca\xfe\xba\xbe\0\0\0\x3d\0\x09\x01"})
    Path("rules.txt").write_text("HLa/*;->**(**)**\n")
    done = hotset("profgen", "expandWildcards", "-p", "rules.txt", "-o", "exact.txt", "code.jar",
                  status=1)
    assert "code.jar: a/B.class: bad class file" in done.stderr
    assert not Path("exact.txt").exists()
