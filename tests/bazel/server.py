"""One Bazel server, in one workspace, with no network."""

import json
import os
import shutil
from pathlib import Path

from support import HOTSET, ROOT, run, tool


def constraints(setting, values):
    return f"""
package(default_visibility = ["//visibility:public"])
constraint_setting(name = "{setting}")
[constraint_value(name = name, constraint_setting = ":{setting}") for name in {values.split()}]
"""


# Bazel's own module asks a registry for these. Each is an empty module here.
UNUSED_MODULES = ("apple_support buildozer platforms protobuf rules_cc rules_java rules_license "
                  "rules_python rules_shell zlib").split()
# But the rules and Bazel's own toolchains want this much of them.
STUBS = {
    "rules_shell/shell/BUILD": "",
    "rules_shell/shell/sh_binary.bzl": "def sh_binary(**attrs): pass",
    "platforms/host/BUILD": "",
    "platforms/host/constraints.bzl": "HOST_CONSTRAINTS = []",
    "platforms/os/BUILD": constraints("os", "linux macos windows freebsd"),
    "platforms/cpu/BUILD": constraints("cpu", "x86_64 aarch64"),
}
BAZELRC = """
common --registry=file://{empty} --lockfile_mode=off
common --incompatible_autoload_externally= --host_platform=//platform --platforms=//platform
build --spawn_strategy=sandboxed --jobs=2 --color=no --curses=no
# A sandbox has a /tmp of its own, and the checkout may be in the real one.
build --sandbox_add_mount_pair="{programs}"
"""


class Bazel:
    """The workspace is a copy of the example. Each test adds a package to it."""

    def __init__(self, folder):
        self.program = Path(tool("bazel"))
        self.folder = folder
        self.workspace = folder / "examples/bazel"
        for part in "examples/bazel", "rules/bazel":
            shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("bazel-*"))
        self.write("platform/BUILD", 'platform(name = "platform")')
        shutil.copy(Path(__file__).with_name("android_binary.bzl"), self.workspace)
        empty = folder / "registry"
        empty.mkdir()
        settings = BAZELRC.format(empty=empty, programs=HOTSET.parent)
        for name in UNUSED_MODULES:
            (folder / name).mkdir()
            (folder / name / "MODULE.bazel").write_text(f'module(name = "{name}")')
            settings += f"common --override_module={name}={folder / name}\n"
        for path, text in STUBS.items():
            self.write(folder / path, text)
        self.write(".bazelrc", settings)

    def write(self, path, text):
        (self.workspace / path).parent.mkdir(parents=True, exist_ok=True)
        (self.workspace / path).write_text(text)

    def __call__(self, *arguments, **options):
        # conda-forge's Bazel needs the Java beside it, and runs with no server unless told.
        path = os.pathsep.join([str(HOTSET.parent), str(self.program.parent), os.environ["PATH"]])
        return run(self.program, "--nobatch", "--nohome_rc", "--max_idle_secs=120",
                   f"--output_base={self.folder / 'output'}",
                   "--host_jvm_args=-XX:TieredStopAtLevel=1", *arguments, cwd=self.workspace,
                   env={"PATH": path, "HOME": str(self.folder), "USER": "test"}, **options)

    def build(self, *arguments):
        """The actions that ran, as the execution log has them."""
        log = self.folder / "actions.json"
        self.messages = self("build", f"--execution_log_json_file={log}", *arguments).stderr
        text, actions = log.read_text().strip(), []
        while text:
            action, end = json.JSONDecoder().raw_decode(text)
            actions.append(action)
            text = text[end:].lstrip()
        return actions

    def output(self, path):
        return self.workspace / "bazel-bin" / path
