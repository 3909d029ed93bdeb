add_executable(test_scan
  executors.c inputs.c kernels.c known_answers.c main.c oracle.c process.c routines.c threads.c trial.c)
if(NOT WIN32)
  target_sources(test_scan PRIVATE cgroups.c huge.c)
endif()
target_compile_options(test_scan PRIVATE -fno-fast-math)
target_link_libraries(test_scan PRIVATE test_runner any_rounding Threads::Threads)
link_lane_folders(test_scan scan)

add_part_tests(scan kernels known_answers every_length tile_edges every_test_and_value float_sums past_32_bits cgroups)
# `ctest -L threads` is the set for -DLANE_SANITIZE=thread.
add_part_tests(scan threads
  look_back pools_agree defaults crowded stalled executors concurrent_callers float_modes pool_sizes idle signals fork)
