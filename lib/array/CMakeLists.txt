lane_add_sources(entries.c)

lane_add_kernels(arithmetic_tmpl.c TYPES ${LANE_UNSIGNED_TYPES} ${LANE_FLOAT_TYPES})
lane_add_kernels(bits_tmpl.c TYPES ${LANE_UNSIGNED_TYPES})
lane_add_kernels(divide_float_tmpl.c TYPES ${LANE_FLOAT_TYPES})
lane_add_kernels(divide_integer_tmpl.c divide_scalar_tmpl.c TYPES ${LANE_INTEGER_TYPES})
lane_add_kernels(reduce_tmpl.c TYPES ${LANE_ALL_TYPES})
lane_add_kernels(ternary_logic_tmpl.c TYPES u8)
