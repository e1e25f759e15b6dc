"""The .deb that CPack makes, unpacked away from the checkout, and a plain install."""

import json
import os
from pathlib import Path

import pytest

from support import ROOT, VERSION, git, hotset, run, skip, tool
from support.dex import apk, numbered, rules
from support.installed import BUILD


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    tool("dpkg-shlibdeps")
    tool("file")
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "-B", folder, cwd=BUILD)
    return folder


@pytest.fixture(scope="module")
def prefix(packages):
    run("dpkg-deb", "--extract", *packages.glob("hotset_*.deb"), packages / "root")
    return packages / "root/usr"


def check_main_job(program):
    """Three revisions, with nothing in the environment."""
    git.init()
    apk("app.apk", numbered(0, 400))
    reasons = []
    for count in 200, 210, 300:
        git.commit()
        done = run(program, "update", "--app", "app.apk", "--out", "out", "--json",
                   "--fresh", rules("fresh.txt", numbered(0, count)), env={})
        reasons.append(json.loads(done.stdout)["reason"])
    assert reasons == ["first-profile", "small-delta", "new-methods"]
    assert len(Path("out/methods.txt").read_text().splitlines()) == 300
    assert Path("out/reference.prof").read_bytes().startswith(b"pro\x00015\x00")


def test_the_package_has_the_programs_version(packages, prefix):
    assert list(packages.glob(f"hotset_{VERSION}_*.deb"))
    assert (prefix / "share/hotset/gradle-glue/version.txt").read_text().strip() == VERSION


def test_it_runs_the_main_job(prefix):
    check_main_job(prefix / "bin/hotset")


def test_so_does_a_build_from_a_clone(tmp_path):
    if not (ROOT / ".git").exists():
        skip("the project is not in a git repository")
    clone = tmp_path / "a clone"
    git.git("clone", "-q", "--depth=1", ROOT.as_uri(), clone)
    # A compiler warns of other things when it builds for size.
    run("cmake", "-S", clone, "-B", clone / "build", "-G", "Ninja", "-DBUILD_TESTING=OFF",
        "-DCMAKE_BUILD_TYPE=MinSizeRel", "-DHOTSET_WERROR=ON")
    run("cmake", "--build", clone / "build")
    run("cmake", "--install", clone / "build", "--prefix", tmp_path / "installed")
    run("rm", "-rf", clone)
    check_main_job(tmp_path / "installed/bin/hotset")


def test_the_drop_ins_are_there_but_not_on_path(prefix):
    assert os.listdir(prefix / "bin") == ["hotset"]
    links = sorted((prefix / "libexec/hotset").iterdir())
    assert [link.name for link in links] == ["aprofutil", "profgen", "profman"]
    for link in links:
        assert link.resolve() == prefix / "bin/hotset"
        called = run(link, "--help", status=None)
        named = hotset(link.name, "--help", status=called.returncode)
        assert (called.stdout, called.stderr) == (named.stdout, named.stderr)


def test_it_has_the_manual_the_schemas_and_the_rules(prefix):
    share = prefix / "share"
    assert (share / "man/man1/hotset.1").read_text() == hotset("manpage").stdout
    for shell, path in [("bash", "bash-completion/completions/hotset"), ("zsh", "zsh/*/_hotset"),
                        ("fish", "fish/vendor_completions.d/hotset.fish")]:
        assert next(share.glob(path)).read_text() == hotset("completion", shell).stdout
    for folder in "schemas", "rules":
        assert sorted(os.listdir(share / "hotset" / folder)) == sorted(os.listdir(ROOT / folder))


def test_the_deb_takes_its_libraries_from_debian(packages, prefix):
    depends = run("dpkg-deb", "--field", *packages.glob("*.deb"), "Depends").stdout
    assert all(name in depends for name in ("libgit2", "libzip", "libyaml", "libc6"))
    assert sorted(os.listdir(prefix)) == ["bin", "libexec", "share"]
    assert (prefix / "share/zsh/vendor-completions/_hotset").exists()
