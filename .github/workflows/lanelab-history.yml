# Measures each push, keeps the history on the branch lanelab-history, files what changed, and publishes the dashboard.
name: lanelab history

on:
  push:
    branches: ['main']

permissions: {}

defaults:
  run:
    shell: bash
    working-directory: '.'

jobs:
  record:
    runs-on: ['ubuntu-24.04']
    timeout-minutes: 50
    permissions:
      contents: write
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
      - run: lanelab bot load
        env:
          LANELAB_TOKEN: ${{ github.token }}
      - run: lanelab bot record --machine 'default' --branch "$GITHUB_REF_NAME"
      - run: lanelab bot save
        env:
          LANELAB_TOKEN: ${{ github.token }}

  # One at a time, so that two do not file the same finding. A later one does the work of any that it displaces.
  report:
    needs: record
    concurrency: lanelab-report
    runs-on: ['ubuntu-24.04']
    timeout-minutes: 180
    permissions:
      contents: write
      issues: write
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
      - uses: actions/upload-pages-artifact@v5
        id: pages
        if: always() && steps.site.outcome == 'success' && vars.LANELAB_PAGES == 'true'
        with:
          path: ${{ runner.temp }}/dashboard
    outputs:
      pages: ${{ steps.pages.outcome }}

  # Only if the variable LANELAB_PAGES is true, since it replaces the repository's whole Pages site, which is public.
  publish:
    needs: report
    if: always() && needs.report.outputs.pages == 'success'
    concurrency: lanelab-publish
    runs-on: ubuntu-24.04
    environment: github-pages
    permissions:
      pages: write
      id-token: write
    steps:
      - uses: actions/deploy-pages@v5
