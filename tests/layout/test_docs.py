"""That the docs' links, file names and flags lead somewhere."""

import re

from support import ROOT, hotset


def anchors(page):
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)}


def test_links_in_the_docs():
    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]:
        for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((page.name, path, anchor))
    assert broken == []


def test_source_files_that_the_docs_name():
    named = {name for page in ROOT.glob("docs/*.md")
             for name in re.findall(r"`(\w+/[\w/]+\.(?:c|h|py))`", page.read_text())}
    assert "commands/update/decide.c" in named
    assert [name for name in named
            if not (ROOT / name).exists() and not (ROOT / "src" / name).exists()] == []


def test_command_lines_in_the_docs_have_flags_that_exist():
    used = {}
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        text = page.read_text().replace("\\\n", "")
        for command, rest in re.findall(
                r"(?:^ *|\$ |`|&& )hotset ((?:mlpd |perf |dartino |profgen )?\w+)( [^`\n|&#]*)",
                text, re.MULTILINE):
            used.setdefault(command, set()).update(re.findall(r"--[a-z][\w-]*", rest))
    assert "--min-share" in used["update"] and "--java" in used["perf report"]
    for command, flags in used.items():
        if flags - {"--help"}:
            known = re.findall(r"--[\w-]+", hotset(*command.split(), "--help").stdout)
            assert flags <= {*known, "--help"}, command
