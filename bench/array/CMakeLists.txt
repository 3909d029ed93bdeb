set(oracle_folder ${PROJECT_SOURCE_DIR}/tests/array)
add_library(array_workload OBJECT workload.c ${oracle_folder}/routines.c)
target_include_directories(array_workload PUBLIC ${oracle_folder})
target_link_libraries(array_workload PUBLIC lane_internals)
target_compile_options(array_workload PUBLIC -falign-functions=64 -falign-loops=64)

# One small function for each of some two thousand routines: more optimisation would add only build time.
set_source_files_properties(bench_array.c ${oracle_folder}/routines.c PROPERTIES COMPILE_OPTIONS -O1)
add_executable(bench_array bench_array.c)
target_link_libraries(bench_array PRIVATE array_workload lane_static lane_bench)

# The peers are built for this machine by each compiler that it has, and only when the table is asked for.
lane_need_native_cxx("array table")
set(peer_folder ${CMAKE_CURRENT_BINARY_DIR}/peers)
add_library(array_race OBJECT EXCLUDE_FROM_ALL race.c report.c table.c)
target_compile_definitions(array_race PRIVATE _GNU_SOURCE PEER_FOLDER="${peer_folder}")
target_link_libraries(array_race PUBLIC array_workload bench_turns ${CMAKE_DL_LIBS})
add_executable(bench_array_peers EXCLUDE_FROM_ALL)
target_link_libraries(bench_array_peers PRIVATE array_race array_workload bench_turns lane)
add_executable(bench_array_peers_static EXCLUDE_FROM_ALL)
target_link_libraries(bench_array_peers_static PRIVATE array_race array_workload bench_turns lane_static)
add_dependencies(bench_array_peers_static bench_array_peers)
add_custom_target(array_table COMMAND bench_array_peers USES_TERMINAL)

include(peers.cmake)
