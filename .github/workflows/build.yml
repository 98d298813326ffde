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

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: cargo xtask test

  phones:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, target: aarch64-linux-android, tag: android.arm64, built: libtraversal.so, shipped: libtraversal.android.so }
          - { runner: macos-15, target: aarch64-apple-ios, tag: ios.arm64, built: libtraversal.dylib, shipped: libtraversal.ios.dylib }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      IPHONEOS_DEPLOYMENT_TARGET: "14.0"
      # Google Play needs libraries that work with pages of 16 kB.
      CARGO_TARGET_AARCH64_LINUX_ANDROID_RUSTFLAGS: -Clink-arg=-Wl,-z,max-page-size=16384
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target ${{ matrix.target }}
      - name: Build
        run: |
          export CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER="$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/aarch64-linux-android24-clang"
          cargo build --locked --release --package traversal-godot --target ${{ matrix.target }}
          mkdir -p phones/${{ matrix.tag }}
          cp target/${{ matrix.target }}/release/${{ matrix.built }} phones/${{ matrix.tag }}/${{ matrix.shipped }}
      - uses: actions/upload-artifact@v7
        with:
          name: phone-${{ matrix.tag }}
          path: phones
          if-no-files-found: error

  package:
    needs: phones
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/download-artifact@v8
        with:
          pattern: phone-*
          merge-multiple: true
          path: phones
      - run: cargo xtask package --all --libraries phones
      - run: cargo xtask try-platforms --only linux,macos,web dist/traversal-*.zip
      - uses: actions/upload-artifact@v7
        with:
          name: zip
          path: dist/traversal-*.zip
          if-no-files-found: error

  try-zip:
    name: ${{ matrix.runner }}, Godot ${{ matrix.godot }}
    needs: package
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
        # The project's own version runs all of tests/ and starts an exported game, and the others play a small game.
        godot: [own, 4.4.1-stable, 4.5.1-stable, newest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    # A fault of a Godot that came out later shows, and does not hold up a release.
    continue-on-error: ${{ matrix.godot == 'newest' }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v8
        with:
          name: zip
          path: dist
      - name: Try the zip
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ matrix.godot }}
        run: |
          case "$TAG" in
            own) TAG= ;;
            newest) TAG=$(gh api 'repos/godotengine/godot/releases?per_page=30' --jq '.[].tag_name' | grep -e '-stable$' | sort -t. -k1,1n -k2,2n -k3,3n | tail -1) ;;
          esac
          cargo xtask try-zip dist/traversal-*.zip ${TAG:+--godot "$TAG"}

  release:
    if: github.ref_type == 'tag'
    needs: [test, try-zip]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: zip
          path: dist
      - name: Attach the zip to the tag
        env:
          GH_TOKEN: ${{ github.token }}
        # The zip is named after the version in Cargo.toml, so a tag that differs fails here.
        run: |
          zip="dist/traversal-${GITHUB_REF_NAME#v}.zip"
          test -f "$zip"
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --notes-file CHANGELOG.md
          gh release upload --clobber "$GITHUB_REF_NAME" "$zip"
