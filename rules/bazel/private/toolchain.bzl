"""The program, and the one way in which the rules run it."""

visibility("//")

TOOLCHAIN = Label("//:toolchain_type")

# What both commands need in order to read a fresh profile.
READING_ATTRS = {
    "apps": attr.label_list(
        allow_files = True,
        doc = "The build that the profiles were recorded on. Profiles that hold names need none.",
    ),
    "mapping": attr.label(allow_single_file = True, doc = "Its R8 or ProGuard mapping."),
    "skip_bad": attr.bool(doc = "Name the profiles that cannot be used, and go on."),
    "flags": attr.string_list(doc = "Further flags, which must name no file."),
}

def add_reading(ctx, args):
    """Adds the flags of READING_ATTRS, and returns the files that they name."""
    args.add_all(ctx.files.apps, format_each = "--app=%s")
    args.add_all(ctx.files.mapping, format_each = "--mapping=%s")
    if ctx.attr.skip_bad:
        args.add("--skip-bad")
    args.add_all(ctx.attr.flags)
    return ctx.files.apps + ctx.files.mapping

def run_hotset(ctx, args, **action):
    """Declares an action with no shell and no environment."""
    toolchain = ctx.toolchains[TOOLCHAIN]
    ctx.actions.run(
        executable = toolchain.program,
        tools = toolchain.data,
        arguments = [args],
        toolchain = TOOLCHAIN,
        **action
    )

def _hotset_toolchain(ctx):
    return platform_common.ToolchainInfo(
        program = ctx.executable.program,
        data = depset(ctx.files.data),
    )

hotset_toolchain = rule(
    _hotset_toolchain,
    doc = "A hotset for one execution platform.",
    attrs = {
        "program": attr.label(
            allow_single_file = True,
            executable = True,
            cfg = "exec",
            mandatory = True,
        ),
        "data": attr.label_list(
            allow_files = True,
            cfg = "exec",
            doc = "The libraries that it loads, which go with it to a remote worker.",
        ),
    },
)
