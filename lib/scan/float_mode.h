/* Rounding and flushing to zero, which are settings of a thread. */
#ifndef LANE_SCAN_FLOAT_MODE_H
#define LANE_SCAN_FLOAT_MODE_H

#if LANE_BUILDS_X86

/* The kernels use no x87, and MinGW's fesetenv loses the vector unit's settings. */
typedef unsigned float_mode;
static inline void get_float_mode(float_mode *mode) { *mode = __builtin_ia32_stmxcsr(); }
static inline void set_float_mode(const float_mode *mode) { __builtin_ia32_ldmxcsr(*mode); }

#else

#include <fenv.h>

typedef fenv_t float_mode;
static inline void get_float_mode(float_mode *mode) { fegetenv(mode); }
static inline void set_float_mode(const float_mode *mode) { fesetenv(mode); }

#endif

#endif
