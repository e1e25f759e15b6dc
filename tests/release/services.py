"""What GitHub Actions and GitLab CI make of the files in rules/ci/, as far as those use them."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from release.github_api import NUMBER, REPOSITORY
from support import ROOT

GITHUB, GITLAB = ROOT / "rules/ci/github-actions.yml", ROOT / "rules/ci/gitlab-ci.yml"
GITHUB_CONDITIONS = {
    "github.event_name == 'pull_request'": "review",
    "github.event.pull_request.head.repo.full_name == github.repository": "review",
    "github.event_name != 'pull_request' && github.ref_type == 'branch'": "branch",
    "github.ref_type == 'tag'": "tag"}
GITLAB_CONDITIONS = {
    '$CI_PIPELINE_SOURCE == "merge_request_event"': "review",
    "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH": "branch",
    "$CI_COMMIT_TAG": "tag"}


@dataclass
class Step:
    """One shell, and the variables that the service gives it."""

    shell: list
    script: str
    variables: dict


def origin():
    return (Path.home() / "origin.git").as_uri()


def github(event, is_first, workflow_file="hotset.yml"):
    """In a container, each step gets its own `sh -e`, in which a pipe hides a failure."""
    workflow = yaml.safe_load(GITHUB.read_text())
    expressions = {"!inputs.first": str(not is_first).lower(), "github.token": "a-token",
                   "github.event.number": str(NUMBER)}
    given = {"GITHUB_REF_NAME": "v1", "GITHUB_STEP_SUMMARY": "hotset-summary.md",
             "GITHUB_WORKFLOW_REF":
                 f"{REPOSITORY}/.github/workflows/{workflow_file}@refs/pull/{NUMBER}/merge"}

    def variables_of(step):
        return given | {name: re.sub(r"\${{ (.*?) }}", lambda found: expressions[found[1]], value)
                        for name, value in (workflow["env"] | step.get("env", {})).items()}

    return [Step(["sh", "-ec"], step["run"], variables_of(step))
            for step in workflow["jobs"]["profile"]["steps"]
            if "run" in step and ("if" not in step or GITHUB_CONDITIONS[step["if"]] == event)]


def gitlab_jobs(event):
    """Each job of the event's pipeline, with what it extends and its first matching rule."""
    pipeline = yaml.safe_load(GITLAB.read_text())

    def extended(job):
        parent = extended(pipeline[job["extends"]]) if "extends" in job else pipeline
        return parent | job | {"variables": parent["variables"] | job.get("variables", {})}

    jobs = [extended(job) for name, job in pipeline.items() if "extends" in job and name[0] != "."]
    return [job | job["rules"][0] for job in jobs
            if GITLAB_CONDITIONS[job["rules"][0]["if"]] == event]


def gitlab(event, is_first):
    """A new namespace allows no pipeline variables, so a user can only start a manual job.

    A job is one shell. Protected variables reach only protected refs, here the default branch.
    """
    job, = [job for job in gitlab_jobs(event) if (job.get("when") == "manual") == is_first]
    given = {"branch": {"HOTSET_REMOTE": origin()}, "review": {}, "tag": {"CI_COMMIT_TAG": "v1"}}
    script = ["export CI_PROJECT_DIR=$PWD", *job["before_script"], *job["script"]]
    return [Step(["bash", "-eo", "pipefail", "-c"], "\n".join(script),
                 job["variables"] | given[event])]
