#include "trial.h"

#include "system.h"

#include <float.h>
#include <inttypes.h>
#include <lane/isa.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    RETURN_TYPE(returns, T) oracle_##name##_##T PARAMETERS(operands, T);
#include "array/operations.def"
#undef ROUTINE

#define ROUTINE(T, K, name, returns, operands, oracle) (any_function *)oracle_##name##_##T,
static any_function *const oracles[] = {
#include "array/operations.def"
};

enum { ROOM = (LONGEST_TRIAL * sizeof(u64) / LARGEST_PAGE + 2) * LARGEST_PAGE, MARGIN = 256, CANARY = 0xA5 };

static u8 *plain_rooms[SLOT_COUNT], *placed_rooms[SLOT_COUNT];

static struct {
    const char *test;
    u64 seed;
    const trial *trial;
    placement where;
} current;

void fail(const char *format, ...) {
    printf("FAILED %s on %s, --seed %" PRIu64 ": ", current.test, lane_isa_name(lane_isa_in_use()), current.seed);
    if (current.trial) {
        const int *at = current.where.offsets;
        printf("lane_%s, n %zu, offsets %d %d %d %d, in place %d: ", current.trial->routine->name,
               current.trial->plain.n, at[SLOT_dst], at[SLOT_x], at[SLOT_y], at[SLOT_z], (int)current.where.in_place);
    }
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
    puts("");
    fflush(stdout);
    _Exit(EXIT_FAILURE);
}

/* Faults come from the kernel under test, never from inside stdio, so printing is safe. */
static bool on_fault(const char *description, void *address) { fail("%s at %p", description, address); }

void describe_failures_with(const char *test, u64 seed) {
    current.test = test;
    current.seed = seed;
    handle_faults_with(on_fault);
}

trial new_trial(const routine *r, size_t n) {
    EXPECT(r && n <= LONGEST_TRIAL);
    trial t = {.routine = r, .plain.n = n};
    for (slot s = 0; s < SLOT_COUNT; s++) {
        if (!plain_rooms[s]) {
            plain_rooms[s] = map_guarded(ROOM);
            placed_rooms[s] = map_guarded(ROOM);
            EXPECT(plain_rooms[s] && placed_rooms[s]);
        }
        t.plain.slots[s] = plain_rooms[s];
    }
    return t;
}

error_bound oracle_bound;

void ask_oracle(trial *t) {
    oracle_bound = (error_bound){0};
    t->result = t->routine->call(oracles[t->routine - routines], &t->plain, 1);
    t->error = oracle_bound;
}

/* An infinity counts as the largest float, which an error within the bound can turn it into. */
static bool is_within(error_bound error, double got, double wanted, bool single) {
    const double largest = single ? FLT_MAX : DBL_MAX, tiniest = single ? FLT_TRUE_MIN : DBL_TRUE_MIN;
    if (!error.is_allowed || isnan(got) || isnan(wanted)) return isnan(got) && isnan(wanted);
    got = fmax(-largest, fmin(got, largest));
    wanted = fmax(-largest, fmin(wanted, largest));
    return fabs(got - wanted) <= error.relative * fabs(wanted) + error.absolute + tiniest;
}

static u64 bits_at(const void *element, size_t size) {
    u64 bits = 0;
    memcpy(&bits, element, size);
    return bits;
}

/* To the bit unless the oracle says otherwise, except that one NaN is as good as another. */
static void expect_same(const char *what, const u8 *got, const u8 *wanted, element_type type, size_t size) {
    if (memcmp(got, wanted, size) == 0) return;
    for (size_t at = 0; at < size; at += type.size) {
        if (memcmp(got + at, wanted + at, type.size) == 0) continue;
        if (type.is_float && is_within(current.trial->error, real_at(got + at, type), real_at(wanted + at, type),
                                       type.size == sizeof(f32)))
            continue;
        fail("%s[%zu] is 0x%" PRIx64 ", not 0x%" PRIx64, what, at / type.size, bits_at(got + at, type.size),
             bits_at(wanted + at, type.size));
    }
}

static void call_and_check_result(const trial *t, const arguments *with) {
    const routine *r = t->routine;
    u64 result = r->call(r->entry, with, 1);
    expect_same("result", (const u8 *)&result, (const u8 *)&t->result, r->result, r->result.size);
}

/* An array in its room, with as much margin on each side as the guard pages leave. */
typedef struct {
    u8 *start;
    size_t size, before, after;
} placed_array;

static placed_array place(const trial *t, slot s, int offset) {
    size_t size = operand_bytes(t->routine, s, t->plain.n);
    size_t at = offset == ENDS_AT_GUARD ? ROOM - size : offset == STARTS_AT_GUARD ? 0 : MARGIN + (size_t)offset;
    placed_array array = {placed_rooms[s] + at, size, at ? MARGIN : 0, at + size < ROOM ? MARGIN : 0};
    memset(array.start - array.before, CANARY, array.before + size + array.after);
    return array;
}

static bool is_canary(const u8 *bytes, size_t size) {
    return size == 0 || (bytes[0] == CANARY && memcmp(bytes, bytes + 1, size - 1) == 0);
}

void check_trial(const trial *t, placement where) {
    static const char *const names[SLOT_COUNT] = {"dst", "x", "y", "z", "option", "rest"};
    const routine *r = t->routine;
    current.trial = t;
    current.where = where;

    arguments with = t->plain;
    placed_array arrays[SLOT_COUNT] = {0};
    for (slot s = 0; s < SLOT_COUNT; s++) {
        if (!is_array(r, s)) continue;
        bool is_dst = s != SLOT_dst && s == where.in_place;
        if (!is_dst) arrays[s] = place(t, s, where.offsets[s]);
        with.slots[s] = is_dst ? with.slots[SLOT_dst] : arrays[s].start;
        if (r->operands[s].role == ROLE_ARRAY) memcpy(with.slots[s], t->plain.slots[s], operand_bytes(r, s, with.n));
    }
    call_and_check_result(t, &with);
    for (slot s = 0; s < SLOT_COUNT; s++) {
        placed_array a = arrays[s];
        if (!a.start) continue;
        expect_same(names[s], a.start, t->plain.slots[s], r->operands[s].type, a.size);
        if (!is_canary(a.start - a.before, a.before) || !is_canary(a.start + a.size, a.after))
            fail("it wrote outside %s", names[s]);
    }
    current.trial = NULL;
}

void check_null_pointers(const trial *t) {
    current.trial = t;
    current.where = (placement){0};
    arguments with = t->plain;
    for (slot s = 0; s < SLOT_COUNT; s++)
        if (is_array(t->routine, s)) with.slots[s] = NULL;
    call_and_check_result(t, &with);
    current.trial = NULL;
}
