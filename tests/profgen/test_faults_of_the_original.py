"""Where profgen drops a line in silence or crashes, the drop-in does what was meant."""

import zipfile
from pathlib import Path

import pytest

from support import decoder, hotset, shared
from support.dex import apk, archive, container, dex, numbered

METHODS = ["La/B;->f()V", "La/B;->g(I)I", "La/\u00c9t\u00e9;->\u6f22()V"]


def profgen(*arguments, **options):
    return hotset("profgen", *arguments, **options)


def compile_rules(text, *more, app="app.apk", **options):
    if not Path(app).exists():
        apk(app, METHODS)
    Path("rules.txt").write_bytes(text.encode())
    return profgen("bin", "rules.txt", "-a", app, "-o", "out.prof", *more, **options)


def dumped(path="out.prof", app="app.apk"):
    profgen("dumpProfile", "-p", path, "-a", app, "-o", "dump.txt")
    return Path("dump.txt").read_text(encoding="utf-8").splitlines()


def keys():
    dexes = decoder("art").decode(Path("out.prof").read_bytes())[1]
    return [entry.key for entry in dexes]


def embed(path, methods, metadata):
    return archive(path, {"classes.dex": dex(methods),
                          "assets/dexopt/baseline.prof": Path("out.prof").read_bytes(),
                          "assets/dexopt/baseline.profm": metadata})


@pytest.mark.parametrize("text, expected", [
    ("\ufeffHLa/B;->f()V\n", ["HLa/B;->f()V"]),
    ("  # why\n\tHLa/B;->f()V # because\n", ["HLa/B;->f()V"]),
    ("HLa/B;->g(*)*\n", ["HLa/B;->g(I)I"]),
    ("La/B** \n", ["La/B;"]),
    ("HLa/B;->*\n", ["HLa/B;->f()V", "HLa/B;->g(I)I", "La/B;"]),
    ("HLa/?t*;->?()V\n", [f"H{METHODS[2]}"])])
def test_a_line_that_it_refuses_misses_or_crashes_on_is_read(text, expected):
    assert compile_rules(text).stderr == ""
    assert dumped() == expected


def test_a_method_with_inline_caches_is_kept():
    assert "inline caches" in compile_rules("HLa/B;->f()V+]La/B;La/B;\n").stderr
    assert dumped() == ["HLa/B;->f()V"]


@pytest.mark.parametrize("line", ["[La/B;", "La.B;", "La/B; Lc/D;", "HLa/B;->g(I,I)I"])
def test_a_line_that_it_drops_gets_a_warning(line):
    assert "warning: rules.txt:2:" in compile_rules(f"La/B;\n{line}\n").stderr
    assert "warning: rules.txt:2:" in profgen("validate", "rules.txt").stderr


def test_rules_that_match_nothing_get_a_warning():
    assert "a minified app needs --map" in compile_rules("Lcom/shop/Cart;\n").stderr
    assert "rules.txt holds no rule" in compile_rules("").stderr


def test_validate_fails_and_points_at_each_bad_line():
    Path("rules.txt").write_text("La/B;\nHLa/\u00e9;\nHLa/B;->f(\n", encoding="utf-8")
    lines = profgen("validate", "rules.txt", status=255).stderr.splitlines()
    assert lines[0].startswith("rules.txt:2:8 error: ")
    assert lines[1:6] == ["HLa/\u00e9;", "      ^", "rules.txt:3:11 error: expected `)`",
                          "HLa/B;->f(", "          ^"]


def test_a_bad_line_far_down_a_long_file_has_its_number_and_keeps_the_output():
    compile_rules("La/B;\n")
    before = Path("out.prof").read_bytes()
    text = "".join(f"H{name}\r\n" for name in numbered(0, 30000)) + "La/B;->f()V\r\n"
    assert "rules.txt:30001:1 error" in compile_rules(text, status=255).stderr
    assert Path("out.prof").read_bytes() == before


@pytest.mark.parametrize("version", ["v0_0_1_n", "v0_0_5_o"])
def test_the_oldest_versions_are_dumped(version):
    compile_rules("SLa/B;->g(I)I\nLa/B;\n", "-pf", version)
    assert dumped() == ["HLa/B;->g(I)I", "La/B;"]


def test_a_bare_dex_file_gives_the_profile_of_its_apk():
    compile_rules("La/B;\n")
    expected = Path("out.prof").read_bytes()
    Path("app.dex").write_bytes(dex(METHODS))
    compile_rules("La/B;\n", app="app.dex")
    assert Path("out.prof").read_bytes() == expected


def test_a_file_that_is_no_app_is_an_error():
    Path("app.apk").write_text("<html>404</html>")
    assert "app.apk is not an APK" in compile_rules("La/B;\n", status=1).stderr


def test_assets_are_not_code_and_no_key_is_given_twice():
    archive("app.aab", {"base/dex/classes.dex": dex(["La/A;->f()V"]),
                        "base/assets/classes2.dex": dex(["La/B;->f()V"]),
                        "art/dex/classes.dex": dex(["La/C;->f()V"])})
    compile_rules("L**;\n", app="app.aab")
    assert dumped(app="app.aab") == ["La/A;", "La/C;"]
    assert keys() == ["classes.dex", "split_art.apk"]


def test_a_dex_container_is_read():
    archive("app.apk", {"classes.dex": container(["La/A;->f()V"], ["La/B;->f()V"])})
    compile_rules("L**;\n")
    assert dumped() == ["La/A;", "La/B;"]
    assert keys() == ["classes.dex", "classes2.dex"]


def test_a_mapping_finds_moved_methods_and_residual_signatures():
    apk("app.apk", ["La/a;->a()V", "La/a;->b()V"])
    Path("mapping.txt").write_text(
        "shop.Cart -> a.a: \n"
        "\t1:1:void shop.Tax.apply():5:5 -> a\n"
        "    1:1:void refund(int):30:30 -> b\n"
        '      # {"id":"com.android.tools.r8.residualsignature","signature":"()V"}\n')
    compile_rules("HLshop/Tax;->apply()V\nSLshop/Cart;->refund(I)V\n", "-m", "mapping.txt")
    assert dumped() == ["HLa/a;->a()V", "SLa/a;->b()V"]


def test_a_real_mapping_finds_more_than_the_original_s_77_percent():
    folder = "corpus/android/shrunk"
    app = shared(f"{folder}/v1.apk")

    def methods(source, *more):
        profgen("bin", shared(f"{folder}/{source}"), "-a", app, "-o", "out.prof", *more)
        return {line.lstrip("HSP") for line in dumped(app=app) if "->" in line}

    truth = methods("v1-rules-r8.txt")
    found = methods("v1-rules.txt", "-m", shared(f"{folder}/v1-mapping.txt"))
    assert len(found & truth) >= 0.95 * len(truth)


def test_a_dm_archive_holds_no_time_and_can_be_dumped():
    compile_rules("HLa/B;->f()V\n", "-om", "out.profm")
    embed("app.apk", METHODS, Path("out.profm").read_bytes())
    archives = set()
    for zone in ["UTC", "Asia/Tokyo"]:
        profgen("extractProfile", "-a", "app.apk", "-odm", "app.dm", env={"TZ": zone})
        archives.add(Path("app.dm").read_bytes())
    assert len(archives) == 1
    assert {entry.date_time[0] for entry in zipfile.ZipFile("app.dm").infolist()} == {1981}
    assert dumped("app.dm") == ["HLa/B;->f()V"]


def test_version_015_gets_the_type_counts_that_old_metadata_lacks():
    def extracted(name):
        app = shared(f"conformance/profgen/inputs/{name}")
        profgen("extractProfile", "-a", app, "-odm", "app.dm", "-pf", "v0_1_5_s")
        return Path("app.dm").read_bytes()

    assert extracted("shop-with-old-metadata.apk") == extracted("shop-with-profile.apk")


def test_metadata_of_another_profile_is_an_error():
    compile_rules("La/Gone;\n", "-om", "empty.profm")
    compile_rules("La/B;\n")
    embed("app.apk", METHODS, Path("empty.profm").read_bytes())
    done = profgen("extractProfile", "-a", "app.apk", "-odm", "app.dm", status=1)
    assert "its profile has classes.dex, and the metadata has not" in done.stderr
