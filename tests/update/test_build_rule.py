"""What a build rule relies on: which files are read, which are written, and when."""

import os
import shutil
from pathlib import Path

import pytest

from support import git, hotset
from support.dex import apk, numbered, rules
from support.mono import profile_of
from support.runs import as_text, listed, refusal, state, update

NO_STORE = ["--store", "none"]


def device_profile(path, app, methods):
    hotset("convert", rules(Path.home() / "seen.txt", methods), "--app", app, "--to", "art-015",
           "-o", path)
    return path


def test_the_work_tree_and_the_repository_stay_sound():
    git.init()
    update("--fresh", rules(Path.home() / "fresh.txt", numbered(0, 5)), out=Path.home() / "out")
    assert git.git("status", "--porcelain", "--ignored") == ""
    assert git.git("fsck", "--strict", "--no-dangling") == ""
    assert git.git("branch", "--format=%(refname)") == "refs/heads/main"


def test_a_folder_is_read_whole_but_for_what_is_no_profile():
    rules("fresh/a.txt", numbered(0, 2))
    rules("fresh/deep/er/b.txt", numbered(2, 3))
    for name, content in {".DS_Store": "junk", "baseline.profm": "junk", "empty.prof": ""}.items():
        Path("fresh", name).write_text(content)
    for _ in range(2):
        decision = update("--fresh", "fresh", *NO_STORE, out="fresh/out")
        assert [one["name"] for one in decision["inputs"]] == ["a.txt", "b.txt"]
        assert decision["methods"]["new"] == 3


@pytest.mark.parametrize("content, cause", [
    (None, "No such file"), (b"", "is empty"), (b"# only this\n\n", "is empty"),
    (b"pro\0", "cut off"), (b"\x89PNG\r\n\x1a\n\0\0", "fresh"),
    ("HSPLa/B;->f()V\n".encode("utf-16"), "UTF-16"),
    (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n", "Git LFS"),
    ("folder", "no profile in it"),
])
def test_a_fresh_that_gives_nothing_is_never_a_skip(content, cause):
    git.init()
    app = apk("app.apk", numbered(0, 5))
    update("--app", app, "--fresh", rules("good.txt", numbered(0, 5)))
    if content == "folder":
        Path("fresh").mkdir()
    elif content is not None:
        Path("fresh").write_bytes(content)
    before = state()
    message = refusal("update", "--app", app, "--fresh", "good.txt", "--fresh", "fresh",
                      "--out", "out")
    assert cause in message
    assert state() == before


def test_rules_as_windows_saves_them():
    Path("a.txt").write_bytes(b"\xef\xbb\xbfHSPLa/B;->f()V\r\n\r\n  # why\r\n\tLa/B;  \r\n")
    update("--fresh", "a.txt", *NO_STORE)
    assert Path("out/methods.txt").read_bytes() == b"HSPLa/B;->f()V\nLa/B;\n"


def test_a_profile_of_the_last_build_is_passed_over_only_if_it_was_merged():
    git.init()
    app = apk("app.apk", numbered(0, 5))
    device_profile("merged.prof", app, numbered(0, 2))
    device_profile("never.prof", app, numbered(0, 3))
    update("--app", app, "--fresh", "merged.prof")
    git.commit()
    apk("app.apk", numbered(0, 6))
    assert "another build" in refusal("update", "--app", app, "--fresh", "never.prof", "--out", "o")
    assert update("--app", app, "--fresh", "merged.prof")["inputs"][0]["status"] == "merged-before"


def test_outputs_depend_on_no_order_place_or_locale():
    app = apk("a/app.apk", numbered(0, 9), numbered(0, 9, "Lapp/Ärger;"))
    device_profile("a/one.prof", app, numbered(0, 5))
    rules("a/two.txt", numbered(3, 7, "Lapp/Ärger;"), "HP")
    shutil.copytree("a", "b")
    update("--app", app, "--fresh", "a/one.prof", "--fresh", "a/two.txt", *NO_STORE, out="a/out")
    update("--fresh", Path("b/two.txt").resolve(), "--fresh", "one.prof", "--app", "app.apk",
           *NO_STORE, cwd="b", env={**os.environ, "LC_ALL": "tr_TR.UTF-8", "TZ": "Asia/Tokyo"})
    for name in ("methods.txt", "reference.prof", "decision.json"):
        assert Path("a/out", name).read_bytes() == Path("b/out", name).read_bytes()


def test_dry_run_writes_nothing_and_no_record_only_the_outputs():
    git.init()
    rules("fresh.txt", numbered(0, 5))
    before, repository = state(), state(".git")
    assert update("--fresh", "fresh.txt", "--dry-run")["verdict"] == "compile"
    assert state() == before and not Path("out").exists()
    update("--fresh", "fresh.txt", "--no-record")
    assert len(listed()) == 5 and state(".git") == repository


def test_a_checked_in_reference_changes_only_on_a_compile():
    kept = Path("baseline-prof.txt")
    kept.write_text("# Ours.\nHSPLapp/Main;->m0000*()V\n")
    flags = ["--app", apk("app.apk", numbered(0, 200)), "--reference", kept,
             "--emit", f"text={kept}"]
    assert update(*flags, "--fresh", rules("a.txt", numbered(0, 109)))["verdict"] == "skip"
    assert listed(kept)[0] == "# Ours."
    assert update(*flags, "--fresh", rules("a.txt", numbered(0, 110)))["verdict"] == "compile"
    assert listed() == listed("a.txt")
    assert listed(kept) == ["# Ours.", "HSPLapp/Main;->m0000*()V", "", *listed()[10:]]


def test_emit_writes_the_reference_in_other_formats():
    app = apk("app.apk", numbered(0, 5))
    Path("fresh.txt").write_text("HSLapp/Main;->m00000()V\nHPLapp/Main;->m00001()V\n")
    update("--app", app, "--fresh", "fresh.txt", "--emit", "startup=new folder/s.txt",
           "--emit", "art-010=b.prof", *NO_STORE)
    assert [line.split("->")[1] for line in listed("new folder/s.txt")] == ["m00000()V"]
    assert Path("b.prof").read_bytes()[:8] == b"pro\x00010\x00"
    assert as_text("b.prof", "--app", app) == listed()


def test_an_output_that_cannot_be_written_leaves_the_rest():
    git.init()
    update("--fresh", rules("fresh.txt", numbered(0, 5)))
    rules("fresh.txt", numbered(0, 500))
    before = state()
    message = refusal("update", "--fresh", "fresh.txt", "--out", "out",
                      "--emit", "text=fresh.txt/below", status=4)
    assert "fresh.txt" in message and state() == before


def test_the_depfile_names_all_that_was_read():
    rules("my profiles/a#$.txt", numbered(0, 1))
    update("--app", apk("app.apk", numbered(0, 1)), "--fresh", "my profiles", "--depfile", "d",
           *NO_STORE)
    assert Path("d").read_text() == ("out/methods.txt: \\\n  app.apk \\\n  my\\ profiles \\\n"
                                     "  my\\ profiles/a\\#$$.txt\n"
                                     "app.apk:\nmy\\ profiles:\nmy\\ profiles/a\\#$$.txt:\n")


def test_patterns_choose_what_is_kept():
    rules("fresh.txt", ["Lapp/A;->f()V", "Lapp/A;->log()V", "Lapp/A;", "Llib/B;->f()V", "Llib/B;"])
    update("--fresh", "fresh.txt", "--include-type", r"^app\.", "--exclude-method", "^log$",
           *NO_STORE)
    assert listed() == ["HSPLapp/A;->f()V", "Lapp/A;"]


@pytest.mark.parametrize("flags, cause", [
    ([], "--store DIR"),
    (["--store", "kept"], "--revision"),
    (["--store", "kept", "--revision", "../up"], "cannot name a revision"),
    (["--reference", "fresh.txt", "--store", "kept"], "give only one"),
    ([*NO_STORE, "--base", "latest"], "no store"),
    ([*NO_STORE, "--emit", "txet=a"], "art-015"),
    ([*NO_STORE, "--emit", "dm=a"], "--app"),
    ([*NO_STORE, "--emit", "text=out/decision.json"], "written twice"),
    ([*NO_STORE, "--emit", "text=-", "--json"], "both go to standard output"),
    ([*NO_STORE, "--min-new-methods", "many"], "many"),
    ([*NO_STORE, "--min-new-methods-percent", "-1"], "-1"),
    ([*NO_STORE, "--include-type", "("], "parenthes"),
    ([*NO_STORE, "--frsh", "a"], "--fresh"),
])
def test_a_wrong_call_says_what_to_do(flags, cause):
    rules("fresh.txt", numbered(0, 1))
    assert cause in refusal("update", "--fresh", "fresh.txt", "--out", "out", *flags, status=2)
    assert not Path("out").exists()


@pytest.mark.parametrize("command, summary", [("update", "small-delta"), ("export", "2 methods")])
def test_an_emit_has_standard_output_to_itself(command, summary):
    rules("kept.txt", numbered(0, 2))
    done = hotset(command, "--reference", "kept.txt", "--out", "out", "--emit", "text=-")
    assert done.stdout == Path("out/methods.txt").read_text() != ""
    assert summary in done.stderr


def test_export_binds_a_checked_in_reference():
    hotset("export", "--reference", rules("kept.txt", numbered(0, 5)), "--out", "out",
           "--app", apk("app.apk", numbered(0, 3)))
    assert as_text("out/reference.prof", "--app", "app.apk") == listed("kept.txt")[:3]


def test_export_before_the_first_record():
    git.init()
    assert "no record" in hotset("export", "--out", "out").stderr
    assert listed() == []
    assert "hotset sync" in refusal("export", "--out", "out", "--require-base")


def test_files_after_one_fresh_are_not_taken_for_targets():
    """As `--fresh *.txt` gives them."""
    files = rules("a.txt", numbered(0, 5)), rules("b.txt", numbered(5, 9))
    message = refusal("update", *NO_STORE, "--out=out", "--fresh", *files, status=2)
    assert "b.txt is a file" in message
    assert not Path("out").exists()


def test_export_before_the_first_commit():
    git.git("init", "-q")
    hotset("export", "--out=out")
    assert listed() == []
    assert "--require-base" in refusal("export", "--out=out", "--require-base")


@pytest.mark.parametrize("base", ["latest", "1.0"])
def test_export_of_a_named_base_needs_no_revision(base):
    update("--store=records", "--revision=1.0", "--fresh", rules("a.txt", numbered(0, 5)))
    hotset("export", "--store=records", "--base", base, "--out=again")
    assert listed("again/methods.txt") == listed() != []


def test_a_shallow_clone_without_the_store_says_how_to_get_it():
    git.init()
    git.commit()
    git.git("clone", "-q", "--depth=1", Path.cwd().as_uri(), "clone")
    assert "`hotset sync`" in hotset("update", "--out=out", cwd="clone").stderr
    assert hotset("update", "--out=out").stderr == ""


def test_a_reference_does_not_outlive_its_list():
    update(*NO_STORE, "--fresh", profile_of("App Main Run").save("run.aprof"))
    assert Path("out/reference.aprof").exists()
    update(*NO_STORE)
    assert sorted(os.listdir("out")) == ["decision.json", "methods.txt"]


def test_an_empty_mapping_is_not_passed_in_silence():
    Path("mapping.txt").touch()
    done = hotset("update", *NO_STORE, "--out=out", "--app", apk("app.apk", numbered(0, 5)),
                  "--mapping=mapping.txt")
    assert "the mapping mapping.txt is empty" in done.stderr


def test_outputs_of_many_megabytes_are_whole():
    """Their memory is given back before the record is written."""
    git.init()
    lines = "".join(f"HLa/B{number:04}{'x' * 1000};->f()V\n" for number in range(5000))
    Path("fresh.txt").write_text(lines)
    done = hotset("update", "--fresh", "fresh.txt", "--out", "out", "--emit", "text=-",
                  "--emit", "text=copy.txt")
    hotset("export", "--out", "again")
    written = [Path(name).read_text() for name in ("out/methods.txt", "copy.txt",
                                                   "again/methods.txt")]
    assert all(text == lines for text in [done.stdout, *written])
