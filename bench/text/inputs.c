#include "inputs.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t next_random(uint64_t *state) {
    uint64_t z = *state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

static int digit_count(uint64_t value) { return snprintf(NULL, 0, "%llu", (unsigned long long)value); }

/* From 1 to `most`, with each count of digits as likely as any other. */
static uint64_t any_length(uint64_t *state, uint64_t most) {
    uint64_t low = 1;
    for (uint64_t zeros = next_random(state) % (uint64_t)digit_count(most); zeros > 0; zeros--) low *= 10;
    const uint64_t high = low > most / 10 ? most : low * 10 - 1;
    return low + next_random(state) % (high - low + 1);
}

static uint64_t cents(uint64_t *state) { return any_length(state, 9999999); }

static uint64_t next_integer(uint64_t *state, const char *set, int bits, bool is_signed) {
    if (strcmp(set, "bits") == 0) return next_random(state);
    if (strcmp(set, "prices") == 0) return cents(state);
    if (strcmp(set, "percents") == 0) return next_random(state) % 101;
    if (strcmp(set, "digits") != 0) return strtoull(set, NULL, 10);
    const uint64_t magnitude = any_length(state, UINT64_MAX >> (64 - bits + is_signed));
    return is_signed && next_random(state) % 2 ? -magnitude : magnitude;
}

static double any_finite(uint64_t *state, int bits) {
    for (;;) {
        const union {
            uint64_t bits;
            float narrow;
            double wide;
        } pattern = {next_random(state)};
        const double value = bits == 32 ? pattern.narrow : pattern.wide;
        if (isfinite(value)) return value;
    }
}

static double next_float(uint64_t *state, const char *set, int bits) {
    if (strcmp(set, "bits") == 0) return any_finite(state, bits);
    if (strcmp(set, "prices") == 0) return (double)cents(state) / 100;
    if (strcmp(set, "percents") == 0) return (double)(next_random(state) % 101);
    if (strcmp(set, "coordinates") == 0) return ((double)(next_random(state) >> 11) * 0x1p-53 - 0.5) * 360;
    if (strcmp(set, "digits") != 0) return strtod(set, NULL);

    const uint64_t digits = any_length(state, bits == 32 ? 999999999 : 99999999999999999);
    const int exponent = (int)(next_random(state) % 20) - 4 - digit_count(digits);
    char text[48];
    snprintf(text, sizeof text, "%s%llue%d", next_random(state) % 2 ? "-" : "", (unsigned long long)digits, exponent);
    return strtod(text, NULL);
}

void make_inputs(void *dst, size_t n, const char *type, const char *set) {
    const int bits = (int)strtol(type + 1, NULL, 10);
    uint64_t state = 1;
    for (size_t i = 0; i < n; i++) {
        if (type[0] != 'f') {
            const uint64_t value = next_integer(&state, set, bits, type[0] == 'i');
            memcpy((char *)dst + i * (size_t)bits / 8, &value, (size_t)bits / 8);
        } else if (bits == 32) {
            ((float *)dst)[i] = (float)next_float(&state, set, bits);
        } else {
            ((double *)dst)[i] = next_float(&state, set, bits);
        }
    }
}
