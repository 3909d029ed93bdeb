#include "routines.h"

#include <lane/lane.h>
#include <string.h>

/* `if_void` for a routine that returns NOTHING, whose marker moves it into second place. */
#define IF_VOID(returns, if_void, otherwise) SECOND_OF_(returns##_MARKER_ if_void, otherwise, )
#define NOTHING_MARKER_ ,
#define SECOND_OF_(...) SECOND_(__VA_ARGS__)
#define SECOND_(first, second, ...) second

typedef union {
    f32 f32;
    f64 f64;
} any_value;

#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    static u64 call_##name##_##T(any_function *function, const arguments *with, size_t times) {                        \
        __typeof__(lane_##name##_##T) *typed = (__typeof__(typed))function;                                            \
        union {                                                                                                        \
            u64 bits;                                                                                                  \
            IF_VOID(returns, u8, RETURN_TYPE(returns, T)) value;                                                       \
        } result = {0};                                                                                                \
        UNPACK(operands, T, with);                                                                                     \
        for (; times > 0; times--) IF_VOID(returns, , result.value =) typed ARGUMENTS(operands, T, n);                 \
        return result.bits;                                                                                            \
    }
#include "array/operations.def"
#undef ROUTINE

#define TYPE_OF(T)                                                                                                     \
    {                                                                                                                  \
        sizeof(T),                                                                                                     \
            (i64)(T)-1 < 0 && _Generic((T)0, u64                                                                       \
                                       : false, default                                                                \
                                       : true),                                                                        \
            _Generic((T)0, f32                                                                                         \
                     : true, f64                                                                                       \
                     : true, default                                                                                   \
                     : false)                                                                                          \
    }
#define NO_TYPE(T)                                                                                                     \
    { 0 }
#define DESCRIBE_(role, T, name) [SLOT_##name] = {ROLE_##role, TYPE_OF(T)},
#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    {#name "_" #T,                                                                                                     \
     __FILE__,                                                                                                         \
     (any_function *)lane_##name##_##T,                                                                                \
     call_##name##_##T,                                                                                                \
     IF_VOID(returns, NO_TYPE, TYPE_OF)(RETURN_TYPE(returns, T)),                                                      \
     {operands(DESCRIBE_, T)}},
const routine routines[] = {
#include "array/operations.def"
};
const size_t routine_count = sizeof routines / sizeof *routines;

const routine *routine_named(const char *name) {
    for (size_t i = 0; i < routine_count; i++)
        if (strcmp(routines[i].name, name) == 0) return &routines[i];
    return NULL;
}

void repeat_start(u8 *array, size_t size, size_t bytes) {
    for (size_t done = size; done < bytes; done *= 2)
        memcpy(array + done, array, done < bytes - done ? done : bytes - done);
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
