lane_add_sources(block_portable.c column.c entries.c hard_cases.c number.c)

# One kernel serves every type, since each is converted in 64-bit lanes. The portable one is not made from the template.
list(REMOVE_ITEM LANE_ISAS portable)
lane_add_kernels(block_tmpl.c TYPES u64)
