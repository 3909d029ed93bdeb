/* Every float, or every so many, against libm's doubles. */
#include "accuracy.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { BATCH = 1024 };

/* A quick test that nearly every result passes, which spares it error_in_ulps. */
static bool surely_within(float got, double wanted, double ulps) {
    if (got == (float)wanted) return !signbit(got) == !signbit(wanted);
    if (isnan(got)) return isnan(wanted);
    union {
        double value;
        u64 bits;
    } binade = {fabs(wanted)};
    binade.bits &= UINT64_MAX << (DBL_MANT_DIG - 1);
    return fabs(got - wanted) < ulps * FLT_EPSILON * binade.value;
}

void sweep_floats(const subject *s, u32 stride, worst_case *worst) {
    float x[BATCH], got[BATCH];
    double wanted[BATCH];
    const double most = stays_within_one(s->row) ? 1 : INFINITY;
    const arguments with = {.slots = {[SLOT_dst] = got, [SLOT_x] = x}, .n = BATCH};
    for (u64 start = 0; start <= UINT32_MAX; start += (u64)BATCH * stride) {
        for (size_t i = 0; i < BATCH; i++) {
            memcpy(&x[i], &(u32){(u32)(start + i * stride)}, sizeof *x);
            wanted[i] = s->quick_truth(x[i]);
        }
        for (lane_isa isa = 0; isa < LANE_ISA_COUNT; isa++) {
            if (!use_isa(isa)) continue;
            s->routine->call(s->routine->entry, &with, 1);
            for (size_t i = 0; i < BATCH; i++) {
                if (surely_within(got[i], wanted[i], worst[isa].ulps) && !(fabsf(got[i]) > most)) continue;
                double ulps = fabsf(got[i]) > most ? INFINITY : error_in_ulps(got[i], wanted[i], true);
                if (ulps > worst[isa].ulps) worst[isa] = (worst_case){ulps, x[i], 0, got[i], wanted[i]};
            }
        }
    }
}
