lane_add_sources(column.c entries.c hard_cases.c number.c)

# One kernel serves every type, since each is converted in 64-bit lanes.
lane_add_kernels(block_tmpl.c TYPES u64)
