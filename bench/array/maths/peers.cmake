# The maths functions' peers. Each is left out, with a message, where its package is missing.
enable_language(CXX)
find_library(LANE_MVEC mvec)
find_library(LANE_SLEEF sleef)
find_library(LANE_VOLK volk)
find_path(LANE_VOLK_FOLDER volk/volk.h)
find_path(LANE_HIGHWAY_FOLDER hwy/contrib/math/math-inl.h)
find_library(LANE_MKL mkl_rt)
if(LANE_MKL)
  find_path(LANE_MKL_FOLDER mkl_vml.h PATH_SUFFIXES mkl)
endif()

function(add_maths_peer name needs package source)
  if(NOT ${needs})
    message(STATUS "The array table goes without ${name} (${package})")
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 4 arg "" "" "LINK;TYPES;FLAGS")
  foreach(isa IN LISTS vector_isas)
    add_peer(${name} gcc ${isa} maths/${source} TYPES ${arg_TYPES} FLAGS ${arg_FLAGS})
    target_link_libraries(peer_${name}_${isa} PRIVATE ${arg_LINK})
  endforeach()

  # Never built: it gives clang-tidy and editors a command for the source.
  lane_element_definitions(definitions f32)
  add_library(peer_${name}_for_tools OBJECT EXCLUDE_FROM_ALL maths/${source})
  target_compile_definitions(peer_${name}_for_tools PRIVATE ${definitions} _GNU_SOURCE)
  target_compile_options(peer_${name}_for_tools PRIVATE -march=native ${arg_FLAGS})
  target_include_directories(peer_${name}_for_tools PRIVATE ${oracle_folder})
  target_link_libraries(peer_${name}_for_tools PRIVATE lane_internals)
endfunction()

if(LANE_PEER_gcc AND NOT CMAKE_CROSSCOMPILING)
  add_maths_peer(libm LANE_PEER_gcc "Debian: gcc" peer_libm_tmpl.c TYPES f32 f64)
  if(LANE_BUILDS_X86)
    add_maths_peer(libmvec LANE_MVEC "Debian: libc6-dev" peer_calls_tmpl.c TYPES f32 f64 LINK ${LANE_MVEC})
    add_maths_peer(sleef LANE_SLEEF "Debian: libsleef-dev" peer_calls_tmpl.c TYPES f32 f64
      FLAGS -DSLEEF LINK ${LANE_SLEEF})
    add_maths_peer(highway LANE_HIGHWAY_FOLDER "Debian: libhwy-dev" peer_highway_tmpl.cpp TYPES f32 f64
      FLAGS -I${LANE_HIGHWAY_FOLDER} -fno-exceptions)
    add_maths_peer(volk LANE_VOLK_FOLDER "Debian: libvolk2-dev" peer_volk.c
      FLAGS -I${LANE_VOLK_FOLDER} LINK ${LANE_VOLK})
    add_maths_peer(mkl LANE_MKL_FOLDER "conda-forge: mkl-devel" peer_mkl_tmpl.c TYPES f32 f64
      FLAGS -isystem${LANE_MKL_FOLDER} LINK ${LANE_MKL})
  endif()
endif()
