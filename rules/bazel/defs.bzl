"""hotset's rules. docs/bazel.md describes them."""

load("//private:tally.bzl", _hotset_tally = "hotset_tally")
load("//private:toolchain.bzl", _hotset_toolchain = "hotset_toolchain")
load("//private:update.bzl", _hotset_update = "hotset_update")

hotset_tally = _hotset_tally
hotset_toolchain = _hotset_toolchain
hotset_update = _hotset_update
