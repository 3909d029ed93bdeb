# Measures each push, keeps the history on the branch lanelab-history, files what changed, and publishes the dashboard.
name: lanelab history

on:
  push:
    branches: [%BRANCH%]

%PREAMBLE%

jobs:
  record:
    runs-on: %LABELS%
    timeout-minutes: %MINUTES%
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5 #github
      - uses: actions/checkout@v4 #gitea
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
%INSTALL%
      - run: lanelab bot setup
      - run: lanelab bot load
        env:
          LANELAB_TOKEN: ${{ github.token }}
      - run: lanelab bot record --machine '%TARGET%' --branch "$GITHUB_REF_NAME"
      - run: lanelab bot save
        env:
          LANELAB_TOKEN: ${{ github.token }}

  # One at a time, so that two do not file the same finding. A later one does the work of any that it displaces.
  report:
    needs: record
    concurrency: lanelab-report
    runs-on: %LABELS%
    timeout-minutes: 180
    permissions:
      contents: write
      issues: write
    steps:
      - uses: actions/checkout@v5 #github
      - uses: actions/checkout@v4 #gitea
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false
%INSTALL%
      - run: lanelab bot setup
      - run: lanelab bot load
        id: load
        env:
          LANELAB_TOKEN: ${{ github.token }}
      - name: Confirm and file the findings
        run: lanelab file --post --confirm --days 30
        env:
          LANELAB_TOKEN: ${{ github.token }}
      - run: lanelab bot save
        if: always() && steps.load.outcome == 'success'
        env:
          LANELAB_TOKEN: ${{ github.token }}
      - run: lanelab site "$RUNNER_TEMP/dashboard"
        id: site
        if: always() && steps.load.outcome == 'success'
      - name: Put the dashboard on the branch lanelab-dashboard
        if: always() && steps.site.outcome == 'success'
        env:
          LANELAB_TOKEN: ${{ github.token }}
        run: lanelab bot publish "$RUNNER_TEMP/dashboard"
      - uses: actions/upload-pages-artifact@v5 #github
        id: pages #github
        if: always() && steps.site.outcome == 'success' && vars.LANELAB_PAGES == 'true' #github
        with: #github
          path: ${{ runner.temp }}/dashboard #github
    outputs: #github
      pages: ${{ steps.pages.outcome }} #github
 #github
  # Only if the variable LANELAB_PAGES is true, since it replaces the repository's whole Pages site, which is public. #github
  publish: #github
    needs: report #github
    if: always() && needs.report.outputs.pages == 'success' #github
    concurrency: lanelab-publish #github
    runs-on: %RUNNER% #github
    environment: github-pages #github
    permissions: #github
      pages: write #github
      id-token: write #github
    steps: #github
      - uses: actions/deploy-pages@v5 #github
