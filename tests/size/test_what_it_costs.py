"""`size` on small apps, in which each method has 8 bytes of code."""

import json
from pathlib import Path

import pytest

from libraries.jars import aar
from support import git, hotset, shared
from support.dex import apk, archive, dex, numbered, rules
from support.runs import refusal, update

CART, LIST = numbered(0, 4, "Lshop/Cart;"), numbered(0, 2, "Lshop/ui/List;")
APP = ["--app", "app.apk"]


@pytest.fixture(autouse=True)
def app(scratch):
    return apk("app.apk", CART, [*LIST, "LMain;->run()V"])


def size(*words):
    return json.loads(hotset("size", *words, "--json").stdout)


def rows(*words, keys=("name", "methods")):
    return [tuple(row[key] for key in keys) for row in size(*words)["rows"]]


def test_the_table():
    Path("a.txt").write_text("HLshop/**->**(**)**\nSPLMain;->run()V\nLshop/Cart;\nHLa/B;->f()V\n")
    assert hotset("size", "a.txt", *APP).stdout == """\
56 bytes of dex code in 7 methods, 100.0% of the app's code
  hot, and so compiled on every device: 48 bytes of dex code in 6 methods
  1 rule matches nothing in the app

       bytes   share   methods  package
          32   57.1%         4  shop
          16   28.6%         2  shop.ui
           8   14.3%         1  (no package)
"""


def test_a_long_table_is_cut_and_json_is_not():
    methods = [f"Lp{number:02}/A;->f()V" for number in range(25)]
    words = ["size", rules("a.txt", methods), "--app", apk("wide.apk", methods)]
    *_, last, rest = hotset(*words).stdout.splitlines()
    assert last.endswith(" p19")
    assert rest.split(maxsplit=3) == ["40", "20.0%", "5", "and 5 more; --all lists them"]
    assert hotset(*words, "--all").stdout.endswith(" p24\n")
    assert len(rows(*words[1:])) == 25
    assert "  40  and 5 more" in hotset(*words, "--by=rule").stdout


def test_rules_are_named_as_written_with_what_each_alone_brings():
    Path("a.txt").write_bytes(b"\xef\xbb\xbf# all\r\n  HSLshop/**->**(**)** # why\r\n\r\n"
                              b"Lshop/Cart;\r\nHLshop/Cart;->m00001()V\r\nHLgone/**->**(**)**\r\n")
    Path("b.txt").write_text("HSLshop/ui/List;->*\nPLMain;->run()V\nHLMain;->gone()V\n")
    words = ["a.txt", "b.txt", *APP, "--by=rule"]
    assert rows(*words, keys=("file", "line", "name", "code_bytes", "only_code_bytes")) == [
        ("a.txt", 2, "HSLshop/**->**(**)**", 48, 24), ("b.txt", 1, "HSLshop/ui/List;->*", 16, 0),
        ("a.txt", 5, "HLshop/Cart;->m00001()V", 8, 0), ("b.txt", 2, "PLMain;->run()V", 8, 8),
        ("b.txt", 3, "HLMain;->gone()V", 0, 0), ("a.txt", 6, "HLgone/**->**(**)**", 0, 0)]
    text = hotset("size", *words).stdout
    assert "24  a.txt:2: HSLshop/**->**(**)**\n" in text and "Rows may overlap" in text


def test_every_kind_of_input_and_the_same_total_in_every_view():
    rules("in/deep/cart.txt", CART[:3])
    hotset("convert", rules("b.txt", CART[2:]), *APP, "--to=art-015", "-o", "in/device.prof")
    aar("ui.aar", LIST, ["HLshop/ui/**->**(**)**"])
    aar("unused.aar", ["Lx/Y;->f()V"], ["HLx/**->**(**)**"])
    words = ["in", "ui.aar", "unused.aar", *APP]
    assert rows(*words, "--by=input", keys=("name", "methods", "only_methods")) == [
        ("in/deep/cart.txt", 3, 2), ("in/device.prof", 2, 1), ("ui.aar", 2, 2),
        ("unused.aar", 0, 0)]
    by_rule = rows(*words, "--by=rule", keys=("name", "file", "line", "only_methods"))
    assert by_rule[0] == ("HLshop/ui/**->**(**)**", "ui.aar!/baseline-prof.txt", 1, 2)
    assert {("HSP" + CART[2], None, None, 0), ("HSP" + CART[3], None, None, 1)} < set(by_rule)
    for by in "package", "class", "dex", "flag", "rule", "input":
        result = size(*words, "--by", by)
        assert (result["code_bytes"], result["methods"], result["unmatched_rules"]) == (48, 6, 1)


def with_profile(path):
    """An APK that embeds a profile of three methods."""
    hotset("convert", rules("a.txt", CART[:3]), *APP, "--to=art-010", "-o", "a.prof")
    archive(path, {"classes.dex": dex(CART),
                   "assets/dexopt/baseline.prof": Path("a.prof").read_bytes()})
    return path


def test_a_package_alone_is_its_own_app():
    with_profile("splits/base.apk")
    apk("splits/split_ui.apk", LIST)
    assert rows("splits/base.apk", "--by=dex") == [("classes.dex", 3)]
    assert rows("splits", "--by=dex") == [("splits/base.apk!/classes.dex", 3)]
    assert "could be the app" in refusal("size", "app.apk", "splits/base.apk", status=2)


def test_with_no_reference_the_embedded_profile_is_measured():
    def check(lack):
        done = hotset("size", "--app", "own.apk", "--json")
        assert f"{lack} here, so this is the profile that own.apk embeds" in done.stderr
        assert {"measured": "embedded", "methods": 3}.items() <= json.loads(done.stdout).items()
        assert f"{lack} here, and app.apk holds no profile" in refusal("size", *APP)

    with_profile("own.apk")
    check("no git repository with records")
    assert "not in a git" in refusal("size", "--app", "own.apk", "--require-base", status=2)
    git.init()
    check("has no record")
    refusal("size", "--app", "own.apk", "--require-base")
    update("--fresh", rules("b.txt", CART[:1]))
    assert {"measured": "reference", "methods": 1}.items() <= size("--app", "own.apk").items()


def test_the_app_may_be_among_the_files():
    one, library = rules("b.txt", CART[:1]), aar("ui.aar", LIST, ["HLshop/ui/**->**(**)**"])
    assert "own.zip is taken as the app" in hotset("size", one, with_profile("own.zip")).stderr
    assert {"measured": "files", "methods": 1}.items() <= size("own.zip", one).items()
    assert rows(library, "app.apk", one) == [("shop.ui", 2), ("shop", 1)]
    Path("cut.apk").write_bytes(Path("app.apk").read_bytes()[:-30])
    Path("empty.apk").touch()
    for others in [], [one]:
        assert "cut.apk: the zip archive is cut off" in refusal("size", "cut.apk", *others)
        assert "empty.apk is empty" in refusal("size", "empty.apk", *others)


def test_files_alone_are_for_the_only_target():
    config = "schema: 1\ntargets:\n  phone: {app: app.apk, process: shop}\n"
    Path("hotset.yaml").write_text(config)
    done = hotset("size", rules("b.txt", LIST))
    assert done.stdout.startswith("16 bytes")
    assert done.stderr == "hotset: note: the app is that of the target phone: app.apk\n"
    Path("hotset.yaml").write_text(config + "  tv: {app: app.apk}\n")
    assert "--target phone" in refusal("size", "b.txt", status=2)
    assert size("b.txt", "app.apk")["methods"] == size("b.txt", *APP)["methods"] == 2


@pytest.mark.parametrize("flag", ["--process", "--min-calls"])
def test_a_flag_for_recordings_is_idle_with_rules(flag):
    for words in [rules("a.txt", CART)], ["--reference", "a.txt"]:
        assert f"{flag} has no effect" in hotset("size", *words, *APP, flag, "2").stderr


@pytest.mark.parametrize("flags", [[], ["--mapping", "mapping.txt"]])
def test_a_class_in_two_dex_files_counts_where_it_is_loaded_from(flags):
    Path("mapping.txt").write_text("shop.Cart -> shop.Cart:\n")
    words = [rules("a.txt", ["Lshop/**->**(**)**"]), "--app", apk("twice.apk", CART, CART + LIST)]
    assert rows(*words, *flags, "--by=dex") == [("classes.dex", 4), ("classes2.dex", 2)]
    assert rows(*words, *flags, "--by=rule") == [("HSPLshop/**->**(**)**", 6)]


def test_a_merged_method_counts_once():
    Path("mapping.txt").write_text("shop.Cart -> a:\n    1:2:void add():1:2 -> a\n"
                                   "    3:4:void bank.Till.pay():5:6 -> a\n")
    build = ["--app", apk("small.apk", ["La;->a()V"]), "--mapping", "mapping.txt"]
    both = rules("a.txt", ["Lshop/Cart;->add()V", "Lbank/Till;->pay()V", "Lshop/Cart;->tiny()V"])
    result = size(both, *build, "--by=class")
    assert result["rows"] == [{"name": "shop.Cart", "methods": 1, "code_bytes": 8}]
    assert (result["unmatched_rules"], result["shrunk_rules"]) == (0, 1)
    assert rows(both, *build, "--by=rule", keys=("methods", "only_methods")) == [
        (1, 0), (1, 0), (0, 0)]
    assert rows(rules("b.txt", ["L**->**(**)**"]), *build, "--by=rule")[0][1] == 1
    assert rows(rules("c.txt", ["Lbank/Till;->pay()V"]), *build) == [("bank", 1)]


def test_the_reference_is_found_as_export_finds_it():
    git.init()
    Path("hotset.yaml").write_text(
        "schema: 1\ntargets:\n  phone: {app: app.apk}\n  tv: {app: app.apk}\n")
    update("phone", "--fresh", rules("cart.txt", CART), "--fresh", rules("list.txt", LIST))
    first = git.git("rev-parse", "HEAD")
    git.commit()
    assert "--target phone" in refusal("size", *APP, status=2)
    assert size("--target=phone")["revision"] == first
    assert rows("--target=phone", "--by=input") == [("cart.txt", 4), ("list.txt", 2)]
    assert rows("--target=phone", "--by=rule")[0] == ("HSP" + CART[0], 1)
    smaller = size("--target=phone", "--app", apk("next.apk", CART))
    assert (smaller["methods"], smaller["unmatched_rules"]) == (4, 2)
    assert size("list.txt", "--target=phone")["methods"] == 2


def test_a_reference_file_keeps_its_rules():
    rules("kept.txt", ["Lshop/Cart;->**(**)**", "Lgone/**->**(**)**", LIST[0]])
    words = ["--reference", "kept.txt", *APP]
    assert rows(*words, "--by=rule", keys=("line", "methods")) == [(1, 4), (3, 1), (2, 0)]
    assert rows(*words, "--by=input") == [("kept.txt", 5)]
    assert size(*words)["unmatched_rules"] == 1
    assert "--reference has no effect" in hotset("size", "kept.txt", *words).stderr


def test_the_reference_is_carried_to_the_app():
    old, new, written = (shared(f"corpus/android/history/{name}")
                         for name in ("old.apk", "new.apk", "rules.txt"))
    words = ["--reference", written, "--old-app", old, "--app", new]
    hotset("export", *words, "--out", "out")
    carried = size(*words, "--by=rule")
    assert carried["code_bytes"] == size("out/methods.txt", "--app", new)["code_bytes"] > 10_000
    # A part has a row of its own, since no line names it.
    assert 0 < sum(not row["line"] for row in carried["rows"]) < len(carried["rows"]) / 20
    assert sum(row["code_bytes"] for row in carried["rows"]) >= carried["code_bytes"]


def test_what_cannot_be_measured():
    rules("a.txt", CART)
    Path("none").mkdir()
    library = aar("lib.aar", CART, ["HSP" + CART[0]])
    assert "--app is missing" in refusal("size", "a.txt", status=2)
    assert "--app is missing" in refusal("size", status=2)
    assert "class files have no dex instructions" in refusal("size", "a.txt", "--app", library)
    assert "class files have no dex instructions" in refusal("size", library)
    assert "folder with no profile" in refusal("size", "a.txt", "none", *APP)
    assert "holds no profile" in refusal("size", "app.apk")
    other = [rules("other.txt", numbered(0, 3)), *APP]
    assert "give its --mapping" in refusal("size", *other)
    assert size(*other, "--force")["unmatched_rules"] == 3


def test_another_runtime_is_refused():
    assert "is code for Dartino, and `size` measures only Android's" in refusal(
        "size", rules("a.txt", CART), "--app", shared("corpus/dartino/app.info.json"))


def test_a_trace_of_another_app_is_refused():
    assert "another build" in refusal(
        "size", shared("corpus/traces/perfetto/api35_startup_cold_classinit.perfetto-trace"),
        "--process", "androidx.compose.integration.hero.macrobenchmark.target",
        "--app", shared("corpus/android/nowinandroid.apk"))
