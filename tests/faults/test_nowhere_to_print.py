"""Standard output is a full disk, a pipe that nobody reads, or closed."""

import os
import re
import resource
import subprocess
from pathlib import Path

import pytest

from dartino import programs
from faults.jobs import later_update
from mlpd import log_writer as log
from perf import recordings
from support import HOTSET, git, hotset
from support.dex import archive, numbered, rules
from support.mono import profile_of, profiler
from support.runs import listed, state

# Each prints something. FILE is where it writes, if not to standard output.
COMMANDS = """\
--help
--version
update
update app --emit text=FILE
export app --out exported
export app --out exported --emit text=FILE
embed base.apk --target app -o FILE
log app
show fresh/rules.txt
convert fresh/rules.txt --to text -o FILE
diff fresh/rules.txt out/wear/methods.txt
size fresh/rules.txt --app base.apk
explain m00001 --target app
report app -o FILE
summary out/app/decision.json
check twice.txt --json
tally fresh/rules.txt -o FILE
sync --store store other
prune --dry-run
capture --port PORT -o FILE
mlpd calls made.mlpd
mlpd report made.mlpd
mlpd events made.mlpd
perf report perf.data
perf dump perf.data
perf merge perf.data perf.data -o FILE
dartino convert info FILE --to json
dartino frames 32 double info
dartino ticks ticks info
profman --dump-only --profile-file=fresh/device.prof
profman --dump-classes-and-methods --profile-file=fresh/device.prof --apk=base.apk
profman --generate-test-profile=FILE
profman --create-profile-from=fresh/rules.txt --apk=base.apk --dex-location=base.apk \
--reference-profile-file=FILE
profgen --help
profgen bin fresh/rules.txt --apk base.apk --output FILE
profgen dumpProfile -p out/app/reference.prof -a base.apk -o FILE
profgen expandWildcards -p fresh/rules.txt -o FILE classes.jar
profgen extractProfile -a embedding.apk -odm FILE
profgen print -p fresh/rules.txt -a base.apk
aprofutil --help
aprofutil -a app.aprof
aprofutil -o FILE app.aprof
completion bash
completion fish
completion zsh
manpage
""".splitlines()
# These write a file of a fixed name, and messages.
SILENT = {"init", "profgen validate"}


def prepare():
    later_update("store")
    Path("other").mkdir()
    Path("twice.txt").write_text("La;\n")
    Path("trace").write_text("Frame  0: Function(216) Bytecode(3)\n")
    programs.save("info", programs.first_form(("Shop", None), ("Shop", "sell")))
    programs.save("ticks", programs.ticks(1, 1))
    log.write(log.header(), log.buffer(log.jit("A:b ()"), log.enter(), log.leave()))
    recordings.write([recordings.mmap("/lib.so", 0x1000), recordings.sample(0x1100)],
                     [recordings.entry("/lib.so", [(0x100, 16, "f")])])
    profile_of("App Main run").save("app.aprof")
    archive("classes.jar", {})
    for to in "art-010", "profm":
        hotset("convert", "fresh/rules.txt", "--app=base.apk", "--to", to, "-o", to)
    archive("embedding.apk", {"assets/dexopt/baseline.prof": Path("art-010").read_bytes(),
                              "assets/dexopt/baseline.profm": Path("profm").read_bytes()})


def call(command, file, **options):
    with open("trace", "rb") as trace, profiler(Path("app.aprof").read_bytes()) as port:
        words = command.replace("FILE", file).replace("PORT", str(port)).split()
        return subprocess.run([HOTSET, *words], stdin=trace, stderr=subprocess.PIPE, text=True,
                              timeout=60, check=False, **options)


def test_no_command_claims_success():
    prepare()
    unread, pipe = os.pipe()
    os.close(unread)
    wrong = []
    with open("/dev/full", "wb") as full:
        for command in COMMANDS:
            healthy = call(command, "/dev/stdout", stdout=subprocess.PIPE, errors="replace")
            if healthy.returncode or not healthy.stdout:
                wrong.append((command, "it must print and succeed", healthy.stderr))
            faults = [("No space left", "/dev/stdout", {"stdout": full}),
                      ("Broken pipe", "/dev/stdout", {"stdout": pipe}),
                      ("Bad file descriptor", "/dev/stdout", {"preexec_fn": lambda: os.close(1)})]
            if "FILE" in command:
                faults.append(("No space left", "/dev/full", {"stdout": subprocess.DEVNULL}))
            for cause, file, options in faults:
                done = call(command, file, **options)
                is_drop_in = command.startswith(("profman", "profgen", "aprofutil"))
                if not (done.returncode > 0 if is_drop_in else done.returncode == 4
                        ) or cause not in done.stderr:
                    wrong.append((command, cause, done.returncode, done.stderr))
    os.close(pipe)
    assert not wrong, "\n".join(map(str, wrong))


@pytest.mark.parametrize("flags", [[], ["--json"], ["--store=records"]])
def test_an_update_that_cannot_print_changes_nothing(flags):
    git.init()
    command = [HOTSET, "update", "--fresh=a.txt", "--out=out", *flags]
    rules("a.txt", numbered(0, 5))
    hotset(*command[1:])
    git.commit()
    rules("a.txt", numbered(0, 500))
    unread, pipe = os.pipe()
    os.close(unread)
    before = state()
    with open("/dev/full", "wb") as full:
        for options in {"stdout": full}, {"stdout": pipe}, {"preexec_fn": lambda: os.close(1)}:
            assert subprocess.run(command, check=False, **options).returncode == 4
            assert state() == before
    os.close(pipe)
    assert "new-methods" in hotset(*command[1:]).stdout and len(listed()) == 500


def test_an_update_that_has_recorded_does_not_fail_for_its_last_line():
    """The log has room for the verdict, which is printed first, and for no more."""
    git.init()
    flags = ["update", "--fresh", rules("a.txt", numbered(0, 5)), "--out=out"]
    verdict = hotset(*flags, "--dry-run").stdout.split("  wrote")[0]
    limit = 1 << 20
    with open("log", "ab") as log_file:
        log_file.truncate(limit - len(verdict))
        done = subprocess.run(
            [HOTSET, *flags], stdout=log_file, stderr=subprocess.PIPE, text=True, check=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert "its summary is cut short" in done.stderr
    assert len(listed()) == 5 and "first-profile" in hotset("log").stdout


def names_below(*words):
    section = re.search(r"^Commands.*?\n\n", hotset(*words, "--help").stdout, re.M | re.S)
    return re.findall(r"^  (\S+)", section[0], re.M) if section else []


def test_every_command_is_tried():
    names = [name for first in names_below() for name in
             [f"{first} {second}" for second in (names_below(first) if first != "profman" else [])]
             or [first]]
    assert {name for name in names
            if not any(f"{command} ".startswith(f"{name} ") for command in COMMANDS)} == SILENT
