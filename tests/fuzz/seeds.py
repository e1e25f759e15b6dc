"""The files that the targets of targets.c work among, and the inputs that each starts from.

A function with a target's name yields its seeds. It runs in a folder that `prepare` has filled.
"""

import gzip
import re
import struct
import zlib
from pathlib import Path

from apps.test_packaging import manifest
from check import manifests
from dartino import programs
from libraries import jars
from mappings.test_what_r8_does import IN_DEX, MAPPING
from mlpd import log_writer as log
from mlpd import test_data_versions as log_events
from perf import recordings
from support import ROOT, hotset, run, tool, traces
from support import art as art_writer
from support import dex as dex_writer
from support import nettrace as trace_writer
from support.mono import PROGRAMS

NOTES = "Lcom/example/notes/"
SWITCH = f"""
.class public abstract {NOTES}Main$1;
.super {NOTES}Store;
.implements Ljava/lang/Runnable;
.method public abstract größe()J
.end method
.method static synthetic lambda$run$0(I[B)V
    .registers 4
    .param p0, "key"
    .line 7
    const-wide v0, 0x123456789L
    packed-switch p0, :dense
    .local v0, "wide":J
    .line 9
    sparse-switch p0, :sparse
    fill-array-data p1, :bytes
    :done
    return-void
    :dense
    .packed-switch 0
        :done
    .end packed-switch
    :sparse
    .sparse-switch
        5 -> :done
    .end sparse-switch
    :bytes
    .array-data 1
        1
    .end array-data
.end method
"""
RULES = f"""\
# Recorded at startup.
{NOTES}Main;
[{NOTES}Store;
I
HSP{NOTES}Store;->add(Ljava/lang/String;)V+Ljava/util/ArrayList;,{NOTES}Main;
H{NOTES}Screen;->show({NOTES}Store;)V+]{NOTES}Store;{NOTES}Main$1;]{NOTES}Main;missing_types
H{NOTES}Store;->count()I+megamorphic_types
SP{NOTES}Store;->clear()V
HS{NOTES}Main$1;->lambda$run$0(I[B)V
"""
PARTS = """\
[Parts]Parts.Crate`1<[mscorlib]System.Int32>
[Parts]Parts.Crate`1<[mscorlib]System.Int32>:Swap<[Parts]Parts.Price> Parts.Crate`1<Parts.Price>(Parts.Price)
[Parts]Parts.Aisle/Shelf/Slot:Find Parts.Aisle/Shelf/Slot(Parts.Aisle/Shelf)
[Parts]Parts.Price:op_Implicit double(Parts.Price)
[Parts]Parts.Till:Addresses void*(Parts.Price&,int&,byte**)
[Parts]Parts.Till:Arrays string[][](int[,,],Parts.Price[])
[Parts]Parts.Till:Foreign ?(a\\x3a) #3
[Parts]Parts.Till:Narrow sbyte(bool,char,byte,int16,uint16,uint)
"""  # noqa: E501
METHODS = """\
[Parts]Parts.Aisle+Shelf+Slot::Find class Slot(class Shelf)
[Parts]Parts.Crate`1[System.Int32]::Swap[[Parts]Parts.Price] instance class Parts.Crate`1<!!0>(!!0)
[Parts]Parts.Crate`1[[Parts]Parts.Crate`1[System.__Canon]]::Fill instance void(!0)
[Parts]Parts.Till::Addresses void*(value class Parts.Price&,int32&,unsigned int8**)
[Parts]Parts.Till::Arrays class System.String[][](int32[,,],value class Parts.Price[])
[Parts]Parts.Till::Same[[?]Parts.Price] !!0(!!0)
[Parts]Parts.Till::a\\x20b[?] void()
"""


def joined(*files):
    return b"\n~~~\n".join(file.encode() if isinstance(file, str) else file for file in files)


def read(path):
    return Path(path).read_bytes()


def converted(source, to, *flags):
    return hotset("convert", source, *flags, "--force", "--to", to, "-o", "-", text=False).stdout


def assemble(name, edit):
    sources = [path.read_text("utf-8") for path in (ROOT / "examples/notes").rglob("*.smali")]
    Path(name).mkdir()
    for number, source in enumerate([SWITCH, *sorted(sources)]):
        Path(name, f"{number}.smali").write_text(edit(source), "utf-8")
    run(tool("smali"), "assemble", "-j", 1, name, "-o", f"{name}.dex")


def parts_log():
    names = ["Till:Narrow (bool,char,byte,int16,uint16,uint)", "Till:Same<int> (int)",
             "Crate`1<Parts.Price>:Fill (Parts.Price)", "Aisle/Shelf/Slot:Find (Parts.Aisle/Shelf)",
             "Till:Foreign (System.Collections.Generic.Dictionary`2<int, T_REF[]>)"]
    return log.header() + log.buffer(
        log.image(8, "/opt/Parts.dll", "Parts, Version=1.0"), log.class_load(16, 8, "Parts.Price"),
        log.class_load(24, 8, "Parts.Crate`1<Parts.Price>"), log.vtable(32, 24),
        *(log.jit(f"Parts.{name}", 8) + log.enter() for name in names),
        log.allocation(32, 24), log.sample(0x101), log.leave(), log.leave(-16))


def prepare():
    assemble("app", lambda source: source)
    assemble("next", lambda source: re.sub("notes/Store", "data/Notes", source)
             .replace("line(", "print(").replace("$1", "$2"))
    run(tool("mcs"), "-unsafe", "-t:library", "-out:Parts.dll", PROGRAMS / "Parts.cs")
    for name, content in {
        "rules.txt": RULES, "everything.txt": "L**;\nHSPL**;->**(**)**\n",
        "small.dex": dex_writer.dex([name for name in IN_DEX.values() if "->" in name]),
        "mapping.txt": MAPPING, "parts.txt": PARTS, "methods.txt": METHODS,
        "parts.mlpd": parts_log(),
    }.items():
        programs.save(name, content)
    dex_writer.rules("source.txt", IN_DEX)
    dex_writer.archive("app.apk", {"classes.dex": read("app.dex")})
    programs.save("app.prof", converted("rules.txt", "art-015", "--app", "app.apk"))
    programs.save("shipped.apk", jars.zipped({"classes.dex": read("app.dex")} | {
        f"assets/dexopt/baseline.{name}": converted("everything.txt", form, "--app", "app.apk")
        for name, form in (("prof", "art-010"), ("profm", "profm"))}))
    for fresh in "rules.txt", "everything.txt":
        hotset("update", "--store=store", "--revision=old", "--app=app.dex", "--out=made",
               "--fresh", fresh, "--expire-after=9")
    for name in "decision.json", "methods.txt", "reference.prof":
        Path("made", name).unlink()
    Path("made").rmdir()
    Path("store/.journal").mkdir()
    Path("store/.journal/steps").touch()


def dex():
    yield from map(read, ["app.dex", "next.dex", "small.dex"])
    yield dex_writer.container(["La;->a([Lb;I)V"], ["Lb;->\U0001f600()V", "La;->b()I"])


def package():
    code, profile = dex_writer.dex(["La;->a()V"]), read("app.prof")
    metadata = converted("rules.txt", "profm", "--app", "app.apk")
    constants = b"\1\0\3run" + b"\1\0\3()V" + b"\5" + bytes(8) + b"\7\0\1"
    method = struct.pack(">5HI", 1, 1, 2, 1, 1, 2) + b"ab"
    class_file = (b"\xca\xfe\xba\xbe\0\0\0\x34\0\6" + constants + struct.pack(">4H", 0, 5, 0, 0)
                  + (b"\0\1" + method) * 2)
    for members in (
        {"AndroidManifest.xml": manifest("maps"), "classes.dex": code, "classes2.dex": code},
        {"classes.dex": read("app.dex"), "assets/dexopt/baseline.prof": profile,
         "AndroidManifest.xml": manifests.binary(manifests.app()),
         "assets/dexopt/baseline.profm": with_plain_body(metadata)},
        {"base/dex/classes.dex": code, "maps/dex/classes.dex": code,
         "base/manifest/AndroidManifest.xml": manifests.proto(manifests.app()),
         "BUNDLE-METADATA/com.android.tools.build.profiles/baseline.prof": with_plain_body(
             converted("everything.txt", "art-010", "--app", "small.dex"))},
        {"splits/base-master.apk": read("app.apk"), "splits/base-master_2.apk": b"",
         "standalones/standalone.apk": b""},
        {"primary.prof": profile, "primary.profm": metadata},
        {"a/B.class": class_file, "META-INF/versions/9/a/B.class": class_file},
    ):
        yield joined(*(f"{name}\n".encode() + content for name, content in members.items()))
    yield read(dex_writer.archive("deflated.zip", {"classes.dex": code}))


def library():
    classes = {"a/B.class": jars.class_file("a/B", ["run()V", "lambda$run$0([JLa/I;)I"], ["a/I"],
                                            ["java/lang/invoke/LambdaMetafactory"]),
               "a/I.class": jars.class_file("a/I", ["go()V"])}
    rules = (b"HSPLa/**->**(**)**\nLa/B$2;\nLa/-$$Lambda$B$x;\nHLa/B;->go()V\n"
             b"HLa/B;->lambda$run$0$a-B([JLa/I;)I\nHLa/B;-><init>(La/B-IA;)V\n")
    for members in (classes, {"classes.jar": jars.zipped(classes)}):
        yield joined(*(f"{name}\n".encode() + content
                       for name, content in (members | {"baseline-prof.txt": rules}).items()))


def mapping():
    yield MAPPING
    yield "# pg_map_id: 1a2b3c4\r\n" + re.sub(r"\d+:\d+:|:\d+| *#.*", "", MAPPING)


def with_plain_body(file):
    """The form that the target deflates."""
    head = 10 if file.startswith((b"pro\x00012", b"prm\x00002")) else 9
    return file[:3].upper() + file[3:head] + zlib.decompress(file[head + 8:])


def with_plain_sections(file):
    count, = struct.unpack_from("<I", file, 8)
    table = bodies = b""
    for kind, start, size, inflated in struct.iter_unpack("<4I", file[12:12 + 16 * count]):
        body = zlib.decompress(file[start:start + size]) if inflated else file[start:start + size]
        table += struct.pack("<4I", kind, 12 + 16 * count + len(bodies), len(body), 0)
        bodies += body
    return file[:12] + table + bodies


def art():
    for to in "art-001", "art-005", "art-009", "art-010", "art-015", "art-016", "profm":
        file = converted("rules.txt", to, "--app", "app.apk")
        yield file
        if to >= "art-009":
            yield (with_plain_sections if to in ("art-015", "art-016") else with_plain_body)(file)
    yield b"PRM\x00001\0\1" + struct.pack("<HH8sH", 8, 1, b"base.apk", 0)
    yield b"PRO\x00012\0\1\0" + struct.pack("<HHIII8sH", 8, 0, 0, 7, 1, b"base.apk", 1)
    yield with_plain_sections(read(art_writer.in_sections(
        *art_writer.sections_of("app.prof"), art_writer.no_preload(0, 1, 2), (9, b"1"))))


def dump():
    for flags in [], ["--apk=app.apk", "--dex-location=base.apk"]:
        text = hotset("profman", "--dump-only", "--profile-file=app.prof", *flags).stdout
        yield text + "\tclasses-no-preload: 1,\n"
        older = re.sub(r" \[num_\w+=\d+\]|\nextra descriptors:(\n\t.*)*", "", text)
        yield re.sub(r":[\d,]+}", ":(0,1)}", older).replace(" [015]", ":")
    yield "=== profile ===\nProfileInfo:\na.apk\n\tmethods: 1,\n\tclasses: \n\t\tLa/B;\n"


def rules():
    yield RULES
    yield re.sub(r"\nI|\+.*", "", RULES)
    yield f"\ufeff  HL**/S?r*;->*t(**)*\r\n\r\nLcom/*/notes/*;\r\n{{app}}HS{NOTES}Store;->*\r\n" * 2
    yield hotset("tally", "rules.txt", "app.prof", "--app", "app.dex", "-o", "-").stdout


def aprof():
    yield PARTS
    yield converted("parts.txt", "aprof")


def assembly():
    yield read("Parts.dll")


def nettrace():
    for packed in True, False:
        trace = trace_writer.Trace(packed)
        parts = trace.module("Parts", b"a" * 16)
        core = trace.module(trace_writer.CORE, provider=trace_writer.RUNDOWN)
        price = trace.type(parts, 2, trace_writer.STRUCT, name="Price")
        crate = trace.type(parts, 3, arguments=[price])
        trace.details(trace.precompiled("Parts.Crate`1[Parts.Price]", "Swap",
                                        "instance generic class Parts.Crate`1<!!0>  (!!0)"),
                      crate, [trace.type(core, 9, trace_writer.INT32)])
        trace.details(trace.compiled(parts, "Parts.Till", "Same", "generic !!0  (!!0)", size=2),
                      price, [trace.type(parts, 4, trace_writer.STRUCT, [price], "Slot")])
        trace.run_down(parts, "Parts.Till+<>c", "<Same>b__0")
        trace.lose(2)
        yield bytes(trace)


def mibc():
    yield METHODS
    yield converted("methods.txt", "mibc", "--app", "Parts.dll")


def mlpd():
    yield parts_log()
    yield gzip.compress(parts_log(), compresslevel=0, mtime=0)
    for version in 4, 8, 11, 12, 13, 14, 15, 17:
        for group in (log_events.memory_cases, log_events.code_cases, log_events.metadata_cases,
                      log_events.sample_cases):
            yield log.header(version) + log.buffer(*(data for _, data, _ in group(version)))


def perf():
    r = recordings
    home = "/data/app/com.example.notes-1"
    names = ["com.example.notes.Store.count", "void com.example.notes.Store.add(java.lang.String)"]
    symbols = [(0x500 + 16 * number, 16, name) for number, name in enumerate(names)]
    files = [r.entry(f"{home}/base.apk", symbols, r.DEX),
             r.entry(f"{home}/oat/arm64/base.odex", symbols),
             r.entry("/lib.so", [(0x100, 16, "_ZN3art6Thread4InitEv"),
                                 (0x110, 16, "_RINvC1tu7gdl_snaFG_RL0_hEAB2_j3_E")]),
             r.entry("perf-100.map", [(0x9000, 8, "jitted")], r.SYMBOL_MAP),
             r.entry("/demo.ko", [(0x10, 8, "own")], r.MODULE)]
    records = [r.mmap(f"{home}/base.apk", 0x1000), r.mmap(f"{home}/oat/arm64/base.odex", 0x2000),
               r.mmap("/lib.so", 0x3000), r.mmap("/x_jit_app_cache:0-9", 0x4000, jit=True),
               r.mmap("/demo.ko", 0xf800, kernel=True), r.fork(101, 101),
               r.split(r.kernel_symbols("f000 T first\nf800 t poll\t[demo]\n"), 30),
               r.sample(0x3100, 0x1500, 0x2510), r.sample(0x9000, pid=101, ms=9, event_id=8),
               r.sample(0xf810, r.USER_FRAMES, 0x1510, kernel=True), r.exit_of(101, 101)]
    meta = {"app_package_name": "com.example.notes", "trace_offcpu": "true",
            "event_type_info": "cpu-clock,1,0\nsched:sched_switch,2,55"}
    events = [r.event(ids=[0]), r.event(2, 55, ids=[8])]
    yield read(r.write(records, files, events, meta))
    yield read(r.write([r.compressed(r.zstd(b"".join(records), (b"\0", 0)), 300)], files))
    message = b"\x0a\x02/a\x10\x03\x22\x07\x08\x01\x10\x08\x1a\x01f\x2a\x02\x08\x40"
    features = {r.FILE2: struct.pack("<I", len(message)) + message,
                r.ARCH: struct.pack("<I", 8) + r.padded("armv7l"),
                r.BUILD_IDS: r.record(0, bytes(28) + r.padded("/a"))}
    every_field = r.record(9, r.words(8, 2, 100 | 100 << 32, 0, 0, 0, 0, 0, 1, *[2] * 4, 1, 3))
    yield read(r.write([r.mmap("/a", 0), r.record(32774, r.words(1, 0, 8)), every_field], None,
                       [r.event(fields=0x3ff | r.IDENTIFIER, read_format=7)], None, features))


TRACED = [f"{NOTES}Store;->add(Ljava/lang/String;)V", "Ljava/lang/Object;-><init>()V",
          f"{NOTES}Main$1;->lambda$run$0(I[B)V",
          *[name for name in IN_DEX.values() if "->" in name][:2]]


def method_trace():
    calls = [(name, action, 3000 * number) for number, name in enumerate(TRACED)
             for action in (traces.ENTER, traces.THROW, traces.ENTER)]
    for version in range(1, 6):
        yield traces.method_trace(calls, version)
        yield traces.method_trace(calls, version, streaming=True, ticks=24_000_000, overflow=True)


def perfetto():
    t = traces
    own = t.missed(*TRACED, f"{NOTES}Store;")
    others = (t.fork(100, 9) + t.process("other:remote", ms=10) + t.begin("Compiling", ms=11)
              + t.begin("VerifyClass a.B", ms=11) + t.compiling(TRACED[1], "/apex/a/b.jar!c.dex")
              + t.packet(t.field(33, "dalvik"), t.field(35, t.field(1, t.field(3, 1)))))
    yield own
    yield own + others
    yield t.packet(t.field(50, zlib.compress(own, 0))) + t.packet(t.field(133, t.zstd(others)))


def dartino():
    trace = ("VM Configuration 32 64\nFrame  0: Function(216) Bytecode(3)\n"
             "NoSuchMethodError(116, 513)\n")
    first = programs.first_form(("Shop", None), ("Shop", "sell"), (None, "main"), selectors=["buy"])
    later = programs.later_form("a:b#Shop", "a:b#Shop#sell-closure0-method", selectors=["buy"])
    binary = programs.binary_form(b"a\0bc\0", programs.u24(2), programs.u24(116, 0),
                                  programs.u24(216, 2))
    for info in first, later, binary:
        for text in trace, programs.ticks(1, 2, 1), programs.HEADING + "Shop.sell\n\\x23a\n":
            yield joined(read(programs.save("info", info)), text)


def config():
    yield from map(read, sorted(ROOT.glob("examples/*/hotset.yaml")))
    yield ("schema: 1\ntargets:\n  a: &a\n    app: [a.apk, 'b.apk']\n    emit: {dm: a.dm}\n"
           "    include-type: ^com\\.(a|b)+\n    store: none\n    credit: stack\n    force: true\n"
           "  b:\n    <<: *a\n    min-share: 10\n    emit:\n      - text=a.txt\n")


def store():
    files = [read(f"store/default/named/old/{name}")
             for name in ("record.json", "reference.txt", "pending.txt", "gone.txt", "merged.txt")]
    yield joined(*files, "")
    yield joined(*files, "+default/named/other\n-default/named/gone\n+default/sequence\n")


def outline():
    yield read("store/default/named/old/outline.bin")


def ages():
    count = sum(read(f"store/default/named/old/{name}.txt").count(b"\n")
                for name in ("reference", "pending"))
    yield b"\x00\x01\xac\x02" + bytes(count - 3)


def changes():
    add, count = f"{NOTES}Store;->add(Ljava/lang/String;)V", f"{NOTES}Store;->count()I"
    yield "first\n" + (f"HSP\t{add}\t+~\t12\t\tS\t{count}\nH\t{count}\t-?\t0\tshrunk\tH\t\n"
                       f"C\t{NOTES}Main;\t-\t0\tlost\tC\t\nC\tLNew;\t+\t0\t\n") * 3


def gzipped():
    yield gzip.compress(read("store/default/named/old/reference.txt"), mtime=0)


TARGETS = [dex, package, library, mapping, art, dump, rules, aprof, assembly, nettrace, mibc, mlpd,
           perf, method_trace, perfetto, dartino, config, store, outline, ages, changes, gzipped]
