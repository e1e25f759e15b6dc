"""Each kind of text input gives the clean file's result, or a message that names the cause."""

import gzip
import json

import pytest

from dartino.programs import first_form, save, ticks
from support import hotset
from support.dex import apk, rules

TEXT = ["--to", "text", "-o", "-"]
INFO = json.dumps(first_form(("Shop", "größe"), (None, "main")), indent=1, ensure_ascii=False)
CONFIG = "schema: 1\ntargets:\n  shop:\n    store: none\n    fresh: all.txt\n    app: app.apk\n"
KINDS = {
    "rules": ("La;\nHSLa;->größe()V\n", ["convert", "input", *TEXT]),
    "mapping": ("Shop -> a:\n    void größe() -> a\nTill -> b:\n",
                ["convert", "all.txt", "--app", "app.apk", "--mapping", "input", *TEXT]),
    "mono": ("[App]Shop\n[App]Shop:Größe void()\n", ["convert", "input", *TEXT]),
    "ticks": (ticks(2, 1), ["convert", "input", "--app", "info", *TEXT]),
    "info": (INFO + "\n", ["convert", "ticks", "--app", "input", *TEXT]),
    "config": (CONFIG + "    out: größe\n    force: true\n",
               ["update", "--config", "input", "--dry-run", "--json"]),
}


@pytest.fixture(autouse=True)
def other_inputs(scratch):
    apk("app.apk", ["La;->a()V"])
    rules("all.txt", ["HL**;->**(**)**"], "")
    save("info", INFO)
    save("ticks", ticks(2, 1))


def given(kind, content, **options):
    save("input", content)
    return hotset(*KINDS[kind][1], **options)


def refusal(kind, content):
    return given(kind, content, status=2 if kind == "config" else 3).stderr


@pytest.mark.parametrize("kind", KINDS)
def test_line_endings_and_blanks_change_nothing(kind):
    text = KINDS[kind][0]
    clean = given(kind, text).stdout
    assert len(clean.splitlines()) >= 1
    for saved in ("\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.strip(),
                  text.replace("\n", " \r\r\n\n")):
        done = given(kind, saved)
        assert (done.stdout, done.stderr) == (clean, "")


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_in_another_form(kind):
    text = KINDS[kind][0]
    assert "Git LFS" in refusal(kind, "version https://git-lfs.github.com/spec/v1\nsize 9\n")
    assert "gzip" in refusal(kind, gzip.compress(text.encode()))
    assert "is empty" in given(kind, "", status=0 if kind == "mapping" else None).stderr
    if kind == "config":
        assert given(kind, text.encode("utf-16")).stdout == given(kind, text).stdout
        assert "UTF-16" in refusal(kind, text.encode("utf-16-le"))
    else:
        assert "UTF-16" in refusal(kind, text.encode("utf-16"))


@pytest.mark.parametrize("kind", ["rules", "mapping", "mono", "config"])
@pytest.mark.parametrize("form, cause", [
    ("\x1b[32m{}\x1b[0m", "colour codes"), ("{}\n\x1a", "Ctrl-Z"), ("{}\xa0", "no-break space"),
    ("{}\u200b", "zero-width space"), ("<<<<<<< HEAD\n{}\n", "merge conflict"),
])
def test_what_cannot_be_seen_is_named(kind, form, cause):
    *lines, last = KINDS[kind][0].splitlines()
    assert cause in refusal(kind, "\n".join([*lines, form.format(last)]))


@pytest.mark.parametrize("kind", ["rules", "mapping", "mono", "config"])
def test_a_windows_code_page(kind):
    assert "not UTF-8" in given(kind, KINDS[kind][0].encode("cp1252"), status=None).stderr


@pytest.mark.parametrize("word, reason", [("True", "forced"), ("FALSE", "first-profile")])
def test_yaml_has_three_spellings_of_a_truth(word, reason):
    decision = given("config", f"{CONFIG}    out: out\n    force: {word}\n").stdout
    assert json.loads(decision)["reason"] == reason


@pytest.mark.parametrize("path", [r"build\new", r"build\out", r"C:\Users"])
def test_a_windows_path_in_double_quotes(path):
    assert "single quotes" in refusal("config", f'{CONFIG}    out: "{path}"\n')
