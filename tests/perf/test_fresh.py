"""A recording as `--fresh`: from samples to the hot methods of an app."""

import json
from pathlib import Path

import pytest

from perf import recordings as perf
from perf.recordings import corpus, entry, event, mmap, sample, write
from support import IS_SANITIZED, decoder, hotset, peak_megabytes

PACKAGE = "com.example.android.displayingbitmaps"
INSTALLED = f"/data/app/{PACKAGE}-1"

# Methods of classes2.dex in DisplayBitmaps.apk: the offset and size of their code, and their name.
CALL = (0x19414, 56, f"{PACKAGE}.util.AsyncTask$2.call")
POST = (0x199c4, 42, f"{PACKAGE}.util.AsyncTask.postResult")
VIEW = (0x18d10, 164, f"{PACKAGE}.ui.ImageGridFragment$ImageAdapter.getView")
SHORT_LOAD = (0x1d884, 10, f"{PACKAGE}.util.ImageWorker.loadImage")
SLEEP = (0x100, 8, "java.lang.Thread.sleep")


def moved(symbol):
    return (symbol[0] + 0x1000, *symbol[1:])


def update(recording, *flags, app="DisplayBitmaps.apk", **options):
    return hotset("update", "--store=none", "--out=out", "--app", corpus(app), "--fresh", recording,
                  *flags, **options)


def listed():
    return Path("out/methods.txt").read_text(encoding="utf-8").splitlines()


def hot():
    """Each method as its flags and its bare name."""
    return sorted(f"{line.partition('L')[0]} {line.partition('->')[2].partition('(')[0]}"
                  for line in listed())


def record(files, stacks, **options):
    """`files` has symbols by path. A stack is a list of them, then maybe a dict for `sample`."""
    records, addresses, entries = [], {}, []
    for number, (path, symbols) in enumerate(files.items(), 1):
        is_compiled = "_jit_" in path or path.endswith(".odex")
        entries.append(entry(path, sorted(symbols), perf.ELF if is_compiled else perf.DEX))
        records.append(mmap(path, number << 24, 1 << 24))
        addresses.update({symbol: (number << 24) + symbol[0] for symbol in symbols})
    for stack in stacks:
        fields = stack[-1] if isinstance(stack[-1], dict) else {}
        records.append(sample(*[addresses[at] for at in stack if at is not fields], **fields))
    return write(records, entries, **options)


def own(*symbols):
    return {f"{INSTALLED}/base.apk!/classes2.dex": symbols}


@pytest.mark.parametrize("name, flags, column, count", [
    ("perf_display_bitmaps", [], 0, 8),
    ("perf_display_bitmaps", ["--credit=stack"], 1, 27),
    ("constructed_arm32", [], 0, 5),
    ("constructed_arm32", ["--credit=stack"], 1, 6),
])
def test_the_corpus_gives_a_valid_profile_of_its_methods(name, flags, column, count):
    update(corpus(f"{name}.data"), *flags)
    rows = [line.split("\t") for line in corpus(f"{name}.methods.tsv").read_text().splitlines()[1:]]
    rows = [row for row in rows if int(row[column]) and row[6] != "ambiguous"]
    assert len(rows) == count
    assert listed() == sorted("HS" + row[7] for row in rows)
    keys = {"classes.dex": "base.apk", "classes2.dex": "base.apk!classes2.dex"}
    decoded = decoder("art").canonical(Path("out/reference.prof").read_bytes())
    assert sorted(line for line in decoded if " method " in line) == sorted(
        f"{keys[row[2]]} method {row[3]} HS" for row in rows)


def test_a_framework_frame_takes_the_sample():
    record({**own(CALL, POST), "/system/framework/core.jar": [SLEEP]}, [[SLEEP, CALL], [POST]])
    assert update("perf.data").stderr == ""
    assert hot() == ["HS postResult"]


def test_the_startup_window_counts_from_the_earliest_sample():
    record(own(CALL, POST, VIEW), [[CALL, {"ms": 1100}], [POST, {"ms": 1099}], [VIEW, {"ms": 9000}],
                                   [VIEW, {"ms": 1000}]])
    update("perf.data", "--startup-window=100")
    assert hot() == ["HP call", "HS postResult", "HSP getView"]
    update("perf.data", "--startup-window=0")
    assert hot() == ["HP call", "HP getView", "HP postResult"]


@pytest.mark.parametrize("flag, names", [
    ("--min-samples=3", ["HS call", "HS postResult"]),
    ("--sample-coverage=60", ["HS call"]),
    ("--sample-coverage=61", ["HS call", "HS postResult"]),
])
def test_hotness(flag, names):
    record(own(CALL, POST, VIEW), [[CALL]] * 6 + [[POST]] * 3 + [[VIEW]])
    update("perf.data", flag)
    assert hot() == names


def test_a_recording_with_nothing_hot_says_why():
    record(own(CALL), [[CALL]])
    assert "none is hot" in update("perf.data", "--min-samples=2", status=3).stderr


def test_sleeping_threads_and_other_events_are_left_out():
    events = [event(2, 9, ids=[1]), event(ids=[2]), event(0, ids=[3]), event(ids=[4])]
    stacks = [[symbol, {"event_id": n}]
              for n, symbol in enumerate([CALL, POST, SHORT_LOAD, VIEW], 1)]
    meta = {"event_type_info": "sched:sched_switch,2,9", "trace_offcpu": "true"}
    update(record(own(CALL, POST, SHORT_LOAD, VIEW), stacks, events=events, meta=meta))
    assert hot() == ["HS getView", "HS postResult"]
    refused = update(record(own(CALL), [[CALL]], events=events[:1], meta=meta), status=3)
    assert "no samples of running code" in refused.stderr


def test_ambiguous_overloads_are_reported_and_can_be_kept():
    done = update(corpus("constructed_arm32.data"))
    assert "4 samples is ambiguous" in done.stderr and "ImageWorker.loadImage" in done.stderr
    assert "HS loadImage" not in hot()
    update(corpus("constructed_arm32.data"), "--ambiguous=all")
    assert hot().count("HS loadImage") == 2


@pytest.mark.parametrize("path, symbol", [
    ("a_jit_app_cache:0-9",
     (0, 4, f"void {SHORT_LOAD[2]}(java.lang.Object, android.widget.ImageView)")),
    (f"{INSTALLED}/oat/arm64/base.vdex", moved(SHORT_LOAD)),
])
def test_a_signature_or_a_size_tells_overloads_apart(path, symbol):
    assert update(record({path: [symbol]}, [[symbol]])).stderr == ""
    assert [line.partition("->")[2] for line in listed()] == [
        "loadImage(Ljava/lang/Object;Landroid/widget/ImageView;)V"]


def test_interpreted_and_compiled_samples_add_up():
    compiled = (0, 4, CALL[2])
    record({**own(CALL, POST), "base.odex": [compiled]}, [[CALL], [compiled], [POST]])
    update("perf.data", "--min-samples=2")
    assert hot() == ["HS call"]


def test_another_build_is_reported_and_tied_by_name():
    """Its libraries' dex file has not changed."""
    library = (0x124d80, 46, "androidx.fragment.app.FragmentActivity.onCreatePanelMenu")
    gone = (0x10, 2, f"{PACKAGE}.Gone.run")
    record({f"{INSTALLED}/base.apk!/classes.dex": [library], **own(moved(CALL), gone)},
           [[library], [moved(CALL)], [gone]])
    done = update("perf.data", "--json")
    assert "another build" in done.stderr and "1 at another offset and lacks 1" in done.stderr
    assert hot() == ["HS call", "HS onCreatePanelMenu"]
    assert json.loads(done.stdout)["methods"]["unmatched"] == 1


def test_another_build_with_few_names_in_common_is_refused():
    gone = [(n * 2, 2, f"a.a.m{n}") for n in range(10)]
    record(own(moved(CALL), *gone), [[moved(CALL)]])
    assert "few names in common" in update("perf.data", status=3).stderr


def test_short_names_of_another_build_are_refused_unless_forced():
    arguments = [corpus("perf_need_proguard_mapping.data"), "--credit=stack", "--mapping",
                 corpus("proguard_mapping.txt")]
    refused = update(*arguments, app="DisplayBitmaps-minified.apk", status=3)
    assert "another build" in refused.stderr and "315 at another offset" in refused.stderr
    update(*arguments, "--force", app="DisplayBitmaps-minified.apk")
    assert [line.partition("(")[0] for line in listed()] == [
        "HSLcom/example/android/displayingbitmaps/ui/ImageGridFragment;->onItemClick"]


def test_a_mapping_gives_source_names():
    short = (0, 4, "b.a.a.b.c.b.q0")
    update(record({"a_jit_app_cache:0-9": [short]}, [[short]]), "--mapping",
           corpus("proguard_mapping.txt"), app="DisplayBitmaps-minified.apk")
    assert listed() == [
        "HSLcom/example/android/displayingbitmaps/ui/ImageGridFragment;->onPause()V"]


@pytest.mark.parametrize("path, ours", [
    ("/product/app/WebView/WebView.apk", own(CALL)),
    ("/system/framework/framework.jar", {"base.odex": [CALL]}),
    ("/data/app/com.other-1/oat/arm64/base.odex", {"base.odex": [CALL]}),
    (f"/data/app/{PACKAGE}ify-1/oat/arm64/base.odex", {"base.odex": [CALL]}),
    ("/data/user_de/0/com.other/module.apk", {"base.odex": [CALL]}),
])
def test_the_same_class_in_the_code_of_others(path, ours):
    record({**ours, path: [moved(POST)]}, [[CALL], [moved(POST)]],
           meta={"app_package_name": PACKAGE})
    assert update("perf.data").stderr == ""
    assert hot() == ["HS call"]


@pytest.mark.parametrize("name, cause", [
    ("two_process_perf", "all its frames are native"),
    ("perf_with_symbols", "it has no call chains"),
    ("generated_by_linux_perf", "it holds no symbols"),
    ("perf_with_big_trace_data", "it has no samples"),
])
def test_no_java_frames(name, cause, scratch):
    message = update(corpus(f"{name}.data"), status=3).stderr
    assert f"has no Java frames: {cause}" in message and "simpleperf record --app" in message
    assert not (scratch / "out").exists()


def test_another_app_no_app_and_a_cut_file(scratch):
    recording = corpus("perf_with_jit_symbol.data")
    assert "a recording of com.android.simpleperf.debuggable" in update(recording, status=3).stderr
    assert "--app" in hotset("update", "--store=none", "--out=out", "--fresh", recording,
                             status=3).stderr
    (scratch / "cut.data").write_bytes(recording.read_bytes()[:5000])
    assert "cut.data: it is cut off at offset 5000" in update("cut.data", status=3).stderr


def test_100_megabytes_are_merged_in_under_128(scratch):
    hotset("perf", "merge", *[corpus("perf_display_bitmaps.data")] * 210, "-o", "large.data")
    assert (scratch / "large.data").stat().st_size > 100_000_000
    peak = peak_megabytes("update", "--store=none", "--out=out", "--fresh=large.data", "--app",
                          corpus("DisplayBitmaps.apk"))
    assert len(listed()) == 8 and (IS_SANITIZED or peak < 128)
    (scratch / "large.data").unlink()


def test_show_needs_no_app():
    facts = json.loads(hotset("show", corpus("perf_with_trace_offcpu_v2.data"), "--json").stdout)
    assert facts["format"] == "simpleperf"
    assert facts["package"] == "com.google.samples.apps.sunflower"
    assert facts["events"] == [{"name": "cpu-clock:u", "samples": 208},
                               {"name": "sched:sched_switch", "samples": 96}]
