"""Where profman loses data, hangs or crashes, the drop-in does not."""

import fcntl
import os
import resource
import subprocess
from pathlib import Path

import pytest

from support import HOTSET, run, tool
from support.dex import apk, archive, numbered, rules
from support.profman import create, merge, methods_of, profile, profman


def limit(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


def start(*arguments):
    return subprocess.Popen([HOTSET, "profman", *arguments])


def test_the_reference_is_replaced_and_never_written_in_place():
    before = profile("ref.prof", 0, 200).read_bytes()
    Path("ref.prof").chmod(0o640)
    with open("ref.prof", "rb") as old:
        profman(*merge("ref.prof", profile("new.prof", 200, 400)), status=1)
        assert old.read() == before
    assert methods_of("ref.prof") == numbered(0, 400)
    assert Path("ref.prof").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("by_descriptor", [False, True])
def test_a_full_disk_leaves_the_reference_as_it_was(by_descriptor):
    profman("--generate-test-profile=new.prof", "--generate-test-profile-seed=1")
    profman("--generate-test-profile=ref.prof", "--generate-test-profile-num-dex=1")
    before, files = Path("ref.prof").read_bytes(), set(os.listdir())
    with open("ref.prof", "r+b") as reference, open("new.prof", "rb") as fresh:
        numbers = reference.fileno(), fresh.fileno()
        arguments = ([f"--reference-profile-file-fd={numbers[0]}",
                      f"--profile-file-fd={numbers[1]}"] if by_descriptor
                     else merge("ref.prof", "new.prof"))
        profman(*arguments, status=4, pass_fds=numbers,
                preexec_fn=limit(resource.RLIMIT_FSIZE, len(before) + 100))
    assert Path("ref.prof").read_bytes() == before
    assert set(os.listdir()) == files


def test_a_result_over_the_size_limit_leaves_the_reference_as_it_was():
    for seed, name in enumerate(["ref.prof", "new.prof"], 1):
        profman(f"--generate-test-profile={name}", f"--generate-test-profile-seed={seed}",
                "--generate-test-profile-method-percentage=20")
    before = Path("ref.prof").read_bytes()
    done = profman(*merge("ref.prof", "new.prof"), status=4)
    assert "ART's limit is 1500000" in done.stderr
    assert Path("ref.prof").read_bytes() == before


def test_one_file_may_be_given_twice_and_as_the_reference():
    profile("ref.prof", 0, 200)
    profile("new.prof", 200, 400)
    profman(*merge("ref.prof", "new.prof", "ref.prof", "new.prof"), status=1)
    assert methods_of("ref.prof") == numbered(0, 400)


def test_a_merge_that_waits_for_one_lock_holds_no_other():
    profile("a.prof", 0, 200)
    profile("b.prof", 200, 400)
    Path("ref.prof").touch()
    with open("b.prof", "rb") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        waiting = start(*merge("ref.prof", "a.prof", "b.prof"))
        with pytest.raises(subprocess.TimeoutExpired):
            waiting.wait(0.3)
        profman(*merge("a.prof", "ref.prof"), status=2)
    assert waiting.wait(60) == 1
    assert methods_of("ref.prof") == numbered(0, 400)


def test_merges_into_one_reference_at_once_lose_nothing():
    inputs = [profile(f"{i}.prof", i * 10, i * 10 + 10) for i in range(8)]
    Path("ref.prof").touch()
    merges = [start("--force-merge", *merge("ref.prof", name)) for name in inputs]
    assert [process.wait(60) for process in merges] == [0] * 8
    assert methods_of("ref.prof") == numbered(0, 80)


@pytest.mark.parametrize("arguments, status", [
    (merge("out.prof"), 1),
    (["--dump-only"], 0),
    (["--copy-and-update-profile-key", "--apk=base.apk", *merge("out.prof")], 0)])
def test_an_input_may_be_read_only(arguments, status):
    profile("in.prof", 0, 200).chmod(0o444)
    Path("out.prof").touch()
    as_a_user = [tool("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    assert run(*as_a_user, "sh", "-c", ": >> in.prof", status=None).returncode != 0
    run(*as_a_user, HOTSET, "profman", "--profile-file=in.prof", *arguments, status=status)


def test_there_may_be_more_inputs_than_descriptors():
    content = profile("new.prof", 0, 200).read_bytes()
    for number in range(150):
        Path(f"{number}.prof").write_bytes(content)
    Path("ref.prof").touch()
    profman(*merge("ref.prof", *(f"{number}.prof" for number in range(150))), status=1,
            preexec_fn=limit(resource.RLIMIT_NOFILE, 48))
    assert methods_of("ref.prof") == numbered(0, 200)


def test_a_pipe_is_read():
    content = profile("new.prof", 0, 200).read_bytes()
    Path("ref.prof").touch()
    profman(*merge("ref.prof", "/dev/stdin"), status=1, input=content, text=False)
    assert methods_of("ref.prof") == numbered(0, 200)


def test_an_apk_given_as_the_reference_is_not_overwritten():
    profile("new.prof", 0, 200)
    before = Path("base.apk").read_bytes()
    assert "give an APK as --apk" in profman(*merge("base.apk", "new.prof"), status=3).stderr
    assert Path("base.apk").read_bytes() == before


def test_a_dump_that_cannot_be_written_fails():
    profile("in.prof", 0, 10)
    with open("/dev/full", "wb") as full:
        done = subprocess.run([HOTSET, "profman", "--dump-only", "--profile-file=in.prof"],
                              stdout=full, stderr=subprocess.PIPE, check=False)
    assert done.returncode == 255 and b"cannot write" in done.stderr


def test_a_rule_for_an_inherited_method_of_a_class_with_no_members_is_taken():
    Path("Empty.smali").write_text(".class La/Empty;\n.super La/Base;\n")
    Path("Base.smali").write_text(
        ".class La/Base;\n.super Ljava/lang/Object;\n.method public f()V\n.registers 1\n"
        "invoke-virtual {p0}, La/Empty;->f()V\nreturn-void\n.end method\n")
    run(tool("smali"), "assemble", "-o", "classes.dex", "Empty.smali", "Base.smali")
    archive("base.apk", {"classes.dex": Path("classes.dex").read_bytes()})
    create(rules("rules.txt", ["La/Empty;->f()V+]La/Empty;La/Base;"]), "out.prof")
    assert methods_of("out.prof") == ["La/Base;->f()V+]La/Empty;La/Base;", "La/Empty;->f()V"]


def test_a_primitive_rule_with_no_code_to_hold_it_is_a_warning():
    archive("base.apk", {"readme": b""})
    done = create(rules("rules.txt", ["I"]), "out.prof")
    assert "base.apk has no classes.dex" in done.stderr and "rules.txt:1:1" in done.stderr


@pytest.mark.parametrize("start_of_file, indent, ending", [
    ("\ufeff", "", "\n"), ("", "", "\r\n"), ("", "", "\r"), ("", "\t ", " \n\n")])
def test_rules_are_read_as_editors_save_them(start_of_file, indent, ending):
    clean = profile("clean.prof", 0, 3).read_bytes()
    text = start_of_file + "".join(f"{indent}HSP{name}{ending}" for name in numbered(0, 3))
    Path("rules.txt").write_bytes(text.encode())
    assert create("rules.txt", "out.prof").stderr == ""
    assert Path("out.prof").read_bytes() == clean


def test_a_missing_rule_file_is_an_error_and_keeps_the_output():
    before = profile("out.prof", 0, 3).read_bytes()
    assert "missing.txt" in create("missing.txt", "out.prof", status=255).stderr
    assert Path("out.prof").read_bytes() == before


def test_an_empty_rule_file_is_a_warning():
    apk("base.apk", numbered(0, 1))
    assert "rules.txt holds no rule" in create(rules("rules.txt", []), "out.prof").stderr


def test_a_name_outside_the_basic_plane_is_matched():
    apk("base.apk", ["La/\U0001d49c;->f()V"])
    assert create(rules("rules.txt", ["La/\U0001d49c;->f()V"]), "out.prof").stderr == ""
    assert len(methods_of("out.prof")) == 1


def test_an_apk_under_another_name_filters_all_out_with_a_warning():
    profile("new.prof", 0, 200)
    Path("ref.prof").touch()
    Path("base.apk").rename("app-release.apk")
    done = profman(*merge("ref.prof", "new.prof"), "--apk=app-release.apk", status=7)
    assert "all entries are left out" in done.stderr
