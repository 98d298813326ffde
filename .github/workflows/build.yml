name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.platform }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, since the library needs the glibc that it was built with.
          - { platform: linux.x86_64, runner: ubuntu-22.04 }
          - { platform: windows.x86_64, runner: windows-2022 }
          - { platform: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
          rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        with:
          # Godot and the tools that the tests install, on each system.
          cache-directories: |
            ~/.cache/traversal
            ~/Library/Caches/traversal
            ~/AppData/Local/traversal
      - run: cargo xtask test
      - name: Add Intel Macs to the library
        if: matrix.platform == 'macos'
        run: |
          rustup target add x86_64-apple-darwin
          cargo build --locked --release --package traversal-godot --target x86_64-apple-darwin
          lipo -create -output addons/traversal/bin/libtraversal.dylib \
            target/release/libtraversal.dylib target/x86_64-apple-darwin/release/libtraversal.dylib
          codesign --force --sign - addons/traversal/bin/libtraversal.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: addons/traversal/bin/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          rustup toolchain install 1.95 --profile minimal
          rustup default 1.95
      - uses: actions/download-artifact@v4
        with:
          path: libraries
      - run: cargo xtask package --libraries libraries
      - name: Attach the zip to the tag
        env:
          GH_TOKEN: ${{ github.token }}
        # The zip is named after the version in Cargo.toml, so a tag that differs fails here.
        run: |
          zip="dist/traversal-${GITHUB_REF_NAME#v}.zip"
          test -f "$zip"
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md
          gh release upload --clobber "$GITHUB_REF_NAME" "$zip"
