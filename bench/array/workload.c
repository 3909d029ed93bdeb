#include "workload.h"

#include "maths/inputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LINE = 64, PAGE = 4096, SHORTEST_UNSETTLED = 8, MOST_RANDOM = 1 << 20 };

/* One block holds the arrays end to end, as a run of allocations would. It keeps its contents between calls, since
 * filling the longest arrays takes longer than timing them. */
static struct {
    u8 *start;
    size_t capacity, array_bytes, offset;
    element_type types[SLOT_COUNT];
} block;

/* Sizes are spread evenly over the bit lengths. Bit 1 is set, so there is no zero and no signed minimum. */
static void fill(u8 *array, element_type type, size_t n, u64 seed) {
    unsigned bits = 8 * type.size;
    for (size_t i = 0; i < n && i < MOST_RANDOM; i++) {
        u64 random = next_random(&seed), size = random >> (64 - bits + type.is_signed) >> random % (bits - 1);
        if (type.is_float)
            set_real(array + i * type.size, type, (double)(i64)(random | 1) * 0x1p-56);
        else
            set_integer(array + i * type.size, type, (type.is_signed && random >> 7 & 1 ? -size : size) | 2);
    }
    repeat_start(array, MOST_RANDOM * type.size, n * type.size);
}

static bool same_type(element_type a, element_type b) {
    return a.size == b.size && a.is_signed == b.is_signed && a.is_float == b.is_float;
}

/* Random inputs settle an `any` or an `all` at once, whatever the length. So wherever an element would, this tries
 * others, and then repeats the start of the array. Returns false, having done nothing, for any other routine. */
static bool fill_unsettled(const routine *r, const arguments *with) {
    const bool is_all = strstr(r->name, "_all_");
    if ((!is_all && !strstr(r->name, "_any_")) || with->n < SHORTEST_UNSETTLED) return false;

    const element_type type = r->operands[SLOT_x].type;
    const double others[] = {0, 1, 2, 3, -1, 100, 0.5, INFINITY, -INFINITY, NAN, type.size == 4 ? 1e-40 : 1e-310};
    const size_t other_count = type.is_float ? sizeof others / sizeof *others : 6, period = 256 * type.size;
    u8 *x = with->slots[SLOT_x], *y = with->slots[SLOT_y];
    arguments one = *with;
    one.n = 1;
    for (size_t at = 0; at < with->n * type.size && at < period; at += type.size) {
        one.slots[SLOT_x] = x + at;
        if (is_array(r, SLOT_y)) one.slots[SLOT_y] = y + at;
        for (size_t k = 0; k < other_count && r->call(r->entry, &one, 1) != is_all; k++) {
            set_real(x + at, type, others[k]);
            if (is_array(r, SLOT_y)) set_real(y + at, type, 1);
        }
    }
    for (slot s = SLOT_x; s <= SLOT_y; s++)
        if (is_array(r, s)) repeat_start(with->slots[s], period, with->n * type.size);
    return true;
}

bool make_workload(arguments *with, const routine *r, size_t n, size_t offset, double scalar) {
    static u64 scalars[SLOT_COUNT];
    size_t widest = 0;
    for (slot s = 0; s < SLOT_COUNT; s++)
        if (r->operands[s].type.size > widest) widest = r->operands[s].type.size;
    if (n > SIZE_MAX / PAGE) return false;
    size_t stride = (n * widest / LINE + 2) * LINE, needed = (SLOT_COUNT * stride / PAGE + 1) * PAGE;

    if (needed > block.capacity) {
        free(block.start);
        block.start = aligned_alloc(PAGE, needed);
        block.capacity = block.start ? needed : 0;
        if (!block.start) return false;
        memset(block.start, 0, needed);
        block.array_bytes = 0;
    }
    if (block.array_bytes != n * widest || block.offset != offset) memset(block.types, 0, sizeof block.types);
    block.array_bytes = n * widest;
    block.offset = offset;

    *with = (arguments){.n = n};
    for (slot s = 0; s < SLOT_COUNT; s++) {
        element_type type = r->operands[s].type;
        if (r->operands[s].role == ROLE_SCALAR) {
            with->slots[s] = &scalars[s];
            set_real(&scalars[s], type, s != SLOT_option ? scalar : type.size == 1 ? WORKLOAD_OPTION : 0);
        } else if (is_array(r, s)) {
            with->slots[s] = block.start + s * stride + (s + 1) * offset * type.size % LINE;
            if (r->operands[s].role == ROLE_ARRAY && !same_type(block.types[s], type)) fill(with->slots[s], type, n, s);
            block.types[s] = r->operands[s].role == ROLE_ARRAY ? type : (element_type){0};
        }
    }
    if (fill_maths(r, with) || fill_unsettled(r, with)) memset(block.types, 0, sizeof block.types);
    return true;
}

size_t workload_traffic(const routine *r, size_t n) {
    size_t bytes = 0;
    for (slot s = 0; s < SLOT_COUNT; s++) bytes += is_array(r, s) ? operand_bytes(r, s, n) : 0;
    return bytes;
}
