"""What plain `pm dump-profiles` writes is a profile like any other."""

import json
import zlib
from pathlib import Path

import pytest

from support import hotset, shared
from support.dex import apk, dex
from support.profman import create
from support.runs import as_text, listed, refusal, update

# The methods are numbered in this order. The types are I, Main$In, Main, Object, V and [[J.
RUN, SUM = "La/Main;->run()V", "La/Main;->sum([[JLa/Main$In;)I"
INNER = "La/Main$In;-><init>()V"
CODE, SECOND = [INNER, RUN, SUM], ["Lb/Größe;->\U0001f600()V"]
CRC, CRC_2 = zlib.crc32(dex(CODE)), zlib.crc32(dex(SECOND))
JAVA_SUM = "int a.Main.sum(long[][], a.Main$In)"
RULES = [f"HS{RUN}", f"H{SUM}", "La/Main;", f"P{INNER}"]
WITH_APP = "--app", "app.apk"
HEAD = f"=== Dex files  ===\n/data/app/~~x/base.apk [checksum={CRC:x}]\n=== profile ===\n"
ENTRY = f"base.apk [index=0] [checksum={CRC:x}] [num_type_ids=6] [num_method_ids=3]"
NAMES = (f"\n\thot methods: \n\t\tvoid a.Main.run()[], \n\t\t{JAVA_SUM}[], "
         "\n\tstartup methods: \n\t\tvoid a.Main.run()"
         "\n\tpost startup methods: \n\t\tvoid a.Main$In.<init>()\n\tclasses: \n\t\ta.Main\n")
INDICES = ("\n\thot methods: 1[], 2[], \n\tstartup methods: 1, \n\tpost startup methods: 0, "
           "\n\tclasses: 2,\n")
NEW = f"{HEAD}ProfileInfo [015]\n\n{ENTRY}"

# As DumpInfo of each release prints it.
RELEASES = {
    "9": f"=== profile ===\nProfileInfo:\nbase.apk [index=0]{NAMES}"
         "=== reference profile ===\nProfileInfo: empty\n",
    "10": f"{HEAD}ProfileInfo:\nbase.apk [index=0] [checksum={CRC:x}]{NAMES}",
    "11": f"{HEAD}ProfileInfo [010]\n\nbase.apk [index=0] [checksum={CRC:x}]{NAMES}",
    "12 to 16": f"{NEW}{NAMES}=== reference profile ===\nProfileInfo [015]\n-empty-\n",
    "later": f"{NEW}{NAMES}\tclasses-no-preload: \n",
}


@pytest.fixture(autouse=True)
def app(scratch):
    apk("app.apk", CODE, SECOND)


def dump(text, path="app-primary.prof.txt"):
    Path(path).write_bytes(text.encode("utf-8", "surrogatepass"))
    return path


@pytest.mark.parametrize("flags", [(), WITH_APP], ids=["alone", "with the app"])
@pytest.mark.parametrize("release", RELEASES)
def test_names_are_read_with_or_without_the_app(release, flags):
    done = hotset("convert", dump(RELEASES[release]), *flags, "--to=text", "-o", "-")
    assert (done.stdout.splitlines(), done.stderr) == (sorted(RULES), "")


def test_android_7_has_one_list_of_methods_and_descriptors_for_classes():
    assert as_text(dump("=== profile ===\nProfileInfo:\nbase.apk\n\tmethods: \n\t\t"
                        f"{JAVA_SUM}\n\tclasses: \n\t\tLa/Main;\n")) == [f"H{SUM}", "La/Main;"]


@pytest.mark.parametrize("flags", [(), WITH_APP], ids=["alone", "with the app"])
def test_names_are_in_mutf8(flags):
    text = (f"{HEAD}ProfileInfo [015]\n\nbase.apk!classes2.dex [index=0] [checksum={CRC_2:x}]"
            "\n\thot methods: \n\t\tvoid b.Größe.\ud83d\ude00()[], \n\tclasses: \n")
    assert as_text(dump(text), *flags) == [f"H{SECOND[0]}"]


def test_a_dump_as_it_is_saved_or_pasted_reads_the_same():
    text = RELEASES["12 to 16"]
    for saved in ("\ufeff" + text.replace("\n", "\r\n"), text.replace("\t", "    ").rstrip(),
                  text.replace("\t", "").replace(" \n", "\n\n"), text + text):
        assert as_text(dump(saved), *WITH_APP) == sorted(RULES)


@pytest.mark.parametrize("case", ["dump-names", "dump-indexes"])
def test_what_profman_dumped_gives_the_profile_back_with_its_inline_caches(case):
    suite = shared("conformance/profman")
    shop = "--app", suite / "inputs/apks/shop.apk"
    expected = as_text(suite / "inputs/profiles/shop-rich.prof", *shop, to="text-profman")
    assert any("Lshop/Pen;" in rule and "+]" in rule for rule in expected)
    assert as_text(suite / f"expected/{case}/stdout", *shop, to="text-profman") == expected


def test_before_12_a_receiver_names_its_dex_file_by_position():
    shop = shared("conformance/profman/inputs/apks/shop.apk")
    text = ("=== profile ===\nProfileInfo [010]\n\nbase.apk [index=0] [checksum=39fee84b]\n"
            "\thot methods: \n\t\tint shop.Till.one(shop.Item)[{2:(0,19)(1,3)}], \n\tclasses: \n"
            "base.apk!classes2.dex [index=1] [checksum=b51c77f8]\n\thot methods: \n\tclasses: \n")
    assert as_text(dump(text), "--app", shop, to="text-profman") == [
        "HLshop/Till;->one(Lshop/Item;)I+]Lshop/Item;Lextra/Gift;,Lshop/Pen;"]


def test_what_needs_the_app_or_cannot_be_kept_is_said():
    text = NEW + NAMES.replace("run()[]", "run()[{0:MM}{1a:1,2}]")
    said = hotset("convert", dump(text + "\tclasses-no-preload: \n\t\ta.Main$In\n"), "--to=text",
                  "-o", "out.txt").stderr
    assert "2 inline caches" in said and "1 class not to preload is left out" in said
    assert listed("out.txt") == sorted(RULES)


def test_indices_need_the_app_of_their_build():
    path = dump(NEW + INDICES)
    assert as_text(path, *WITH_APP) == sorted(RULES)
    assert "give its app with --app" in refusal("convert", path, "--to=text", "-o", "-")
    assert "was recorded on another build of base.apk" in refusal(
        "convert", path, "--app", apk("next.apk", [RUN]), "--to=text", "-o", "-")
    assert "has indices and no checksums" in refusal(
        "convert", dump(f"=== profile ===\nProfileInfo:\nbase.apk [index=0]{INDICES}"), *WITH_APP,
        "--to=text", "-o", "-")


def test_the_indices_of_an_older_build_beside_names_are_left_out_with_a_warning():
    stale = "=== reference profile ===\nProfileInfo [015]\n\n" + ENTRY.replace(f"{CRC:x}", "1")
    done = hotset("convert", dump(NEW + NAMES + stale + INDICES), *WITH_APP, "--to=text", "-o", "-")
    assert done.stdout.splitlines() == sorted(RULES)
    assert "3 methods and 1 class" in done.stderr and "base.apk" in done.stderr


def test_names_serve_another_build_unless_a_mapping_gives_them_another_meaning():
    path, flags = dump(NEW + NAMES), ["--app", apk("next.apk", [*CODE, "La/New;->f()V"])]
    done = hotset("convert", path, *flags, "--to=text", "-o", "-")
    assert done.stdout.splitlines() == sorted(RULES)
    assert "is a dump of another build of base.apk" in done.stderr
    Path("mapping.txt").write_text("com.example.Shop -> a.Main:\n    void open() -> run\n")
    assert "HSLcom/example/Shop;->open()V" in as_text(path, *WITH_APP, "--mapping=mapping.txt")
    assert "another build" in refusal("convert", path, *flags, "--mapping=mapping.txt",
                                      "--to=text", "-o", "-")


def test_short_names_do_not_serve_another_build():
    shrunk = shared("corpus/android/shrunk")
    v1 = shrunk / "v1.apk"
    hotset("convert", shrunk / "v1-rules-r8.txt", "--app", v1, "--to=art-015", "-o", "v1.prof")
    path = dump(hotset("profman", "--dump-only", "--profile-file=v1.prof", f"--apk={v1}",
                       "--dex-location=base.apk").stdout)
    assert as_text(path, "--app", v1) == as_text("v1.prof", "--app", v1)
    assert "was recorded on another build" in refusal(
        "convert", path, "--app", shrunk / "v2.apk", "--to=text", "-o", "-")


@pytest.mark.parametrize("flags", [(), ("--mapping=mapping.txt",)])
def test_a_split_that_is_not_given_is_left_out_with_a_warning(flags):
    Path("mapping.txt").write_text("a.Main -> a.Main:\n")
    split = ("split_camera.apk [index=0] [checksum=1]\n\thot methods: \n\t\tvoid c.Lens.f()[], "
             "\n\tclasses: \n")
    path = dump(f"{HEAD}ProfileInfo [015]\n\n{split}{ENTRY}{NAMES}")
    done = hotset("convert", path, *WITH_APP, *flags, "--to=text", "-o", "-")
    assert done.stdout.splitlines() == sorted(RULES)
    assert "1 method and 0 classes of split_camera.apk are left out" in done.stderr


def test_update_show_and_tally_take_it_and_one_file_is_one_device():
    Path("pulled").mkdir()
    Path("pulled/base.apk").write_bytes(Path("app.apk").read_bytes())
    path = dump(RELEASES["12 to 16"] * 2, "pulled/app-primary.prof.txt")
    update("--fresh=pulled", *WITH_APP, "--store=none", "--config=none")
    assert listed() == sorted(RULES)
    facts = json.loads(hotset("show", path, "--json").stdout)
    assert (facts["format"], facts["methods"], facts["classes"]) == ("art-dump", 3, 1)
    Path("rules.txt").write_text("\n".join(RULES))
    assert (hotset("tally", path, *WITH_APP, "-o", "-").stdout
            == hotset("tally", "rules.txt", *WITH_APP, "-o", "-").stdout)


def test_a_dump_that_is_rewritten_as_the_reference_becomes_rules():
    path = dump(NEW + NAMES)
    update("--reference", path, "--emit", f"text={path}", "--fresh", dump(NEW + NAMES, "new.txt"),
           *WITH_APP, "--force", "--config=none")
    assert listed(path) == sorted(RULES)


def test_what_takes_no_dump_names_the_file_and_the_way_out():
    path = dump(NEW + NAMES)
    for done in (create(path, "a.prof", app="app.apk"),
                 hotset("profman", "--dump-only", f"--profile-file={path}", status=255),
                 hotset("profgen", "bin", path, "-a", "app.apk", "-o", "./b.prof", status=255)):
        assert "`pm dump-profiles`" in done.stderr and "hotset convert" in done.stderr


DAMAGED = {
    "8: this is no method": NEW + NAMES.replace("void a.Main.run()[]", "a.Main.run[]"),
    "no method such as": NEW + NAMES.replace(JAVA_SUM, "<<invalid-method-idx-7>>"),
    "no class such as": NEW + NAMES + "\t\ta..B\n",
    "its dex file has no such method": NEW + NAMES.replace("sum", "add"),
    "neither a type of its dex file": NEW + NAMES + "Profile saved\n",
    "belongs to no profile": HEAD + ENTRY + NAMES,
    "has no list of classes": NEW + NAMES.replace("\tclasses: \n\t\ta.Main\n", "") + NEW + NAMES,
    "the limit of 65,534 dex files": f"{HEAD}ProfileInfo [015]\n"
                                     + "a [index=0]\nclasses:\n" * 65535,
    "cut off": (NEW + NAMES)[:-22],
    "seems cut off": (NEW + INDICES)[:-2],
    "the file seems cut off": HEAD,
    "a method is out of range": NEW + INDICES.replace("2[]", "3[]"),
    "a type is out of range": NEW + INDICES.replace("classes: 2", "classes: 6"),
    "type is out of range": NEW + INDICES.replace("2[]", "2[{0:6}]"),
    "an inline cache is malformed": NEW + INDICES.replace("2[]", "2[{10000:MM}]"),
    "inline cache is malformed": NEW + INDICES.replace("2[]", "2[{0:1]"),
    "a dex file is not listed": RELEASES["10"].replace("run()[]", "run()[{0:(1,0)}]"),
    "the line of a dex file is malformed": NEW.replace("ids=6", "ids=x") + NAMES,
    "one checksum but two numbers": NEW.replace("ids=6", "ids=7") + NAMES,
    "a version that hotset does not know": NEW.replace("015", "017") + NAMES,
    "an extra descriptor is invalid": f"{HEAD}ProfileInfo [015]\nextra descriptors:\n\ta.B\n",
    "belongs to no list": f"{NEW}\n\t\tvoid a.Main.run()\n",
    "belongs to no dex file": f"{HEAD}ProfileInfo [015]{NAMES}",
    "over the limit of length": NEW + NAMES + "a" * 2 ** 20 + "\n",
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_a_damaged_dump_is_refused_with_its_line(cause):
    said = refusal("convert", dump(DAMAGED[cause]), *WITH_APP, "--to=text", "-o", "-")
    assert cause in said and "app-primary.prof.txt:" in said
