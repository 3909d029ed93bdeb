#include "routines.h"

#include <lane/lane.h>
#include <string.h>

/* What each kind of result is kept in, and how. */
#define NOTHING_KEPT(T)                                                                                                \
    { 0 }
#define STATUS_KEPT(T) TYPE_OF(u32)
#define TOTAL_KEPT(T) TYPE_OF(u64)
#define SUM_KEPT(T) TYPE_OF(T)
#define NOTHING_KEEP(T)
#define STATUS_KEEP(T) result.u32 =
#define TOTAL_KEEP(T) result.u64 =
#define SUM_KEEP(T) result.T =

typedef union {
    u64 u64;
    u32 u32;
    f32 f32;
    f64 f64;
} any_value;

#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    static u64 call_##name##_##T(any_function *function, const arguments *with, size_t times) {                        \
        __typeof__(lane_##name##_##T) *typed = (__typeof__(typed))function;                                            \
        any_value result = {0};                                                                                        \
        UNPACK(operands, T, with);                                                                                     \
        for (; times > 0; times--) returns##_KEEP(T) typed ARGUMENTS(operands, T, n);                                  \
        return result.u64;                                                                                             \
    }
#include "array/operations.def"
#undef ROUTINE

#define TYPE_OF(T)                                                                                                     \
    { sizeof(T), (T)-1 < 1, (T)0.5 > 0 }
#define DESCRIBE_(role, T, name) [SLOT_##name] = {ROLE_##role, TYPE_OF(T)},
#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    {#name "_" #T, (any_function *)lane_##name##_##T, call_##name##_##T, returns##_KEPT(T), {operands(DESCRIBE_, T)}},
const routine routines[] = {
#include "array/operations.def"
};
const size_t routine_count = sizeof routines / sizeof *routines;

const routine *routine_named(const char *name) {
    for (size_t i = 0; i < routine_count; i++)
        if (strcmp(routines[i].name, name) == 0) return &routines[i];
    return NULL;
}

void set_integer(void *element, element_type type, u64 value) {
    switch (type.size) {
    case 1: *(u8 *)element = (u8)value; break;
    case 2: memcpy(element, &(u16){(u16)value}, 2); break;
    case 4: memcpy(element, &(u32){(u32)value}, 4); break;
    default: memcpy(element, &value, 8);
    }
}

void set_real(void *element, element_type type, double value) {
    if (!type.is_float)
        set_integer(element, type, (u64)(i64)value);
    else if (type.size == sizeof(f32))
        memcpy(element, &(f32){(f32)value}, sizeof(f32));
    else
        memcpy(element, &value, sizeof value);
}

double real_at(const void *element, element_type type) {
    any_value value = {0};
    memcpy(&value, element, type.size);
    return type.size == sizeof(f32) ? value.f32 : value.f64;
}
