"""`hotset update` against a reference that is a file, since an action cannot write the store."""

load(":accept.bzl", "hotset_accept")
load(":toolchain.bzl", "READING_ATTRS", "TOOLCHAIN", "add_reading", "run_hotset")

visibility("//")

_NUMBERS = [
    "min_new_methods",
    "min_new_classes",
    "min_new_methods_percent",
    "min_new_classes_percent",
    "min_share",
]
_UNSET = -1

def _update(ctx):
    args = ctx.actions.args().add("update").add("--config=none").add("--store=none")
    args.add("--out", ctx.outputs.outs[0].dirname)
    args.add_all(ctx.files.reference, format_each = "--reference=%s")
    args.add_all(ctx.files.fresh, format_each = "--fresh=%s", expand_directories = False)
    if ctx.attr.merge:
        args.add("--merge", ctx.attr.merge)
    for name in _NUMBERS:
        if getattr(ctx.attr, name) != _UNSET:
            args.add("--" + name.replace("_", "-"), str(getattr(ctx.attr, name)))
    for format, file in zip(ctx.attr.emit_formats, ctx.outputs.emit_outs):
        args.add(file, format = "--emit=" + format + "=%s")
    run_hotset(
        ctx,
        args,
        inputs = ctx.files.fresh + ctx.files.reference + add_reading(ctx, args),
        outputs = ctx.outputs.outs + ctx.outputs.emit_outs,
        mnemonic = "HotsetUpdate",
        progress_message = "Updating the reference of %{label}",
    )

_hotset_update = rule(
    _update,
    attrs = READING_ATTRS | {name: attr.int(default = _UNSET) for name in _NUMBERS} | {
        "fresh": attr.label_list(allow_files = True),
        "reference": attr.label(allow_single_file = True),
        "merge": attr.string(values = ["", "union", "follow"]),
        "outs": attr.output_list(),
        "emit_formats": attr.string_list(),
        "emit_outs": attr.output_list(),
    },
    toolchains = [TOOLCHAIN],
)

def hotset_update(name, apps = [], reference = None, runtime = "art", emit = {}, **attrs):
    """Writes NAME/methods.txt, NAME/decision.json, and the reference bound to the app.

    Args:
      name: the target, and the folder of its outputs, each of which is a label.
      apps: the build. For ART and CoreCLR, the bound reference is written only if there is one.
      reference: the profile to start from. `bazel run NAME.accept` rewrites it on a compile.
      runtime: "art", "mono", "coreclr" or "dartino". Bazel must know the outputs beforehand.
      emit: more outputs, as a format of `hotset convert` and the name of its file.
      **attrs: fresh, mapping, merge, skip_bad, flags, and the min_* numbers of `hotset update`.
    """
    bound = {
        "art": ["reference.prof"] if apps else [],
        "mono": ["reference.aprof"],
        "coreclr": ["reference.mibc"] if apps else [],
        "dartino": [],
    }
    if runtime not in bound:
        fail("runtime is %r, not one of %s" % (runtime, ", ".join(bound)))
    if runtime == "coreclr":
        attrs["flags"] = attrs.get("flags", []) + ["--runtime=coreclr"]
    _hotset_update(
        name = name,
        apps = apps,
        reference = reference,
        outs = [name + "/" + file for file in ["methods.txt", "decision.json"] + bound[runtime]],
        emit_formats = emit.keys(),
        emit_outs = [name + "/" + file for file in emit.values()],
        **attrs
    )
    if reference:
        hotset_accept(
            name = name + ".accept",
            reference = reference,
            decision = name + "/decision.json",
            merged = name + ("/reference.aprof" if runtime == "mono" else "/methods.txt"),
            tags = ["manual"],
            testonly = attrs.get("testonly"),
        )
