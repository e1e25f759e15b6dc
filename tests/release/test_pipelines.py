"""The shell steps of rules/ci/, run as each service would, against a local bare repository."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from check.shop import BULK, apk, write
from release.github_api import BOT, GitHubApi
from release.services import GITHUB, github, gitlab, gitlab_jobs, origin
from support import HOTSET, ROOT, hotset, run, tool
from support.git import commit, git

REFS = {"branch": "refs/heads/main", "review": "refs/review/1", "tag": "refs/tags/v1"}


@pytest.fixture
def api(monkeypatch):
    tool("gh")
    with GitHubApi() as server:
        for name, value in server.variables().items():
            monkeypatch.setenv(name, value)
        yield server
        server.shutdown()


def check_out(event):
    """Pushes HEAD, and makes a clone of depth 1.

    The way to the remote is in a file that only this clone includes, as actions/checkout keeps its
    token. So a git that hotset started in another repository would not get through.
    """
    git("push", "-q", origin(), f"HEAD:{REFS[event]}")
    runner = Path(tempfile.mkdtemp(dir=Path.home(), prefix="a runner"))
    remote = "/only/by/the/included/file"
    access = write(f"{runner}.config", f'[url "{origin()}"]', f"insteadOf = {remote}")
    git("init", "-q", cwd=runner)
    git("remote", "add", "origin", remote, cwd=runner)
    git("config", f"includeIf.gitdir:{runner}/.git.path", access, cwd=runner)
    kept_as = REFS[event] if event == "tag" else "refs/remotes/origin/built"
    git("fetch", "-q", "--depth=1", "origin", f"{REFS[event]}:{kept_as}", cwd=runner)
    git("checkout", "-q", "--detach", kept_as, cwd=runner)
    return runner


def run_steps(steps, runner, status=0):
    """Stops at the first step that fails, and returns what that or the last one said."""
    # The clone belongs to another user than the image's.
    common = {"PATH": f"{runner}/stand-ins:{HOTSET.parent}:{os.environ['PATH']}",
              "GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
    for step in steps:
        done = run(*step.shell, step.script, cwd=runner, env=os.environ | step.variables | common,
                   status=None)
        if done.returncode:
            break
    assert done.returncode == status, f"{step.script}\n{done.stderr}"
    return done.stderr


def run_pipeline(service, event, is_first=False, status=0):
    """Returns the runner's folder and what the steps said."""
    runner = check_out(event)
    return runner, run_steps(service(event, is_first), runner, status)


def change_profile(rules):
    write("profiles/run.txt", *rules)
    git("add", ".")
    commit()
    return commit("one more, so that a clone of depth 1 sees no record")


@pytest.fixture
def project(api):
    git("init", "-q", "--bare", Path.home() / "origin.git")
    git("config", "--global", "safe.directory", Path.home() / "origin.git")
    git("init", "-q")
    shutil.copy(ROOT / "examples/release/hotset.yaml", ".")
    apk()
    write("gradlew", "#!/bin/sh -e", 'mkdir -p "${APK%/*}" "${MAPPING%/*}"', 'cp shop.apk "$APK"',
          'echo "com.shop.Cart -> com.shop.Cart:" >"$MAPPING"').chmod(0o755)


@pytest.mark.usefixtures("project")
@pytest.mark.parametrize("service", [github, gitlab])
def test_from_the_first_record_to_a_release(service, api):
    first = change_profile(BULK[:30])
    assert "--require-base" in run_pipeline(service, "branch", status=3)[1]
    run_pipeline(service, "branch", is_first=True)

    second = change_profile(BULK)
    runner, _ = run_pipeline(service, "review")
    summary = (runner / "hotset-summary.md").read_text()
    assert f"from `{first[:7]}`, is **skip**" in summary and "| hot methods | 30 | 10 |" in summary
    assert service is gitlab or api.bodies()[0].endswith(summary)
    assert len((runner / "app/src/main/baselineProfiles/hotset.txt").read_text().split()) == 30
    hotset("sync", origin(), "--no-push")
    assert second not in hotset("log", "--json").stdout

    run_pipeline(service, "branch")
    hotset("sync", origin(), "--no-push")
    assert second in hotset("log", "--json").stdout

    commit("a release")
    runner, _ = run_pipeline(service, "tag")
    assert hotset("convert", runner / "release/app-release.dm", "--app", "shop.apk", "--to", "text",
                  "-o", "-").stdout.split() == sorted(BULK[:30])


@pytest.mark.usefixtures("project")
@pytest.mark.parametrize("service", [github, gitlab])
def test_the_build_gets_current_names_and_the_startup_list(service):
    write("profiles/startup-prof.txt", *BULK[:5])
    change_profile(BULK[:30])
    run_pipeline(service, "branch", is_first=True)
    runner, _ = run_pipeline(service, "review")
    folder = runner / "app/src/main/baselineProfiles"
    assert {path.name: len(path.read_text().split()) for path in folder.iterdir()} == {
        "hotset.txt": 30, "startup-prof.txt": 5}
    export, = [step for step in service("review", False) if '--names "$NAMES"' in step.script]
    assert export.variables["NAMES"] == "current"


def comment(summary, status=0, **workflow):
    write("build/hotset/summary.md", summary)
    step, = [step for step in github("review", False, **workflow) if "gh " in step.script]
    return run_steps([step], Path.cwd(), status)


def test_the_workflow_edits_only_its_own_comment(api):
    for number in range(120):
        api.add("reviewer", f"remark {number}")
    comment("first")
    ours = api.comments[-1]
    api.add("reviewer", ours["body"])
    api.add(BOT, "another workflow's report")
    comment("a second app's", workflow_file="hotset-wear.yml")
    before = api.bodies()

    comment('second, with `$(date)`, "quotes" and a \\n')
    assert ours["body"].endswith('\nsecond, with `$(date)`, "quotes" and a \\n\n')
    assert len(before) == 124 and before[-1].endswith("a second app's\n")
    assert api.bodies() == [*before[:120], ours["body"], *before[121:]]


def test_comments_that_cannot_be_listed_bring_no_second_one(api):
    api.is_listing_down = True
    assert "HTTP 500" in comment("text", status=1)
    assert not api.comments


def test_a_summary_that_fails_fails_its_step():
    write("stand-ins/hotset", "#!/bin/sh", 'test "$1" != summary || exit 3').chmod(0o755)
    Path("build/hotset").mkdir(parents=True)
    step, = [step for step in github("review", False) if "hotset summary" in step.script]
    run_steps([step], Path.cwd(), status=3)


def test_the_job_for_the_first_record_holds_up_no_pipeline():
    """A job that is manual by a rule blocks the later stages, unless it may fail."""
    manual, = [job for job in gitlab_jobs("branch") if job.get("when") == "manual"]
    assert manual["allow_failure"]


def test_the_workflow_passes_actionlint():
    run(tool("actionlint"), GITHUB)
