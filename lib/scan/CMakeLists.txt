lane_add_sources(engine.c entries.c look_back.c pool.c route.c system_${LANE_SYSTEM}.c workers.c)
if(NOT WIN32)
  lane_add_sources(cgroup.c)
endif()
if(LANE_BUILDS_X86 OR LANE_BUILDS_NEON)
  lane_add_sources(../simd/compress_tables.c)
endif()

lane_add_kernels(scan_tmpl.c select_tmpl.c TYPES ${LANE_UNSIGNED_TYPES} ${LANE_FLOAT_TYPES})
