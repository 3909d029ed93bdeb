/* The columns that maths.def adds to a routine. */
#ifndef TESTS_ARRAY_MATHS_ROWS_H
#define TESTS_ARRAY_MATHS_ROWS_H

#include "../routines.h"

#include <string.h>

typedef struct {
    const char *name;
    double bound, low, high;
} maths_row;

/* NULL for a routine that is not in maths.def. */
static inline const maths_row *maths_row_of(const routine *r) {
    static const maths_row rows[] = {
#define MATHS(name, operands, bound, low, high) {#name, bound, low, high},
#include "array/maths/maths.def"
#undef MATHS
    };
    size_t length = strlen(r->name) - strlen("_f32");
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (strlen(rows[i].name) == length && strncmp(rows[i].name, r->name, length) == 0) return &rows[i];
    return NULL;
}

static inline bool stays_within_one(const maths_row *row) {
    const char *const names[] = {"sin", "cos", "sinpi", "cospi", "tanh", "sigmoid"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(row->name, names[i]) == 0) return true;
    return false;
}

#endif
