lane_add_sources(entries.c integer.c schubfach.c styled_float.c styled_integer.c)
lane_add_kernels(integer_block_tmpl.c TYPES u64)
lane_add_kernels(shortest_block_tmpl.c shortest_one_tmpl.c TYPES ${LANE_FLOAT_TYPES})
