/* Which instruction set the kernels run on. liblane picks the best one at the first call. */
#ifndef LANE_ISA_H
#define LANE_ISA_H

#include <lane/base.h>

typedef enum lane_isa {
    LANE_ISA_PORTABLE,
    LANE_ISA_AVX2,   /* Haswell, Zen and later */
    LANE_ISA_AVX512, /* Ice Lake, Zen 4 and later */
    LANE_ISA_NEON,
    LANE_ISA_COUNT
} lane_isa;

LANE_API lane_isa lane_isa_in_use(void);

/* "portable", "avx2", "avx512" or "neon", as the environment variable LANE_ISA spells them; else NULL. */
LANE_API const char *lane_isa_name(lane_isa isa);

/* The sets that this machine runs and LANE_ISA allows, as a mask of 1u << isa. Portable is always there. */
LANE_API unsigned lane_isa_available(void);

/* For tests and benchmarks: from now on every thread uses the best available set in `mask`, or portable if there is
 * none. Returns that set. ~0u undoes it. */
LANE_API lane_isa lane_isa_restrict(unsigned mask);

#endif
