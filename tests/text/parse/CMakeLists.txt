add_library(parse_judge STATIC judge.c model.c types.c)
target_link_libraries(parse_judge PUBLIC text_testing)

add_executable(test_parse columns.c known_answers.c main.c numbers.c public_data.c texts.c)
target_link_libraries(test_parse PRIVATE parse_judge any_rounding)
link_lane_folders(test_parse text text/parse)
add_part_tests(parse text
  known_numbers known_columns bad_arguments short_texts random_numbers halfway_points huge_numbers rounding_modes
  short_columns random_columns block_edges public_data)
set_tests_properties(parse_public_data PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(sum_column ${PROJECT_SOURCE_DIR}/examples/sum_column.c)
link_lane_folders(sum_column text text/parse)
add_test(NAME parse_example
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:sum_column> "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/example.cmake)
set_tests_properties(parse_example PROPERTIES LABELS text)

if(NOT CMAKE_C_COMPILER_ID MATCHES Clang OR NOT LANE_SANITIZE MATCHES address)
  message(STATUS "No fuzz_parse: it needs clang and -DLANE_SANITIZE=address")
  return()
endif()
get_property(objects DIRECTORY ${PROJECT_SOURCE_DIR}/lib/text/parse PROPERTY BUILDSYSTEM_TARGETS)
foreach(target IN LISTS objects)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
endforeach()
add_executable(fuzz_parse fuzz.c)
target_compile_options(fuzz_parse PRIVATE -fsanitize=fuzzer)
target_link_options(fuzz_parse PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz_parse PRIVATE parse_judge)
link_lane_folders(fuzz_parse text text/parse)
add_test(NAME parse_fuzz COMMAND fuzz_parse -seed=1 -runs=20000 -len_control=0 -max_len=300 -dict=${CMAKE_CURRENT_SOURCE_DIR}/fuzz.dict)
set_tests_properties(parse_fuzz PROPERTIES LABELS text)
