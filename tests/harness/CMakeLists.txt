# The harness and the public headers, on every platform. tests/commands has what needs the lab.
add_executable(test_harness benchmarks.c)
target_link_libraries(test_harness PRIVATE lane_bench)
link_lane_folders(test_harness text text/format text/parse)
# So that the library's copies of the headers' inline functions are called.
target_compile_options(test_harness PRIVATE -fno-inline)
add_test(NAME harness_alone
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:test_harness> "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
    -DSECOND_METRIC=$<IF:$<PLATFORM_ID:Windows>,time,cpu_time> -P ${CMAKE_CURRENT_SOURCE_DIR}/alone.cmake)

if(NOT WIN32)
  add_executable(test_wildcards wildcards.c)
  target_link_libraries(test_wildcards PRIVATE test_runner)
  link_lane_folders(test_wildcards)
  add_part_tests(wildcards harness globs)
endif()

# Arguments after the compiler are its flags.
function(add_header_test name standard compiler)
  find_program(LANE_COMPILER_${name} ${compiler})
  add_test(NAME headers_${name}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DSTANDARD=${standard} "-DCOMPILER=${LANE_COMPILER_${name}};${ARGN}"
      -DINCLUDE=${PROJECT_SOURCE_DIR}/include -P ${CMAKE_CURRENT_SOURCE_DIR}/headers.cmake)
  if(NOT LANE_COMPILER_${name})
    set_tests_properties(headers_${name} PROPERTIES DISABLED ON)
  endif()
endfunction()

if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES Clang)
  set(target_flag --target=${CMAKE_C_COMPILER_TARGET})
endif()
add_header_test(this_compiler c11 ${CMAKE_C_COMPILER} ${target_flag})
if(NOT CMAKE_CROSSCOMPILING)
  add_header_test(gcc_c c11 gcc)
  add_header_test(gcc_cxx c++17 g++)
  add_header_test(clang_c c11 clang)
  add_header_test(clang_cxx c++17 clang++)
endif()
