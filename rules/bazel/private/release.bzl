"""The repositories of a release. Its toolchains are apart, so that only a chosen one is fetched."""

visibility("//")

def _platform(os, cpus, suffix = ".tar.gz", program = "bin/hotset"):
    return struct(os = os, cpus = cpus, suffix = suffix, program = program)

PLATFORMS = {
    "linux-x86_64": _platform("linux", ["x86_64"]),
    "linux-aarch64": _platform("linux", ["aarch64"]),
    "macos-arm64": _platform("macos", ["aarch64"]),
    "macos-x86_64": _platform("macos", ["x86_64"]),
    # Windows on ARM emulates x86-64.
    "windows-x86_64": _platform("windows", ["x86_64", "aarch64"], ".zip", "bin/hotset.exe"),
}

_PROGRAM = """\
load("@rules_hotset//:defs.bzl", "hotset_toolchain")

hotset_toolchain(
    name = "hotset",
    program = "{program}",
    visibility = ["//visibility:public"],
)
"""

_TOOLCHAIN = """\
toolchain(
    name = "{os}_{cpu}",
    exec_compatible_with = ["@platforms//os:{os}", "@platforms//cpu:{cpu}"],
    toolchain = "@hotset_{name}//:hotset",
    toolchain_type = "@rules_hotset//:toolchain_type",
)
"""

def _file_url(path):
    text = str(path)
    for character, escape in {"%": "%25", " ": "%20", "#": "%23", "?": "%3F"}.items():
        text = text.replace(character, escape)
    return "file:///" + text.removeprefix("/")

def _hotset_archive(ctx):
    folder = ctx.attr.url.removesuffix("/") or _file_url(ctx.path(ctx.attr.checksums).dirname)
    ctx.download_and_extract(
        folder + "/" + ctx.attr.archive,
        sha256 = ctx.attr.sha256,
        stripPrefix = ctx.attr.top,
    )
    ctx.file("BUILD.bazel", _PROGRAM.format(program = ctx.attr.program))

hotset_archive = repository_rule(
    _hotset_archive,
    attrs = {"checksums": attr.label()} | {
        name: attr.string()
        for name in ["url", "archive", "sha256", "top", "program"]
    },
)

def _hotset_toolchains(ctx):
    ctx.file("BUILD.bazel", "\n".join([
        _TOOLCHAIN.format(name = name, os = PLATFORMS[name].os, cpu = cpu)
        for name in ctx.attr.platforms
        for cpu in PLATFORMS[name].cpus
    ]))

hotset_toolchains = repository_rule(_hotset_toolchains, attrs = {"platforms": attr.string_list()})
