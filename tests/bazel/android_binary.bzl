"""A stand-in for the android_binary of rules_android, with the outputs that it has under R8.

As in rules/android_binary/{rule,r8}.bzl there, the unsigned APK has a label. The mapping is one
output of the action AndroidR8, from version 0.6.6 on, and has neither a label nor a provider.
"""

def _copy(ctx, mnemonic, copies):
    ctx.actions.run(
        executable = "/bin/sh",
        arguments = ["-ec", ";".join([
            "/bin/cp %s %s" % (source.path, out.path)
            for out, source in copies.items()
        ])],
        inputs = copies.values(),
        outputs = copies.keys(),
        mnemonic = mnemonic,
    )

def _android_binary(ctx):
    code = ctx.file.built
    if ctx.file.proguard_specs:
        code = ctx.actions.declare_file(ctx.label.name + "_dexes.zip")
        copies = {code: ctx.file.built}
        if ctx.file.renames:
            copies[ctx.actions.declare_file(ctx.label.name + "_proguard.map")] = ctx.file.renames
        _copy(ctx, "AndroidR8", copies)
    _copy(ctx, "ApkBuilder", {ctx.outputs.unsigned_apk: code})
    _copy(ctx, "ApkSignerTool", {ctx.outputs.signed_apk: ctx.outputs.unsigned_apk})
    return DefaultInfo(files = depset([ctx.outputs.signed_apk, ctx.outputs.unsigned_apk]))

android_binary = rule(
    _android_binary,
    attrs = {
        "proguard_specs": attr.label(allow_single_file = True),
        "built": attr.label(allow_single_file = True, doc = "What the real rule would build."),
        "renames": attr.label(allow_single_file = True, doc = "What R8 would write as its map."),
    },
    outputs = {"unsigned_apk": "%{name}_unsigned.apk", "signed_apk": "%{name}.apk"},
)
