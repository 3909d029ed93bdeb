#include "oracle.h"

#include <math.h>
#include <string.h>

static u64 unsigned_at(item_type type, const void *from) {
    any_value v;
    switch (type.width) {
    case 1: return *(const u8 *)from;
    case 2: return memcpy(&v, from, 2), v.as_u16;
    case 4: return memcpy(&v, from, 4), v.as_u32;
    default: return memcpy(&v, from, 8), v.as_u64;
    }
}

static i64 signed_at(item_type type, const void *from) {
    size_t spare = 64 - 8 * type.width;
    return (i64)(unsigned_at(type, from) << spare) >> spare;
}

static double float_at(item_type type, const void *from) {
    any_value v = {.as_u64 = unsigned_at(type, from)};
    return type.width == sizeof(f32) ? v.as_f32 : v.as_f64;
}

#define ORDER(a, b) ((a) < (b) ? BELOW : (a) > (b) ? ABOVE : (a) == (b) ? SAME : UNORDERED)
enum { BELOW = 1, SAME = 2, ABOVE = 4, UNORDERED = 8 };

bool oracle_passes(item_type type, const void *a, lane_test test, const void *b) {
    static const int passing[] = {[LANE_LESS] = BELOW,
                                  [LANE_LESS_EQUAL] = BELOW | SAME,
                                  [LANE_EQUAL] = SAME,
                                  [LANE_NOT_EQUAL] = BELOW | ABOVE | UNORDERED,
                                  [LANE_GREATER_EQUAL] = SAME | ABOVE,
                                  [LANE_GREATER] = ABOVE};
    if (test > LANE_GREATER) return false;
    if (type.kind == KIND_FLOAT) return passing[test] & ORDER(float_at(type, a), float_at(type, b));
    if (type.kind == KIND_SIGNED) return passing[test] & ORDER(signed_at(type, a), signed_at(type, b));
    return passing[test] & ORDER(unsigned_at(type, a), unsigned_at(type, b));
}

static bool is_chosen(const routine *r, const call *c, size_t i) {
    if (flag_width(r)) return c->flags[i] != 0;
    const u8 *item = (const u8 *)c->x + i * r->type.width;
    if (r->inputs == TAKES_TESTED) return oracle_passes(r->type, item, c->test, c->value);
    return i == 0 || !oracle_passes(r->type, item, LANE_EQUAL, item - r->type.width);
}

static size_t select_items(const routine *r, const call *c) {
    const size_t width = r->type.width;
    size_t kept = 0;
    for (size_t i = 0; i < c->n; i++) {
        if (is_chosen(r, c, i)) {
            if (r->outputs == GIVES_INDICES)
                ((u64 *)c->dst)[kept] = i;
            else
                memcpy((u8 *)c->dst + kept * width, (const u8 *)c->x + i * width, width);
            if (r->outputs == GIVES_RUNS) ((u64 *)c->second)[kept] = 1;
            kept++;
        } else if (r->outputs == GIVES_RUNS) {
            ((u64 *)c->second)[kept - 1]++;
        } else if (r->outputs == GIVES_TWO_SIDES) {
            memcpy((u8 *)c->second + (i - kept) * width, (const u8 *)c->x + i * width, width);
        }
    }
    return kept;
}

static u64 identity_bits(const routine *r) {
    u64 bits = 0, top = (u64)1 << (8 * r->type.width - 1);
    if (r->op == OF_SUM) return 0;
    if (r->type.kind == KIND_SIGNED) return r->op == OF_MIN ? top - 1 : top;
    if (r->type.kind == KIND_UNSIGNED) return r->op == OF_MIN ? UINT64_MAX : 0;
    put_number(&bits, r->type, r->op == OF_MIN ? INFINITY : -INFINITY);
    return bits;
}

static u64 extreme_of(const routine *r, u64 best, u64 item) {
    if (r->type.kind == KIND_FLOAT) {
        double a = float_at(r->type, &best), b = float_at(r->type, &item);
        /* The one NaN that an extreme gives has every mantissa bit set, and for a minimum the sign too. */
        if (isnan(a) || isnan(b)) return UINT64_MAX >> (64 - 8 * r->type.width + (r->op == OF_MAX));
        if (a == 0 && b == 0) return (signbit(b) != 0) == (r->op == OF_MIN) ? item : best;
    }
    return oracle_passes(r->type, &item, r->op == OF_MIN ? LANE_LESS : LANE_GREATER, &best) ? item : best;
}

static void scan_exactly(const routine *r, const call *c) {
    const size_t width = r->type.width;
    u64 total = identity_bits(r);
    for (size_t i = 0; i < c->n; i++) {
        u64 before = total, item = unsigned_at(r->type, (const u8 *)c->x + i * width);
        total = r->op == OF_SUM ? total + item : extreme_of(r, total, item);
        memcpy((u8 *)c->dst + i * width, r->timing == INCLUSIVE ? &total : &before, width);
    }
}

/* A sum that may have no terms yet. */
typedef struct {
    bool exists;
    double value;
} partial;

static partial add(item_type type, partial a, partial b) {
    if (!a.exists || !b.exists) return a.exists ? a : b;
    return (partial){true, type.width == sizeof(f32) ? (f32)a.value + (f32)b.value : a.value + b.value};
}

/* The sum of a block's items up to this one. subtrees[k] is that of the last complete, aligned run of 2^k. */
static partial tree_sum(item_type type, partial *subtrees, size_t index, double item) {
    partial sum = {true, item};
    for (size_t k = 0; k == 0 || index >> (k - 1); k++) {
        if (index >> k & 1)
            sum = add(type, subtrees[k], sum);
        else if ((index + 1) % ((size_t)1 << k) == 0)
            subtrees[k] = sum;
    }
    return sum;
}

/* In the order that docs/scan.md gives. */
static void sum_floats(const routine *r, const call *c) {
    enum { BLOCK_BYTES = 128, SUMMED_TILE_BYTES = 512 << 10 };
    const item_type type = r->type;
    partial tiles = {r->timing == EXCLUSIVE, 0}, blocks = {0}, previous = tiles, subtrees[6] = {{0}};
    for (size_t at = 0; at < c->n * type.width; at += type.width) {
        const size_t in_block = at % BLOCK_BYTES, next = at + type.width;
        partial in_tile =
            add(type, blocks, tree_sum(type, subtrees, in_block / type.width, float_at(type, (const u8 *)c->x + at)));
        partial sum = add(type, tiles, in_tile);
        double result = r->timing == INCLUSIVE ? sum.value : previous.value;
        put_number((u8 *)c->dst + at, type, isnan(result) ? NAN : result);
        previous = sum;
        if (next % BLOCK_BYTES == 0) blocks = in_tile;
        if (next % SUMMED_TILE_BYTES == 0) tiles = sum, blocks = (partial){0};
    }
}

size_t oracle(const routine *r, const call *c) {
    if (!r->is_scan) return select_items(r, c);
    (r->type.kind == KIND_FLOAT && r->op == OF_SUM ? sum_floats : scan_exactly)(r, c);
    return c->n;
}
