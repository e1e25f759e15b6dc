"""Among several rule files or APKs, a finding names the one that it is about."""

from pathlib import Path

import pytest

from check import manifests
from check.shop import BULK, IN_APK, apk, check, compiled, dex, pack, write
from support import git, hotset
from support import dex as made

CART = ["HLcom/shop/Cart;->total()V", "HLcom/shop/Cart;->add(I)V"]
GONE = ["Lcom/shop/Gone;", "Lcom/shop/Lost;"]


def places(*arguments, kind=None):
    return [(at["file"], at["check"]) for at in check(*arguments)["findings"]
            if at["severity"] != "note" and kind in (None, at["check"])]


def split(path, name="camera", **more):
    return pack(path, {"AndroidManifest.xml": manifests.binary(manifests.app(split=name)), **more})


def camera(path="a-camera.apk", **more):
    return split(path, **{"classes.dex": made.dex(["Lcam/Camera;->open()V"]), **more})


def shipped(path="shop.apk", profile=None):
    return pack(path, {"classes.dex": dex(), IN_APK: profile or compiled(BULK),
                       IN_APK + "m": compiled(BULK, "profm")})


@pytest.mark.parametrize("flag", ["--max-methods", "--max-code-bytes", "--max-profile-bytes"])
def test_a_budget_names_the_file_that_takes_most(flag):
    finding, = check(write("a.txt", *CART), write("b.txt", *BULK), write("c.txt", CART[0]),
                     "--app", apk(), flag, 3)["findings"]
    assert finding["file"] == "b.txt"
    assert finding["text"].startswith("the profile, of this and 2 other files, has ")


def test_rules_that_the_app_lacks_weigh_nothing():
    large = [f"HLcom/shop/Cart;->gone{number}()V" for number in range(9)] + CART[:1]
    arguments = [write("a.txt", *large), write("b.txt", *BULK[:2]), "--app", apk()]
    for flag in ["--max-methods", "--max-code-bytes"]:
        assert places(*arguments, flag, 1, kind="budget") == [("b.txt", "budget")]


@pytest.mark.parametrize("name", ["b.txt", "startup-prof.txt"])
def test_the_limit_of_unmatched_rules_names_the_file_with_most(name):
    findings = check(write("a.txt", *BULK, GONE[0]), write(name, *GONE), "--app", apk(),
                     "--max-unmatched", 0)["findings"]
    assert (findings[-1]["file"], findings[-1]["text"]) == (
        name, "shop.apk lacks 3 of 43 rules (2 in this file), and max-unmatched is 0")


@pytest.mark.parametrize("rule, file", [
    ("HSLcom/shop/Cart;->total()V", "c.txt"), (GONE[0], "c.txt"), ("Lcom/shop/Cart;", "b.txt")])
def test_a_required_rule_names_the_file_that_lists_it_or_else_the_largest(rule, file):
    assert places(write("a.txt", BULK[0]), write("b.txt", *BULK), write("c.txt", *CART, *GONE),
                  "--app", apk(), "--require-rule", rule, kind="required") == [(file, "required")]


def test_short_names_are_reported_where_they_are():
    short = [f"HL{a}/{b};->a()V" for a in "abcdef" for b in "abcdef"]
    assert places(write("a.txt", *BULK), write("b.txt", *short)) == [("b.txt", "minified")]


def test_a_collapse_names_the_file_that_shrank():
    git.init()
    write("a.txt", *CART)
    write("b.txt", *BULK)
    git.git("add", ".")
    git.commit()
    write("b.txt", BULK[0])
    git.git("add", ".")
    assert places("--staged", "a.txt", "b.txt") == [("b.txt", "collapse")]
    write("all.txt", *BULK)
    assert places("b.txt", "a.txt", "--reference", "all.txt") == [("a.txt", "collapse")]


def test_rules_are_said_to_miss_the_whole_app():
    findings = check(write("a.txt", GONE[0]), "--app", camera(), "--app", apk())["findings"]
    assert findings[0]["text"] == (
        "1 rule of com.shop matches nothing in the app (a-camera.apk and shop.apk)")


def test_many_files_are_named_in_short():
    names = [write(f"{name}.txt", *CART) for name in "abcd"]
    assert "note: a.txt, b.txt and c.txt: " in hotset("check", *names[:3]).stderr
    assert "note: a.txt, b.txt and 2 more files: " in hotset("check", *names).stderr


def test_it_is_the_base_that_lacks_a_profile():
    assert places("--app", split("config.en.apk", "config.en"), "--app", camera(),
                  "--app", apk()) == [("shop.apk", "embedded")]
    Path("app").mkdir()
    camera("app/a-camera.apk")
    apk("app/base.apk")
    assert places("app") == places("--app", "app") == [("app/base.apk", "embedded")]


def test_every_apk_with_a_profile_is_checked():
    damaged = camera(**{IN_APK: compiled(BULK)[:-4]})
    for first, second in [(shipped(), damaged), (damaged, shipped())]:
        assert places("--app", first, "--app", second, "--max-methods", 1) == [
            ("a-camera.apk", "embedded"), ("shop.apk", "budget")]


def test_every_app_needs_a_profile_but_its_splits_do_not():
    manifest = {"AndroidManifest.xml": manifests.binary(manifests.app())}
    whole = pack("shop.apk", {"classes.dex": dex(), IN_APK: compiled(BULK),
                              IN_APK + "m": compiled(BULK, "profm"), **manifest})
    code = made.dex(["Lother/Main;->f()V"])
    assert places("--app", whole, "--app", camera(), "--app", pack("x.jar", {"classes.dex": code}),
                  kind="embedded") == []
    for bare in [pack("a.apk", {"classes.dex": code, **manifest}),
                 pack("z.apk", {"classes.dex": code, **manifest}),
                 pack("z.aab", {"base/dex/classes.dex": code})]:
        for first, second in [(whole, bare), (bare, whole)]:
            apps = ["--app", first, "--app", second]
            assert places(*apps, kind="embedded") == [(bare, "embedded")]
            assert places(*apps, "--max-methods", 1, kind="budget") == [(whole, "budget")]
            assert places(write("a.txt", *CART), *apps, kind="embedded") == []


def test_splits_that_are_named_with_their_base_are_one_app():
    assert places(write("a.txt", "HLcam/Camera;->open()V", *CART), camera(),
                  split("config.en.apk", "config.en"), shipped()) == []


def test_every_app_that_was_built_under_another_name_is_told():
    for name in "ab":
        Path(f"outputs/apk/{name}").mkdir(parents=True)
        apk(f"outputs/apk/{name}/other.apk")
    write("hotset.yaml", "schema: 1", "targets:", "  app:",
          "    app: [outputs/apk/a/app.apk, outputs/apk/b/app.apk]")
    assert places() == [("outputs/apk/a/app.apk", "app"), ("outputs/apk/b/app.apk", "app")]
