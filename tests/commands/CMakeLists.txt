# These drive the built programs as a user would.
find_program(PYTEST NAMES pytest-3 pytest REQUIRED)
if(LANE_SANITIZE)
  set(side_flags -fsanitize=${LANE_SANITIZE})
endif()

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  string(REGEX REPLACE ".*/test_(.*)[.]py" "commands.\\1" name ${file})
  add_test(NAME ${name} COMMAND ${PYTEST} -q -rs -p no:cacheprovider ${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "LANE_BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CFLAGS=${side_flags};PYTHONDONTWRITEBYTECODE=1")
endforeach()

# lanelab compiles these itself. This target holds them to the project's warnings and lints.
file(GLOB samples ${PROJECT_SOURCE_DIR}/examples/*.c ${PROJECT_SOURCE_DIR}/lab/cli/embedded/*.c)
add_library(samples OBJECT ${samples})
target_link_libraries(samples PRIVATE lane_bench)
