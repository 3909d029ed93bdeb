# trials.py compiles these itself. This target holds them to the project's warnings and lints.
add_library(verdict_workloads OBJECT on_its_own.c on_lanelab.c)
target_link_libraries(verdict_workloads PRIVATE lane_bench)

lane_need_native_cxx("check of on_google_benchmark.cpp")
find_package(benchmark QUIET)
if(benchmark_FOUND)
  target_sources(verdict_workloads PRIVATE on_google_benchmark.cpp)
  target_link_libraries(verdict_workloads PRIVATE benchmark::benchmark)
endif()
