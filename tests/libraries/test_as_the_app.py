"""An AAR or a JAR of class files as --app."""

import json
from pathlib import Path

import pytest

from check.shop import check, write
from libraries.jars import aar, class_file, class_files, hot, jar, zipped
from support import hotset, run, shared, skip, tool
from support.dex import apk, archive, numbered, rules
from support.runs import as_text, listed, refusal, update

CART = ["Llib/Cart;-><init>()V", "Llib/Cart;->add(I)V", "Llib/Cart;->add(J[Llib/Cart;)Z",
        "Llib/Cart;->lambda$add$0(I)V"]
EVERYTHING = ["HSPL**->**(**)**"]
STORE = ["--store", "store"]


def unmatched(*arguments):
    return [finding["rule"] for finding in check(*arguments)["findings"] if "rule" in finding]


def test_an_aar_is_its_classes_jar_and_its_libs():
    library = aar("lib.aar", CART, **{
        "libs/extra.jar": zipped(class_files(["Lextra/Bag;->f()V"])),
        "lint.jar": zipped(class_files(["Llint/Rule;->f()V"])), "assets/Data.class": "junk"})
    assert as_text(write("all.txt", *EVERYTHING), "--app", library) == hot(
        ["Lextra/Bag;->f()V", *CART])


def test_a_jar_is_read_without_its_versions_and_its_module():
    library = archive("lib.jar", class_files(CART) | {
        "META-INF/versions/9/lib/New.class": class_file("lib/New", ["f()V"]),
        "module-info.class": class_file("module-info")})
    assert as_text(write("all.txt", "L**;"), "--app", library) == ["Llib/Cart;"]


def test_more_methods_than_a_dex_file_holds():
    methods = [name for part in "ABC" for name in numbered(0, 25000, f"Llib/{part};")]
    assert as_text(rules("all.txt", methods), "--app", jar("lib.jar", methods)) == hot(methods)


def test_what_javac_writes():
    write("lib/Shape.java", "package lib; public interface Shape { int sides();",
          "default Runnable draw(long[] at) { return () -> sides(); } }")
    run(tool("javac"), "lib/Shape.java")
    library = archive("lib.jar", {"lib/Shape.class": Path("lib/Shape.class").read_bytes()})
    with_code = ["Llib/Shape;->draw([J)Ljava/lang/Runnable;", "Llib/Shape;->lambda$draw$0()V"]
    assert as_text(write("all.txt", "HSPLlib/Shape;->*"), "--app", library) == [
        *hot(with_code), "Llib/Shape;"]
    rules("r.txt", ["Llib/Shape$3;", "Llib/Shape;->lambda$draw$0(Llib/Shape;)V",
                    "Llib/Shape;->sides()I"])
    assert check("r.txt", "--app", library)["synthetic_rules"] == 2


SYNTHETIC = ["Llib/Cart$$ExternalSyntheticLambda0;", "Llib/Cart$$ExternalSyntheticLambda0;->run()V",
             "Llib/Cart$$ExternalSyntheticBackport0;->m(J)I", "Llib/Cart$-CC;->$default$f()V",
             "Llib/Cart$$ExternalSyntheticApiModelOutline1;->m()V", "Llib/Cart$0;",
             "Llib/-$$Lambda$Cart$4fJ-x_A;", "Llib/Cart;->$r8$lambda$Zq-3_x(Llib/Cart;)V",
             "Llib/Cart;->-$$Nest$fgetsize(Llib/Cart;)I", "Llib/Cart;-><init>(Llib/Cart-IA;)V",
             "Llib/Cart;->lambda$add$0$lib-Cart(I)V", "Llib/Cart;->on(Lj$/time/Instant;)V"]
DEAD = ["Llib/Cart;->gone()V", "Llib/Gone$$ExternalSyntheticLambda0;", "Llib/Cart$1;",
        "Llib/Cart;->lambda$gone$0$lib-Cart(I)V", "Llib/Gone;->$r8$lambda$x()V",
        "Llib/Cart$$inlined$map$1;"]


def test_what_only_d8_makes_is_counted_apart():
    library = jar("lib.jar", CART)
    rules("r.txt", CART + SYNTHETIC + DEAD)
    assert [rule.removeprefix("HSP") for rule in unmatched("r.txt", "--app", library)] == DEAD
    assert check("r.txt", "--app", library)["synthetic_rules"] == len(SYNTHETIC)
    assert "12 rules for code that only D8" in hotset("check", "r.txt", "--app", library).stderr
    facts = json.loads(hotset("show", "r.txt", "--app", library, "--json").stdout)
    assert (facts["synthetic"], facts["not_in_app"]) == (len(SYNTHETIC), len(DEAD))
    assert "12 rules for code that only D8" in hotset(
        "update", "--app", library, "--fresh", "r.txt", "--store", "none", "--out", "out").stderr
    assert listed() == sorted(listed(rules("kept.txt", CART + SYNTHETIC)))


def test_in_a_dex_file_they_are_dead_as_ever():
    assert len(unmatched(rules("r.txt", SYNTHETIC), "--app", apk("a.apk", CART))) == len(SYNTHETIC)


def test_a_wildcard_for_them_is_not_idle():
    write("r.txt", "HSPLlib/Cart$$ExternalSynthetic*;->**(**)**", "HSPLlib/Gone*;->**(**)**")
    assert unmatched("r.txt", "--app", jar("lib.jar", CART)) == ["HSPLlib/Gone*;->**(**)**"]
    write("r.txt", "HSPLlib/Cart$$ExternalSynthetic*;->**(**)**", "HSPLlib/Cart;->**(**)**",
          "Llib/**;", *EVERYTHING)
    assert "r.txt: class files cannot expand 1 wildcard rule for" in hotset(
        "convert", "r.txt", "--app", "lib.jar", "--to", "text", "-o", "-").stderr


def test_a_default_method_is_forwarded_to():
    library = archive("lib.jar", {"A.class": class_file("A", interfaces=["I"]),
                                  "I.class": class_file("I", interfaces=["J", "I"]),
                                  "J.class": class_file("J", ["f()V"])})
    assert unmatched(rules("r.txt", ["LA;->f()V", "LA;->g()V"]), "--app", library) == [
        "HSPLA;->g()V"]


def test_every_name_that_d8_gave_guava_is_accounted_for():
    guava = Path("/usr/share/java/guava-31.1-jre.jar")
    if not guava.exists():
        skip("Debian's Guava 31.1 is not installed")
    dexed = shared("corpus/android/shrunk/v1-unshrunk.apk")
    write("all.txt", "HSPLcom/google/**->**(**)**", "Lcom/google/**;")
    result = check(write("d8.txt", *as_text("all.txt", "--app", dexed)), "--app", guava)
    assert (result["findings"], result["synthetic_rules"]) == ([], 867)


def test_compile_skip_compile_with_a_store():
    methods = numbered(0, 400, "Llib/Cart;")
    lambdas = SYNTHETIC[:2]
    first, second = aar("1.aar", methods), aar("2.aar", methods[100:])

    def verdict(revision, library, *fresh):
        base = ["--base", str(revision - 1)] if revision > 1 else []
        return update(*STORE, "--revision", revision, *base, "--app", library, *fresh)["verdict"]

    assert verdict(1, first, "--fresh", rules("a.txt", methods[:200] + lambdas)) == "compile"
    assert verdict(2, first, "--fresh", rules("b.txt", methods[:201])) == "skip"
    assert verdict(3, second) == "compile"
    expected = sorted(listed(rules("expected.txt", methods[100:201] + lambdas)))
    assert listed() == expected
    hotset("export", *STORE, "--revision", "3", "--app", second, "--out", "exported")
    assert listed("exported/methods.txt") == expected
    for folder in ("out", "exported"):
        assert sorted(path.name for path in Path(folder).iterdir()) == [
            "decision.json", "methods.txt"]


def test_it_may_be_a_small_part_of_the_recording():
    flags = ["--app", jar("lib.jar", CART), "--store", "none", "--fresh"]
    update(*flags, rules("app.txt", numbered(0, 500) + CART))
    assert listed() == hot(CART)
    assert "does not fit lib.jar" in refusal("update", "--out", "out", *flags,
                                             rules("other.txt", numbered(0, 500)))


def test_a_record_of_an_apk_is_matched_by_names():
    update(*STORE, "--revision", "1", "--app", apk("a.apk", CART), "--fresh", rules("r.txt", CART))
    done = hotset("export", *STORE, "--revision", "1", "--app", jar("lib.jar", CART[:3]),
                  "--out", "out")
    assert "class files are not carried" in done.stderr
    assert listed() == hot(CART[:3]) and not Path("out/reference.prof").exists()


@pytest.mark.parametrize("form", ["art-010", "profm", "dm"])
def test_a_format_with_indices_is_refused(form):
    flags = [rules("r.txt", CART), "--app", jar("lib.jar", CART)]
    assert "needs dex files" in refusal("convert", *flags, "--to", form, "-o", "x", status=2)
    assert "needs dex files" in refusal("update", "--fresh", *flags, "--emit", f"{form}=x",
                                        "--out", "out", *STORE, "--revision", "1", status=2)
    assert not Path("x").exists() and not Path("out").exists()


def test_a_binary_profile_is_refused():
    hotset("convert", rules("r.txt", CART), "--app", apk("a.apk", CART), "--to", "art-015",
           "-o", "a.prof")
    assert "lib.jar has only class files" in refusal(
        "convert", "a.prof", "--app", jar("lib.jar", CART), "--to", "text", "-o", "-")


def test_beside_dex_files_a_library_is_passed_over_aloud():
    done = hotset("convert", write("all.txt", *EVERYTHING), "--app", jar("lib.jar", CART),
                  "--app", apk("a.apk", CART[:1]), "--to", "text", "-o", "-")
    assert done.stdout.split() == hot(CART[:1]) and "lib.jar is passed over" in done.stderr


@pytest.mark.parametrize("content, cause", [
    ("text", "classes.jar: the zip archive is cut off"),
    (zipped({"A.class": class_file("A", ["f()V"])[:-5]}), "classes.jar: A.class: bad class file"),
    (zipped({"A.class": class_file("A", ["f(I"])}), "f has no valid signature"),
    (zipped({"A.class": class_file("A", [f"f({'I' * 256})V"])}), "f has no valid signature"),
    (zipped({"A.class": class_file("A" * 60000, ["f()V"] * 1000)}), "over the limit"),
], ids=range(5))
def test_damage_is_named(content, cause):
    message = refusal("show", archive("lib.aar", {"classes.jar": content}))
    assert "lib.aar: " in message and cause in message
