# Answers comments that start with /lanelab. It runs strangers' code, so keep its three steps in separate jobs, and keep
# secrets and write access out of the second. Add no cache: the second could poison it for the others.
name: lanelab bot

on:
  issue_comment:
    types: [created]

%PREAMBLE%

jobs:
  accept:
    if: contains(github.event.comment.body, '/lanelab') && !startsWith(github.event.comment.body, '<!-- lanelab ')
    runs-on: %RUNNER%
    timeout-minutes: 20
    permissions:
      contents: read
      issues: write
      pull-requests: write
    outputs:
      request: ${{ steps.accept.outputs.request }}
      base: ${{ steps.accept.outputs.base }}
      matrix: ${{ steps.accept.outputs.matrix }} #github
      targets: ${{ steps.accept.outputs.targets }} #gitea
    steps:
      - uses: actions/checkout@v5 #github
      - uses: actions/checkout@v4 #gitea
        with:
          fetch-depth: 0
          persist-credentials: false
%INSTALL_QUICKLY%
      - name: Check the comment, pin its commits and acknowledge it
        id: accept
        env:
          LANELAB_TOKEN: ${{ github.token }} #github
          LANELAB_TOKEN: ${{ secrets.LANELAB_TOKEN || github.token }} #gitea
          RUN: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
        run: lanelab bot accept --event "$GITHUB_EVENT_PATH" --run "$RUN" --step-outputs "$GITHUB_OUTPUT"

%MEASURE%
  reply:
    needs: [accept, %MEASURE_JOBS%]
    if: always() && needs.accept.outputs.request != ''
    runs-on: %RUNNER%
    timeout-minutes: 20
    permissions:
      actions: read
      contents: read
      issues: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5 #github
      - uses: actions/checkout@v4 #gitea
        with:
          persist-credentials: false
%INSTALL_QUICKLY%
      - uses: actions/download-artifact@v7 #github
      - uses: actions/download-artifact@v3 #gitea
        with:
          pattern: lanelab-* #github
          merge-multiple: true #github
          name: lanelab #gitea
          path: ${{ runner.temp }}/results
      - name: Replace the acknowledgement
        if: always()
        env:
          LANELAB_TOKEN: ${{ github.token }} #github
          LANELAB_TOKEN: ${{ secrets.LANELAB_TOKEN || github.token }} #gitea
          REQUEST: ${{ needs.accept.outputs.request }}
          JOBS: ${{ join(needs.*.result, ' ') }}
          RUN: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.run_id }}
        run: |
          base64 -d <<<"$REQUEST" >"$RUNNER_TEMP/request.json"
          reply=(lanelab bot reply --post --request "$RUNNER_TEMP/request.json" --run "$RUN" --jobs "$JOBS")
          timeout -s KILL 300 "${reply[@]}" --results "$RUNNER_TEMP/results" || "${reply[@]}" --results /dev/null
