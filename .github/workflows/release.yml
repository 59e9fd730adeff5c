# A tag such as v0.1.0 builds every installer into a draft release. Run by hand, it only keeps them as artifacts.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        # A Linux package needs a C library as new as the one that built it, so the oldest system builds it.
        include:
          - { name: linux, system: ubuntu-22.04 }
          - { name: linux-cuda, system: ubuntu-22.04, flavour: cuda }
          - { name: macos-metal, system: macos-15 }
          - { name: windows, system: windows-2022 }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup default 1.95
      - name: Make room for the CUDA toolkit and two builds
        if: matrix.flavour == 'cuda'
        run: sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.flavour == 'cuda'
        with:
          init-shell: none
      - name: Install the assembler that the TLS library needs
        if: runner.os == 'Windows'
        uses: ilammy/setup-nasm@v1
      - run: node scripts/package/main.js ${{ matrix.flavour }}
      - name: Install the package, and do the whole loop
        if: runner.os == 'Linux'
        run: npm run check-install -- dist/*.deb
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*
          compression-level: 0
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
