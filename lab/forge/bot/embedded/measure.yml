  %JOB%:
    needs: accept
    if: needs.accept.outputs.request != '' #github
    if: contains(needs.accept.outputs.targets, ',%TARGET%,') #gitea
    strategy: #github
      fail-fast: false #github
      matrix: #github
        target: ${{ fromJSON(needs.accept.outputs.matrix) }} #github
    runs-on: ${{ matrix.target.labels }} #github
    runs-on: %LABELS% #gitea
    timeout-minutes: %MINUTES%
    permissions:
      contents: read
    steps:
      - name: Check out the base branch, for its settings
        uses: actions/checkout@v5 #github
        uses: actions/checkout@v4 #gitea
        with:
          ref: ${{ needs.accept.outputs.base }}
          submodules: recursive
          persist-credentials: false
%INSTALL%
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
          TARGET: ${{ matrix.target.name }} #github
          TARGET: '%TARGET%' #gitea
        run: |
          base64 -d <<<"$REQUEST" >"$RUNNER_TEMP/request.json"
          lanelab bot measure --request "$RUNNER_TEMP/request.json" --target "$TARGET" --results "$RUNNER_TEMP/results"
      - uses: actions/upload-artifact@v7 #github
      - uses: actions/upload-artifact@v3 #gitea
        if: always()
        with:
          name: lanelab-${{ matrix.target.name }} #github
          overwrite: true #github
          name: lanelab #gitea
          path: ${{ runner.temp }}/results

