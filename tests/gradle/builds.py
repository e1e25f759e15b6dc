"""Gradle daemons, with the plugin, its programs and an Android stand-in in a Maven folder."""

import os
import re
import shutil
from pathlib import Path

from support import HOTSET, ROOT, VERSION, run, skip
from support.archives import HOST, unpack, write_archives

# The builds are tiny, so the JVMs are set to start quickly.
QUICK = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xshare:auto"
PROPERTIES = f"""
org.gradle.jvmargs={QUICK} -Xmx1g -XX:MaxMetaspaceSize=768m -Dfile.encoding=UTF-8
org.gradle.daemon.idletimeout=120000
org.gradle.caching=true
org.gradle.warning.mode=fail
org.gradle.console=plain
"""
# Kept beside the toolchains, since Gradle takes most of a minute to generate its own API's JAR.
HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hotset/gradle-home")
FRESH_BUILD_CACHE = """
settingsEvaluated { it.buildCache.local.directory = new File(System.getenv('BUILD_CACHE')) }
"""
OUTCOME = re.compile(r"^> Task :(\S+) ?(.*)$", re.MULTILINE)


def copy(source, target):
    """Copies a build of the project's, without what a run by hand has left in it."""
    return shutil.copytree(ROOT / source, target, dirs_exist_ok=True, ignore=lambda folder, _: (
        [] if "src" in Path(folder).relative_to(ROOT).parts else ["build", ".gradle", ".kotlin"]))


def find_gradle(version):
    """The folder of the first Gradle on PATH whose version starts so."""
    for folder in os.get_exec_path():
        home = Path(folder, "gradle").resolve().parent.parent
        if any(home.glob(f"lib/gradle-launcher-{version}.*jar")):
            return home
    return skip(f"no Gradle {version} is on PATH; scripts/test --all installs one")


class Build:
    """What a build printed, and each task's outcome: RAN, UP-TO-DATE, FROM-CACHE or FAILED."""

    def __init__(self, done):
        self.log = done.stdout + done.stderr
        self.failures = done.stderr.partition("FAILURE:")[2]
        self.tasks = {name: outcome or "RAN" for name, outcome in OUTCOME.findall(done.stdout)
                      if not name.startswith("gradle-glue:")}
        self.reused_configuration = "Configuration cache entry reused" in self.log


class Gradle:
    """All that are given one folder use the plugin that one of them has published there."""

    def __init__(self, version, folder):
        self.home = find_gradle(version)
        self.folder = folder
        self.maven = folder / "maven folder"
        self.archives = folder / "the archives"
        self.glue = folder / f"hotset-{VERSION}-{HOST}/share/hotset/gradle-glue"
        # conda-forge's Gradle comes with a JDK that it runs on. The system's may be too new.
        jdk = self.home.parent.parent / "lib/jvm"
        self.java = {"JAVA_HOME": str(jdk)} if (jdk / "bin/java").exists() else {}
        HOME.mkdir(parents=True, exist_ok=True)
        (HOME / "gradle.properties").write_text(PROPERTIES)
        (HOME / "init.gradle").write_text(FRESH_BUILD_CACHE)

    def publish(self):
        unpack(write_archives(self.archives), HOST, self.folder)
        self("-p", copy("tests/gradle/android", self.folder / "android"),
             "--include-build", self.glue, f"-PhotsetRepository={self.maven}",
             f"-PhotsetArchives={self.archives}", ":gradle-glue:validatePlugins",
             ":gradle-glue:publish", "publishToMavenLocal",
             "--parallel", "--no-configuration-cache")

    def copy_example(self, name):
        """Copies it here, to include the installed plugin and find the Android stand-in."""
        copy(f"examples/gradle/{name}", ".")
        settings, = Path().glob("settings.gradle*")
        included = os.path.relpath(ROOT / "gradle-glue", ROOT / "examples/gradle" / name)
        text = settings.read_text()
        assert included in text
        settings.write_text(text.replace(included, str(self.glue))
                            .replace("google()", "mavenLocal()", 1))

    def __call__(self, *arguments, status=0, **options):
        return Build(self.run("--offline", f"-Dmaven.repo.local={self.maven}", *(
            [] if "--no-configuration-cache" in arguments else ["--configuration-cache"]),
            *arguments, status=status, **options))

    def run(self, *arguments, is_on_path=True, **options):
        path = [folder for folder in os.get_exec_path() if not Path(folder, "hotset").exists()]
        return run(self.home / "bin/gradle", *arguments, **options, env={
            **os.environ, **self.java, "GRADLE_USER_HOME": str(HOME), "GRADLE_OPTS": QUICK,
            "BUILD_CACHE": str(self.folder / "build-cache"),
            "PATH": os.pathsep.join([str(HOTSET.parent)] * is_on_path + path)})
