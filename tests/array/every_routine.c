/* What every row of operations.def is held to. */
#include "dispatch/dispatch.h"
#include "maths/rows.h"
#include "system.h"
#include "tests.h"

#include <fenv.h>
#include <string.h>

enum { LINE = 64 };

static placement at_offsets(int dst, int sources) {
    return (placement){{dst, sources, sources, sources, [SLOT_rest] = dst}, SLOT_dst};
}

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

/* Short of --exhaustive, each length gets one flavour and a few offsets. QUICK also skips lengths, at random. */
void test_short_arrays(const routine *r, effort *e) {
    const bool thorough = e->depth == EXHAUSTIVE;
    const int stride = thorough ? 1 : 31;
    for (size_t n = 0; n <= 300; n += 1 + (e->depth == QUICK ? next_random(&e->seed) % (1 + n / 2) : 0)) {
        for (flavour kind = 0; kind < FLAVOUR_COUNT; kind++) {
            if (!thorough && kind != n % FLAVOUR_COUNT) continue;
            trial t = random_trial(r, n, kind, &e->seed);
            if (n == 0) check_null_pointers(&t);
            check_edges(&t, &e->seed);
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
    for (size_t i = 0; i < COUNT_OF(lengths) - (e->depth != EXHAUSTIVE); i++) {
        if (e->depth == QUICK && next_random(&e->seed) % 8) continue;
        trial t = random_trial(r, lengths[i], ORDINARY, &e->seed);
        check_a_few_places(&t, &e->seed);
    }
    for (int i = 0; i < (e->depth == EXHAUSTIVE ? 60 : FLAVOUR_COUNT); i++) {
        trial t = random_trial(r, 300 + next_random(&e->seed) % 3000, i % FLAVOUR_COUNT, &e->seed);
        check_a_few_places(&t, &e->seed);
    }
}

void test_streaming(const routine *r, effort *e) {
    if (!is_array(r, SLOT_dst)) return;
    size_t usual = atomic_exchange(&lane_streaming_bytes, 0);
    const size_t longest = e->depth == EXHAUSTIVE ? 40000 : 2500;
    for (size_t n = e->depth == QUICK ? 1300 : 1; n < longest; n += 1 + n / (e->depth == EXHAUSTIVE ? 4 : 1)) {
        trial t = random_trial(r, n, n % FLAVOUR_COUNT, &e->seed);
        check_a_few_places(&t, &e->seed);
    }
    lane_streaming_bytes = usual;
}

/* Random arrays settle a search or a status at once. Here one value fills each array, but for a needle or two. */
void test_needles(const routine *r, effort *e) {
    if (r->result.size == 0) return;
    for (int round = 0; round < (e->depth == QUICK ? 12 : e->depth == NORMAL ? 200 : 5000); round++) {
        trial t = random_trial(r, 1, EXTREME, &e->seed);
        size_t n = t.plain.n = 1 + next_random(&e->seed) % ((size_t)20 << round % 9);
        for (slot s = SLOT_x; s < SLOT_COUNT; s++) {
            if (r->operands[s].role != ROLE_ARRAY) continue;
            element_type type = r->operands[s].type;
            u8 *array = t.plain.slots[s];
            repeat_start(array, type.size, n * type.size);
            for (int needles = 1 + round % 2; needles > 0; needles--)
                fill_values(array + next_random(&e->seed) % n * type.size, type, 1, EXTREME, &e->seed);
        }
        ask_oracle(&t);
        check_trial(&t, at_offsets(0, random_element_offset(r, &e->seed)));
    }
}

/* Long runs of one value overflow any counter that is too narrow. */
void test_largest_values(const routine *r, effort *e) {
    element_type type = r->operands[SLOT_x].type;
    if (type.is_float || type.size > 4 || r->result.size < sizeof(u64)) return;
    const u64 top = (u64)1 << (8 * type.size - 1), values[] = {0, top, top - 1, UINT64_MAX};
    const size_t lengths[] = {1 << 16, (1 << 16) + 1, LONGEST_TRIAL};
    for (size_t v = 0; v < COUNT_OF(values); v++) {
        for (size_t i = e->depth == EXHAUSTIVE ? 0 : 2; i < COUNT_OF(lengths); i++) {
            trial t = new_trial(r, lengths[i]);
            for (slot s = SLOT_x; s <= SLOT_y; s++) {
                set_integer(t.plain.slots[s], type, values[v]);
                repeat_start(t.plain.slots[s], type.size, operand_bytes(r, s, lengths[i]));
            }
            ask_oracle(&t);
            check_trial(&t, at_offsets(0, 0));
            check_trial(&t, at_offsets(0, random_element_offset(r, &e->seed)));
        }
    }
}

/* Every value of an option, such as ternary_logic's table, on each path through the loop driver. */
void test_options(const routine *r, effort *e) {
    if (r->operands[SLOT_option].role == ROLE_ABSENT) return;
    element_type type = r->operands[SLOT_option].type;
    const size_t lengths[] = {3, 67, 700};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        trial t = random_trial(r, lengths[i], ANY_SIZE, &e->seed);
        for (unsigned option = 0; option < (type.size == 1 ? 256 : ENUM_VALUES_TRIED); option++) {
            set_integer(t.plain.slots[SLOT_option], type, option);
            ask_oracle(&t);
            check_trial(&t, scattered(random_element_offset(r, &e->seed), &e->seed));
            check_in_place(&t, at_offsets(ENDS_AT_GUARD, 0));
        }
    }
}

/* Float results follow the mode, as C's do. Integer ones ignore it, though some are worked out in floating point. */
void test_rounding_modes(const routine *r, effort *e) {
    if (maths_row_of(r)) return; /* they need rounding to nearest */
    const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t m = 0; m < COUNT_OF(modes); m++) {
        for (flavour kind = 0; kind < FLAVOUR_COUNT; kind++) {
            EXPECT(fesetround(modes[m]) == 0);
            trial t = random_trial(r, e->depth == EXHAUSTIVE ? 2500 : e->depth == NORMAL ? 600 : 70, kind, &e->seed);
            if (!t.error.is_allowed) check_trial(&t, scattered(0, &e->seed));
            fesetround(FE_TONEAREST);
        }
    }
}

/* Integer routines never trap, and float ones raise nothing in a short array's spare lanes, where the plain loop raises
 * nothing. Where traps cannot be switched on, as on most Arm cores, the flags still tell. */
void test_float_traps(const routine *r, effort *e) {
    if (maths_row_of(r)) return;                                           /* their flags are unspecified */
    if (strstr(r->name, "f32_f16") || strstr(r->name, "f32_bf16")) return; /* random bits hold signalling NaNs */
    const int serious = FE_ALL_EXCEPT & ~FE_INEXACT;
    bool is_float = r->operands[SLOT_x].type.is_float || r->operands[SLOT_dst].type.is_float || r->result.is_float;
    for (size_t n = 1; n < 600; n += 1 + n / 2) {
        feclearexcept(FE_ALL_EXCEPT);
        trial t = random_trial(r, n, is_float ? ORDINARY : n % FLAVOUR_COUNT, &e->seed);
        if (fetestexcept(serious) || t.error.is_allowed) continue;
        feclearexcept(FE_ALL_EXCEPT);
        trap_float_exceptions(is_float ? serious : FE_ALL_EXCEPT);
        check_trial(&t, at_offsets(0, 0));
        trap_float_exceptions(0);
        EXPECT(!fetestexcept(serious));
    }
}
