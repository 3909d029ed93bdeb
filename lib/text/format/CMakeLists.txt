lane_add_sources(entries.c exponents.c integer.c schubfach.c styled_float.c styled_integer.c units.c)
lane_add_kernels(integer_block_tmpl.c TYPES u64)
lane_add_kernels(shortest_block_tmpl.c TYPES ${LANE_FLOAT_TYPES})

foreach(type IN LISTS LANE_FLOAT_TYPES)
  lane_add_objects(lane_format_${type} portable shortest_one_tmpl.c)
  lane_element_definitions(definitions ${type})
  target_compile_definitions(lane_format_${type} PRIVATE ${definitions})
endforeach()
