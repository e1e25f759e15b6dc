"""The workflow that tests the archives on real machines."""

import yaml

from support import ROOT, run, tool
from support.archives import PLATFORMS

WORKFLOW = ROOT / ".github/workflows/platforms.yml"


def test_it_passes_actionlint():
    run(tool("actionlint"), WORKFLOW)


def test_every_archive_is_run():
    jobs = yaml.safe_load(WORKFLOW.read_text())["jobs"]
    on_runners = [one["platform"] for one in jobs["archive"]["strategy"]["matrix"]["include"]]
    assert ["linux-x86_64", *on_runners] == PLATFORMS
