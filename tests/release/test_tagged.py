"""The profile of a tag, and its .dm files."""

import zipfile
from pathlib import Path

import pytest

from check.shop import BULK, apk, dex, pack, write
from support import hotset
from support.git import commit, git, init

CART = "HLcom/shop/Cart;->total()V"


@pytest.fixture(autouse=True)
def history():
    init()
    hotset("update", "--fresh", write("run.txt", CART, BULK[0]), "--out", "out")
    git("tag", "-am", "release", "v1")
    commit()
    hotset("update", "--fresh", write("run.txt", *BULK), "--out", "out", "--force")


def export(*arguments):
    hotset("export", "--revision", "v1", "--out", "release", *arguments)
    return sorted(str(path.relative_to("release")) for path in Path("release").rglob("*.dm"))


def rules_in(dm, app):
    return hotset("convert", dm, "--app", app, "--to", "text", "-o", "-").stdout.split()


def test_a_dm_for_each_version_that_devices_read():
    app = apk("my shop-1.0.apk")
    assert export("--app", app) == ["api-28-30/my shop-1.0.dm", "my shop-1.0.dm"]
    for folder, version in [("release", b"015"), ("release/api-28-30", b"010")]:
        with zipfile.ZipFile(f"{folder}/my shop-1.0.dm") as dm:
            assert dm.namelist() == ["primary.prof", "primary.profm"]
            assert dm.read("primary.prof")[4:7] == version
        assert rules_in(f"{folder}/my shop-1.0.dm", app) == [BULK[0], CART]


def test_each_split_gets_its_own_part():
    pack("base.apk", {"classes.dex": dex("com/shop/Bulk")})
    pack("split_cart.apk", {"classes.dex": dex("com/shop/Cart")})
    assert len(export("--app", "base.apk", "--app", "split_cart.apk")) == 4
    for folder in ["release", "release/api-28-30"]:
        assert rules_in(f"{folder}/base.dm", "base.apk") == [BULK[0]]
        assert rules_in(f"{folder}/split_cart.dm", "split_cart.apk") == [CART]
        assert "split_cart" not in hotset("show", f"{folder}/base.dm").stdout


def test_a_bundle_has_none_and_an_emit_keeps_its_path():
    assert export("--app", pack("shop.aab", {"base/dex/classes.dex": dex()})) == []
    export("--app", apk(), "--emit", "text=release/shop.dm")
    assert Path("release/shop.dm").read_text().split() == [BULK[0], CART]
