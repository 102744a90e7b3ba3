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
      - name: Scan the demo
        run: |
          dist/provena-desktop/provena demo demo
          dist/provena-desktop/provena --library demo.sqlite scan demo
      - name: Pack, since an artifact loses links and modes
        run: tar --create --gzip --file bundle.tar.gz --directory dist .
      - uses: actions/upload-artifact@v4
        with:
          name: bundle-${{ matrix.os }}
          path: bundle.tar.gz
