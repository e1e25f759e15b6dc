"""A toolchain of the hotset on PATH, for builds that run on this machine."""

_BUILD = """\
load({defs}, "hotset_toolchain")

hotset_toolchain(
    name = "local",
    program = "{program}",
)

toolchain(
    name = "toolchain",
    toolchain = ":local",
    toolchain_type = {type},
)
"""

def _local_hotset(ctx):
    ctx.getenv("PATH")  # so that another PATH is searched again
    name = "hotset.exe" if ctx.os.name.startswith("windows") else "hotset"
    program = ctx.which(name)
    if not program:
        fail("hotset is not on PATH; install it, or declare a hotset_toolchain")
    ctx.symlink(program, name)
    ctx.file("BUILD.bazel", _BUILD.format(
        defs = repr(str(Label("//:defs.bzl"))),
        program = name,
        type = repr(str(Label("//:toolchain_type"))),
    ))

local_hotset = repository_rule(_local_hotset, local = True)
