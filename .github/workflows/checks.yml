name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          # On Windows the tests open real windows, which would take the focus from each other.
          - { system: windows-latest, python: "3.15", workers: 0 }
          - { system: macos-latest, python: "3.15", workers: auto }
          - { system: macos-15-intel, python: "3.13", workers: auto }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Make room for a window of 1280 × 720
        if: runner.os == 'Windows'
        shell: powershell
        run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
      - run: python -m pip install -q ".[test]"
      - run: python -m pytest -n ${{ matrix.workers }}

  build-installer:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/installer
      - uses: actions/upload-artifact@v4
        with:
          name: installer
          path: dist/*-setup.exe

  try-installer:
    needs: build-installer
    runs-on: windows-latest
    timeout-minutes: 15
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: installer
      - name: Install, export a picture and uninstall
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\Perceptron Lab"
          Start-Process (Get-Item *-setup.exe) /S -Wait
          & "$folder\bin\perceptron-gui.cmd" export --sample or --out "$folder\or.png"
          Start-Process "$folder\uninstall.exe" /S -Wait
          $left = (Get-ChildItem $folder).Name -join ", "
          if ($left -ne "or.png") { throw "Expected only or.png to be left, but found: $left" }
