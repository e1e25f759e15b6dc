"""The manual page as groff shows it, and the completions in the real shells."""

import os
import pty
import re
import select
import shlex
import subprocess
from pathlib import Path

import pytest

from support import hotset, run, tool

DROP_INS = {"aprofutil", "profgen", "profman"}

# What is typed before a tab, and the last word after it.
COMPLETED = [
    ("upd", "update"),
    ("--vers", "--version"),
    ("dartino ti", "ticks"),
    ("update --require-b", "--require-base"),
    ("update default --force --dry", "--dry-run"),
    ("update --credit st", "stack"),
    ("update --credit=st", "--credit=stack"),
    ("update --store no", "none"),
    ("update --app my", "my app.apk"),
    ("update --app=my", "--app=my app.apk"),
    ("update --min-new-methods my", "my"),
    ("dartino convert a b --to j", "json"),
    ("convert a -o my", "my app.apk"),
    ("show my", "my app.apk"),
    ("show --require-b", "--require-b"),
]


def flags_by_command(*words):
    """What --help lists, for these words and each command below them."""
    text = hotset(*words, "--help").stdout
    yield words, re.findall(r"^  (?:-\w, )?(--[\w-]+)", text.partition("\nFlags:\n")[2], re.M)
    below = text.partition("of its own:\n")[2].partition("\n\n")[0]
    for name in set(re.findall(r"^  (\S+)", below, re.M)) - DROP_INS:
        yield from flags_by_command(*words, name)


def test_the_page_has_every_command_and_flag():
    done = run(tool("groff"), "-man", "-ww", "-Tascii", "-P-cbou", input=hotset("manpage").stdout)
    assert done.stderr == ""
    _, *parts = re.split(r"^   hotset (.*)\n", done.stdout, flags=re.M)
    sections = dict(zip(parts[::2], parts[1::2]))
    commands = {" ".join(words): flags for words, flags in flags_by_command() if words}
    assert set(sections) == set(commands) | DROP_INS
    assert "--min-new-methods" in commands["update"]
    for name, flags in commands.items():
        assert all(flag in sections[name] for flag in flags), name
    assert r"^com\.example\." in sections["update"]


def type_into(shell, lines):
    """What an interactive shell prints for these keys."""
    terminal, inner = pty.openpty()
    output = b""
    with subprocess.Popen(shell, stdin=inner, stdout=inner, stderr=inner, start_new_session=True,
                          env=os.environ | {"TERM": "xterm", "PS1": "ready> "}) as process:
        try:
            for count, line in enumerate([*lines, ""], 1):
                while len(re.findall(rb"\x1b\[\?2004h", output)) < count:  # the editor starts
                    assert select.select([terminal], [], [], 60)[0], output
                    output += os.read(terminal, 65536)
                os.write(terminal, line.encode() + b"\n")
        finally:
            process.kill()
            os.close(terminal)
            os.close(inner)
    return output.decode()


@pytest.mark.parametrize("shell, flags, setup", [
    ("bash", ["--norc"], "source script/_hotset"),
    ("zsh", ["-f"], "fpath+=($PWD/script); autoload compinit; compinit -u -D"),
    ("zsh", ["-f"], "autoload compinit; compinit -u -D; source script/_hotset"),
])
def test_a_tab_completes(shell, flags, setup):
    Path("my app.apk").touch()
    Path("script").mkdir()
    Path("script/_hotset").write_text(hotset("completion", shell).stdout)
    echo = 'hotset() { for last; do :; done; echo "$last" >> words; }'
    screen = type_into([tool(shell), *flags, "-i"],
                       [setup, echo, *(f"hotset {typed}\t" for typed, _ in COMPLETED)])
    assert Path("words").read_text().splitlines() == [word for _, word in COMPLETED], screen


def offered_by_fish(lines):
    Path("hotset.fish").write_text(hotset("completion", "fish").stdout)
    script = "".join(f"complete -C {shlex.quote('hotset ' + line)}; echo .\n" for line in lines)
    done = run(tool("fish"), "--no-config", "-c",
               "function hotset; end; source hotset.fish\n" + script)
    assert done.stderr == ""
    return [[offer.split("\t")[0] for offer in part.splitlines()]
            for part in re.split(r"^\.\n", done.stdout, flags=re.M)[:-1]]


def test_fish_completes():
    Path("my app.apk").touch()
    offers = offered_by_fish(typed for typed, _ in COMPLETED)
    assert offers == [[] if typed.endswith(word) else [word] for typed, word in COMPLETED]


def test_fish_offers_every_flag():
    commands = [(words, flags) for words, flags in flags_by_command() if words]
    offers = offered_by_fish(" ".join(words) + " --" for words, _ in commands)
    assert [sorted(offer) for offer in offers] == [sorted([*f, "--help"]) for _, f in commands]
