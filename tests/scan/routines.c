#include "routines.h"

#include <lane/scan.h>
#include <lane/select.h>
#include <stdlib.h>
#include <string.h>

#define SCAN_ROUTINE(suffix, T, K, kind, name, ...)                                                                    \
    static size_t run_##name##suffix(const call *c) {                                                                  \
        lane_##name##suffix ARGUMENTS(VALUES, ITEMS, T);                                                               \
        return c->n;                                                                                                   \
    }
#define SELECT_ROUTINE(suffix, T, K, kind, name, outputs, inputs)                                                      \
    static size_t run_##name##suffix(const call *c) { return lane_##name##suffix ARGUMENTS(outputs, inputs, T); }
#include "scan/operations.def"
#undef SCAN_ROUTINE
#undef SELECT_ROUTINE

const routine routines[] = {
#define SCAN_ROUTINE(suffix, T, K, kind, name, kernel, delivery, timing, op)                                           \
    {#name #suffix, run_##name##suffix, {ITEM_BYTES(T), kind}, GIVES_VALUES, TAKES_ITEMS, true, timing, op},
#define SELECT_ROUTINE(suffix, T, K, kind, name, outputs, inputs)                                                      \
    {#name #suffix, run_##name##suffix, {ITEM_BYTES(T), kind}, GIVES_##outputs, TAKES_##inputs, false, INCLUSIVE,      \
     OF_SUM},
#include "scan/operations.def"
};
const size_t routine_count = sizeof routines / sizeof *routines;

const routine *routine_named(const char *name) {
    for (size_t i = 0; i < routine_count; i++)
        if (strcmp(routines[i].name, name) == 0) return &routines[i];
    abort();
}

void put_number(void *to, item_type type, double number) {
    if (type.kind == KIND_FLOAT && type.width == sizeof(f32))
        memcpy(to, &(f32){(f32)number}, sizeof(f32));
    else if (type.kind == KIND_FLOAT)
        memcpy(to, &number, sizeof number);
    else
        memcpy(to, (i64[2]){(i64)number}, type.width);
}
