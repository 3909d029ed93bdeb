/* Integer division is estimated and corrected, so it gets the inputs where an estimate is most likely to be out. */
#include "tests.h"

#include <fenv.h>
#include <stdio.h>

static const char *const types[] = {"i8", "u8", "i16", "u16", "i32", "u32", "i64", "u64"};
enum { NARROW_TYPES = 4 };

static const routine *division(const char *operation, size_t type) {
    char name[32];
    snprintf(name, sizeof name, "%s_%s", operation, types[type]);
    return routine_named(name);
}

static void set_operand(trial *t, slot s, size_t index, u64 value) {
    element_type type = t->routine->operands[s].type;
    set_integer((u8 *)t->plain.slots[s] + index * type.size, type, value);
}

/* Both forms on the dividends that `t` holds. They have one answer, so the oracle is asked once. */
static void check_divisor(trial t, size_t type, u64 divisor, int rounding) {
    for (size_t i = 0; i < t.plain.n; i++) set_operand(&t, SLOT_y, i, divisor);
    ask_oracle(&t);
    EXPECT(fesetround(rounding) == 0);
    check_trial(&t, (placement){0});
    t.routine = division("divide_scalar", type);
    check_trial(&t, (placement){0});
    fesetround(FE_TONEAREST);
}

static const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

/* Every dividend. Every 16-bit divisor as well takes a minute, so short of --exhaustive the large ones are sampled. */
void test_narrow_division(effort *e) {
    for (size_t type = 0; type < NARROW_TYPES; type++) {
        const routine *r = division("divide", type);
        size_t values = (size_t)1 << 8 * r->operands[SLOT_x].type.size;
        trial t = new_trial(r, values);
        for (size_t x = 0; x < values; x++) set_operand(&t, SLOT_x, x, x);
        for (u64 y = 0; y <= values / 2; y++) {
            for (size_t m = 0; m < COUNT_OF(roundings); m++) {
                if (values > 256 && m != (y + e->seed) % COUNT_OF(roundings)) continue;
                check_divisor(t, type, y, roundings[m]);
                check_divisor(t, type, -y, roundings[m]);
            }
            if (values > 256 && e->depth != EXHAUSTIVE)
                y += next_random(&e->seed) % (1 + y / (e->depth == QUICK ? 1 : 8));
        }
    }
}

/* A quotient steps at each multiple of the divisor, and an estimate's error is largest at the last of them. */
static void check_near_multiples(size_t type, u64 divisor, effort *e) {
    enum { MULTIPLES = 12, EACH = 6 };
    const routine *r = division("divide", type);
    element_type element = r->operands[SLOT_x].type;
    u64 ones = UINT64_MAX >> (64 - 8 * element.size), largest = element.is_signed ? ones / 2 + 1 : ones;
    u64 size = (divisor & ones) > largest ? -divisor & ones : divisor & ones;
    u64 last = size ? largest / size : 0;

    trial t = new_trial(r, (size_t)MULTIPLES * EACH);
    for (size_t k = 0; k < MULTIPLES; k++) {
        u64 quotient = k < 2 ? last - k : k < 4 ? k - 2 : (next_random(&e->seed) >> k % 4 * 8) % (last | 1);
        for (size_t j = 0; j < EACH; j++) {
            u64 x = quotient * size + j / 2 - 1;
            set_operand(&t, SLOT_x, k * EACH + j, j % 2 ? -x : x);
        }
    }
    check_divisor(t, type, divisor, roundings[next_random(&e->seed) % COUNT_OF(roundings)]);
}

void test_division_near_multiples(effort *e) {
    const u64 divisors = e->depth == QUICK ? 1 << 9 : e->depth == NORMAL ? 1 << 15 : 1 << 20;
    for (size_t type = 2; type < COUNT_OF(types); type++) {
        for (u64 y = 1; y <= divisors; y++) {
            check_near_multiples(type, y, e);
            check_near_multiples(type, -y, e);
            if (type < NARROW_TYPES) continue;
            u64 random;
            fill_values(&random, (element_type){.size = sizeof random}, 1, y % 4 ? ANY_SIZE : EXTREME, &e->seed);
            check_near_multiples(type, random, e);
        }
    }
}

/* A lone fault is reported wherever it is, and division by zero outranks overflow in either order. */
void test_division_faults(effort *e) {
    enum { N = 333 };
    for (size_t type = 0; type < COUNT_OF(types); type++) {
        const routine *r = division("divide", type);
        element_type element = r->operands[SLOT_x].type;
        for (size_t at = 0; at < N; at += e->depth == QUICK ? 7 : 1) {
            for (int faults = 1; faults <= 3; faults++) {
                trial t = random_trial(r, N, ORDINARY, &e->seed);
                if (faults & 1) {
                    set_operand(&t, SLOT_x, at, (u64)1 << (8 * element.size - 1));
                    set_operand(&t, SLOT_y, at, UINT64_MAX);
                }
                if (faults & 2) set_operand(&t, SLOT_y, N - 1 - at, 0);
                ask_oracle(&t);
                EXPECT((t.result != 0) == (faults & 2 || element.is_signed));
                check_trial(&t, (placement){.offsets = {(int)element.size}, .in_place = at % 3});
            }
        }
    }
}
