lane_add_sources(cpu_limit.c engine.c entries.c look_back.c pool.c route.c workers.c)
if(LANE_BUILDS_X86 OR LANE_BUILDS_NEON)
  lane_add_sources(../simd/compress_tables.c)
endif()

lane_add_kernels(scan_tmpl.c select_tmpl.c TYPES ${LANE_UNSIGNED_TYPES} ${LANE_FLOAT_TYPES})
