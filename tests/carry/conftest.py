from pathlib import Path

import pytest

from carry import shop
from support.dex import rules
from support.git import commit, init
from support.runs import update


@pytest.fixture(scope="session")
def builds(tmp_path_factory):
    return shop.assemble(tmp_path_factory.mktemp("builds"))


@pytest.fixture
def app(builds):
    def flags(name):
        mapping = builds / f"{name}.txt"
        return ["--app", builds / f"{name}.dex"] + ["--mapping", mapping] * mapping.exists()
    return flags


@pytest.fixture
def step(app):
    """Commits, and updates with a build and perhaps some fresh entries."""
    init()

    def run(name, *flags, fresh=()):
        commit(name)
        given = ["--fresh", rules(Path.home() / "fresh.txt", fresh)] if fresh else []
        return update(*app(name), *given, *flags)
    return run
