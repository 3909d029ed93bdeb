/* oracle_negate_i32 and its kin: the answers that the kernels are held to. */
#include "routines.h"

#define ALLOW_ERROR(relative, absolute) (oracle_bound = (error_bound){true, relative, absolute})
#include "oracle.h"

#if ELEM_FLOAT

/* The order that docs/arrays.md promises. */
enum { COLUMNS = 256 / sizeof(elem), BLOCK = 32 * COLUMNS, MOST_BLOCKS = 1024 };

typedef struct {
    elem columns[COLUMNS], blocks[MOST_BLOCKS];
    size_t terms, block_count;
} float_sum;

static void combine(elem *into, bool multiplies, elem term) { *into = multiplies ? *into * term : *into + term; }

static void open_block(float_sum *sum, bool multiplies) {
    for (size_t j = 0; j < COLUMNS; j++) sum->columns[j] = multiplies;
}

static void start_sum(float_sum *sum, bool multiplies) {
    sum->terms = sum->block_count = 0;
    sum->blocks[0] = multiplies;
    open_block(sum, multiplies);
}

static void close_block(float_sum *sum, bool multiplies) {
    for (size_t half = COLUMNS / 2; half > 0; half /= 2)
        for (size_t j = 0; j < half; j++) combine(&sum->columns[j], multiplies, sum->columns[j + half]);
    if (sum->block_count == MOST_BLOCKS) __builtin_trap();
    sum->blocks[sum->block_count++] = sum->columns[0];
    open_block(sum, multiplies);
}

static void add_term(float_sum *sum, bool multiplies, elem term) {
    combine(&sum->columns[sum->terms++ % COLUMNS], multiplies, term);
    if (sum->terms % BLOCK == 0) close_block(sum, multiplies);
}

static elem finish_sum(float_sum *sum, bool multiplies) {
    if (sum->terms % BLOCK != 0) close_block(sum, multiplies);
    for (size_t gap = 1; gap < sum->block_count; gap *= 2)
        for (size_t j = 0; j + gap < sum->block_count; j += 2 * gap)
            combine(&sum->blocks[j], multiplies, sum->blocks[j + gap]);
    return sum->blocks[0];
}

#endif

#define LOOP_NAME(name, T) oracle_##name##_##T
#include "loops.h"
