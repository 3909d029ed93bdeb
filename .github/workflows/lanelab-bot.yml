# Answers comments that start with /lanelab. It runs strangers' code, so keep its three steps in separate jobs, and keep
# secrets and write access out of the second. Add no cache: the second could poison it for the others.
name: lanelab bot

on:
  issue_comment:
    types: [created]

permissions: {}

defaults:
  run:
    shell: bash
    working-directory: '.'

jobs:
  accept:
    if: contains(github.event.comment.body, '/lanelab') && !startsWith(github.event.comment.body, '<!-- lanelab ')
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
      issues: write
      pull-requests: write
    outputs:
      request: ${{ steps.accept.outputs.request }}
      base: ${{ steps.accept.outputs.base }}
      matrix: ${{ steps.accept.outputs.matrix }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Install lanelab
        run: |
          git init -q "$RUNNER_TEMP/lanelab"
          cd "$RUNNER_TEMP/lanelab"
          git fetch -q --depth=1 -- "$GITHUB_WORKSPACE" HEAD
          git checkout -q FETCH_HEAD
          scripts/build-quickly >>"$GITHUB_PATH"
      - name: Check the comment, pin its commits and acknowledge it
        id: accept
        env:
          LANELAB_TOKEN: ${{ github.token }}
          RUN: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
        run: lanelab bot accept --event "$GITHUB_EVENT_PATH" --run "$RUN" --step-outputs "$GITHUB_OUTPUT"

  measure:
    needs: accept
    if: needs.accept.outputs.request != ''
    strategy:
      fail-fast: false
      matrix:
        target: ${{ fromJSON(needs.accept.outputs.matrix) }}
    runs-on: ${{ matrix.target.labels }}
    timeout-minutes: 50
    permissions:
      contents: read
    steps:
      - name: Check out the base branch, for its settings
        uses: actions/checkout@v5
        with:
          ref: ${{ needs.accept.outputs.base }}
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
      - name: Install bubblewrap, and let it alone make user namespaces
        run: |
          "$RUNNER_TEMP/lanelab/scripts/setup" run bot
          if ! bwrap --unshare-all --ro-bind / / true && grep -qs 1 /proc/sys/kernel/apparmor_restrict_unprivileged_userns; then
            printf 'abi <abi/4.0>,\nprofile bwrap /usr/bin/bwrap flags=(unconfined) {\n  userns,\n}\n' | sudo apparmor_parser --replace
          fi
      - run: lanelab bot setup
      - name: Build and measure in the sandbox
        env:
          LANELAB_TOKEN: ${{ github.token }}
          REQUEST: ${{ needs.accept.outputs.request }}
          TARGET: ${{ matrix.target.name }}
        run: |
          base64 -d <<<"$REQUEST" >"$RUNNER_TEMP/request.json"
          lanelab bot measure --request "$RUNNER_TEMP/request.json" --target "$TARGET" --results "$RUNNER_TEMP/results"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: lanelab-${{ matrix.target.name }}
          overwrite: true
          path: ${{ runner.temp }}/results

  reply:
    needs: [accept, measure]
    if: always() && needs.accept.outputs.request != ''
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      actions: read
      contents: read
      issues: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install lanelab
        run: |
          git init -q "$RUNNER_TEMP/lanelab"
          cd "$RUNNER_TEMP/lanelab"
          git fetch -q --depth=1 -- "$GITHUB_WORKSPACE" HEAD
          git checkout -q FETCH_HEAD
          scripts/build-quickly >>"$GITHUB_PATH"
      - uses: actions/download-artifact@v7
        with:
          pattern: lanelab-*
          merge-multiple: true
          path: ${{ runner.temp }}/results
      - name: Replace the acknowledgement
        if: always()
        env:
          LANELAB_TOKEN: ${{ github.token }}
          REQUEST: ${{ needs.accept.outputs.request }}
          JOBS: ${{ join(needs.*.result, ' ') }}
          RUN: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
        run: |
          base64 -d <<<"$REQUEST" >"$RUNNER_TEMP/request.json"
          reply=(lanelab bot reply --post --request "$RUNNER_TEMP/request.json" --run "$RUN" --jobs "$JOBS")
          timeout -s KILL 300 "${reply[@]}" --results "$RUNNER_TEMP/results" || "${reply[@]}" --results /dev/null
