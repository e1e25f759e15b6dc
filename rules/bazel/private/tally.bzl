"""A fleet's profiles, counted by a tree of actions."""

load(":toolchain.bzl", "READING_ATTRS", "TOOLCHAIN", "add_reading", "run_hotset")

visibility("//")

_MOST_LEVELS = 32  # Starlark has no `while`; each level at least halves the count

def _is_boundary(name, level, size):
    # hash() of like names differs in its low bits only, so it is mixed.
    mixed = hash(name) + level
    for _ in range(2):
        mixed = mixed * 0x9E3779B1 % (1 << 32)
        mixed ^= mixed >> 16
    return mixed % max(size // 2, 2) == 0

def _group(nodes, level, size):
    """Cuts where the names say, not every `size`: a new profile then shifts no other group."""
    if len(nodes) <= size:
        return [nodes]
    groups = [[]]
    for node in nodes:
        last = groups[-1]
        if len(last) == size or (len(last) > 1 and _is_boundary(node.name, level, size)):
            groups.append([])
        groups[-1].append(node)
    return groups

def _count(ctx, files, out, reads_profiles):
    args = ctx.actions.args().add("tally").add("--output", out)
    more = add_reading(ctx, args) if reads_profiles else []
    if ctx.attr.skip_bad and not reads_profiles:
        args.add("--skip-bad")  # a shard of bad profiles alone leaves an empty tally
    args.add("--").add_all(files, expand_directories = False)
    run_hotset(
        ctx,
        args,
        inputs = files + more,
        outputs = [out],
        mnemonic = "HotsetTally" if reads_profiles else "HotsetSum",
        progress_message = "Counting %d files for %%{label}" % len(files),
    )

def _hotset_tally(ctx):
    if not ctx.files.srcs:
        fail("srcs holds no profile")
    if min(ctx.attr.shard_size, ctx.attr.fan_in) < 2:
        fail("shard_size and fan_in must be at least 2")
    out = ctx.actions.declare_file(ctx.label.name + ".tally")

    # A node is named after the first profile under it, and so is its file.
    files = {file.short_path.replace("../", "external/", 1): file for file in ctx.files.srcs}
    nodes = [struct(name = name, file = files[name]) for name in sorted(files)]
    for level in range(_MOST_LEVELS):
        groups = _group(nodes, level, ctx.attr.fan_in if level else ctx.attr.shard_size)
        nodes = []
        for group in groups:
            name = group[0].name
            file = out if len(groups) == 1 else ctx.actions.declare_file(
                "%s.shards/%d/%s.tally" % (ctx.label.name, level, name),
            )
            _count(ctx, [node.file for node in group], file, level == 0)
            nodes.append(struct(name = name, file = file))
        if len(nodes) == 1:
            break
    return DefaultInfo(files = depset([out]))

hotset_tally = rule(
    _hotset_tally,
    doc = "Writes NAME.tally: how many of the profiles hold each method and class.",
    attrs = READING_ATTRS | {
        "srcs": attr.label_list(
            allow_files = True,
            mandatory = True,
            doc = "Profiles, generated folders of them, or other tallies.",
        ),
        "shard_size": attr.int(default = 200, doc = "The most profiles that one action reads."),
        "fan_in": attr.int(default = 32, doc = "The most tallies that one action adds up."),
    },
    toolchains = [TOOLCHAIN],
)
