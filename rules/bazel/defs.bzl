"""hotset's rules. docs/bazel.md describes them."""

load("//private:embed.bzl", _hotset_embed = "hotset_embed")
load("//private:r8_mapping.bzl", _hotset_r8_mapping = "hotset_r8_mapping")
load("//private:tally.bzl", _hotset_tally = "hotset_tally")
load("//private:toolchain.bzl", _hotset_toolchain = "hotset_toolchain")
load("//private:update.bzl", _hotset_update = "hotset_update")

hotset_embed = _hotset_embed
hotset_r8_mapping = _hotset_r8_mapping
hotset_tally = _hotset_tally
hotset_toolchain = _hotset_toolchain
hotset_update = _hotset_update
