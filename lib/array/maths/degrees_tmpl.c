#include "array/maths/common.h"

static inline vec degrees(vec x) { return x * degrees_per_radian; }
static inline vec radians(vec x) { return x * radians_per_degree; }

void KERNEL(degrees)(elem *dst, const elem *x, size_t n) { map1(degrees, dst, x, n); }
void KERNEL(radians)(elem *dst, const elem *x, size_t n) { map1(radians, dst, x, n); }
