"""What CPack makes, unpacked away from the checkout."""

import json
import os
import re
from pathlib import Path

import pytest

from support import ROOT, VERSION, git, hotset, run, skip, tool
from support.dex import apk, numbered, rules
from support.installed import BUILD

SYSTEM_LIBRARY = r"(linux-vdso|.*ld-linux.*|lib(c|dl|m|pthread|resolv|rt))\.so.*"


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    tool("dpkg-shlibdeps")
    tool("file")
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "-B", folder, cwd=BUILD)
    return folder


@pytest.fixture(scope="module")
def deb(packages):
    run("dpkg-deb", "--extract", *packages.glob("hotset_*.deb"), packages / "root")
    return packages / "root/usr"


@pytest.fixture(scope="module")
def archive(packages):
    folder = packages / "moved some where"
    folder.mkdir()
    run("tar", "-xf", *packages.glob("hotset-*.tar.gz"), "--strip-components=1", "-C", folder)
    return folder


@pytest.fixture(params=["deb", "archive"])
def prefix(request):
    return request.getfixturevalue(request.param)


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


def libraries_of(program):
    """What an update loads, by name. It is more than ldd would say."""
    git.init()
    git.commit()
    done = run(program, "update", "--app", apk("app.apk", numbered(0, 9)), "--out", "out",
               "--fresh", rules("fresh.txt", numbered(0, 9)), env={"LD_DEBUG": "libs"})
    return {Path(path).name: path for path in re.findall(r"calling init: (.*)", done.stderr)}


def test_the_packages_have_the_programs_version(packages, prefix):
    assert list(packages.glob(f"hotset_{VERSION}_*.deb"))
    assert list(packages.glob(f"hotset-{VERSION}-*.tar.gz"))
    assert (prefix / "share/hotset/gradle-glue/version.txt").read_text().strip() == VERSION


def test_it_runs_the_main_job(prefix):
    check_main_job(prefix / "bin/hotset")


def test_so_does_a_build_from_a_clone(tmp_path):
    if not (ROOT / ".git").exists():
        skip("the project is not in a git repository")
    clone = tmp_path / "a clone"
    git.git("clone", "-q", "--depth=1", ROOT.as_uri(), clone)
    # Unoptimised, to save time.
    run("cmake", "-S", clone, "-B", clone / "build", "-G", "Ninja", "-DBUILD_TESTING=OFF",
        "-DCMAKE_BUILD_TYPE=None")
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


def test_the_archive_loads_only_the_c_library_from_the_system(archive):
    found = libraries_of(archive / "bin/hotset")
    own = {name: path for name, path in found.items() if not re.fullmatch(SYSTEM_LIBRARY, name)}
    assert sorted(own) == sorted(os.listdir(archive / "lib/hotset"))
    assert {Path(path).resolve().parent for path in own.values()} == {archive / "lib/hotset"}


def test_each_library_in_the_archive_has_its_notice(archive, deb):
    notices = archive / "share/doc/hotset/third-party"
    texts = {notice.read_bytes() for notice in notices.glob("*.txt")}
    on_system = libraries_of(deb / "bin/hotset")
    for name in os.listdir(archive / "lib/hotset"):
        path = os.path.realpath(on_system[name]).removeprefix("/usr")
        package = run("dpkg-query", "-S", path, "/usr" + path, status=None).stdout.split(":")[0]
        assert Path(f"/usr/share/doc/{package}/copyright").read_bytes() in texts, name
    assert "LINKING EXCEPTION" in next(notices.glob("libgit2_*")).read_text()
    assert "Apache License" in (notices / "common-licenses/Apache-2.0").read_text()


def test_what_is_linked_statically_has_its_notice(prefix):
    assert list(prefix.glob("share/doc/hotset/third-party/libiberty_*.txt"))


def test_the_deb_takes_its_libraries_from_debian(packages, deb):
    depends = run("dpkg-deb", "--field", *packages.glob("*.deb"), "Depends").stdout
    assert all(name in depends for name in ("libgit2", "libzip", "libyaml", "libc6"))
    assert sorted(os.listdir(deb)) == ["bin", "libexec", "share"]
    assert (deb / "share/zsh/vendor-completions/_hotset").exists()
