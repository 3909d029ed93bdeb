/* oracle_negate_i32 and its kin: the answers that the kernels are held to. */
#include "routines.h"

#define ALLOW_ERROR(relative, absolute) (oracle_bound = (error_bound){true, relative, absolute})
#include "oracle.h"

#if ELEM_FLOAT

/* The orders that docs/arrays.md promises. */
enum { COLUMNS = 256 / sizeof(elem), BLOCK = 32 * COLUMNS, MOST_BLOCKS = 1024, PRODUCT_COLUMNS = COLUMNS / 2 };

typedef struct {
    elem columns[COLUMNS], blocks[MOST_BLOCKS];
    size_t terms, block_count;
    int exponent; /* of a product, whose columns hold only mantissas */
} float_sum;

static void start_sum(float_sum *sum, bool multiplies) {
    sum->terms = sum->block_count = 0;
    sum->blocks[0] = 0;
    sum->exponent = 0;
    for (size_t j = 0; j < COLUMNS; j++) sum->columns[j] = multiplies;
}

static elem mantissa_of(float_sum *sum, elem value) {
    int exponent = 0;
    const elem mantissa = isfinite(value) ? MATH(frexp)(value, &exponent) : value;
    sum->exponent += exponent;
    return mantissa;
}

static void close_block(float_sum *sum) {
    for (size_t half = COLUMNS / 2; half > 0; half /= 2)
        for (size_t j = 0; j < half; j++) sum->columns[j] += sum->columns[j + half];
    if (sum->block_count == MOST_BLOCKS) __builtin_trap();
    sum->blocks[sum->block_count++] = sum->columns[0];
    for (size_t j = 0; j < COLUMNS; j++) sum->columns[j] = 0;
}

static void add_term(float_sum *sum, bool multiplies, elem term) {
    elem *column = &sum->columns[sum->terms++ % (multiplies ? PRODUCT_COLUMNS : COLUMNS)];
    *column = multiplies ? mantissa_of(sum, *column * mantissa_of(sum, term)) : *column + term;
    if (!multiplies && sum->terms % BLOCK == 0) close_block(sum);
}

static elem finish_sum(float_sum *sum, bool multiplies) {
    if (multiplies) {
        for (size_t half = PRODUCT_COLUMNS / 2; half > 0; half /= 2)
            for (size_t j = 0; j < half; j++) sum->columns[j] *= sum->columns[j + half];
        return MATH(ldexp)(sum->columns[0], sum->exponent);
    }
    if (sum->terms % BLOCK != 0) close_block(sum);
    for (size_t gap = 1; gap < sum->block_count; gap *= 2)
        for (size_t j = 0; j + gap < sum->block_count; j += 2 * gap) sum->blocks[j] += sum->blocks[j + gap];
    return sum->blocks[0];
}

#endif

#define LOOP_NAME(name, T) oracle_##name##_##T
#include "loops.h"
