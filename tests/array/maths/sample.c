/* Special values in every pairing, then random inputs drawn towards where such functions go wrong. */
#include "accuracy.h"

#include <float.h>
#include <math.h>

enum { BATCH = 64 };

static const double specials[] = {
    0,       INFINITY, NAN,          1,       0.5,          0.25,       1.5,        2,        3,    10,
    0x1p23,  0x1p24,   0x1p52,       0x1p53,  0x1p23 + 1,   0x1p52 + 1, M_PI_2,     M_PI,     1e22, FLT_MAX,
    DBL_MAX, FLT_MIN,  FLT_TRUE_MIN, DBL_MIN, DBL_TRUE_MIN, 0x1p24 - 1, 0x1p53 - 1, INT32_MAX};
enum { SPECIAL_COUNT = 2 * sizeof specials / sizeof *specials };

static double special(size_t index) { return specials[index % SPECIAL_COUNT / 2] * (index % 2 ? -1 : 1); }

static double uniform(u64 *seed, double low, double high) {
    return low + (high - low) * (double)(next_random(seed) >> 11) * 0x1p-53;
}

static double any_size(u64 *seed, int least, int most) {
    return ldexp(uniform(seed, 1, 2), (int)floor(uniform(seed, least, most))) * (next_random(seed) & 1 ? -1 : 1);
}

static double draw(const maths_row *row, bool single, u64 *seed) {
    const int digits = single ? FLT_MANT_DIG : DBL_MANT_DIG, top = single ? FLT_MAX_EXP : DBL_MAX_EXP;
    const double ln_bases[] = {1, M_LN2, M_LN10};
    switch (next_random(seed) % 9) {
    case 0: return uniform(seed, row->low, row->high);
    case 1: return any_size(seed, -top - digits, top);
    case 2: return any_size(seed, -digits, digits);
    case 3: return round(uniform(seed, -4, 4)) / 2 + any_size(seed, -digits, 0);
    case 4: return round(any_size(seed, 0, digits - 4)) * M_PI_2;
    case 5: return uniform(seed, -top - digits - 2, top + 2) * M_LN2 / ln_bases[next_random(seed) % 3];
    case 6: return round(any_size(seed, 0, 8)) / 2;
    default: return any_size(seed, -3, 2);
    }
}

double error_in_ulps(double got, long double wanted, bool single) {
    if (isnan(got) || isnan(wanted)) return isnan(got) && isnan(wanted) ? 0 : INFINITY;
    if (!signbit(got) != !signbit(wanted) || (wanted == 0 && got != 0)) return INFINITY;
    if (wanted == 0 || (isinf(got) && isinf(single ? (float)wanted : (double)wanted))) return 0;
    if (isinf(wanted)) return INFINITY;
    /* Infinity stands for the number after the largest. */
    long double size = isinf(got) ? ldexpl(1, single ? FLT_MAX_EXP : DBL_MAX_EXP) : fabs(got);
    int least = (single ? FLT_MIN_EXP : DBL_MIN_EXP) - 1, exponent = ilogbl(wanted) < least ? least : ilogbl(wanted);
    return (double)ldexpl(fabsl(size - fabsl(wanted)), (single ? FLT_MANT_DIG : DBL_MANT_DIG) - 1 - exponent);
}

static bool is_special(double x) { return x == 0 || isinf(x); }

/* Annex F gives exact values at 0 and infinity, and a sine above 1 would be worse than its error says. */
static bool breaks_a_rule(const subject *s, worst_case c, bool single) {
    bool has_y = s->routine->operands[SLOT_y].role != ROLE_ABSENT;
    if (isnan(c.got)) return false;
    if (is_special(c.x) || (has_y && is_special(c.y))) return c.got != (single ? (float)c.wanted : (double)c.wanted);
    return stays_within_one(s->row) && fabs(c.got) > 1;
}

/* A scalar operand takes its batch's first value. */
static void check_batch(const subject *s, double inputs[2][BATCH], worst_case *worst) {
    const routine *r = s->routine;
    const element_type type = r->operands[SLOT_dst].type;
    const bool single = type.size == sizeof(f32);
    u64 arrays[3][BATCH];
    for (size_t k = 0; k < 2; k++) {
        const slot at = k ? SLOT_y : SLOT_x;
        element_type as = r->operands[at].role == ROLE_ABSENT ? type : r->operands[at].type;
        for (size_t i = 0; i < BATCH; i++) {
            double *value = &inputs[k][i];
            if (r->operands[at].role == ROLE_SCALAR) *value = inputs[k][0];
            *value = !as.is_float ? trunc(fmin(fmax(*value, INT32_MIN), INT32_MAX)) : single ? (float)*value : *value;
            set_real((u8 *)arrays[k] + i * as.size, as, *value);
        }
    }
    long double wanted[BATCH];
    for (size_t i = 0; i < BATCH; i++) wanted[i] = s->truth(inputs[0][i], inputs[1][i]);

    arguments with = {.slots = {[SLOT_dst] = arrays[2], [SLOT_x] = arrays[0], [SLOT_y] = arrays[1]}, .n = BATCH};
    for (lane_isa isa = 0; isa < LANE_ISA_COUNT; isa++) {
        if (!use_isa(isa)) continue;
        r->call(r->entry, &with, 1);
        for (size_t i = 0; i < BATCH; i++) {
            worst_case c = {0, inputs[0][i], inputs[1][i], real_at((u8 *)arrays[2] + i * type.size, type), wanted[i]};
            c.ulps = breaks_a_rule(s, c, single) ? INFINITY : error_in_ulps(c.got, c.wanted, single);
            if (c.ulps > worst[isa].ulps) worst[isa] = c;
        }
    }
}

/* Vectors share a range check, which must notice one odd input in any of them. */
static void check_lone_specials(const subject *s, u64 *seed, worst_case *worst) {
    const size_t operands = s->routine->operands[SLOT_y].role == ROLE_ABSENT ? 1 : 2;
    double inputs[2][BATCH];
    for (size_t round = 0; round < operands * SPECIAL_COUNT; round++) {
        for (size_t i = 0; i < 2 * (size_t)BATCH; i++)
            inputs[i / BATCH][i % BATCH] = uniform(seed, s->row->low, s->row->high);
        inputs[round / SPECIAL_COUNT][next_random(seed) % BATCH] = special(round);
        check_batch(s, inputs, worst);
    }
}

void sample(const subject *s, size_t count, u64 seed, worst_case *worst) {
    const routine *r = s->routine;
    const bool single = r->operands[SLOT_dst].type.size == sizeof(f32), has_y = r->operands[SLOT_y].role != ROLE_ABSENT;
    const size_t steady = r->operands[SLOT_x].role == ROLE_SCALAR ? 0 : 1;
    double inputs[2][BATCH];
    _Static_assert((int)SPECIAL_COUNT <= (int)BATCH, "a batch holds every special value");
    for (size_t round = 0; round < (has_y ? SPECIAL_COUNT : 1); round++) {
        for (size_t i = 0; i < BATCH; i++) inputs[steady][i] = special(round), inputs[1 - steady][i] = special(i);
        check_batch(s, inputs, worst);
    }
    check_lone_specials(s, &seed, worst);
    for (size_t done = 0; done < count; done += BATCH) {
        for (size_t i = 0; i < BATCH; i++) {
            inputs[0][i] = draw(s->row, single, &seed);
            inputs[1][i] = draw(s->row, single, &seed);
            /* The largest powers, which magnify the logarithm's error most. */
            if (has_y && done / BATCH % 2)
                inputs[1][i] = uniform(&seed, -1, 1) * (single ? 128 : 1024) / log2(fabs(inputs[0][steady * i]));
        }
        check_batch(s, inputs, worst);
    }
}
