# A tag such as v1.2.3 builds every target and drafts a release. Started by hand, it only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: aarch64-apple-darwin, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    env:
      RUSTUP_TOOLCHAIN: "1.95.0"
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Install Rust and maturin
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          python3 -m venv "$RUNNER_TEMP/tools"
          "$RUNNER_TEMP/tools/bin/pip" install maturin==1.17.3
          echo "$RUNNER_TEMP/tools/bin" >> "$GITHUB_PATH"

      - name: Check the tag
        if: github.event_name == 'push'
        run: |
          version=$(cargo pkgid | sed 's/.*[#@]//')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "error: the tag is $GITHUB_REF_NAME, and Cargo.toml says $version" >&2
            exit 1
          fi

      - name: Build
        run: .ci/release "$TARGET"

      - name: Try the wheel
        run: |
          "$RUNNER_TEMP/tools/bin/pip" install --no-index target/archive/*.whl
          examples/demo.sh "$RUNNER_TEMP/tools/bin"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          if-no-files-found: error
          path: |
            target/archive/*.tar.gz
            target/archive/*.whl
            target/archive/*.sha256

  draft:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: files
          merge-multiple: true

      - name: Check the checksums
        working-directory: files
        run: sha256sum --check --strict ./*.sha256

      - uses: actions/attest-build-provenance@v3
        with:
          subject-path: |
            files/*.tar.gz
            files/*.whl

      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes files/*
