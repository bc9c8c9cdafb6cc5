name: check

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false # there is no lock file
      - name: Install the programs that drive a real terminal and window
        if: runner.os == 'Linux'
        run: sudo apt-get update -qq && sudo apt-get install -y -qq tmux xvfb xdotool ffmpeg zsh fish
      - name: Install the sandbox, and let an ordinary user start it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y -qq bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - if: runner.os != 'Windows'
        run: ./check
      # `py -3` would choose the runner's newest Python, and not the one set up above.
      - if: runner.os == 'Windows'
        run: python check
