# Fails a pull request that makes a benchmark slower, or changes what it computes.
name: lanelab check

on:
  pull_request:

permissions: {}

defaults:
  run:
    shell: bash
    working-directory: '.'

concurrency:
  group: lanelab-check-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 50
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
      - name: Install lanelab
        run: |
          git init -q "$RUNNER_TEMP/lanelab"
          cd "$RUNNER_TEMP/lanelab"
          git fetch -q --depth=1 -- "$GITHUB_WORKSPACE" HEAD
          git checkout -q FETCH_HEAD
          ./run --version
          echo "$PWD/build/bin" >>"$GITHUB_PATH"
      - run: lanelab bot setup
      - name: Time it against its base
        run: |
          base=$(git merge-base "origin/$GITHUB_BASE_REF" HEAD)
          lanelab ab "$base" HEAD --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
