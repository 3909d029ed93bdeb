find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

foreach(name assembly assembly_diff batches bisect_search chain cursor estimate fit grids output pace profile stats stored
    writers)
  add_executable(test_${name} ${name}.c)
  target_link_libraries(test_${name} PRIVATE lab PkgConfig::CMOCKA)
  add_test(NAME lab.${name} COMMAND test_${name})
endforeach()
foreach(name fuzzer language language_runs language_table)
  add_executable(test_${name} ${name}.c language_support.c)
  target_link_libraries(test_${name} PRIVATE lab PkgConfig::CMOCKA)
endforeach()
add_test(NAME lab.fuzzer COMMAND test_fuzzer)
add_test(NAME lab.language COMMAND test_language)
add_test(NAME lab.language_runs COMMAND test_language_runs)
foreach(compiler gcc clang aarch64-linux-gnu-gcc)
  add_test(NAME lab.language_table.${compiler} COMMAND test_language_table ${compiler})
  set_tests_properties(lab.language_table.${compiler} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
add_executable(print_timeline print_timeline.c)
target_link_libraries(print_timeline PRIVATE lab)
target_compile_definitions(test_assembly_diff PRIVATE SHARED_FOLDER="${PROJECT_SOURCE_DIR}/../shared")

# libFuzzer comes with clang. It needs the readers compiled for it, and adds what it finds to its first folder.
if(CMAKE_C_COMPILER_ID STREQUAL Clang AND LANE_SANITIZE MATCHES address)
  file(GLOB_RECURSE readers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lab/results/*.c)
  add_executable(fuzz_readers fuzz_readers.c ${readers})
  target_compile_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_readers PRIVATE lab)
  add_test(NAME lab.fuzz_readers COMMAND sh -c "rm -rf corpus && mkdir corpus && \"$0\" -seed=1 -runs=30000 corpus \"$1\""
    $<TARGET_FILE:fuzz_readers> ${CMAKE_CURRENT_SOURCE_DIR}/samples)
endif()

add_executable(test_steps steps.c)
target_link_libraries(test_steps PRIVATE lab PkgConfig::CMOCKA)
add_test(NAME lab.steps COMMAND test_steps)

find_program(PYTHON python3 REQUIRED)
add_test(NAME lab.steps_accuracy
  COMMAND ${PYTHON} ${PROJECT_SOURCE_DIR}/bench/history/accuracy.py $<TARGET_FILE:lanelab> --seeds 3)
set_tests_properties(lab.steps_accuracy PROPERTIES SKIP_RETURN_CODE 77)
