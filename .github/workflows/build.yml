name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: pipx run cibuildwheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: wheelhouse/*.whl

  linux-bundle:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: packaging/bundle.sh
      - uses: actions/upload-artifact@v4
        with:
          name: bundle-linux
          path: dist/*

  windows-under-wine:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update && apt-get install --yes bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - uses: mamba-org/setup-micromamba@v2
      - run: packaging/windows/test.sh
      - run: packaging/windows/bundle.sh
      - uses: actions/upload-artifact@v4
        with:
          name: bundle-windows-mingw
          path: dist/*

  other-bundles:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint constraints.txt . pyinstaller
      - run: pyinstaller packaging/bundle/provena.spec
      - run: python packaging/bundle/licences.py dist/provena-desktop
      - if: runner.os == 'macOS'
        run: |
          python packaging/bundle/licences.py "dist/Provena Desktop.app/Contents/Resources"
          codesign --force --deep --sign - "dist/Provena Desktop.app"
      - run: python .ci/main_job.py dist/provena-desktop
      - name: Pack, since an artifact loses links and modes
        run: tar --create --gzip --file bundle.tar.gz --directory dist .
      - uses: actions/upload-artifact@v4
        with:
          name: bundle-${{ matrix.os }}
          path: bundle.tar.gz
