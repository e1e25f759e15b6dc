"""Which files `check` finds by itself."""

from pathlib import Path

from check.shop import check, found, write
from support import hotset

USUAL = ["app/src/freeRelease/generated/baselineProfiles/baseline-prof.txt",
         "app/src/main/baseline-prof.txt",
         "app/src/main/startup-prof.txt",
         "core/ui/src/main/baselineProfiles/lists.txt",
         "src/lib/src/main/baseline-prof.txt"]


def test_gradles_places_in_every_module():
    for path in USUAL + ["app/build/x/src/main/baseline-prof.txt", "baseline-prof.txt",
                         "app/src/main/assets/baseline-prof.txt", "app/src/main/notes.txt"]:
        write(path, "La;")
    Path("app/loop").symlink_to("..")
    assert check()["files"] == USUAL


def test_the_files_of_hotset_yaml_from_a_folder_below():
    write("hotset.yaml", "schema: 1", "targets:", "  app:", "    rules: own", "    order: line",
          "    reference: kept.txt", "    fresh: [runs, not-yet]", "    emit: text=kept.txt",
          "    app: not-built.apk")
    for path in ["own/a.txt", "kept.txt", "runs/b.txt"]:
        write(path, "Lb;", "La;")
    Path("runs/device.prof").write_bytes(b"pro\x00015\x00")
    assert check(cwd="own")["files"] == ["../own/a.txt", "../kept.txt", "../runs/b.txt"]
    assert found(cwd="own") == [(2, "error", "order")] * 3
    assert "not-built.apk is not built" in hotset("check", status=1).stderr
    hotset("check", "--app", "not-built.apk", status=3)


def test_each_target_holds_its_own_files_to_its_own_standards():
    write("hotset.yaml", "schema: 1", "targets:", "  tidy: {rules: tidy.txt, order: line}",
          "  loose: {rules: loose.txt}")
    for path in ["tidy.txt", "loose.txt", USUAL[1]]:
        write(path, "Lb;", "La;")
    result = check()
    assert result["files"] == ["tidy.txt", "loose.txt", USUAL[1]]
    assert [finding["file"] for finding in result["findings"]] == ["tidy.txt"]
    assert found("loose.txt") == [] and found("./tidy.txt") == [(2, "error", "order")]
    assert check("--target", "loose")["files"] == ["loose.txt"]


def test_finding_nothing_is_said():
    assert "there are no rules" in hotset("check").stderr
    assert found("--require-rule", "La;") == [(1, "error", "required")]
