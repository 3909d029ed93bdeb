/* The public functions. Each states its call as a job. Including their headers holds each row against its prototype. */
#include "scan/engine.h"
#include "scan/kernels.h"
#include "scan/signatures.h"

#include <lane/scan.h>
#include <lane/select.h>
#include <string.h>

/* The type and the row are constants in each entry, so little of this is left at run time. */
#define FOLDED static inline __attribute__((always_inline))

FOLDED u64 top_bit(item_type type) { return (u64)1 << (8 * type.width - 1); }
FOLDED u64 all_bits(item_type type) { return top_bit(type) * 2 - 1; }

/* Read at its own width: a wider load of a narrow store would stall. */
FOLDED u64 bits_of(const void *value, item_type type) {
    u16 two;
    u32 four;
    u64 eight;
    switch (type.width) {
    case 1: return *(const u8 *)value;
    case 2: return memcpy(&two, value, sizeof two), two;
    case 4: return memcpy(&four, value, sizeof four), four;
    default: return memcpy(&eight, value, sizeof eight), eight;
    }
}

/* The zero that changes nothing when added: -0, except when rounding down. 1 - 1 is always the other one. */
FOLDED u64 neutral_zero(item_type type) {
    static const volatile f64 one = 1;
    f64 other = one - 1;
    return __builtin_signbit(other) ? 0 : top_bit(type);
}

/* The key of an infinity: below it are only the bits of NaNs, one for each mantissa. */
FOLDED u64 least_float_key(item_type type) { return ((u64)1 << (type.width == 4 ? 23 : 52)) - 1; }

FOLDED void scan(call c, item_type type, scan_timing timing, scan_operator op, tile_kernel *kernel,
                 delivery_kernel *finish) {
    if (c.n == 0) return;
    job work = {.shape = {.width = (u8)type.width, .holds = {HOLDS_SCAN}}, .n = c.n, .x = c.x, .out = {c.dst}};
    if (op != OF_SUM) {
        work.shape.fold = FOLD_MAX;
        work.flip = (type.kind == KIND_UNSIGNED ? 0 : top_bit(type)) ^ (op == OF_MIN ? all_bits(type) : 0);
        work.identity = type.kind == KIND_FLOAT ? least_float_key(type) : 0;
    } else if (type.kind == KIND_FLOAT) {
        work.shape.fold = type.width == 4 ? FOLD_ADD_F32 : FOLD_ADD_F64;
        work.identity = neutral_zero(type);
    }
    u64 first = op == OF_SUM && timing == EXCLUSIVE ? 0 : work.identity;
    run_job(c.pool, &work, kernel, finish, (summary){first, work.identity});
}

/* Every test of an integer is a range that may wrap round. Returns false if it is empty, which a range cannot be. */
FOLDED bool set_integer_test(job *work, item_type type, lane_test test, u64 value) {
    const u64 all = all_bits(type), least = type.kind == KIND_SIGNED ? top_bit(type) : 0;
    const u64 below = (value - least) & all, above = all - below;
    switch (test) {
    case LANE_LESS: work->low = least, work->span = below - 1; return below > 0;
    case LANE_LESS_EQUAL: work->low = least, work->span = below; return true;
    case LANE_EQUAL: work->low = value, work->span = 0; return true;
    case LANE_NOT_EQUAL: work->low = value + 1, work->span = all - 1; return true;
    case LANE_GREATER_EQUAL: work->low = value, work->span = above; return true;
    case LANE_GREATER: work->low = value + 1, work->span = above - 1; return above > 0;
    default: return false;
    }
}

FOLDED bool set_float_test(job *work, item_type type, lane_test test, u64 value) {
    static const u8 tests[] = {
        [LANE_LESS] = IS_LESS,         [LANE_LESS_EQUAL] = IS_AT_MOST,    [LANE_EQUAL] = IS_EQUAL,
        [LANE_NOT_EQUAL] = IS_UNEQUAL, [LANE_GREATER_EQUAL] = IS_AT_MOST, [LANE_GREATER] = IS_LESS};
    if ((size_t)test >= sizeof tests) return false;
    work->test = tests[test];
    work->sign = test == LANE_GREATER || test == LANE_GREATER_EQUAL ? top_bit(type) : 0;
    work->bound = value ^ work->sign;
    return true;
}

/* The first item starts a run whatever it is, so the job is the rest: each starts one if it differs from the last. */
FOLDED size_t find_runs(lane_pool *pool, job *work, tile_kernel *kernel) {
    const size_t width = work->shape.width, n = work->n;
    memmove(work->out[0], work->x, width);
    work->out[0] += width;
    work->x += width;
    work->n--;
    summary ended = run_job(pool, work, kernel, NULL, (summary){0, 0});
    if (work->shape.holds[1] == HOLDS_LENGTHS)
        memcpy(work->out[1] + ended.total * sizeof(u64), &(u64){n - ended.extra}, sizeof(u64));
    return ended.total + 1;
}

FOLDED size_t select_items(call c, item_type type, select_outputs outputs, select_inputs inputs, tile_kernel *kernel) {
    if (c.n == 0) return 0;
    job work = {.shape = {.width = (u8)type.width,
                          .holds = {outputs == GIVES_INDICES ? HOLDS_POSITIONS : HOLDS_KEPT,
                                    outputs == GIVES_TWO_SIDES ? HOLDS_REJECTED
                                    : outputs == GIVES_RUNS    ? HOLDS_LENGTHS
                                                               : HOLDS_NOTHING},
                          .fold = FOLD_ADD,
                          .reads_flags = inputs == TAKES_FLAGS || inputs == TAKES_FLAGGED,
                          .reads_previous = inputs == TAKES_ITEMS},
                .n = c.n,
                .x = c.x,
                .flags = c.flags,
                .out = {c.dst, c.second}};
    if (inputs == TAKES_ITEMS) return find_runs(c.pool, &work, kernel);

    if (inputs == TAKES_TESTED) {
        const u64 value = bits_of(c.value, type);
        bool can_pass = type.kind == KIND_FLOAT ? set_float_test(&work, type, c.test, value)
                                                : set_integer_test(&work, type, c.test, value);
        if (!can_pass) {
            if (outputs == GIVES_TWO_SIDES) memmove(c.second, c.x, c.n * type.width);
            return 0;
        }
    }
    return run_job(c.pool, &work, kernel, NULL, (summary){0, 0}).total;
}

#define SCAN_ROUTINE(suffix, T, K, kind, name, kernel, delivery, timing, op)                                           \
    void lane_##name##suffix PARAMETERS(VALUES, ITEMS, T) {                                                            \
        const lane_isa isa = chosen_isa();                                                                             \
        scan(AS_CALL(VALUES, ITEMS, T), (item_type){ITEM_BYTES(T), kind}, timing, op,                                  \
             KERNEL_FOR(isa, lane_##kernel##_##K), KERNEL_FOR(isa, lane_##delivery##_##K));                            \
    }
#define SELECT_ROUTINE(suffix, T, K, kind, name, outputs, inputs)                                                      \
    size_t lane_##name##suffix PARAMETERS(outputs, inputs, T) {                                                        \
        const lane_isa isa = chosen_isa();                                                                             \
        return select_items(AS_CALL(outputs, inputs, T), (item_type){ITEM_BYTES(T), kind}, GIVES_##outputs,            \
                            TAKES_##inputs, KERNEL_FOR(isa, lane_##name##_##K));                                       \
    }
#include "scan/operations.def"
