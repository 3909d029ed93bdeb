/* Seeded values against the oracle. */
#include "checks.h"
#include "parts.h"

#include <math.h>
#include <stdio.h>

static u64 values[MOST_VALUES];

static u64 power_of_ten(u64 exponent) { return exponent ? 10 * power_of_ten(exponent - 1) : 1; }

static u64 any_sign(const number_type *type, u64 bits) {
    if (random_below(2)) return bits;
    return is_float(type) ? bits ^ (u64)1 << (8 * type->width - 1) : type->name[0] == 'i' ? -bits : bits;
}

/* A magnitude of up to `most_bits`, often one where a digit or a word fills up. */
static u64 random_integer(const number_type *type, u64 most_bits) {
    const u64 most = UINT64_MAX >> (64 - most_bits), plain = (random_bits() & most) >> random_below(most_bits);
    const u64 unit = power_of_ten(random_below(20));
    const u64 kinds[] = {random_bits(), plain, unit - random_below(2), plain / unit * unit - random_below(2), most};
    return any_sign(type, kinds[random_below(COUNT(kinds))] & most);
}

static u64 random_decimal(const number_type *type, int exponent) {
    char text[48];
    snprintf(text, sizeof text, "%llue%d", (unsigned long long)random_below(power_of_ten(1 + random_below(17))),
             exponent);
    return bits_of_text(type, text);
}

static u64 random_float(const number_type *type) {
    const int range = type->width == 4 ? 50 : 330;
    const double few_bits = (double)(random_bits() >> (11 + random_below(53)));
    switch (random_below(8)) {
    case 0: return random_bits() >> (64 - 8 * type->width);
    case 1: return random_decimal(type, (int)random_below(2 * (u64)range) - range);
    case 2: return random_decimal(type, (int)random_below(30) - 20);
    /* Ties: short binary fractions, and neighbours of a short decimal that may lie halfway between two floats. */
    case 3: return bits_of_double(type, ldexp(few_bits, (int)random_below(160) - 100));
    case 4: return bits_of_double(type, ldexp(few_bits, -(int)random_below(8)));
    case 5: return random_decimal(type, (int)random_below(26)) + random_below(3) - 1;
    case 6: return bits_of_double(type, pow(10, (double)random_below(2 * (u64)range) - range)) + random_below(3) - 1;
    default: return bits_of_double(type, (double[]){0, 1, 0.5, 9.5, 999.9995, INFINITY, NAN, 1e20}[random_below(8)]);
    }
}

static void fill(const number_type *type, size_t n) {
    const u64 most_bits = 1 + random_below(8 * type->width);
    for (size_t i = 0; i < n; i++)
        values[i] = is_float(type) ? any_sign(type, random_float(type)) : random_integer(type, most_bits);
}

void test_integers(void) {
    for (const number_type *type = types; type < types + F32; type++) {
        for (u64 first = 0; type->width <= 2 && first >> 8 * type->width == 0; first += quick ? 4096 : 256) {
            for (u64 i = 0; i < 256; i++) values[i] = first + i;
            check_values(type, values, 256, NULL);
        }
        for (int round = 0; round < (quick ? 100 : 3000) && type->width > 2; round++) {
            const size_t n = random_below(200);
            fill(type, n);
            check_values(type, values, n, NULL);
        }
        /* A block of the shortest numbers has narrower slots, which one longer number must turn away. */
        static const i64 edges[] = {-100, -99, -10, -9, 99, 100, 999, 1000, 1023};
        for (size_t round = 0; round < 8 * COUNT(edges); round++) {
            for (size_t i = 0; i < 72; i++) values[i] = any_sign(type, random_below(20));
            values[round] = (u64)edges[round % COUNT(edges)];
            check_values(type, values, 72, NULL);
        }
    }
}

void test_shortest(void) {
    for (const number_type *type = types + F32; type <= types + F64; type++)
        for (int round = 0; round < (quick ? 4 : 200); round++) {
            fill(type, 1003);
            check_values(type, values, 1003, NULL);
        }
}

/* Runs of zeros and of whole numbers have paths of their own, which one other value must turn away. */
void test_whole_floats(void) {
    for (int round = 0; round < (quick ? 40 : 1500); round++) {
        const number_type *type = &types[F32 + round % 2];
        const u64 most_bits = random_below(4) ? random_below(type->width == 4 ? 28 : 57) : 0;
        const size_t n = 8 + random_below(130);
        for (size_t i = 0; i < n; i++) {
            values[i] = bits_of_double(type, (double)random_below((u64)1 << most_bits));
            if (values[i]) values[i] = any_sign(type, values[i]);
        }
        const double strangers[] = {-0.0,   0.5,    0x1p-12, 0x1p-41,  0x1p-64, 1.5,
                                    0x1p24, 0x1p53, 0x1p87,  INFINITY, 0x1p-149};
        if (random_below(2)) values[random_below(n)] = bits_of_double(type, strangers[random_below(COUNT(strangers))]);
        check_values(type, values, n, NULL);
    }
}

/* Each power of two, whose interval is lopsided, with its neighbours and others of its exponent; and the least floats.
 */
void test_every_exponent(void) {
    for (const number_type *type = types + F32; type <= types + F64; type++) {
        const int stored_bits = type->width == 4 ? 23 : 52;
        const u64 unit = (u64)1 << stored_bits, end = (u64)1 << (8 * type->width - 1);
        for (u64 power = 0; power < end; power += unit * (quick ? 1 + random_below(8) : 1)) {
            const u64 edges[] = {0, 1, 2, unit - 1};
            for (size_t i = 0; i < 16; i++)
                values[i] = power + (i < COUNT(edges) ? edges[i] : random_below(unit) >> i << i);
            check_values(type, values, quick ? 8 : 16, NULL);
        }
        for (u64 i = 0; i < 1024; i++) values[i] = i < 512 ? i : random_below(unit) >> random_below((u64)stored_bits);
        check_values(type, values, 1024, NULL);
    }
}

static lane_format_options random_options(void) {
    const int digits = (int)random_below(random_below(16) ? 24 : random_below(2) ? 60 : MOST_PRECISION);
    const bool groups = random_below(4) == 0;
    return (lane_format_options){.notation = (lane_notation)random_below(4),
                                 .precision = random_below(8) ? digits : LANE_ROUND_TRIP,
                                 .min_digits = random_below(2) ? digits : 0,
                                 .hex = !groups && random_below(2),
                                 .uppercase = random_below(4) == 0,
                                 .group_separator = groups ? '\'' : 0,
                                 .decimal_mark = random_below(4) ? 0 : ','};
}

void test_options(void) {
    for (int round = 0; round < (quick ? 400 : 16000); round++) {
        const number_type *type = &types[random_below(4) ? F32 + (random_below(4) > 0) : random_below(F32)];
        const lane_format_options options = random_options();
        fill(type, 35);
        check_values(type, values, 35, &options);
    }
}

static void check_every_capacity(const number_type *type, size_t n, char separator,
                                 const lane_format_options *options) {
    const column c = expect_column(type, values, n, separator, options);
    for (size_t i = 0; i < n && i < 16; i++)
        for (size_t capacity = 0; capacity < c.ends[i] - (i ? c.ends[i - 1] : 0) + 32; capacity++)
            check_one(&c, i, capacity);
    const size_t ample = n * (type->longest + 1) + 80;
    for (size_t capacity = 0; capacity <= ample; capacity += quick && capacity > 40 ? 7 : 1) check_many(&c, capacity);
}

void test_capacities(void) {
    static const char *const longest[TYPE_COUNT] = {"-128",        "-32768",
                                                    "-2147483648", "-9223372036854775808",
                                                    "255",         "65535",
                                                    "4294967295",  "18446744073709551615",
                                                    "-1e20",       "-1.2345678901234567e-6"};
    static const size_t counts[] = {0, 1, 7, 8, 9, 64, 77};
    for (const number_type *type = types; type < types + TYPE_COUNT; type++) {
        for (size_t round = 0; round < COUNT(counts) * (quick ? 1 : 4); round++) {
            const size_t n = counts[round % COUNT(counts)];
            const lane_format_options options = random_options();
            fill(type, n);
            check_every_capacity(type, n, "\n\0\xff,0"[round % 5], NULL);
            check_every_capacity(type, n % 10, ';', &options);
        }
        for (size_t i = 0; i < 64; i++) values[i] = bits_of_text(type, longest[type - types]);
        CHECK(expect_column(type, values, 1, ' ', NULL).ends[0] == type->longest + 1);
        check_every_capacity(type, 64, ' ', NULL);
    }
}

void test_fuzz_target(void) {
    for (int round = 0; round < (quick ? 200 : 5000); round++) {
        const size_t n = 1 + random_below(24);
        for (size_t i = 0; i < n; i++) values[i] = random_bits();
        LLVMFuzzerTestOneInput((const u8 *)values, n * sizeof *values);
    }
}
