"""Pairs of real releases from Debian and npm, as folders that score-history reads.

    python3 -m carry.history        # in tests/: fetches each pair, and prints its folder

Debian's libraries become dex by dx, which Debian 11 was the last to have. A pair is kept in the
user's cache.
"""

import functools
import hashlib
import os
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path

from carry import releases
from support import run, tool

HOME = Path.home()  # a test has another, without the settings of npm
CACHE = Path(os.environ.get("XDG_CACHE_HOME", HOME / ".cache"), "hotset/history")
JAVA_8 = 52
TOMCAT = "catalina coyote util jasper servlet-api el-api jsp-api websocket".split()
ANDROIDX = ["android/support/test/=androidx/test/"]


def debian(*packages, jars=("*",)):
    return functools.partial(from_debian, [f"lib{name}-java" for name in packages], jars)


def commons(old, new):
    """A major version of a Commons library is in a package of its own."""
    return (debian(f"commons-{old}"), debian(f"commons-{new}"),
            [f"org/apache/commons/{old}/=org/apache/commons/{new}/"])


def tomcat(version):
    return debian(f"tomcat{version}", jars=[f"tomcat{version}-{jar}-{version}*" for jar in TOMCAT])


def appium(package, version, apk):
    return functools.partial(from_npm, f"appium-{package}@{version}", f"package/{apk}.apk")


def espresso(version):
    return appium("espresso-driver", version,
                  "espresso-server/app/build/outputs/apk/androidTest/debug/app-debug-androidTest")


def uiautomator(version):
    return appium("uiautomator2-server", version, f"apks/appium-uiautomator2-server-v{version}")


def download(folder, packages, *options):
    """Unpacks Debian packages, and gives the folder of their jars."""
    run(tool("apt-get"), *options, "download", *packages, cwd=folder)
    for package in folder.glob("*.deb"):
        run("dpkg-deb", "--extract", package, folder)
    return folder / "usr/share/java"


def find_dx():
    """apt fetches it from this machine's own mirror, with no change to its settings."""
    kept = CACHE / "dx.jar"
    if not kept.exists():
        work = Path(tempfile.mkdtemp(dir=CACHE))
        mirror = run(tool("apt-get"), "indextargets", "--format", "$(REPO_URI)",
                     "Label: Debian").stdout.split()[0]
        (work / "lists/partial").mkdir(parents=True)
        (work / "sources.list").write_text(f"deb {mirror} bullseye main\n")
        options = [f"-oDir::Etc::SourceList={work}/sources.list", f"-oDir::Cache={work}",
                   f"-oDir::Etc::SourceParts={work}/lists/partial",
                   f"-oDir::State::Lists={work}/lists"]
        run("apt-get", *options, "update")
        jars = download(work, ["dalvik-exchange"], *options)
        (jars / "com.android.dx.jar").resolve().rename(kept)
        shutil.rmtree(work)
    return kept


def from_debian(packages, jars, work, apk):
    folder, classes = download(work, packages), {}
    for jar in sorted({path.resolve() for name in jars for path in folder.glob(f"{name}.jar")}):
        with zipfile.ZipFile(jar) as archive:
            classes |= {name: archive.read(name) for name in archive.namelist()
                        if name.endswith(".class") and not name.startswith(("META-INF", "module"))}
    with zipfile.ZipFile(work / "all.jar", "w") as archive:
        for name, code in classes.items():  # dx refuses a later version, though it can read it
            archive.writestr(name, code[:7] + bytes([min(code[7], JAVA_8)]) + code[8:])
    run(tool("java"), "-jar", find_dx(), "--dex", "--core-library", "--min-sdk-version=26",
        f"--output={apk}", work / "all.jar")


def from_npm(package, member, work, apk):
    packed = run(tool("npm"), "pack", "--silent", "--ignore-scripts", package, cwd=work,
                 env=os.environ | {"HOME": str(HOME)}).stdout
    with tarfile.open(work / packed.strip()) as archive:
        apk.write_bytes(archive.extractfile(member).read())


PAIRS = {
    "lang": commons("lang", "lang3"),
    "math": commons("math", "math3"),
    "configuration": commons("configuration", "configuration2"),
    "dbcp": commons("dbcp", "dbcp2"),
    "jexl": commons("jexl2", "jexl3"),
    "jdom": (debian("jdom1"), debian("jdom2"), ["org/jdom/=org/jdom2/"]),
    "jackson": (debian("jackson-json", jars=["jackson-core-asl*", "jackson-mapper-asl*"]),
                debian("jackson2-core", "jackson2-databind"),
                ["org/codehaus/jackson/map/=com/fasterxml/jackson/databind/",
                 "org/codehaus/jackson/=com/fasterxml/jackson/core/"]),
    "tomcat": (tomcat(9), tomcat(10), ["javax/=jakarta/"]),
    "espresso": (espresso("1.0.3"), espresso("1.6.0"), ANDROIDX),
    "uiautomator": (uiautomator("2.8.0"), uiautomator("3.1.1"), ANDROIDX),
}


def fetch(name):
    """The pair's folder, which is made anew whenever the way to make it has changed."""
    recipe = Path(__file__).read_bytes() + Path(releases.__file__).read_bytes()
    folder = CACHE / f"{name}-{hashlib.sha256(recipe).hexdigest()[:8]}"
    if folder.exists():
        return folder
    tool("dexdump")
    CACHE.mkdir(parents=True, exist_ok=True)
    old, new, moves = PAIRS[name]
    with tempfile.TemporaryDirectory(dir=CACHE) as work:
        made = Path(work, "pair")
        made.mkdir()
        for side, make in ("old", old), ("new", new):
            make(Path(tempfile.mkdtemp(dir=work)), made / f"{side}.apk")
        releases.derive(made, moves)
        for outdated in CACHE.glob(f"{name}-*"):
            shutil.rmtree(outdated)
        made.rename(folder)
    return folder


if __name__ == "__main__":
    for pair in PAIRS:
        print(fetch(pair), flush=True)
