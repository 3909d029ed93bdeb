set(routines_folder ${PROJECT_SOURCE_DIR}/tests/scan)
add_library(scan_workload OBJECT workload.c ${routines_folder}/routines.c)
target_include_directories(scan_workload PUBLIC ${routines_folder})
target_link_libraries(scan_workload PUBLIC lane_internals)

add_executable(bench_scan bench_scan.c)
target_link_libraries(bench_scan PRIVATE scan_workload lane_static lane_bench)

# The table beside the peers is built for this machine, and only when asked for.
lane_need_native_cxx("scan table")

add_executable(bench_scan_peers EXCLUDE_FROM_ALL limit.c peer_loops.cpp race.c report.c table.c)
target_link_libraries(bench_scan_peers PRIVATE bench_turns scan_workload lane_static)
target_include_directories(bench_scan_peers PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(bench_scan_peers PROPERTIES CXX_EXTENSIONS OFF)
target_compile_options(bench_scan_peers PRIVATE -O3 -fwrapv -falign-functions=64 -falign-loops=64)
set_source_files_properties(limit.c peer_loops.cpp peer_tbb.cpp PROPERTIES COMPILE_OPTIONS -march=native)
add_custom_target(scan_table COMMAND bench_scan_peers USES_TERMINAL)

find_path(LANE_HIGHWAY_FOLDER hwy/contrib/algo/copy-inl.h)
if(LANE_HIGHWAY_FOLDER AND LANE_BUILDS_X86)
  target_sources(bench_scan_peers PRIVATE peer_highway.cpp)
  target_include_directories(bench_scan_peers SYSTEM PRIVATE ${LANE_HIGHWAY_FOLDER})
  target_include_directories(bench_scan_peers PRIVATE .)
  target_compile_definitions(bench_scan_peers PRIVATE HAVE_HIGHWAY)
else()
  message(STATUS "The scan table goes without Highway (Debian: libhwy-dev; x86-64 only)")
endif()

find_package(TBB QUIET CONFIG)
if(TBB_FOUND)
  target_sources(bench_scan_peers PRIVATE peer_tbb.cpp)
  target_link_libraries(bench_scan_peers PRIVATE TBB::tbb)
  # A newer oneTBB than the system's needs the C++ library that lies beside it.
  target_link_directories(bench_scan_peers PRIVATE $<TARGET_FILE_DIR:TBB::tbb>)
  target_compile_definitions(bench_scan_peers PRIVATE HAVE_TBB)
else()
  message(STATUS "The scan table goes without oneTBB (Debian: libtbb-dev)")
endif()
