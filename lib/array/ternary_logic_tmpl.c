/* A loop for each table, with the table a constant. Tables that differ only in the order of their operands share one,
 * which leaves 80 loops of the 256. */
#define ROWS "array/rows/bits.def"
#define MAP_UNROLL (IS_PORTABLE ? 1 : 2)
#include "array/map.h"

/* The table that gives the same answers once two operands have changed places. */
#define SWAP_BITS(table, low_bits, distance)                                                                           \
    (((table) & ~((low_bits) | (low_bits) << (distance))) | ((table) & (low_bits)) << (distance) |                     \
     ((table) >> (distance) & (low_bits)))
#define SWAP_A_B(table) SWAP_BITS(table, 0x0C, 2)
#define SWAP_B_C(table) SWAP_BITS(table, 0x22, 1)
#define SWAP_A_C(table) SWAP_BITS(table, 0x0A, 3)

/* clang-format off */
#define SIXTEEN_TABLES(X, high)                                                                                        \
    X(high##0) X(high##1) X(high##2) X(high##3) X(high##4) X(high##5) X(high##6) X(high##7)                            \
    X(high##8) X(high##9) X(high##A) X(high##B) X(high##C) X(high##D) X(high##E) X(high##F)
#define EVERY_TABLE(X)                                                                                                 \
    SIXTEEN_TABLES(X, 0x0) SIXTEEN_TABLES(X, 0x1) SIXTEEN_TABLES(X, 0x2) SIXTEEN_TABLES(X, 0x3)                        \
    SIXTEEN_TABLES(X, 0x4) SIXTEEN_TABLES(X, 0x5) SIXTEEN_TABLES(X, 0x6) SIXTEEN_TABLES(X, 0x7)                        \
    SIXTEEN_TABLES(X, 0x8) SIXTEEN_TABLES(X, 0x9) SIXTEEN_TABLES(X, 0xA) SIXTEEN_TABLES(X, 0xB)                        \
    SIXTEEN_TABLES(X, 0xC) SIXTEEN_TABLES(X, 0xD) SIXTEEN_TABLES(X, 0xE) SIXTEEN_TABLES(X, 0xF)
/* clang-format on */

typedef void table_loop(elem *dst, const elem *a, const elem *b, const elem *c, size_t n);

#define DECLARE_LOOP(table) static __attribute__((noinline, flatten)) table_loop lane_table_##table;
EVERY_TABLE(DECLARE_LOOP)

#define LIST_LOOP(table) lane_table_##table,
static table_loop *const loops[] = {EVERY_TABLE(LIST_LOOP)};

#define DEFINE_LOOP(table)                                                                                             \
    static inline vec logic_##table(vec a, vec b, vec c) { return TERNARY_LOGIC(a, b, c, table); }                     \
    static void lane_table_##table(elem *dst, const elem *a, const elem *b, const elem *c, size_t n) {                 \
        if (SWAP_B_C(table) < (table))                                                                                 \
            loops[SWAP_B_C(table)](dst, a, c, b, n);                                                                   \
        else if (SWAP_A_B(table) < (table))                                                                            \
            loops[SWAP_A_B(table)](dst, b, a, c, n);                                                                   \
        else if (SWAP_A_C(table) < (table))                                                                            \
            loops[SWAP_A_C(table)](dst, c, b, a, n);                                                                   \
        else                                                                                                           \
            map3(logic_##table, dst, a, b, c, n);                                                                      \
    }
EVERY_TABLE(DEFINE_LOOP)

void KERNEL(ternary_logic)(elem *dst, const elem *a, const elem *b, const elem *c, u8 table, size_t n) {
    loops[table](dst, a, b, c, n);
}
