/* Every public scan and select function behind one signature, for the tests and the benchmarks. */
#ifndef TESTS_SCAN_ROUTINES_H
#define TESTS_SCAN_ROUTINES_H

#include "../common/random.h"
#include "scan/signatures.h"

/* Room for a value of any type. */
typedef union {
    u16 as_u16;
    u32 as_u32;
    u64 as_u64;
    f32 as_f32;
    f64 as_f64;
} any_value;

typedef struct {
    const char *name;
    size_t (*run)(const call *c); /* a scan returns n */
    item_type type;
    select_outputs outputs;
    select_inputs inputs;
    bool is_scan;
    scan_timing timing;
    scan_operator op;
} routine;

extern const routine routines[];
extern const size_t routine_count;

const routine *routine_named(const char *name);

/* Bytes an item in each array; 0 where the routine has no such array. */
static inline size_t dst_width(const routine *r) { return r->outputs == GIVES_INDICES ? sizeof(u64) : r->type.width; }
static inline size_t x_width(const routine *r) { return r->inputs == TAKES_FLAGS ? 0 : r->type.width; }
static inline size_t flag_width(const routine *r) { return r->inputs == TAKES_FLAGS || r->inputs == TAKES_FLAGGED; }
static inline size_t second_width(const routine *r) {
    return r->outputs == GIVES_RUNS ? sizeof(u64) : r->outputs == GIVES_TWO_SIDES ? r->type.width : 0;
}

/* How many items of the second output are meaningful. */
static inline size_t second_count(const routine *r, size_t n, size_t kept) {
    return r->outputs == GIVES_RUNS ? kept : n - kept;
}

/* Stores a number as an item of the type. An integer is cut to its width. */
void put_number(void *to, item_type type, double number);

#endif
