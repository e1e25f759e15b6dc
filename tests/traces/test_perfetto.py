"""Perfetto traces: whose slices are taken, and what is said of a trace's gaps."""

import json
import zlib
from pathlib import Path

import pytest

from apps.test_packaging import manifest
from mappings.test_what_r8_does import BUILD, build
from support import hotset
from support.dex import apk, archive, dex, numbered
from support.runs import as_text, refusal
from support.traces import (INSTALLED, PACKAGE, begin, compiling, field, fork, missed, packet,
                            process, save, zstd)

A, B, C = (f"Lapp/Main;->{name}([[ILjava/lang/String;)[Lapp/Main$1;" for name in "abc")


def convert(content, *flags, **options):
    return hotset("convert", save("a.trace", content), *flags, "--to", "text", "-o", "-", **options)


def taken(content, *flags):
    return convert(content, *(flags or ["--process", PACKAGE])).stdout.split()


def app():
    return archive("app.apk", {"AndroidManifest.xml": manifest(PACKAGE, "package"),
                               "classes.dex": dex([A, B, C])})


def test_slices_that_name_code():
    others = ["Lock contention on Lapp/X;", "VerifyClassLoaderContextMatch", "Compiling baseline"]
    content = (missed(A, "Lapp/Main;", "VerifyClass app.Main$1", *others)
               + begin("JIT compiling void app.Main.<init>()"))
    assert taken(content) == ["HSLapp/Main;-><init>()V", f"HS{A}", "Lapp/Main$1;", "Lapp/Main;"]


def test_startup_runs_from_the_start_of_the_app():
    slices = (compiling(A, ms=8000) + compiling(B, ms=9000) + compiling(C, ms=4100)
              + compiling(C, ms=9000) + process())
    assert taken(slices + begin("bindApplication", ms=4000)) == [f"HP{B}", f"HS{A}", f"HSP{C}"]
    assert taken(slices) == [f"HP{A}", f"HP{B}", f"HP{C}"]


DEVICE = (compiling(A) + compiling(B, pid=200) + compiling(C, pid=300) + process()
          + process(f"{PACKAGE}:sync", 200) + process(f"{PACKAGE}.test", 300))


def test_the_manifest_tells_the_processes():
    assert taken(DEVICE, "--app", app()) == [f"HP{A}", f"HP{B}"]
    assert taken(DEVICE, "--app", app(), "--process", f"{PACKAGE}:sync") == [f"HP{B}"]


def test_with_no_name_only_one_process_may_fit():
    assert f"--process: {PACKAGE}, {PACKAGE}.test" in convert(DEVICE, status=2).stderr
    convert(DEVICE, "--app", save("all.dex", dex([A, C])), status=2)
    done = convert(DEVICE, "--app", save("c.dex", dex([C])))
    assert done.stdout == f"HP{C}\n" and f"took the process {PACKAGE}.test" in done.stderr
    assert convert(missed(A)).stdout == f"HS{A}\n"


def test_a_process_that_is_not_there_is_an_error():
    assert f"--process: {PACKAGE}," in convert(DEVICE, "--process", "com.example", status=3).stderr
    assert "process_stats" in convert(compiling(A), "--app", app(), status=3).stderr


def test_show_lists_the_processes():
    facts = json.loads(hotset("show", save("a.trace", DEVICE), "--json").stdout)
    assert facts["processes"] == [{"name": PACKAGE, "methods": 2, "classes": 0},
                                  {"name": f"{PACKAGE}.test", "methods": 1, "classes": 0}]
    assert facts["process"] is None and "methods" not in facts
    assert json.loads(hotset("show", "a.trace", "--app", app(), "--json").stdout)["methods"] == 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_pid_that_is_used_again(order):
    packets = [process("com.other", ms=0), compiling(A, ms=1), compiling(C, ms=2), fork(100, 10),
               process("zygote64", ms=11), compiling(B, ms=12), fork(100, 13, flags=0x3d0f00),
               compiling(C, ms=14), process(ms=20)]
    content = b"".join(packets[::order])
    assert taken(content) == [f"HP{B}", f"HP{C}"]
    assert taken(content, "--process", "com.other") == [f"HP{A}", f"HP{C}"]


@pytest.mark.parametrize("path, is_own", [
    (f"{INSTALLED}!classes2.dex", True),
    (f"/data/user/0/{PACKAGE}/files/splitcompat/1/maps.apk", True),
    ("/product/priv-app/Example/Example.apk", True),
    ("/system/framework/framework.jar!classes3.dex", False),
    ("/apex/com.android.art/javalib/core-oj.jar", False),
    ("/data/app/~~YQ==/com.google.android.webview-Yg==/base.apk", False),
    ("/product/app/WebViewGoogle/WebViewGoogle.apk", False),
    ("/data/user_de/0/com.google.android.gms/app_chimera/m/1/Maps.apk", False),
])
def test_a_method_of_another_file_is_not_the_apps_even_under_its_name(path, is_own):
    assert taken(missed(A, path=path), "--app", app()) == [f"HS{A}"] * is_own


def test_the_frameworks_code_does_not_trip_the_guard():
    framework = [f"Landroid/view/View{number};" for number in range(50)]
    done = convert(missed(A, *framework, "Landroid/view/View;->f()V", path=None), "--app", app())
    assert done.stdout == f"HS{A}\n" and not done.stderr


def test_the_apps_own_methods_do():
    assert "does not fit" in convert(missed("Lx/y;->a()V"), "--app", app(), status=3).stderr


def test_short_names_go_through_the_mapping():
    build()
    assert taken(missed("La;->b(I)V", "Lb;", "Ljava/util/Map;"), *BUILD) == [
        "HSLapp/List;->scroll(ILjava/lang/String;)V", "Lapp/Row;"]
    assert "another build" in convert(missed("Lb;", "Lz;->a()V"), *BUILD, status=3).stderr


def test_without_a_mapping_short_names_of_another_build_are_refused_too():
    short = [f"L{letter};->a()V" for letter in "abcdefghijklmnopqrstuvwxyz"]
    minified = ["--app", apk("short.apk", short), "--process", PACKAGE]
    assert len(taken(missed(*short, "La;->z()V"), *minified)) == 26
    other = missed(*short[:3], "La;->z()V")
    assert "another build" in convert(other, *minified, status=3).stderr
    assert len(taken(other, *minified, "--force")) == 3


def test_names_that_are_not_minified_may_be_of_another_build_but_not_of_another_app():
    kept, gone = numbered(0, 30), numbered(0, 31, "Lapp/Gone;")
    plain = ["--app", apk("plain.apk", kept), "--process", PACKAGE]
    done = convert(missed(*kept, *gone[1:]), *plain)
    assert len(done.stdout.split()) == 30 and "another" not in done.stderr
    assert "another app" in convert(missed(*kept, *gone), *plain, status=3).stderr


@pytest.mark.parametrize("flags", [[], ["--process", PACKAGE]])
@pytest.mark.parametrize("start", [begin("bindApplication"), compiling(A), process("com.other")],
                         ids=["no code", "no process", "no slice"])
def test_a_trace_that_is_cut_before_the_apps_process_is_named(start, flags):
    said = convert(start + process()[:-3], *flags, status=3).stderr
    assert "is cut off" in said and "hint: fetch it again" in said


@pytest.mark.parametrize("number, pack", [(50, zlib.compress), (133, zstd)])
def test_compressed_packets(number, pack):
    def packed(content):
        return packet(field(number, pack(content)))

    large = packet(field(900, bytes(3 << 20)))
    assert taken(packed(compiling(A)) + packed(large + missed(B))) == [f"HS{A}", f"HS{B}"]
    assert "compressed again" in convert(packed(packed(missed(A))), status=3).stderr
    assert "damaged" in convert(packet(field(number, pack(missed(A))[:-2])), status=3).stderr


def test_a_small_trace_may_not_expand_without_end():
    bomb = packet(field(50, zlib.compress(packet(field(900, bytes(8 << 20))))))
    assert "past the limit" in convert(bomb * 4, status=3).stderr


@pytest.mark.parametrize("gap, said", [
    (packet(field(1, field(3, 1))), "lost events"),
    (packet(field(35, field(1, field(3, 7)))), "lost events"),
    (compiling(B)[:-5], "cut off"),
    (begin("JIT compiling void app.Main.long(int, app.Ma"), "left out 1 slice"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_gap_is_said_and_the_rest_is_read(gap, said):
    done = convert(missed(A) + gap, "--process", PACKAGE)
    assert done.stdout == f"HS{A}\n" and said in done.stderr


@pytest.mark.parametrize("content, said", [
    (missed("Compiling"), "Android 9"),
    (missed() + packet(field(33, field(2, "gfx"))), "dalvik"),
    (process(), "dalvik"),
    (missed(A) + b"\x12\0", "no packet starts here"),
    (missed(A) + packet(field(1, b"\x12\x7f")), "runs past the end"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_what_would_seem_to_miss_nothing_is_refused(content, said):
    assert said in convert(content, "--process", PACKAGE, status=3).stderr


def test_text_that_starts_with_a_blank_line_is_no_trace():
    """The last is a whole packet of 35 bytes, with a field of bytes."""
    for start in "\n", "\n\n", "\n\n\n  ", "\n\r\n", "\n\t", "\n#\"!" + "x" * 33 + "\n":
        assert as_text(save("a.txt", f"{start}H{A}\n".encode())) == [f"H{A}"]
    Path("a.txt").write_text(f"\nH{A}\n", encoding="utf-16-le")
    assert "UTF-16" in refusal("show", "a.txt")


def test_no_output_replaces_it():
    refusal("convert", save("a.trace", missed(A)), "--to", "text", "-o", "a.trace", status=2)
