"""A label for the mapping of an android_binary that R8 shrinks.

rules_android puts that file in no provider and no output group. Only an aspect can see the actions
of another target, so one looks for it among their outputs.
"""

visibility("//")

_R8Info = provider("What a target's R8 action writes.", fields = ["outputs"])

def _find_r8_outputs(target, _ctx):
    return [_R8Info(outputs = [
        file
        for action in target.actions
        if action.mnemonic == "AndroidR8"
        for file in action.outputs.to_list()
    ])]

_r8_outputs = aspect(_find_r8_outputs)

def _hotset_r8_mapping(ctx):
    binary = ctx.attr.binary
    name = "//%s:%s" % (binary.label.package, binary.label.name)
    outputs = binary[_R8Info].outputs
    if not outputs:
        fail("%s does not run R8; an android_binary with no proguard_specs needs no mapping" % name)
    mappings = [file for file in outputs if file.basename.endswith("_proguard.map")]
    if not mappings:
        fail("R8 writes no mapping for %s; that takes rules_android 0.6.6 or later" % name)
    return DefaultInfo(files = depset(mappings))

hotset_r8_mapping = rule(
    _hotset_r8_mapping,
    doc = "Stands for the mapping that R8 writes for an android_binary.",
    attrs = {
        "binary": attr.label(aspects = [_r8_outputs], mandatory = True, doc = "The android_binary."),
    },
)
