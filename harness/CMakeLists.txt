# Static alone: it supplies main(), and a benchmark built with it should run wherever it is copied.
add_library(lane_bench STATIC
  axis.c facts.c loop.c main.c memory.c options.c print_json.c print_text.c registry.c sample.c stopwatch.c support.c
  system_${LANE_SYSTEM}.c)
if(NOT WIN32)
  target_sources(lane_bench PRIVATE probe.c serve.c ticker.c trace.c walk.c)
endif()
add_library(lane::bench ALIAS lane_bench)
set_target_properties(lane_bench PROPERTIES OUTPUT_NAME lanelab-bench EXPORT_NAME bench)
target_compile_definitions(lane_bench PRIVATE _GNU_SOURCE)
target_include_directories(lane_bench PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(lane_bench PUBLIC m)
install(TARGETS lane_bench EXPORT lane)
