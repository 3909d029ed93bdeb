# Static alone: it supplies main(), and a benchmark built with it should run wherever it is copied.
add_library(lane_bench STATIC
  axis.c facts.c loop.c main.c memory.c options.c print_json.c print_text.c probe.c registry.c sample.c serve.c
  stopwatch.c support.c ticker.c trace.c walk.c)
add_library(lane::bench ALIAS lane_bench)
set_target_properties(lane_bench PROPERTIES OUTPUT_NAME lanelab-bench EXPORT_NAME bench)
target_compile_definitions(lane_bench PRIVATE _GNU_SOURCE)
target_include_directories(lane_bench PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lane_bench PUBLIC m)
install(TARGETS lane_bench EXPORT lane)
