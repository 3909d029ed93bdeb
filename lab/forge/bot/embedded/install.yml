      - name: Install lanelab
        run: |
          if ! [[ $LANELAB_SOURCE =~ .@[0-9a-f]{40}$ ]]; then #elsewhere
            echo "::error::Set the repository variable LANELAB_SOURCE to ADDRESS@COMMIT: a git repository of lanelab, and a full hash." #elsewhere
            exit 1 #elsewhere
          fi #elsewhere
          git init -q "$RUNNER_TEMP/lanelab"
          cd "$RUNNER_TEMP/lanelab"
          git fetch -q --depth=1 -- "${LANELAB_SOURCE%@*}" "${LANELAB_SOURCE##*@}" #elsewhere
          git checkout -q "${LANELAB_SOURCE##*@}" #elsewhere
          git fetch -q --depth=1 -- "$GITHUB_WORKSPACE" HEAD #here
          git checkout -q FETCH_HEAD #here
          %BUILD% >>"$GITHUB_PATH"
