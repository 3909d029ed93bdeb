#include "values.h"

#include <float.h>
#include <math.h>

static u64 any_size(u64 *seed, unsigned bits) {
    u64 choice = next_random(seed), value = next_random(seed) >> (64 - bits);
    if (choice & 1) value >>= (choice >> 8) % bits;
    if ((choice & 6) == 0) value <<= (choice >> 16) % bits;
    return choice & 8 ? -value : value;
}

static u64 extreme_integer(u64 *seed, unsigned bits) {
    u64 choice = next_random(seed), top = (u64)1 << (bits - 1);
    u64 centres[] = {0, top, top >> (choice >> 8) % bits, -(top >> (choice >> 8) % bits)};
    return centres[choice & 3] + (choice >> 32) % 3 - 1;
}

static double extreme_real(u64 *seed, bool single) {
    const double singles[] = {FLT_MAX, FLT_MIN, FLT_TRUE_MIN, 1 + FLT_EPSILON, 0, 1, INFINITY, NAN};
    const double doubles[] = {DBL_MAX, DBL_MIN, DBL_TRUE_MIN, 1 + DBL_EPSILON, 0, 1, INFINITY, NAN};
    u64 choice = next_random(seed);
    double value = (single ? singles : doubles)[choice & 7];
    /* Where rounding ties, and the limits of the integer types. */
    const int powers[] = {0, 1, 2, 7, 8, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64, 3};
    if ((choice & 0x30) == 0) value = ldexp(1, powers[choice >> 8 & 15]) + (double)(choice >> 16 & 7) / 2 - 2;
    return choice & 8 ? -value : value;
}

static void fill_one(void *element, element_type type, flavour kind, u64 *seed) {
    unsigned bits = 8 * type.size;
    if (kind == ANY_SIZE)
        set_integer(element, type, any_size(seed, bits));
    else if (type.is_float && kind == EXTREME)
        set_real(element, type, extreme_real(seed, bits == 32));
    else if (type.is_float)
        set_real(element, type, (double)(i64)next_random(seed) * 0x1p-56);
    else
        set_integer(element, type, kind == EXTREME ? extreme_integer(seed, bits) : any_size(seed, bits) | 2);
}

void fill_values(void *values, element_type type, size_t count, flavour kind, u64 *seed) {
    for (size_t i = 0; i < count; i++) fill_one((u8 *)values + i * type.size, type, kind, seed);
}

trial random_trial(const routine *r, size_t n, flavour kind, u64 *seed) {
    trial t = new_trial(r, n);
    for (slot s = 0; s < SLOT_COUNT; s++) {
        role given = r->operands[s].role;
        if (given == ROLE_ARRAY || given == ROLE_SCALAR)
            fill_values(t.plain.slots[s], r->operands[s].type, given == ROLE_ARRAY ? n : 1, kind, seed);
    }
    /* An option wider than a byte is an enum: mostly one of its values. */
    if (r->operands[SLOT_option].type.size > 1)
        set_integer(t.plain.slots[SLOT_option], r->operands[SLOT_option].type, next_random(seed) % ENUM_VALUES_TRIED);
    ask_oracle(&t);
    return t;
}
