/* softmax against long double, less the part of its bound that grows with the distance from the largest input. */
#include "accuracy.h"
#include "dispatch/dispatch.h"

#include <math.h>

enum { LONGEST = 20000 };

static void check(const routine *r, double *x, size_t n, worst_case *worst) {
    static u64 input[LONGEST], output[LONGEST];
    static long double powers[LONGEST];
    const element_type type = r->operands[SLOT_dst].type;
    double top = -INFINITY;
    for (size_t i = 0; i < n; i++) {
        set_real((u8 *)input + i * type.size, type, x[i]);
        x[i] = real_at((u8 *)input + i * type.size, type);
        top = fmax(top, x[i]);
    }
    long double sum = 0;
    for (size_t i = 0; i < n; i++) sum += powers[i] = expl((long double)x[i] - top);

    for (unsigned turn = 0; turn < 2 * LANE_ISA_COUNT; turn++) {
        const lane_isa isa = turn / 2;
        if (!use_isa(isa)) continue;
        /* Arrays beyond the cache take another path. */
        const size_t usual = atomic_exchange(&lane_streaming_bytes, turn % 2 ? 0 : SIZE_MAX);
        r->call(r->entry, &(arguments){.slots = {[SLOT_dst] = output, [SLOT_x] = input}, .n = n}, 1);
        lane_streaming_bytes = usual;
        for (size_t i = 0; i < n; i++) {
            worst_case c = {0, x[i], top, real_at((u8 *)output + i * type.size, type), powers[i] / sum};
            c.ulps = error_in_ulps(c.got, c.wanted, type.size == sizeof(f32)) - fmin(top - x[i], 1000);
            if (c.ulps > worst[isa].ulps) worst[isa] = c;
        }
    }
}

void sample_softmax(const subject *s, u64 seed, worst_case *worst) {
    static double x[LONGEST];
    const double centres[] = {0, 1000, -1e6, 1e38}, spreads[] = {0, 1, 30, 1000, 2e38};
    const double odd_ones[] = {-INFINITY, INFINITY, NAN, 3e38};
    for (size_t n = 1; n <= LONGEST; n += 1 + n / (n < 1000 ? 4 : 1)) {
        for (size_t trial = 0; trial < 8; trial++) {
            double centre = centres[next_random(&seed) % 4], spread = spreads[next_random(&seed) % 5];
            for (size_t i = 0; i < n; i++) x[i] = centre + spread * (double)(i64)next_random(&seed) * 0x1p-63;
            if (trial < 4) x[next_random(&seed) % n] = odd_ones[trial];
            check(s->routine, x, n, worst);
        }
        /* A top that keeps rising, after a masked start; and nothing but masks. */
        for (size_t i = 0; i < n; i++) x[i] = i < n / 4 ? -INFINITY : 40.0 * (double)i / (double)n;
        check(s->routine, x, n, worst);
        for (size_t i = 0; i < n; i++) x[i] = -INFINITY;
        check(s->routine, x, n, worst);
    }
}
