/* oracle_negate_i32 and its kin: the answers that the kernels are held to. */
#include "oracle.h"

#include <string.h>

#if ELEM_FLOAT

/* The order that docs/arrays.md promises. */
enum { COLUMNS = 256 / sizeof(elem), BLOCK = 32 * COLUMNS, MOST_BLOCKS = 1024 };

typedef struct {
    elem columns[COLUMNS], blocks[MOST_BLOCKS];
    size_t terms, block_count;
} float_sum;

static void close_block(float_sum *sum) {
    for (size_t half = COLUMNS / 2; half > 0; half /= 2)
        for (size_t j = 0; j < half; j++) sum->columns[j] += sum->columns[j + half];
    if (sum->block_count == MOST_BLOCKS) __builtin_trap();
    sum->blocks[sum->block_count++] = sum->columns[0];
    memset(sum->columns, 0, sizeof sum->columns);
}

static void add_term(float_sum *sum, elem term) {
    sum->columns[sum->terms++ % COLUMNS] += term;
    if (sum->terms % BLOCK == 0) close_block(sum);
}

static elem finish_sum(float_sum *sum) {
    if (sum->terms % BLOCK != 0) close_block(sum);
    for (size_t gap = 1; gap < sum->block_count; gap *= 2)
        for (size_t j = 0; j + gap < sum->block_count; j += 2 * gap) sum->blocks[j] += sum->blocks[j + gap];
    return sum->blocks[0];
}

#endif

#define LOOP_NAME(name, T) oracle_##name##_##T
#include "loops.h"
