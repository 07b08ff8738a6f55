# Builds the binary and the Python wheel for each system. A tag such as v0.2.0 also drafts a release that holds them.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-24.04 }
          - { name: linux-aarch64, runner: ubuntu-24.04-arm }
          - { name: macos-aarch64, runner: macos-latest }
          - { name: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo build --release --locked
        if: runner.os != 'Linux'
      - uses: PyO3/maturin-action@v1
        with:
          args: --locked --manifest-path bindings/python/Cargo.toml --out dist
          manylinux: "2_28"
          # In the wheel's container, so that the binary runs with an old C library too.
          before-script-linux: cargo build --release --locked
      - run: scripts/package target/release/engine ${{ matrix.name }} dist
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Play from the wheel
        run: |
          python -m pip install dist/*.whl
          python -c "import gamehouse; assert len(gamehouse.Board('chess').legal_moves()) == 20"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: pipx run maturin sdist --manifest-path bindings/python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --title "Gamehouse $GITHUB_REF_NAME"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
