# A tag such as v0.2.0 builds every package, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    container: rust:bookworm
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$PWD"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: scripts/test
      - uses: actions/upload-artifact@v6
        with:
          name: npm
          path: target/npm/*.tgz

  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - if: runner.os != 'Linux'
        run: cargo +stable install --locked --path . --root built
      # The runner's own C library is newer than that of many users.
      - if: runner.os == 'Linux'
        run: >-
          mkdir -p built/bin && docker run --rm --volume "$PWD:/source" --workdir /source
          rust:bookworm cargo install --locked --path . --root built --target-dir /tmp/target
      - name: Try the command
        run: built/bin/sudoku-check --expect unique examples/killer.toml
      - name: Pack the command
        run: |
          mkdir packages
          cp README.md LICENSE-* built/bin/
          tar -czf "packages/sudoku-check-$TARGET.tar.gz" -C built/bin .
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --out packages
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: packages/*

  draft:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: packages
          merge-multiple: true
      - run: (cd packages && sha256sum -- *) >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes packages/* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
