name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      # The tests compare whole files, line ends included.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      # The same as `make test`. Windows has no make.
      - run: python -m pip install torch==2.13.0 --editable ".[credentials,dev,fit,mcp,torch]"
      - run: python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

  lint-and-editors:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - uses: mamba-org/setup-micromamba@v2
      - run: make lint
      - run: .ci/wheel
      - run: .ci/editors
