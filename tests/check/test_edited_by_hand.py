"""Syntax, duplicates and order in a file that people edit, and --fix."""

import random
from pathlib import Path

import pytest

from check.shop import check, found, texts, write
from support import hotset, shared

BOM = b"\xef\xbb\xbf"


def fixed(content, *flags):
    path = Path("rules.txt")
    path.write_bytes(content)
    hotset("check", path, "--fix", *flags)
    return path.read_bytes()


def test_every_bad_line_is_named():
    write("rules.txt", "La/A;", "La/A;->f()V", "# fine", "HLa/A;->f", "La.B;", "<<<<<<< HEAD")
    assert hotset("check", "rules.txt", status=1).stdout.splitlines() == [
        "rules.txt:2: error: a method rule starts with one or more of the flags H, S and P "
        "(column 1)",
        "rules.txt:4: error: expected `(` (column 10)",
        "rules.txt:5: error: this is no class descriptor such as `La/B;`, so it matches nothing "
        "(column 1)",
        "rules.txt:6: error: a merge conflict starts here"]


@pytest.mark.parametrize("name", ["nowinandroid-2022-12", "jetsnack", "compose-runtime-wildcards"])
def test_published_files_pass(name):
    assert found(shared(f"corpus/android/rules/{name}.txt")) == []


def test_a_missing_file_is_not_a_finding():
    assert "nothing.txt" in hotset("check", "nothing.txt", status=3).stderr


def test_utf16_is_named():
    Path("rules.txt").write_text("La/A;\n", encoding="utf-16")
    assert "UTF-16" in texts("rules.txt")[0]


def test_duplicates():
    write("rules.txt", "HLa/A;->f()V", "La/A;", "  La/A; # again", "SLa/A;->f()V",
          "HLa/A;->f()V+La/B;", "HLa/A;->*")
    assert found("rules.txt") == [(3, "error", "duplicate"), (4, "warning", "duplicate")]
    assert found("rules.txt", "--strict")[1] == (4, "error", "duplicate")


def test_order_counts_only_if_configured():
    write("rules.txt", "SLa/A;->f()V", "HLa/B;->f()V", "La/A;", "", "La/0;")
    assert found("rules.txt") == []
    assert found("rules.txt", "--order", "line") == [(2, "error", "order")]
    assert found("rules.txt", "--order", "name") == [(3, "error", "order")]


def test_fix_unites_flags_and_keeps_comments():
    assert fixed(b"{p}HLa/A;->f()V # one\n# two\n{p}PLa/A;->f()V # three\nLa/A;\nLa/A;\n") == (
        b"{p}HPLa/A;->f()V # one\n# two\n# three\nLa/A;\n")


def test_fix_moves_comments_with_their_rules_and_leaves_headings():
    before = b"# Heading\nLb;\nLa;\n\n# on z\nLz;\n# on y\nLy; # why\n# the end\n"
    after = b"# Heading\nLa;\nLb;\n\n# on y\nLy; # why\n# on z\nLz;\n# the end\n"
    assert fixed(before, "--order", "name") == after


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
def test_fix_keeps_endings_and_the_byte_order_mark(ending):
    before = BOM + ending.join([b"Lc;", b"Lc;", b"Lb;", b"La;"])
    assert fixed(before, "--order", "line") == BOM + ending.join([b"La;", b"Lb;", b"Lc;", b""])


def test_fix_leaves_a_clean_file_and_a_conflict_alone():
    clean = write("clean.txt", "La;")
    conflict = write("conflict.txt", "<<<<<<< a", "La;", "=======", "La;", ">>>>>>> b")
    before = clean.stat().st_mtime_ns, conflict.read_text()
    assert check(clean, conflict, "--fix")["mended"] == []
    assert (clean.stat().st_mtime_ns, conflict.read_text()) == before


@pytest.mark.parametrize("seed", range(12))
def test_fix_loses_nothing_and_settles(seed):
    choose = random.Random(seed)
    lines = [choose.choice(["", f"# c{number}", "L{}/A;", "HL{}/A;->f()V", " SL{}/A;->f()V",
                            f"PL{{}}/A;->f()V # c{number}"]).format(choose.choice("abcde"))
             for number in range(60)]
    order = ("--order", choose.choice(["none", "line", "name"]))
    path = write("rules.txt", *lines)
    profile = hotset("convert", path, "--to", "text", "-o", "-").stdout
    after = fixed(path.read_bytes(), *order)
    assert hotset("convert", path, "--to", "text", "-o", "-").stdout == profile
    assert sorted(line.partition("#")[2] for line in after.decode().splitlines() if "#" in line
                  ) == sorted(line.partition("#")[2] for line in lines if "#" in line)
    assert found(path, *order) == []
    assert fixed(after, *order) == after


def test_what_gradle_would_refuse_is_a_warning_in_its_places_only():
    lines = ["\ufeffLa/A;", " La/B;", "HLa/A;->f()V # why", "HLa/A;->*", "HLa/A;->g()V+La/B;",
             "La/C; # fine"]
    assert found(write("rules.txt", *lines)) == []
    assert found(write("app/src/main/baseline-prof.txt", *lines)) == [
        (line, "warning", "gradle") for line in range(1, 6)]


def test_long_reports_are_cut_unless_all_is_given():
    write("rules.txt", *["La;"] * 31)
    assert hotset("check", "rules.txt", status=1).stdout.splitlines()[20:] == [
        "--all shows 10 more lines"]
    assert len(hotset("check", "rules.txt", "--all", status=1).stdout.splitlines()) == 30


def test_a_file_name_cannot_forge_a_line():
    assert hotset("check", write("a\nb.txt", "La;", "La;"), status=1).stdout.startswith(
        "a\\x0ab.txt:2: error: ")
