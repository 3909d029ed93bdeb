# The array table's peers. Each is left out, with a message, where its package is missing.
find_program(LANE_PEER_gcc gcc)
find_program(LANE_PEER_clang clang)
find_path(LANE_LIBDIVIDE_FOLDER libdivide.h)
find_library(LANE_MVEC mvec)
find_library(LANE_SLEEF sleef)
find_library(LANE_VOLK volk)
find_path(LANE_VOLK_FOLDER volk/volk.h)
find_path(LANE_HIGHWAY_FOLDER hwy/contrib/math/math-inl.h)
find_library(LANE_MKL mkl_rt)
if(LANE_MKL)
  find_path(LANE_MKL_FOLDER mkl_vml.h PATH_SUFFIXES mkl)
endif()

set(vector_isas ${LANE_ISAS})
list(REMOVE_ITEM vector_isas portable)
set(peer_flags_avx512 -march=native)
set(peer_flags_avx2 -march=native -mno-avx512f -mno-gfni)
set(peer_flags_neon -mcpu=native)

# add_peer(NAME COMPILER SOURCE [NEEDS VARIABLE FROM PACKAGE] [TYPES TYPE...] [FLAGS FLAG...] [LINK LIBRARY...])
# builds SOURCE for each instruction set, and once for each type if there are any.
function(add_peer name compiler source)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "NEEDS;FROM" "TYPES;FLAGS;LINK")
  if(NOT LANE_PEER_${compiler})
    message(STATUS "The array table goes without ${name} (Debian: ${compiler})")
    return()
  elseif(arg_NEEDS AND NOT ${arg_NEEDS})
    message(STATUS "The array table goes without ${name} (${arg_FROM})")
    return()
  endif()
  if(NOT arg_TYPES)
    set(arg_TYPES u8)
  endif()

  foreach(isa IN LISTS vector_isas)
    set(objects "")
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
    target_link_libraries(peer_${name}_${isa} PRIVATE ${arg_LINK} m)
    add_dependencies(bench_array_peers peer_${name}_${isa})
  endforeach()

  # Never built: it gives clang-tidy and editors a command for the source.
  lane_element_definitions(definitions f32)
  add_library(peer_${name}_for_tools OBJECT EXCLUDE_FROM_ALL ${source})
  target_compile_definitions(peer_${name}_for_tools PRIVATE ${definitions} _GNU_SOURCE)
  target_compile_options(peer_${name}_for_tools PRIVATE -march=native ${arg_FLAGS})
  target_link_libraries(peer_${name}_for_tools PRIVATE array_workload)
endfunction()

add_peer(gcc gcc peer_loops_tmpl.c TYPES ${LANE_ALL_TYPES})
add_peer(clang clang peer_loops_tmpl.c TYPES ${LANE_ALL_TYPES})
add_peer(libm gcc maths/peer_libm_tmpl.c TYPES f32 f64)
if(NOT LANE_BUILDS_X86)
  return()
endif()

set(libdivide NEEDS LANE_LIBDIVIDE_FOLDER FROM "Debian: libdivide-dev" FLAGS -I${LANE_LIBDIVIDE_FOLDER})
foreach(compiler gcc clang)
  add_peer(libdivide-${compiler} ${compiler} peer_libdivide.c ${libdivide})
  add_peer(libdivide-branchfree-${compiler} ${compiler} peer_libdivide.c ${libdivide} -DBRANCHFREE)
endforeach()

# With its dynamic dispatch, Highway 1.0.3 does not compile for a processor that has AVX-512 and AVX-VNNI.
set(highway NEEDS LANE_HIGHWAY_FOLDER FROM "Debian: libhwy-dev"
  FLAGS -I${LANE_HIGHWAY_FOLDER} -fno-exceptions -DHWY_COMPILE_ONLY_STATIC)
add_peer(highway-arrays gcc peer_highway_tmpl.cpp TYPES ${LANE_ALL_TYPES} ${highway})
add_peer(highway gcc maths/peer_highway_tmpl.cpp TYPES f32 f64 ${highway})

set(volk NEEDS LANE_VOLK_FOLDER FROM "Debian: libvolk2-dev" FLAGS -I${LANE_VOLK_FOLDER} LINK ${LANE_VOLK})
add_peer(volk-arrays gcc peer_volk.c ${volk})
add_peer(volk gcc maths/peer_volk.c ${volk})

add_peer(libmvec gcc maths/peer_calls_tmpl.c TYPES f32 f64 NEEDS LANE_MVEC FROM "Debian: libc6-dev" LINK ${LANE_MVEC})
add_peer(sleef gcc maths/peer_calls_tmpl.c TYPES f32 f64
  NEEDS LANE_SLEEF FROM "Debian: libsleef-dev" FLAGS -DSLEEF LINK ${LANE_SLEEF})
add_peer(mkl gcc maths/peer_mkl_tmpl.c TYPES f32 f64
  NEEDS LANE_MKL_FOLDER FROM "conda-forge: mkl-devel" FLAGS -isystem${LANE_MKL_FOLDER} LINK ${LANE_MKL})
