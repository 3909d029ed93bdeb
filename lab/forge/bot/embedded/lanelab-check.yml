# Fails a pull request that makes a benchmark slower, or changes what it computes.
name: lanelab check

on:
  pull_request:

%PREAMBLE%

concurrency:
  group: lanelab-check-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: %RUNNER%
    timeout-minutes: %MINUTES%
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5 #github
      - uses: actions/checkout@v4 #gitea
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
%INSTALL%
      - run: lanelab bot setup
      - name: Time it against its base
        run: |
          base=$(git merge-base "origin/$GITHUB_BASE_REF" HEAD)
          lanelab ab "$base" HEAD --format markdown | tee -a "$GITHUB_STEP_SUMMARY" #github
          lanelab ab "$base" HEAD #gitea
