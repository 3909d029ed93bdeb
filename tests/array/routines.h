/* lib/array/operations.def as data, so that one piece of code can test or time any routine. */
#ifndef TESTS_ARRAY_ROUTINES_H
#define TESTS_ARRAY_ROUTINES_H

#include "../common/random.h"
#include "array/signatures.h"

#include <stdbool.h>

typedef struct {
    size_t size;
    bool is_signed, is_float;
} element_type;

/* One slot for each operand name in signatures.h. */
typedef enum { SLOT_dst, SLOT_x, SLOT_y, SLOT_z, SLOT_option, SLOT_rest, SLOT_COUNT } slot;
typedef enum { ROLE_ABSENT, ROLE_OUTPUT, ROLE_ARRAY, ROLE_SCALAR } role;

/* A scalar's slot points at its value. */
typedef struct {
    void *slots[SLOT_COUNT];
    size_t n;
} arguments;

typedef void any_function(void);

typedef struct {
    const char *name; /* without "lane_" */
    const char *file; /* of its family's rows */
    any_function *entry;
    /* Calls `function`, which has this routine's signature, `times` times. Returns the bits of the last result. */
    u64 (*call)(any_function *function, const arguments *with, size_t times);
    element_type result; /* of size 0 for void */
    struct {
        role role;
        element_type type;
    } operands[SLOT_COUNT];
} routine;

extern const routine routines[];
extern const size_t routine_count;

/* How far a result may be from the oracle's. An oracle sets this if the result is not specified to the bit. */
typedef struct {
    bool is_allowed;
    double relative, absolute;
} error_bound;
extern error_bound oracle_bound;

const routine *routine_named(const char *name);

static inline bool is_array(const routine *r, slot s) {
    return r->operands[s].role == ROLE_OUTPUT || r->operands[s].role == ROLE_ARRAY;
}

static inline size_t operand_bytes(const routine *r, slot s, size_t n) {
    return r->operands[s].type.size * (is_array(r, s) ? n : 1);
}

/* Sets an element of any type from a whole number, which wraps, or from a real one. */
void set_integer(void *element, element_type type, u64 value);
void set_real(void *element, element_type type, double value);
double real_at(const void *element, element_type type);

/* Fills `bytes` bytes with copies of the first `size`. */
void repeat_start(u8 *array, size_t size, size_t bytes);

/* Declares a routine's parameters as variables, from `with`. */
#define UNPACK(operands, T, with)                                                                                      \
    const arguments *packed = (with);                                                                                  \
    operands(UNPACK_, T) size_t n = packed->n
#define UNPACK_(role, T, name) role##_TYPE(T) name = role##_FROM_(T) packed->slots[SLOT_##name];
#define OUTPUT_FROM_(T)
#define ARRAY_FROM_(T)
#define SCALAR_FROM_(T) *(const T *)

#endif
