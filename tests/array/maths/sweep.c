/* Every float, or every so many, against libm's doubles.
 *
 * Neighbouring floats are so close that a parabola through three of libm's values gives those between. That guess only
 * clears the results that cannot be the worst so far. libm itself judges the rest. */
#include "accuracy.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { BATCH = 1024, SHORTEST_GUESS = 16 };

/* How far a guess may be off, as a fraction of it and so in ULP. */
#define GUESS_ERROR 0x1p-33
#define GUESS_ULPS 0x1p-8

static bool is_same(double a, double b) { return (a == b && !signbit(a) == !signbit(b)) || (isnan(a) && isnan(b)); }

/* For evenly spaced x. The parabola must foretell two more values, or else each half gets its own. */
static void guess(const subject *s, const float *x, double *wanted, int count) { /* NOLINT(misc-no-recursion) */
    if (count < SHORTEST_GUESS) {
        for (int i = 0; i < count; i++) wanted[i] = s->quick_truth(x[i]);
        return;
    }
    const int half = count / 2, last = count - 1, early = count / 5, late = last - count / 6;
    const double first = s->quick_truth(x[0]), middle = s->quick_truth(x[half]), end = s->quick_truth(x[last]);
    const double checks[] = {s->quick_truth(x[early]), s->quick_truth(x[late])};
    if (is_same(first, middle) && is_same(first, end) && is_same(first, checks[0]) && is_same(first, checks[1])) {
        for (int i = 0; i < count; i++) wanted[i] = first;
        return;
    }
    const double slope = (middle - first) / half, bend = ((end - middle) / (last - half) - slope) / last;
    for (int i = 0; i < count; i++) wanted[i] = first + i * (slope + (i - half) * bend);
    const double miss = fabs(wanted[early] - checks[0]) + fabs(wanted[late] - checks[1]);
    if (first * end > 0 && miss < GUESS_ERROR * fmin(fabs(first), fabs(end))) return;
    /* Where the first try is hopeless, as with the sines of huge angles, so are the halves. */
    const int piece = miss < 0x1p-12 * fmax(fabs(first), fabs(end)) ? half : SHORTEST_GUESS / 2;
    for (int at = 0; at < count; at += piece) guess(s, x + at, wanted + at, piece);
}

static inline bool may_exceed(float got, double wanted, double ulps, double most) {
    u64 bits;
    double binade;
    memcpy(&bits, &wanted, sizeof bits);
    bits &= UINT64_MAX << DBL_MANT_DIG >> 1;
    memcpy(&binade, &bits, sizeof bits);
    binade = binade > FLT_MIN ? binade : FLT_MIN;
    return !(fabs(got - wanted) < ulps * FLT_EPSILON * binade) || !(got * wanted > 0) || fabsf(got) > most;
}

static void judge(const subject *s, const float *x, const float *got, const double *wanted, double most,
                  worst_case *worst) {
    const double ulps = worst->ulps - GUESS_ULPS;
    for (size_t i = 0; i < BATCH; i++) {
        if (!may_exceed(got[i], wanted[i], ulps, most) || is_same(got[i], (float)wanted[i])) continue;
        double truth = s->quick_truth(x[i]),
               error = fabsf(got[i]) > most ? INFINITY : error_in_ulps(got[i], truth, true);
        if (error > worst->ulps) *worst = (worst_case){error, x[i], 0, got[i], truth};
    }
}

static bool are_rounded(const float *got, const float *rounded) {
    int differences = 0;
    for (size_t i = 0; i < BATCH; i++) {
        u32 a, b;
        memcpy(&a, &got[i], sizeof a);
        memcpy(&b, &rounded[i], sizeof b);
        differences |= (a != b) & !(isnan(got[i]) & isnan(rounded[i]));
    }
    return !differences;
}

void sweep_floats(const subject *s, sweep_plan plan, worst_case *worst) {
    float x[BATCH], got[BATCH], rounded[BATCH];
    double wanted[BATCH];
    const double most = stays_within_one(s->row) ? 1 : INFINITY;
    const arguments with = {.slots = {[SLOT_dst] = got, [SLOT_x] = x}, .n = BATCH};
    const u64 span = (u64)BATCH * plan.stride;
    for (u64 start = plan.part * span; start <= UINT32_MAX; start += plan.parts * span) {
        for (u32 i = 0; i < BATCH; i++) memcpy(&x[i], &(u32){(u32)start + i * plan.stride}, sizeof *x);
        if (fabsf(x[0]) > plan.largest && fabsf(x[BATCH - 1]) > plan.largest) continue;
        if (plan.stride == 1)
            guess(s, x, wanted, BATCH);
        else
            for (size_t i = 0; i < BATCH; i++) wanted[i] = s->quick_truth(x[i]);
        for (size_t i = 0; i < BATCH; i++) rounded[i] = (float)wanted[i];
        for (lane_isa isa = 0; isa < LANE_ISA_COUNT; isa++) {
            if (!use_isa(isa)) continue;
            s->routine->call(s->routine->entry, &with, 1);
            if (!are_rounded(got, rounded)) judge(s, x, got, wanted, most, &worst[isa]);
        }
    }
}
