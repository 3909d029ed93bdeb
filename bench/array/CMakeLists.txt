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
set(peer_folder ${CMAKE_CURRENT_BINARY_DIR}/peers)
add_executable(bench_array_peers EXCLUDE_FROM_ALL race.c report.c table.c)
target_compile_definitions(bench_array_peers PRIVATE _GNU_SOURCE PEER_FOLDER="${peer_folder}")
target_link_libraries(bench_array_peers PRIVATE array_workload bench_turns lane ${CMAKE_DL_LIBS})
add_custom_target(array_table COMMAND bench_array_peers USES_TERMINAL)

find_program(LANE_PEER_gcc gcc)
find_program(LANE_PEER_clang clang)
find_path(LANE_LIBDIVIDE_FOLDER libdivide.h)
set(peer_flags_avx512 -march=native)
set(peer_flags_avx2 -march=native -mno-avx512f -mno-gfni)
set(peer_flags_neon -mcpu=native)

# add_peer(NAME COMPILER ISA SOURCE [TYPES TYPE...] [FLAGS FLAG...]) builds SOURCE, once for each type if there are any.
function(add_peer name compiler isa source)
  cmake_parse_arguments(PARSE_ARGV 4 arg "" "" "TYPES;FLAGS")
  if(NOT arg_TYPES)
    set(arg_TYPES u8)
  endif()
  foreach(type IN LISTS arg_TYPES)
    lane_element_definitions(definitions ${type})
    list(TRANSFORM definitions PREPEND -D)
    set(object ${peer_folder}/${name}.${isa}.${type}.o)
    add_custom_command(OUTPUT ${object} DEPFILE ${object}.d VERBATIM
      COMMAND ${LANE_PEER_${compiler}} -O3 ${peer_flags_${isa}} -fPIC -ffp-contract=off -falign-functions=64
        -fno-math-errno -fno-trapping-math -D_GNU_SOURCE -falign-loops=64
        ${definitions} ${arg_FLAGS} -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/lib
        -I${oracle_folder} -MD -MF ${object}.d -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${object})
    list(APPEND objects ${object})
  endforeach()
  add_library(peer_${name}_${isa} MODULE EXCLUDE_FROM_ALL ${objects})
  set_target_properties(peer_${name}_${isa} PROPERTIES
    LINKER_LANGUAGE C PREFIX "" OUTPUT_NAME ${name}.${isa} LIBRARY_OUTPUT_DIRECTORY ${peer_folder})
  target_link_libraries(peer_${name}_${isa} PRIVATE m)
  add_dependencies(bench_array_peers peer_${name}_${isa})
endfunction()

set(vector_isas ${LANE_ISAS})
list(REMOVE_ITEM vector_isas portable)
foreach(compiler gcc clang)
  if(NOT LANE_PEER_${compiler} OR CMAKE_CROSSCOMPILING)
    message(STATUS "The array table goes without ${compiler}")
    continue()
  endif()
  foreach(isa IN LISTS vector_isas)
    add_peer(${compiler} ${compiler} ${isa} peer_loops_tmpl.c TYPES ${LANE_ALL_TYPES})
    if(LANE_LIBDIVIDE_FOLDER AND LANE_BUILDS_X86)
      set(flags -I${LANE_LIBDIVIDE_FOLDER})
      add_peer(libdivide-${compiler} ${compiler} ${isa} peer_libdivide.c FLAGS ${flags})
      add_peer(libdivide-branchfree-${compiler} ${compiler} ${isa} peer_libdivide.c FLAGS ${flags} -DBRANCHFREE)
    endif()
  endforeach()
endforeach()
if(NOT LANE_LIBDIVIDE_FOLDER)
  message(STATUS "The array table goes without libdivide (Debian: libdivide-dev)")
endif()

include(maths/peers.cmake)
if(LANE_PEER_gcc AND LANE_BUILDS_X86 AND NOT CMAKE_CROSSCOMPILING)
  add_maths_peer(highway-arrays LANE_HIGHWAY_FOLDER "Debian: libhwy-dev" ../peer_highway_tmpl.cpp TYPES ${LANE_ALL_TYPES}
    FLAGS -I${LANE_HIGHWAY_FOLDER} -fno-exceptions)
  add_maths_peer(volk-arrays LANE_VOLK_FOLDER "Debian: libvolk2-dev" ../peer_volk.c FLAGS -I${LANE_VOLK_FOLDER} LINK ${LANE_VOLK})
endif()

# Puts the peers' sources in compile_commands.json, for clang-tidy.
lane_element_definitions(definitions i32)
add_library(array_peer_sources OBJECT EXCLUDE_FROM_ALL peer_loops_tmpl.c)
target_compile_definitions(array_peer_sources PRIVATE ${definitions} _GNU_SOURCE)
target_link_libraries(array_peer_sources PRIVATE array_workload)
if(LANE_LIBDIVIDE_FOLDER AND LANE_BUILDS_X86)
  target_sources(array_peer_sources PRIVATE peer_libdivide.c)
  target_include_directories(array_peer_sources SYSTEM PRIVATE ${LANE_LIBDIVIDE_FOLDER})
  target_compile_options(array_peer_sources PRIVATE -mavx2)
endif()
