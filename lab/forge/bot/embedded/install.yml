      - name: Install lanelab
        run: |
          if ! [[ $LANELAB_SOURCE =~ .@[0-9a-f]{40}$ ]]; then
            echo "::error::Set the repository variable LANELAB_SOURCE to ADDRESS@COMMIT: a git repository of lanelab, and a full hash."
            exit 1
          fi
          git init -q "$RUNNER_TEMP/lanelab"
          cd "$RUNNER_TEMP/lanelab"
          git fetch -q --depth=1 -- "${LANELAB_SOURCE%@*}" "${LANELAB_SOURCE##*@}"
          git checkout -q "${LANELAB_SOURCE##*@}"
          %BUILD% >>"$GITHUB_PATH"
