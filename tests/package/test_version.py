"""The version is written in gradle-glue/version.txt, and nowhere else."""

import re

from support import ROOT, VERSION, hotset, run, skip

# These name past releases.
HISTORY = [":!tests/upgrade", ":(exclude,icase)*upgrad*.md", ":!CHANGELOG.md"]


def files_with(pattern):
    if not (ROOT / ".git").exists():
        skip("the project is not in a git repository")
    done = run("git", "grep", "-IlE", pattern, "--", ".", *HISTORY, cwd=ROOT, status=None)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout.splitlines()


def test_the_program_prints_it():
    assert hotset("--version").stdout.split()[:2] == ["hotset", VERSION]


def test_no_other_file_has_it():
    # Not as a part of a longer number, such as an address.
    written = rf"(^|[^0-9.]){re.escape(VERSION)}\.?($|[^0-9.])"
    assert files_with(written) == ["gradle-glue/version.txt"]


def test_no_page_or_example_asks_for_another():
    asking = r"(dev\.hotset|rules_hotset|Hotset\.MSBuild)\W+[Vv]ersion\W+[0-9]+\.[0-9]"
    assert files_with(asking) == []


def test_the_msbuild_example_floats_within_it():
    major = VERSION.partition(".")[0]
    example = (ROOT / "examples/msbuild/Greeter.csproj").read_text()
    assert f'Include="Hotset.MSBuild" Version="{major}.*"' in example
