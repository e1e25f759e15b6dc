# Runs each release archive on its own system, which .ci/run cannot do.
name: platforms

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  release:
    runs-on: ubuntu-latest
    container: debian:bookworm
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git python3-pytest
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/hotset/release
          key: release-${{ hashFiles('release/**', 'scripts/toolchains/platforms.conda') }}
      - run: scripts/release
      - name: Note what Linux writes
        working-directory: tests
        run: HOTSET=../build-release/linux-x86_64/hotset python3 -m platforms.same_bytes >../dist/digests.txt
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  archive:
    needs: release
    strategy:
      fail-fast: false
      matrix:
        include:
          - {platform: linux-aarch64, runner: ubuntu-24.04-arm, program: hotset}
          - {platform: macos-arm64, runner: macos-15, program: hotset}
          - {platform: macos-x86_64, runner: macos-15-intel, program: hotset}
          - {platform: windows-x86_64, runner: windows-2025, program: hotset.exe, more: platforms/on_windows.py}
    runs-on: ${{ matrix.runner }}
    env:
      HOTSET: ${{ github.workspace }}/unpacked/bin/${{ matrix.program }}
      PLATFORM: ${{ matrix.platform }}
      MORE: ${{ matrix.more }}
      PYTHONUTF8: "1"
    steps:
      - name: Check out the stored test files as they are
        run: git config --global core.autocrlf false && git config --global core.longpaths true
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: |
          python -m pip install jsonschema pytest
          cmake -E tar xf dist/hotset-*-"$PLATFORM".*
          mv hotset-*-"$PLATFORM" unpacked
      - name: Test
        working-directory: tests
        run: python -m pytest -q @platforms/portable.txt ${MORE:+"$MORE"}
      - name: Compare with what Linux writes
        working-directory: tests
        run: python -m platforms.same_bytes | diff ../dist/digests.txt -

  homebrew:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: |
          brew install cmake gcc jansson libdeflate libgit2 libyaml libzip ninja pcre2 pkgconf protobuf-c xxhash zstd
          python -m pip install jsonschema pytest
          cmake -B build -G Ninja -DBUILD_TESTING=OFF
          cmake --build build
      - name: Test
        working-directory: tests
        run: python -m pytest -q @platforms/portable.txt
