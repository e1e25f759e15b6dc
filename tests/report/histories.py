"""A team's history on real apps, and what `log` and `explain` say of each of its runs."""

import json
from dataclasses import dataclass

from explain.asking import explain
from support import git, hotset, shared
from support.dex import rules
from support.runs import update

SKIP = ["--min-new-methods", "99999", "--min-new-classes", "99999"]


@dataclass
class Run:
    revision: str
    number: int  # among those of its revision, from 1
    entries: list  # all that `explain` told right after it


class History:
    def __init__(self):
        git.init()
        self.runs = []

    def update(self, *flags):
        revision = git.git("rev-parse", "HEAD")
        decision = update(*flags)
        number = 1 + sum(run.revision == revision for run in self.runs)
        self.runs.append(Run(revision, number, explain("L")["matches"]))
        return decision

    def logged(self, run):
        """The run's decision, as `log` has it at the end."""
        records = json.loads(hotset("log", "--json").stdout)["records"]
        (record,) = [one for one in records if one["revision"] == run.revision]
        return record["decisions"][run.number - 1]


def counted(numbers):
    """New, leaving and carried, as `log` prints them."""
    return [numbers["new"], numbers["lost"] + numbers["dropped"] + numbers["expired"],
            numbers["carried"]]


def real_history(is_minified):
    """It has a merge of two skips, a revert, and several runs at one commit."""
    def build(version):
        if not is_minified:
            return ["--app", shared(f"corpus/android/shrunk/v{version}-unshrunk.apk")]
        return ["--app", shared(f"corpus/android/shrunk/v{version}.apk"),
                "--mapping", shared(f"corpus/android/shrunk/v{version}-mapping.txt")]

    def fresh(number):
        return ["--fresh", rules(f"run{number}.txt", lines[number::24], "")]

    lines = shared("corpus/android/shrunk/v1-rules.txt").read_text().splitlines()
    v1, v2 = build(1), build(2)
    history = History()
    history.update(*v1, *fresh(0), *fresh(1))
    git.git("checkout", "-qb", "libraries")
    git.commit("Upgrade Guava and Kotlin")
    history.update(*v2, *fresh(2), *SKIP)
    git.git("checkout", "-q", "main")
    git.commit("Record on a tablet")
    history.update(*v1, *fresh(3), *SKIP)
    git.git("merge", "-qm", "Merge the upgrade", "libraries")
    history.update(*v2, *SKIP)
    git.commit("Revert the upgrade")
    history.update(*v1, *SKIP)
    git.commit("Upgrade again")
    history.update(*v2, *fresh(4), *SKIP)
    history.update(*v2, *fresh(5), "--force")
    history.update(*v2, *fresh(6), *SKIP)
    git.commit("Fix a typo")
    history.update(*v2, *SKIP)
    return history
