"""Toolchains of hotset's release archives, one for each execution platform."""

load("//private:release.bzl", "PLATFORMS", "hotset_archive", "hotset_toolchains")

def _read_checksums(ctx, label):
    """The digests by file name. sha256sum puts `*` before a name that it read in binary mode."""
    lines = [line.strip().partition(" ") for line in ctx.read(label).splitlines()]
    return {name.lstrip(" *"): digest for digest, _, name in lines}

def _hotset(ctx):
    # The root module comes first, so its choice wins over that of a dependency.
    releases = [release for module in ctx.modules for release in module.tags.release]
    if not releases:
        fail("hotset.release(...) must say where the archives are")
    release = releases[0]
    digests = _read_checksums(ctx, release.checksums)

    listed = []
    for name, platform in PLATFORMS.items():
        top = "hotset-%s-%s" % (release.version, name)
        if top + platform.suffix in digests:
            listed.append(name)
            hotset_archive(
                name = "hotset_" + name,
                url = release.url,
                checksums = release.checksums,
                archive = top + platform.suffix,
                sha256 = digests[top + platform.suffix],
                top = top,
                program = platform.program,
            )
    if not listed:
        fail("%s lists no archive of hotset %s" % (release.checksums, release.version))
    hotset_toolchains(name = "hotset_toolchains", platforms = listed)
    return ctx.extension_metadata(reproducible = True)

hotset = module_extension(
    _hotset,
    doc = "Makes @hotset_toolchains, for register_toolchains(\"@hotset_toolchains//:all\").",
    tag_classes = {"release": tag_class(attrs = {
        "version": attr.string(mandatory = True),
        "checksums": attr.label(
            mandatory = True,
            doc = "The release's SHA256SUMS. Each archive that it lists gets a toolchain.",
        ),
        "url": attr.string(doc = "Where the archives are. Without it they are beside `checksums`."),
    })},
)
