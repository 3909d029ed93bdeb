# The drivers do their own unrolling, so -O3 would add only size and build time.
add_compile_options($<$<CONFIG:Release>:-O2>)
# clang's `flatten` stops at a function pointer, so it is told to inline whatever is marked inline.
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  add_compile_options("SHELL:-mllvm -inlinehint-threshold=100000" "SHELL:-mllvm -inline-cold-callsite-threshold=100000")
endif()

lane_add_sources(entries.c)
if(WIN32)
  lane_add_sources(../simd/fused.c)
endif()

lane_add_kernels(arithmetic_tmpl.c convert_tmpl.c flags_tmpl.c order_tmpl.c TYPES ${LANE_ALL_TYPES})
lane_add_kernels(divide_integer_tmpl.c divide_scalar_tmpl.c reduce_integer_tmpl.c TYPES ${LANE_INTEGER_TYPES})
lane_add_kernels(bits_tmpl.c shift_tmpl.c TYPES ${LANE_UNSIGNED_TYPES})
lane_add_kernels(divide_float_tmpl.c product_float_tmpl.c reduce_float_tmpl.c rounding_tmpl.c statistics_tmpl.c
  TYPES ${LANE_FLOAT_TYPES})
lane_add_kernels(half_tmpl.c TYPES f32 u16)
lane_add_kernels(ternary_logic_tmpl.c TYPES u8)

add_subdirectory(maths)
