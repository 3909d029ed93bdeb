# How liblane's sources are compiled. Both libraries are linked from the same objects.
#
#   lane_add_sources(FILE...)                    once, for the baseline processor
#   lane_add_kernels(TEMPLATE... TYPES TYPE...)  once for each type and instruction set (see lib/simd/types.h)

set(LANE_SIGNED_TYPES i8 i16 i32 i64)
set(LANE_UNSIGNED_TYPES u8 u16 u32 u64)
set(LANE_FLOAT_TYPES f32 f64)
set(LANE_INTEGER_TYPES ${LANE_SIGNED_TYPES} ${LANE_UNSIGNED_TYPES})
set(LANE_ALL_TYPES ${LANE_INTEGER_TYPES} ${LANE_FLOAT_TYPES})

# These come after the user's CFLAGS, and switch off whatever is above each level, so that -march=native or -mavx512f
# there cannot leak into a lesser set. lib/dispatch/cpu.c checks for the same features. In 32-bit code,
# -march=x86-64 means SSE2.
set(LANE_ISAS portable)
set(LANE_portable_BYTES 16)
if(LANE_BUILDS_X86)
  list(APPEND LANE_ISAS avx2 avx512)
  set(LANE_portable_FLAGS -march=x86-64 -mno-sse3 -mno-popcnt -mno-lzcnt -mno-bmi -mno-bmi2 -mno-movbe -mno-gfni)
  set(LANE_avx2_BYTES 32)
  set(LANE_avx2_FLAGS -march=x86-64 -mavx2 -mfma -mf16c -mbmi -mbmi2 -mlzcnt -mpopcnt -mmovbe -mno-avx512f -mno-gfni)
  set(LANE_avx512_BYTES 64)
  set(LANE_avx512_FLAGS
    -march=x86-64 -mfma -mf16c -mbmi -mbmi2 -mlzcnt -mpopcnt -mmovbe -mgfni -mavx512f -mavx512dq -mavx512cd -mavx512bw
    -mavx512vl -mavx512ifma -mavx512vbmi -mavx512vbmi2 -mavx512vnni -mavx512bitalg -mavx512vpopcntdq
    -mprefer-vector-width=512)
  # Tuned for no processor, gcc loads a vector again for each use, and so pays twice for a line that it straddles.
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    list(APPEND LANE_avx2_FLAGS -mtune=icelake-server -mprefer-vector-width=256)
    list(APPEND LANE_avx512_FLAGS -mtune=icelake-server)
  endif()
elseif(LANE_BUILDS_NEON)
  list(APPEND LANE_ISAS neon)
  set(LANE_portable_FLAGS -march=armv8-a)
  set(LANE_neon_BYTES 16)
  set(LANE_neon_FLAGS -march=armv8-a)
endif()

# The tests and benchmarks are not below the folder that includes this file.
foreach(name LANE_ALL_TYPES LANE_ISAS LANE_portable_FLAGS)
  set(${name} ${${name}} PARENT_SCOPE)
endforeach()

# What code needs to include liblane's private headers. Tests and benchmarks link it too.
add_library(lane_internals INTERFACE)
target_include_directories(lane_internals INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(lane_internals
  INTERFACE LANE_BUILDS_X86=${LANE_BUILDS_X86} LANE_BUILDS_NEON=${LANE_BUILDS_NEON})

function(lane_add_objects target isa)
  if(NOT TARGET ${target})
    add_library(${target} OBJECT)
    target_link_libraries(${target} PRIVATE lane_internals)
    # Results are specified to the bit, and a kernel's speed should not depend on where the linker puts it.
    # Setting errno would keep a square root from being one instruction.
    target_compile_options(${target}
      PRIVATE ${LANE_${isa}_FLAGS} -fwrapv -fno-fast-math -fno-math-errno -ffp-contract=off -falign-functions=64)
    target_sources(lane PRIVATE $<TARGET_OBJECTS:${target}>)
    target_sources(lane_static PRIVATE $<TARGET_OBJECTS:${target}>)
  endif()
  target_sources(${target} PRIVATE ${ARGN})
endfunction()

function(lane_add_sources)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  lane_add_objects(lane_${folder} portable ${ARGN})
endfunction()

# Sets `out` to the macros that tell a template its type.
function(lane_element_definitions out type)
  string(SUBSTRING ${type} 1 -1 bits)
  string(REGEX MATCH "^." kind ${type})
  string(COMPARE EQUAL ${kind} i signed)
  string(COMPARE EQUAL ${kind} f float)
  set(${out} ELEM_NAME=${type} ELEM_BITS=${bits} ELEM_SIGNED=${signed} ELEM_FLOAT=${float} ELEM_IS_${type}=,
    PARENT_SCOPE)
endfunction()

# These checks keep a driver's structs in memory, so nothing folds and the build takes five times as long.
# AddressSanitizer still sees every access to the arrays.
if(LANE_SANITIZE MATCHES address)
  set(kernel_sanitizer_flags
    -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,object-size,pointer-overflow,bool -g1)
endif()

function(lane_add_kernels)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" TYPES)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  foreach(isa IN LISTS LANE_ISAS)
    foreach(type IN LISTS arg_TYPES)
      lane_element_definitions(definitions ${type})
      lane_add_objects(lane_${folder}_${isa}_${type} ${isa} ${arg_UNPARSED_ARGUMENTS})
      target_compile_options(lane_${folder}_${isa}_${type} PRIVATE ${kernel_sanitizer_flags})
      target_compile_definitions(lane_${folder}_${isa}_${type} PRIVATE
        ${definitions} ISA_NAME=${isa} ISA_HEADER="simd/${isa}.h" VECTOR_BYTES=${LANE_${isa}_BYTES})
    endforeach()
  endforeach()
endfunction()
