permissions: {}

env:
  LANELAB_SOURCE: %SOURCE%

defaults:
  run:
    shell: bash
    working-directory: %FOLDER%
