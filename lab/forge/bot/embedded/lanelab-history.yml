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
        run: lanelab file --post --confirm
        env:
          LANELAB_TOKEN: ${{ github.token }}
      - run: lanelab bot save
        if: always() && steps.load.outcome == 'success'
        env:
          LANELAB_TOKEN: ${{ github.token }}
      - run: lanelab site "$RUNNER_TEMP/dashboard"
        id: site
        if: always() && steps.load.outcome == 'success'
      - uses: actions/upload-pages-artifact@v4 #github
        id: dashboard #github
        if: always() && steps.site.outcome == 'success' #github
        with: #github
          path: ${{ runner.temp }}/dashboard #github
    outputs: #github
      dashboard: ${{ steps.dashboard.outcome }} #github
      - name: Put the dashboard on the branch lanelab-dashboard #gitea
        if: always() && steps.site.outcome == 'success' #gitea
        env: #gitea
          LANELAB_TOKEN: ${{ github.token }} #gitea
        run: lanelab bot publish "$RUNNER_TEMP/dashboard" #gitea
 #github
  # Needs Settings > Pages > Source set to GitHub Actions. #github
  publish: #github
    needs: report #github
    if: always() && needs.report.outputs.dashboard == 'success' #github
    concurrency: lanelab-publish #github
    runs-on: %RUNNER% #github
    environment: github-pages #github
    permissions: #github
      pages: write #github
      id-token: write #github
    steps: #github
      - uses: actions/deploy-pages@v4 #github
