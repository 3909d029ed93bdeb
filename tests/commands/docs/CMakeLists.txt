# The manual's samples and references; docs/testing.md says what is checked of each.
function(add_docs_test name file)
  add_test(NAME docs.${name} COMMAND ${PYTEST} -q -rs -p no:cacheprovider --confcutdir=${CMAKE_CURRENT_SOURCE_DIR}/..
    ${CMAKE_CURRENT_SOURCE_DIR}/test_${file}.py ${ARGN})
  set_tests_properties(docs.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "LANE_BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER};CFLAGS=${side_flags};PYTHONDONTWRITEBYTECODE=1")
endfunction()

foreach(name code data references)
  add_docs_test(${name} ${name})
endforeach()

# In two halves of like length, to run side by side.
set(half "fuzzing or reducing or bugs or bot or filing or history or bisect")
add_docs_test(shell_1 shell -k "${half}")
add_docs_test(shell_2 shell -k "not (${half})")
# Valgrind cannot run a sanitized program, and the commands' own tests look for the faults that sanitizers find.
if(LANE_SANITIZE)
  set_tests_properties(docs.shell_1 docs.shell_2 PROPERTIES DISABLED ON)
endif()
