/* What every row of operations.def is held to. */
#include "dispatch/dispatch.h"
#include "tests.h"

#include <fenv.h>

enum { LINE = 64 };

static placement at_offsets(int dst, int sources) { return (placement){{dst, sources, sources, sources}, SLOT_dst}; }

static placement scattered(int dst, u64 *seed) {
    placement where = at_offsets(dst, 0);
    for (slot s = SLOT_x; s < SLOT_COUNT; s++) where.offsets[s] = (int)(next_random(seed) % LINE);
    return where;
}

static int random_element_offset(const routine *r, u64 *seed) {
    return (int)(next_random(seed) % LINE & -r->operands[SLOT_x].type.size);
}

static void check_in_place(const trial *t, placement where) {
    const routine *r = t->routine;
    for (where.in_place = SLOT_x; where.in_place < SLOT_COUNT; where.in_place++) {
        bool same_width = r->operands[where.in_place].type.size == r->operands[SLOT_dst].type.size;
        if (same_width && r->operands[where.in_place].role == ROLE_ARRAY) check_trial(t, where);
    }
}

/* Loops align to one array, so each guard page also meets the other arrays at an unrelated offset. */
static void check_edges(const trial *t, u64 *seed) {
    int offset = random_element_offset(t->routine, seed);
    for (int guard = STARTS_AT_GUARD; guard <= ENDS_AT_GUARD; guard++) {
        check_trial(t, at_offsets(guard, offset));
        check_trial(t, at_offsets(offset, guard));
    }
    check_in_place(t, at_offsets(offset, ENDS_AT_GUARD));
}

static void check_a_few_places(const trial *t, u64 *seed) {
    check_trial(t, at_offsets(0, 0));
    check_trial(t, scattered((int)(next_random(seed) % LINE), seed));
    check_edges(t, seed);
}

void test_short_arrays(const routine *r, effort *e) {
    const int stride = e->depth == QUICK ? 31 : 1;
    for (size_t n = 0; n <= 300; n++) {
        for (flavour kind = 0; kind < FLAVOUR_COUNT; kind++) {
            if (e->depth == QUICK && kind != n % FLAVOUR_COUNT) continue;
            trial t = random_trial(r, n, kind, &e->seed);
            if (n == 0) check_null_pointers(&t);
            check_edges(&t, &e->seed);
            if (e->depth != QUICK && kind != ORDINARY) continue;
            for (int offset = (int)n % stride; offset < LINE; offset += stride) {
                placement where = scattered(offset, &e->seed);
                if (!is_array(r, SLOT_dst)) where.offsets[SLOT_x] = offset;
                check_trial(&t, where);
                if (offset % 8 == (int)n % 8) check_in_place(&t, where);
            }
        }
    }
}

/* Round the edges of unrolled loops and of the blocks that sums are cut into, and at random between. */
void test_long_arrays(const routine *r, effort *e) {
    const size_t lengths[] = {511, 512, 513, 1000, 1024, 1025, 2047, 2048, 2049, 3079, 4096, 7 * 2048 + 1, 65537};
    for (size_t i = 0; i < COUNT_OF(lengths) - (e->depth == QUICK); i++) {
        trial t = random_trial(r, lengths[i], ORDINARY, &e->seed);
        check_a_few_places(&t, &e->seed);
    }
    for (int i = 0; i < (e->depth == QUICK ? 6 : 60); i++) {
        trial t = random_trial(r, 300 + next_random(&e->seed) % 3000, i % FLAVOUR_COUNT, &e->seed);
        check_a_few_places(&t, &e->seed);
    }
}

void test_streaming(const routine *r, effort *e) {
    size_t usual = atomic_exchange(&lane_streaming_bytes, 0);
    for (size_t n = 1; n < 40000; n += 1 + n / (e->depth == QUICK ? 1 : 4)) {
        trial t = random_trial(r, n, n % FLAVOUR_COUNT, &e->seed);
        check_a_few_places(&t, &e->seed);
    }
    lane_streaming_bytes = usual;
}

/* Long runs of one value overflow any counter that is too narrow. */
void test_largest_values(const routine *r, effort *e) {
    element_type type = r->operands[SLOT_x].type;
    if (is_array(r, SLOT_dst)) return;
    const u64 top = (u64)1 << (8 * type.size - 1), values[] = {0, top, top - 1, UINT64_MAX};
    const size_t lengths[] = {1 << 16, (1 << 16) + 1, LONGEST_TRIAL};
    for (size_t v = 0; v < COUNT_OF(values); v++) {
        for (size_t i = e->depth == QUICK ? 2 : 0; i < COUNT_OF(lengths); i++) {
            trial t = new_trial(r, lengths[i]);
            for (slot s = SLOT_x; s < SLOT_COUNT; s++)
                for (size_t at = 0; at < operand_bytes(r, s, lengths[i]); at += r->operands[s].type.size)
                    set_integer((u8 *)t.plain.slots[s] + at, r->operands[s].type, values[v]);
            ask_oracle(&t);
            check_trial(&t, at_offsets(0, 0));
            check_trial(&t, at_offsets(0, random_element_offset(r, &e->seed)));
        }
    }
}

/* Every value of an option byte, such as ternary_logic's table, on each path through the loop driver. */
void test_options(const routine *r, effort *e) {
    if (r->operands[SLOT_option].role == ROLE_ABSENT) return;
    const size_t lengths[] = {3, 67, 700};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        trial t = random_trial(r, lengths[i], ANY_SIZE, &e->seed);
        for (unsigned option = 0; option <= UINT8_MAX; option++) {
            *(u8 *)t.plain.slots[SLOT_option] = (u8)option;
            ask_oracle(&t);
            check_trial(&t, scattered(random_element_offset(r, &e->seed), &e->seed));
            check_in_place(&t, at_offsets(ENDS_AT_GUARD, 0));
        }
    }
}

/* Float results follow the mode, as C's do. Integer ones ignore it, though some are worked out in floating point. */
void test_rounding_modes(const routine *r, effort *e) {
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t m = 0; m < COUNT_OF(modes); m++) {
        for (flavour kind = 0; kind < FLAVOUR_COUNT; kind++) {
            EXPECT(fesetround(modes[m]) == 0);
            trial t = random_trial(r, 2500, kind, &e->seed);
            check_trial(&t, scattered(0, &e->seed));
            fesetround(FE_TONEAREST);
        }
    }
}

/* Integer routines never trap, and float ones raise nothing in a short array's spare lanes. Where traps cannot be
 * switched on, as on most Arm cores, the flags still tell. */
void test_float_traps(const routine *r, effort *e) {
    const int serious = FE_ALL_EXCEPT & ~FE_INEXACT;
    bool is_float = r->operands[SLOT_x].type.is_float;
    for (size_t n = 1; n < 600; n += 1 + n / 2) {
        trial t = random_trial(r, n, is_float ? ORDINARY : n % FLAVOUR_COUNT, &e->seed);
        feclearexcept(FE_ALL_EXCEPT);
        feenableexcept(is_float ? serious : FE_ALL_EXCEPT);
        check_trial(&t, at_offsets(0, 0));
        fedisableexcept(FE_ALL_EXCEPT);
        EXPECT(!fetestexcept(serious));
    }
}
