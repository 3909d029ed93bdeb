lane_add_sources(column.c entries.c hard_cases.c hex.c number.c)

# One compilation serves every type, since each is converted in 64 bits.
lane_add_kernels(usual_tmpl.c TYPES u64)
list(REMOVE_ITEM LANE_ISAS portable)
lane_add_kernels(block_tmpl.c TYPES u64)
