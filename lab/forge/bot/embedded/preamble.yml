permissions: {}

env: #elsewhere
  LANELAB_SOURCE: %SOURCE% #elsewhere
 #elsewhere
defaults:
  run:
    shell: bash
    working-directory: %FOLDER%
