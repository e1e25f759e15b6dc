"""Random months of a team with three clones. The model only knows which changes reached main."""

import os
import random
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from store import team
from store.records import methods, update_words
from support import hotset
from support.git import git

SEEDS = range(*map(int, os.environ.get("HOTSET_SEEDS", "0 4").split()))
STEPS = 45


@dataclass
class Branch:
    name: str
    home: str  # the clone that it is worked on in
    entries: set = field(default_factory=set)
    has_merged_main: bool = False


class Month:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        # With no step, all commits have one date, as a script's have.
        self.tick = team.clock(step=self.chance.choice([0, 1, 3600]))
        self.tick()
        team.start()
        self.laptops = [".", team.clone("laptop")]
        self.runner = team.clone("runner", f"--depth={self.chance.choice([1, 1, 2])}")
        self.lines = iter(self.chance.sample(range(0, team.LINES, 2), team.LINES // 2))
        self.names = (f"n{number}" for number in range(10_000))
        self.branches, self.on_main = [], set()

    def change(self, cwd):
        if self.chance.random() < 0.6:
            team.edit(next(self.lines), cwd=cwd)
        else:
            team.add(next(self.names), cwd=cwd)

    def update(self, cwd):
        name = next(self.names)
        compiles = f"--force={self.chance.choice(['true', 'false'])}"
        hotset(*[compiles if word == "--force" else word for word in update_words(name)], cwd=cwd)
        return name

    def pull_main(self, cwd):
        git("fetch", "-q", "--prune", cwd=cwd)
        git("checkout", "-q", "-B", "main", "origin/main", cwd=cwd)
        return cwd

    def visit(self):
        branch = self.chance.choice(self.branches) if self.branches else self.start_branch()
        git("checkout", "-q", branch.name, cwd=branch.home)
        return branch

    def commit_on_main(self):
        cwd = self.pull_main(self.chance.choice(self.laptops))
        self.change(cwd)
        team.push(cwd=cwd)

    def record_on_main(self):
        """A laptop may be behind, both in its commits and in its records."""
        cwd = self.chance.choice(self.laptops)
        git("checkout", "-q", "main", cwd=cwd)
        self.on_main.add(self.update(cwd))

    def run_pipeline(self):
        """Its records are pushed by a later step, so it overlaps with others."""
        branch = self.chance.choice([None, None, *self.branches])
        if branch:
            team.push(branch.name, cwd=branch.home)
        recent = git("rev-list", "-3", "main", cwd="../hub.git").split()
        git("fetch", "-q", "--depth=1", "origin",
            branch.name if branch else self.chance.choice(recent), cwd=self.runner)
        git("checkout", "-q", "--detach", "FETCH_HEAD", cwd=self.runner)
        team.sync("--no-push", cwd=self.runner)
        (branch.entries if branch else self.on_main).add(self.update(self.runner))

    def start_branch(self):
        branch = Branch(next(self.names), self.pull_main(self.chance.choice(self.laptops)))
        git("checkout", "-qb", branch.name, cwd=branch.home)
        self.change(branch.home)
        self.branches.append(branch)
        return branch

    def work_on_branch(self):
        branch = self.visit()
        self.change(branch.home)

    def record_on_branch(self):
        branch = self.visit()
        branch.entries.add(self.update(branch.home))

    def rewrite_branch(self):
        branch = self.visit()
        cwd = branch.home
        git("fetch", "-q", cwd=cwd)
        way = self.chance.choice(["amend", "rebase", "merge"])
        if way == "amend":
            git("commit", "-q", "--amend", "-m", next(self.names), cwd=cwd)
        elif way == "merge" or branch.has_merged_main:
            git("merge", "-q", "--no-edit", "origin/main", cwd=cwd)
            branch.has_merged_main = True
        else:
            git("rebase", "-q", "origin/main", cwd=cwd)

    def land_branch(self):
        branch = self.visit()
        cwd = branch.home
        way = self.chance.choice(["merge", "squash", "squash"] +
                                 ["rebase", "pick"] * (not branch.has_merged_main))
        self.pull_main(cwd)
        if way == "merge":
            git("merge", "-q", "--no-ff", "--no-edit", branch.name, cwd=cwd)
        elif way == "squash":
            team.squash(branch.name, cwd=cwd)
        elif way == "pick":
            git("cherry-pick", f"main..{branch.name}", cwd=cwd)
        else:
            git("rebase", "-q", "main", branch.name, cwd=cwd)
            git("checkout", "-q", "-B", "main", cwd=cwd)
        team.push(cwd=cwd)
        self.on_main |= branch.entries
        self.delete(branch)

    def abandon_branch(self):
        if self.branches:
            self.delete(self.chance.choice(self.branches))

    def delete(self, branch):
        self.branches.remove(branch)
        git("checkout", "-q", "main", cwd=branch.home)
        git("branch", "-qD", branch.name, cwd=branch.home)
        git("update-ref", "-d", f"refs/heads/{branch.name}", cwd="../hub.git")
        if self.chance.random() < 0.5:
            git("fetch", "-q", "--prune", cwd=branch.home)
            git("reflog", "expire", "--expire=now", "--all", cwd=branch.home)
            git("gc", "-q", "--prune=now", cwd=branch.home)

    def sync(self):
        team.sync(cwd=self.chance.choice([*self.laptops, self.runner]))

    def prune(self):
        hotset("prune", "--keep=0", "--keep-days=0", cwd=self.chance.choice(self.laptops))

    def live(self):
        steps = {self.commit_on_main: 3, self.record_on_main: 2, self.run_pipeline: 4,
                 self.start_branch: 2, self.work_on_branch: 3, self.record_on_branch: 4,
                 self.rewrite_branch: 3, self.land_branch: 3, self.abandon_branch: 1, self.sync: 4,
                 self.prune: 2}
        for step in self.chance.choices(list(steps), list(steps.values()), k=STEPS):
            self.tick()
            print(step.__name__)
            step()
        clones = self.chance.sample([*self.laptops, self.runner], 3)
        for cwd in clones + clones[:2]:
            team.sync(cwd=cwd)


def held(cwd):
    """The reference and pending together are what a forced compile lists."""
    out = Path.home() / "held"
    hotset("update", "--force", "--no-record", "--out", out, cwd=cwd)
    return {line.split("->")[1].split("(")[0] for line in (out / "methods.txt").read_text().split()}


@pytest.mark.parametrize("seed", SEEDS)
def test_main_has_the_entries_of_every_change_that_reached_it_and_no_others(seed):
    month = Month(seed)
    month.live()
    assert month.on_main
    shutil.rmtree(month.runner)
    fresh = team.clone("runner", "--depth=1")
    team.sync("--no-push", cwd=fresh)
    for cwd in [fresh, *map(month.pull_main, month.laptops)]:
        assert held(cwd) == month.on_main, cwd
    assert methods(cwd=fresh) == methods()
