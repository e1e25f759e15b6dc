"""The hooks, run by the real pre-commit inside `git commit`."""

import os
import shutil
from pathlib import Path

import pytest
import yaml

from support import HOTSET, ROOT, run, tool
from support.git import commit, git

RULES = Path("app/src/main/baseline-prof.txt")


@pytest.fixture(autouse=True)
def project(monkeypatch):
    monkeypatch.setenv("PATH", f"{HOTSET.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(Path.home() / "pre-commit"))
    shutil.copytree(ROOT / "examples/pre-commit", ".", dirs_exist_ok=True)
    git("init", "-q")
    git("config", "user.name", "Test")
    git("config", "user.email", "test@example.invalid")
    run(tool("pre-commit"), "install")


def use_published(hook):
    source = Path.home() / "hotset"
    source.mkdir()
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", source)
    git("init", "-q", cwd=source)
    git("add", ".", cwd=source)
    Path(".pre-commit-config.yaml").write_text(yaml.safe_dump(
        {"repos": [{"repo": str(source), "rev": commit(cwd=source), "hooks": [{"id": hook}]}]}))
    git("add", ".")
    commit()


def refused(*arguments):
    return run("git", "commit", "-m", "change", *arguments, status=1).stderr


def test_the_example_refuses_a_lost_required_rule():
    git("add", ".")
    commit()
    RULES.write_text(RULES.read_text().replace("start", "begin"))
    assert "the required rule HSLcom/example/Launcher;->start()V is missing" in refused("-a")


def test_a_commit_that_only_deletes_a_source_file():
    use_published("hotset-check")
    git("rm", "-q", "app/src/main/java/com/example/Feed.kt")
    assert f"{RULES}:6: error: 2 rules name Lcom/example/Feed;" in refused()
    assert f"{RULES}:6" in refused("--", "app/src/main/java")
    RULES.write_text("".join(RULES.read_text().splitlines(True)[:3]))
    git("commit", "-am", "change")


def test_the_fixing_hook():
    use_published("hotset-fix")
    clean = RULES.read_text()
    RULES.write_text(clean + "Lcom/example/Feed;\nLcom/example/Feed$1;\n")
    assert "files were modified by this hook" in refused("-a")
    assert RULES.read_text() == clean.replace("screen\n", "screen\nLcom/example/Feed$1;\n")
    git("commit", "-am", "change")


@pytest.mark.parametrize("hook", ["hotset-check", "hotset-fix", "the example's"])
def test_a_hook_runs_only_where_a_commit_is_being_made(hook):
    """A hook with no `stages` runs in every git hook that the project has installed."""
    if hook.startswith("hotset"):
        use_published(hook)
    kinds = "pre-merge-commit", "commit-msg", "post-commit", "post-checkout"
    run("pre-commit", "install", *[f"--hook-type={kind}" for kind in kinds])

    def runs_in(*command):
        done = run(*command)
        return (done.stdout + done.stderr).count("hotset check")

    git("add", ".")
    assert runs_in("git", "commit", "--allow-empty", "-m", "change") == 1
    assert runs_in("git", "checkout", "-b", "topic") == 0
    topic = git("commit-tree", "-p", "HEAD", "-m", "more", "HEAD^{tree}")
    assert runs_in("git", "merge", "--no-ff", "-m", "merge", topic) == 1
    assert runs_in("pre-commit", "run", "--hook-stage=manual") == 1
