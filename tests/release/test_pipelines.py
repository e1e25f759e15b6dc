"""The shell steps of rules/ci/, run as each service would, against a local bare repository."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest
import yaml

from check.shop import BULK, apk, write
from support import HOTSET, ROOT, hotset, run, tool
from support.git import commit, git

GITHUB, GITLAB = ROOT / "rules/ci/github-actions.yml", ROOT / "rules/ci/gitlab-ci.yml"
REFS = {"branch": "refs/heads/main", "review": "refs/review/1", "tag": "refs/tags/v1"}
GITHUB_CONDITIONS = {
    "github.event_name == 'pull_request'": "review",
    "github.event.pull_request.head.repo.full_name == github.repository": "review",
    "github.event_name != 'pull_request' && github.ref_type == 'branch'": "branch",
    "github.ref_type == 'tag'": "tag"}
GITLAB_CONDITIONS = {
    '$CI_PIPELINE_SOURCE == "merge_request_event"': "review",
    "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH": "branch",
    "$CI_COMMIT_TAG": "tag"}


def github(event, is_first):
    """The depth of the clone, the variables and the shell steps."""
    workflow = yaml.safe_load(GITHUB.read_text())
    steps = [step for step in workflow["jobs"]["profile"]["steps"]
             if "if" not in step or GITHUB_CONDITIONS[step["if"]] == event]
    assert workflow["env"]["REQUIRE_BASE"] == "${{ !inputs.first }}"
    given = {"REQUIRE_BASE": str(not is_first).lower(), "GITHUB_REF_NAME": "v1", "NUMBER": "1",
             "GITHUB_STEP_SUMMARY": "hotset-summary.md"}
    return (steps[0].get("with", {}).get("fetch-depth", 1), workflow["env"] | given,
            [step["run"] for step in steps if "run" in step])


def gitlab(event, is_first):
    pipeline = yaml.safe_load(GITLAB.read_text())
    job, = [job for job in pipeline.values()
            if "rules" in job and GITLAB_CONDITIONS[job["rules"][0]["if"]] == event]
    given = {"CI_COMMIT_TAG": "v1", "HOTSET_REMOTE": origin()}
    if is_first:
        given["REQUIRE_BASE"] = "false"
    steps = pipeline[job["extends"]]["before_script"] + job["script"]
    return 1, pipeline["variables"] | given, steps


def origin():
    return (Path.home() / "origin.git").as_uri()


def run_pipeline(service, event, is_first=False, status=0):
    """Pushes HEAD, and returns the runner's folder and what the steps said."""
    git("push", "-q", origin(), f"HEAD:{REFS[event]}")
    depth, variables, steps = service(event, is_first)
    runner = Path(tempfile.mkdtemp(dir=Path.home(), prefix="a runner"))
    git("init", "-q", cwd=runner)
    git("remote", "add", "origin", origin(), cwd=runner)
    kept_as = REFS[event] if event == "tag" else "refs/remotes/origin/built"
    git("fetch", "-q", *[f"--depth={depth}"] * bool(depth), "origin", f"{REFS[event]}:{kept_as}",
        cwd=runner)
    git("checkout", "-q", "--detach", kept_as, cwd=runner)
    variables["PATH"] = f"{HOTSET.parent}:{runner}/stand-ins:{os.environ['PATH']}"
    done = run("sh", "-ec", "\n".join(steps), cwd=runner, env=os.environ | variables, status=status)
    return runner, done.stderr


def change_profile(rules):
    write("profiles/run.txt", *rules)
    git("add", ".")
    commit()
    return commit("one more, so that a clone of depth 1 sees no record")


@pytest.fixture
def project():
    git("init", "-q", "--bare", Path.home() / "origin.git")
    git("init", "-q")
    shutil.copy(ROOT / "examples/release/hotset.yaml", ".")
    apk()
    write("gradlew", "#!/bin/sh -e", 'mkdir -p "${APK%/*}" "${MAPPING%/*}"', 'cp shop.apk "$APK"',
          'echo "com.shop.Cart -> com.shop.Cart:" >"$MAPPING"').chmod(0o755)
    write("stand-ins/gh", "#!/bin/sh", 'for last; do :; done; cp "$last" comment.md').chmod(0o755)


@pytest.mark.usefixtures("project")
@pytest.mark.parametrize("service", [github, gitlab])
def test_from_the_first_record_to_a_release(service):
    first = change_profile(BULK[:30])
    assert "--require-base" in run_pipeline(service, "branch", status=3)[1]
    run_pipeline(service, "branch", is_first=True)

    second = change_profile(BULK)
    runner, _ = run_pipeline(service, "review")
    summary = (runner / "hotset-summary.md").read_text()
    assert f"from `{first[:7]}`, is **skip**" in summary and "| hot methods | 30 | 10 |" in summary
    assert service is gitlab or (runner / "comment.md").read_text() == summary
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
    _, variables, steps = service("review", False)
    assert variables["NAMES"] == "current" and '--names "$NAMES"' in "".join(steps)


def test_the_workflow_passes_actionlint():
    run(tool("actionlint"), GITHUB)
