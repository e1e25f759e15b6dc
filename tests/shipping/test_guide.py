"""The commands of the guide, from the first run to the release."""

import re
import shutil
from pathlib import Path

from support import HOTSET, ROOT, run
from support.dex import archive, dex, numbered, rules
from support.runs import as_text, listed

GUIDE = (ROOT / "docs/guide.md").read_text()
KEPT = Path("app/src/main/baseline-prof.txt")
STARTUP = Path("app/src/main/baselineProfiles/startup-prof.txt")  # only there is it read
RECORDED = Path("benchmark/build/outputs/managed_device_android_test_additional_output/pixel")
MAIN = numbered(0, 5, "Lcom/example/Main;")
HEAD = ["# Always.", "HSPLcom/example/Main;->**(**)**"]


def follow(section, status=0):
    text = GUIDE.split(f"## {section}\n")[1].split("\n## ")[0]
    commands = re.findall(r"^    (hotset (?:.*\\\n)*.*)", text, re.MULTILINE)
    assert commands
    run("bash", "-ec", "\n".join([f'hotset() {{ "{HOTSET}" "$@"; }}', *commands]), status=status)


def cart(first, end, package="com/example"):
    return numbered(first, end, f"L{package}/Cart;")


def build(path, package="com/example", entry="classes.dex"):
    return archive(path, {entry: dex(MAIN + cart(0, 600, package))})


def record(methods):
    rules(RECORDED / "Test_start-baseline-prof.txt", MAIN + methods)
    rules(RECORDED / "Test_start-startup-prof.txt", methods[:10])
    (RECORDED / "app-benchmarkData.json").write_text("{}")


def spelled(methods):
    return [f"HSP{name}" for name in methods]


def test_a_month():
    Path("hotset.yaml").write_text(re.search(r"```yaml\n(.*?)```", GUIDE, re.DOTALL)[1])
    app = build(re.search(r"    app: (.*)", GUIDE)[1])
    KEPT.parent.mkdir(parents=True)
    KEPT.write_text("\n".join([*HEAD, "", *spelled(cart(0, 300)), ""]))
    follow("First run")

    record(cart(150, 500))
    follow("Nightly recording")
    assert listed(KEPT) == [*HEAD, "", *spelled(cart(150, 500))]
    assert listed(STARTUP) == spelled(cart(150, 160))
    assert "0 errors and 0 warnings" in run(HOTSET, "check").stderr
    assert "**compile**" in Path("build/summary.md").read_text()
    for recording, status in (cart(160, 510), 0), (cart(0, 20), 3):
        record(recording)
        follow("Nightly recording", status)
        assert listed(KEPT)[3:] == spelled(cart(150, 500))

    shutil.rmtree("benchmark")
    shutil.copy(app, "base.apk")
    build("head.apk", "com/shop")
    follow("Pull request")
    assert listed(KEPT) == [*HEAD, "", *spelled(cart(150, 500, "com/shop"))]
    assert listed(STARTUP) == spelled(cart(150, 160, "com/shop"))

    shutil.copy("head.apk", "app-release.apk")
    Path("mapping.txt").write_text("com.shop.Cart -> com.shop.Cart:\n")
    build("app-release.aab", "com/shop", "base/dex/classes.dex")
    run(HOTSET, "embed", "app-release.aab", "-o", "app-release.aab")
    archive("libs/cart.aar", {"baseline-prof.txt": listed(KEPT)[3], "AndroidManifest.xml": ""})
    follow("Release")
    assert as_text("app-profiled.apk") == spelled(MAIN + cart(150, 500, "com/shop"))
