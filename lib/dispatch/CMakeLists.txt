lane_add_sources(cpu.c isa.c)
