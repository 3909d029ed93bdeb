# These drive the built programs as a user would.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
if(LANE_SANITIZE)
  set(side_flags -fsanitize=${LANE_SANITIZE})
endif()

foreach(name detect triage includes
    confirm file file_gitea forge_client
    file_fuzz reduce reduce_reading
    site dashboard busy
    help install
    disks interruptions limits surroundings
    fuzz fuzz_faults fuzz_running
    actionlint bot_comment bot_gitea bot_github bot_history bot_reply bot_sandbox workflows
    journey own_settings
    record record_order record_range history_safety history_transfer
    assembly compare bisect foreign google harness profile setup shards show sides slurm trouble tutorial verdicts)
  add_test(NAME commands.${name} COMMAND ${PYTEST} -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(commands.${name} PROPERTIES TIMEOUT 600 SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in " ENVIRONMENT
    "LANE_BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CFLAGS=${side_flags};PYTHONDONTWRITEBYTECODE=1")
endforeach()

add_test(NAME commands.slurm_cluster COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/slurm_cluster.sh
  ${PYTEST} -q -rs -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/test_slurm_cluster.py)
set_tests_properties(commands.slurm_cluster PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT
  "LANE_BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CFLAGS=${side_flags};PYTHONDONTWRITEBYTECODE=1")

add_subdirectory(docs)

# lanelab compiles these itself. This target holds them to the project's warnings and lints.
file(GLOB samples ${PROJECT_SOURCE_DIR}/examples/*.c ${PROJECT_SOURCE_DIR}/lab/cli/embedded/*.c)
add_library(samples OBJECT ${samples})
target_link_libraries(samples PRIVATE lane_bench)
