"""`hotset embed`, for a package that its own rules give no baseline profile."""

load(":toolchain.bzl", "TOOLCHAIN", "run_hotset")

visibility("//")

def _hotset_embed(ctx):
    out = ctx.actions.declare_file("%s.%s" % (ctx.label.name, ctx.file.app.extension))
    args = ctx.actions.args().add("embed").add("--config=none").add("--output", out)
    args.add(ctx.file.reference, format = "--reference=%s")
    args.add_all(ctx.files.mapping, format_each = "--mapping=%s")
    args.add_all(ctx.files.old_apps, format_each = "--old-app=%s")
    args.add_all(ctx.files.old_mapping, format_each = "--old-mapping=%s")
    args.add_all(ctx.attr.flags).add("--").add(ctx.file.app)
    run_hotset(
        ctx,
        args,
        inputs = ctx.files.app + ctx.files.reference + ctx.files.mapping + ctx.files.old_apps +
                 ctx.files.old_mapping,
        outputs = [out],
        mnemonic = "HotsetEmbed",
        progress_message = "Embedding the profile of %{label}",
    )
    return DefaultInfo(files = depset([out]))

hotset_embed = rule(
    _hotset_embed,
    doc = "Writes NAME.apk or NAME.aab: an unsigned copy of the app that holds the reference.",
    attrs = {
        "app": attr.label(
            allow_single_file = [".apk", ".aab"],
            mandatory = True,
            doc = "The package, such as an android_binary's NAME_unsigned.apk.",
        ),
        "reference": attr.label(
            allow_single_file = True,
            mandatory = True,
            doc = "The profile to embed: a checked-in file, or a hotset_update's methods.txt.",
        ),
        "mapping": attr.label(allow_single_file = True, doc = "The app's R8 or ProGuard mapping."),
        "old_apps": attr.label_list(
            allow_files = True,
            doc = "The build that the reference was written for, to carry it from.",
        ),
        "old_mapping": attr.label(allow_single_file = True, doc = "That build's mapping."),
        "flags": attr.string_list(doc = "Further flags, which must name no file."),
    },
    toolchains = [TOOLCHAIN],
)
