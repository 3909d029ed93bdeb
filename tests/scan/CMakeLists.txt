# These need libc alone, so they cross-build and run under qemu-user.
add_executable(test_scan
  cgroups.c executors.c huge.c inputs.c kernels.c known_answers.c main.c oracle.c process.c routines.c threads.c trial.c)
target_compile_definitions(test_scan PRIVATE _GNU_SOURCE)
target_compile_options(test_scan PRIVATE -fno-fast-math -frounding-math)
# Just the objects under test, so that the ThreadSanitizer build need not wait for the array kernels.
foreach(folder scan dispatch)
  get_property(objects DIRECTORY ${PROJECT_SOURCE_DIR}/lib/${folder} PROPERTY BUILDSYSTEM_TARGETS)
  target_link_libraries(test_scan PRIVATE ${objects} lane_internals Threads::Threads m)
endforeach()

if(CMAKE_CROSSCOMPILING OR LANE_SANITIZE)
  set(depth --quick)
endif()
function(add_scan_tests label)
  foreach(part IN LISTS ARGN)
    add_test(NAME scan_${part} COMMAND test_scan ${part} ${depth})
    set_tests_properties(scan_${part} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 600)
  endforeach()
endfunction()

add_scan_tests(kernels known_answers every_length tile_edges every_test_and_value float_sums past_32_bits cgroups)
# `ctest -L threads` is the set for -DLANE_SANITIZE=thread.
add_scan_tests(threads
  look_back pools_agree defaults crowded stalled executors concurrent_callers float_modes pool_sizes idle signals fork)
