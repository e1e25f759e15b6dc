"""Rules against an app: what matches nothing, required rules, budgets, and packages."""

import zipfile

import pytest

from check.shop import (BULK, IN_APK, apk, check, compiled, dex, found, pack, texts, write)
from support import git, hotset, shared

ERROR = {name: [(1, "error", name)] for name in ["required", "budget", "collapse", "embedded"]}
STALE = ["HLcom/shop/Cart;->total()V", "Lcom/shop/pay/Til;", "HLcom/shop/Cart;->totl()V",
         "HLcom/shop/Till;->open()V", "HLcom/shop/Cart;->add(JJ)V", "Lorg/gone/**", "Lcom/shop/**"]


def test_unmatched_rules_are_grouped_with_the_nearest_name():
    findings = check(write("rules.txt", *STALE), "--app", apk())["findings"]
    assert [(at["line"], at["severity"], at["package"], at.get("nearest")) for at in findings] == [
        (3, "warning", "com.shop", None),
        (3, "note", "com.shop", "Lcom/shop/Cart;->total()V"),
        (4, "note", "com.shop", "Lcom/shop/pay/Till;->open()V"),
        (5, "note", "com.shop", "Lcom/shop/Cart;->add(J)V"),
        (2, "warning", "com.shop.pay", None),
        (2, "note", "com.shop.pay", "Lcom/shop/pay/Till;"),
        (6, "warning", "org.gone", None),
        (6, "note", "org.gone", None)]
    assert findings[0]["text"] == "3 rules of com.shop match nothing in shop.apk"


@pytest.mark.parametrize("flag, at_limit",
                         [("--max-unmatched", 5), ("--max-unmatched-percent", 72)])
def test_the_limit_of_unmatched_rules(flag, at_limit):
    arguments = [write("rules.txt", *STALE), "--app", apk(), flag]
    assert check(*arguments, at_limit)["errors"] == 0
    assert found(*arguments, at_limit - 1)[-1] == (1, "error", "unmatched-total")


def test_a_method_that_r8_may_have_inlined_is_not_unmatched():
    write("mapping.txt", "com.src.Basket -> com.shop.Cart:", "    void sum() -> total")
    write("rules.txt", "HLcom/src/Basket;->sum()V", "HLcom/src/Basket;->inlined()V", "Lcom/src/No;")
    assert found("rules.txt", "--app", apk(), "--mapping", "mapping.txt") == [
        (3, "warning", "unmatched")]


def test_a_forgotten_mapping_is_named():
    write("rules.txt", *[f"Lcom/src/C{number};" for number in range(20)])
    assert "give its --mapping" in texts("rules.txt", "--app", apk())[-1]


def test_a_real_upgrade():
    findings = check(shared("corpus/android/shrunk/v1-rules.txt"),
                     "--app", shared("corpus/android/shrunk/v2-unshrunk.apk"))["findings"]
    assert sum("->" in finding.get("rule", "") for finding in findings) == 12001 - 11399


@pytest.mark.parametrize("with_app", [False, True])
@pytest.mark.parametrize("rule, lack", [
    ("Lcom/shop/Cart;->total()V", None),
    ("HSLcom/shop/Cart;->total()V", None),
    ("HLcom/shop/Cart;->**(**)**", None),
    ("HLcom/shop/pay/Till;->open()V", None),
    ("HPLcom/shop/Cart;->total()V", "is listed without the flags P"),
    ("Lcom/shop/Cart;", "is missing"),
    ("HLcom/shop/Bulk;->**(**)**", "is missing")])
def test_required_rules(rule, lack, with_app):
    write("a.txt", "HLcom/shop/Cart;->total()V", "HLcom/shop/pay/**->**(**)**")
    write("b.txt", "SLcom/shop/Cart;->total()V")
    write("startup-prof.txt", "Lcom/**")
    assert texts("a.txt", "b.txt", "startup-prof.txt",
                 "--require-rule", rule, *(["--app", apk()] * with_app)) == (
        [f"the required rule {rule} {lack}"] if lack else [])


def test_a_required_rule_must_be_a_rule_and_in_the_app():
    write("rules.txt", "Lcom/shop/Gone;")
    assert texts("rules.txt", "--require-rule", "Lcom/shop/Gone;", "--app", apk())[-1].endswith(
        "is listed, but matches nothing in the app")
    hotset("check", "rules.txt", "--require-rule", "com.shop.Cart", status=2)


@pytest.mark.parametrize("flag, size", [("--max-methods", 40), ("--max-code-bytes", 160)])
def test_budgets_count_what_wildcards_match_and_not_the_startup_profile(flag, size):
    arguments = [write("rules.txt", "HLcom/shop/Bulk;->**(**)**", BULK[0]),
                 write("startup-prof.txt", "HLcom/shop/Cart;->total()V"), "--app", apk(), flag]
    assert found(*arguments, size) == []
    assert found(*arguments, size - 1) == ERROR["budget"]


def test_the_budget_of_the_compiled_profile():
    size = int.from_bytes(compiled(BULK)[9:13], "little")
    for arguments in [("compiled.txt", "--app", apk()), (pack("shop.apk", embedding()),)]:
        assert found(*arguments, "--max-profile-bytes", size + 17) == []
        assert (1, "error", "budget") in found(*arguments, "--max-profile-bytes", size - 1)


def test_a_collapse_against_a_file():
    write("reference.txt", *BULK)
    assert found(write("half.txt", *BULK[:20]), "--reference", "reference.txt") == []
    write("less.txt", *BULK[:19], *[f"S{rule[1:]}" for rule in BULK[19:]])
    assert texts("less.txt", "--reference", "reference.txt") == [
        "the profile has 19 hot methods where reference.txt has 40: a drop of 52%, and "
        "max-drop-percent is 50"]
    assert found("less.txt", "--reference", "reference.txt", "--max-drop-percent", 60) == []


def test_a_collapse_against_the_store_fails_only_if_asked_for():
    git.init()
    hotset("update", "--fresh", write("all.txt", *BULK), "--out", "out")
    git.commit()
    write("few.txt", *BULK[:3])
    assert found("few.txt") == [(1, "warning", "collapse")]
    assert found("few.txt", "--require-base") == ERROR["collapse"]
    assert found("few.txt", "--max-drop-percent", 50) == ERROR["collapse"]


def embedding(place=IN_APK, code="classes.dex"):
    return {code: dex(), place: compiled(BULK), place + "m": compiled(BULK, "profm")}


def test_sound_packages():
    bundle = embedding("BUNDLE-METADATA/com.android.tools.build.profiles/baseline.prof",
                       "base/dex/classes.dex")
    pack("shop.aab", bundle, zipfile.ZIP_DEFLATED)
    assert found(pack("shop.apk", embedding()), "shop.aab") == []
    assert found("shop.aab", "--require-rule", BULK[0], "--max-methods", 40) == []
    assert found("shop.apk", "--require-rule", "Lcom/shop/Cart;") == ERROR["required"]


def test_with_no_rules_the_apps_own_profile_is_judged():
    arguments = ["--app", pack("shop.apk", embedding()), "--require-rule", BULK[0]]
    assert found(*arguments) == []
    assert found(*arguments, "--max-methods", 39) == ERROR["budget"]


def test_a_binary_profile_without_its_app_is_still_counted():
    write("shop.prof").write_bytes(compiled(BULK))
    assert "only its form and size" in hotset("check", "shop.prof", "--max-methods", 40).stderr
    assert found("shop.prof", "--max-methods", 39) == ERROR["budget"]


def test_other_profiles_are_read_and_counted():
    profile = shared("corpus/mono/aprof/app-v1-startup.aprof")
    assert found(profile) == []
    assert found(profile, "--max-methods", 1) == ERROR["budget"]
    write("cut.aprof").write_bytes(profile.read_bytes()[:99])
    assert found("cut.aprof") == [(1, "error", "syntax")]


def test_a_real_package():
    assert found(shared("corpus/android/nowinandroid.apk")) == []


@pytest.mark.parametrize("flag", [[], ["--app"]])
@pytest.mark.parametrize("change, cause", [
    (lambda entries: entries.pop(IN_APK), "there is no baseline profile"),
    (lambda entries: entries.pop(IN_APK + "m"), "has no baseline.profm"),
    (lambda entries: entries.update({IN_APK: entries[IN_APK][:-4]}), "is damaged"),
    (lambda entries: entries.update({IN_APK: compiled(BULK, "art-015")}), "is of version 015"),
    (lambda entries: entries.update({"classes.dex": dex("com/shop/Bulk")}), "of another build")])
def test_broken_packages(change, cause, flag):
    entries = embedding()
    change(entries)
    assert found(*flag, pack("shop.apk", entries)) == ERROR["embedded"]
    assert cause in texts(*flag, "shop.apk")[0]


def test_a_compressed_profile():
    assert "is compressed" in texts(pack("shop.apk", embedding(), zipfile.ZIP_DEFLATED))[0]
