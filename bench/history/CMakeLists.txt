if(LANE_LAB)
  add_executable(bench_steps bench_steps.c)
  target_link_libraries(bench_steps PRIVATE lab)
endif()
