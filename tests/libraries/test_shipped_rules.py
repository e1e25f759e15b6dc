"""The baseline-prof.txt in an AAR: as a profile, and on its way into an app."""

import json
import zipfile

from check.shop import IN_APK, check, found, write
from libraries.jars import aar, hot, jar
from support import hotset
from support.dex import apk, numbered, rules
from support.runs import as_text, listed, refusal, update

MAPS, PAY, OWN = (numbered(0, 20, owner) for owner in ("Lmaps/Map;", "Lpay/Till;", "Lapp/Main;"))
ALL_MAPS = "HSPLmaps/**->**(**)**"


def test_wildcards_expand_against_its_own_classes_and_exact_rules_all_stay():
    maps = aar("maps.aar", MAPS, [ALL_MAPS, "Lkotlin/Unit;"])
    assert as_text(maps) == [*hot(MAPS), "Lkotlin/Unit;"]
    update("--fresh", maps, "--fresh", aar("pay.aar", PAY, hot(PAY[:2])), "--store", "none")
    assert listed() == [*hot(MAPS + PAY[:2]), "Lkotlin/Unit;"]


def test_an_app_that_is_given_is_used_instead():
    maps = aar("maps.aar", MAPS, [ALL_MAPS, "Lkotlin/Unit;"])
    assert as_text(maps, "--app", apk("app.apk", MAPS[:3])) == hot(MAPS[:3])


def test_show_and_diff():
    old, new = aar("1.aar", MAPS[:5], [ALL_MAPS]), aar("2.aar", MAPS, [ALL_MAPS])
    facts = json.loads(hotset("show", new, "--json").stdout)
    assert (facts["kind"], facts["profile_entry"], facts["wildcard_rules"], facts["methods"]) == (
        "a library for Android", "baseline-prof.txt", 1, 20)
    difference = json.loads(hotset("diff", old, new, "--json", status=None).stdout)
    assert (difference["methods"]["added"], difference["methods"]["removed"]) == (15, 0)


def test_a_bad_line_and_no_rules_are_named():
    to_text = ["--to", "text", "-o", "-"]
    bad = aar("bad.aar", MAPS, ["La;", "<<<<<<< ours", "Lb;"])
    assert "bad.aar!/baseline-prof.txt:2" in refusal("convert", bad, *to_text)
    assert "an AAR baseline-prof.txt" in refusal("convert", aar("none.aar", MAPS), *to_text)
    assert found("none.aar") == found("--app", "none.aar") == [(1, "error", "embedded")]


def test_its_author_checks_it_against_its_own_classes():
    maps = aar("maps.aar", MAPS, [ALL_MAPS, "Lmaps/Gone;", "Lmaps/Map;", "Lmaps/Map;"])
    before = maps.read_bytes()
    expected = [(4, "error", "duplicate"), (2, "warning", "unmatched")]
    assert found(maps) == found("--app", maps) == found(maps, "--fix") == expected
    assert maps.read_bytes() == before
    assert found(rules("r.txt", PAY[:1] + MAPS), jar("pay.jar", PAY)) == [
        (2, "warning", "unmatched")]


def packaged(methods, profile):
    app = apk("app.apk", methods)
    made = {suffix: hotset("convert", rules("embedded.txt", profile), "--app", app, "--to", form,
                           "-o", "-", text=False).stdout
            for suffix, form in (("", "art-010"), ("m", "profm"))}
    with zipfile.ZipFile(app, "a") as package:
        for suffix, content in made.items():
            package.writestr(IN_APK + suffix, content)
    return app


def named(*arguments):
    return [(finding["file"], finding["severity"], finding["check"])
            for finding in check(*arguments)["findings"] if finding["severity"] != "note"]


def libraries():
    return aar("maps.aar", MAPS, [ALL_MAPS]), aar("pay.aar", PAY, hot(PAY + PAY))


def test_each_library_whose_rules_did_not_reach_the_app_is_named():
    code = OWN + MAPS + PAY
    assert named(*libraries(), aar("plain.aar", OWN), packaged(code, code)) == []
    assert named(*libraries(), packaged(code, OWN + MAPS + PAY[:3])) == [
        ("pay.aar", "error", "unreached")]
    assert named(packaged(code, OWN + MAPS[1:] + PAY), *libraries()) == [
        ("maps.aar", "warning", "unreached")]
    assert check("maps.aar", "app.apk")["findings"][1]["rule"] == MAPS[0]


def test_an_app_with_no_profile_has_nobodys_rules():
    assert named(*libraries(), apk("app.apk", MAPS + PAY)) == [
        ("app.apk", "error", "embedded"), ("maps.aar", "error", "unreached"),
        ("pay.aar", "error", "unreached")]


def test_a_library_that_the_app_lacks_is_only_a_warning():
    other = aar("other.aar", PAY, hot(PAY + MAPS))
    assert named(other, packaged(OWN + MAPS, OWN)) == [("other.aar", "warning", "unused-library")]


def test_of_a_shrunk_library_only_what_is_left_is_expected():
    write("mapping.txt", "maps.Map -> a:", "    void m00001() -> a", "pay.Till -> b:",
          "    void m00002() -> a")
    app = packaged(["La;->a()V", "Lb;->a()V"], ["La;->a()V"])
    assert named(*libraries(), app, "--mapping", "mapping.txt") == [
        ("pay.aar", "error", "unreached")]
    assert "give its --mapping" in hotset("check", "maps.aar", app).stdout


def test_a_folder_of_libraries_beside_the_app():
    aar("libs/maps.aar", MAPS, [ALL_MAPS])
    aar("libs/pay.aar", PAY, hot(PAY))
    hotset("embed", apk("plain.apk", MAPS + PAY), "--reference", rules("r.txt", MAPS), "-o",
           "app.apk")
    assert [(finding["file"], finding["check"]) for finding in check("libs", "app.apk")["findings"]
            if finding["severity"] == "error"] == [("libs/pay.aar", "unreached")]
