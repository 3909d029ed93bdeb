#define MAP_UNROLL 1
#include "array/division_faults.h"
#include "array/map.h"

static inline vec divide(void *status, vec x, vec y) {
    replace_faults(status, &x, &y);
    return quotient(x, y);
}

lane_status KERNEL(divide)(elem *dst, const elem *x, const elem *y, size_t n) {
    lane_status status = LANE_OK;
    u64 held = hold_float_traps();
    map2_with(divide, &status, dst, x, y, n);
    release_float_traps(held);
    return status;
}
