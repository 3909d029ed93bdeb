add_library(text_inputs OBJECT inputs.c)
target_include_directories(text_inputs PUBLIC .)

add_executable(bench_text bench_text.c)
target_link_libraries(bench_text PRIVATE text_inputs lane_text_static lane_bench lane_internals m)

# Both kinds of library are timed. These hold the text objects alone, so nothing here waits for the array kernels.
foreach(kind STATIC SHARED)
  string(TOLOWER ${kind} suffix)
  add_library(lane_text_${suffix} ${kind} EXCLUDE_FROM_ALL)
  foreach(folder dispatch text text/format text/parse)
    get_property(objects DIRECTORY ${PROJECT_SOURCE_DIR}/lib/${folder} PROPERTY BUILDSYSTEM_TARGETS)
    target_link_libraries(lane_text_${suffix} PRIVATE ${objects})
  endforeach()
endforeach()

# The table beside the peers is built for this machine, and only when asked for.
lane_need_native_cxx("text table")

# What a file of rows links, to get the peers that are installed: HAVE_FMT, HAVE_DRAGONBOX and HAVE_FAST_FLOAT say which.
add_library(text_peers INTERFACE)
target_include_directories(text_peers INTERFACE . ${PROJECT_SOURCE_DIR}/include)
target_compile_options(text_peers INTERFACE -O3 -march=native -falign-functions=64)

function(find_header_peer macro header package)
  find_path(LANE_${macro}_FOLDER ${header})
  if(LANE_${macro}_FOLDER)
    target_include_directories(text_peers SYSTEM INTERFACE ${LANE_${macro}_FOLDER})
    target_compile_definitions(text_peers INTERFACE HAVE_${macro} ${ARGN})
  else()
    message(STATUS "The text table goes without ${header} (Debian: ${package})")
  endif()
endfunction()
find_header_peer(FMT fmt/compile.h libfmt-dev FMT_HEADER_ONLY)
find_header_peer(FAST_FLOAT fast_float/fast_float.h libfast-float-dev)

find_package(dragonbox QUIET CONFIG)
if(dragonbox_FOUND)
  target_link_libraries(text_peers INTERFACE dragonbox::dragonbox_to_chars)
  target_compile_definitions(text_peers INTERFACE HAVE_DRAGONBOX)
else()
  message(STATUS "The text table goes without Dragonbox (Debian: libdragonbox-dev)")
endif()

# The subfolders add their files of rows to this.
add_library(text_rows OBJECT EXCLUDE_FROM_ALL table.cpp)
target_link_libraries(text_rows PUBLIC text_peers bench_turns)
add_subdirectory(format)
add_subdirectory(parse)

foreach(suffix static shared)
  add_executable(bench_text_${suffix} EXCLUDE_FROM_ALL)
  target_link_libraries(bench_text_${suffix} PRIVATE text_rows text_inputs bench_turns lane_text_${suffix} m)
endforeach()
add_custom_target(text_table COMMAND bench_text_static COMMAND bench_text_shared USES_TERMINAL)
