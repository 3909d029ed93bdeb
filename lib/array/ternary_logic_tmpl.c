#include "array/map.h"

static inline vec pick(vec condition, vec if_one, vec if_zero) { return if_zero ^ (condition & (if_one ^ if_zero)); }
static inline vec entry(unsigned table, unsigned index) { return splat((elem)(0 - (table >> index & 1))); }

static inline vec by_c(unsigned table, vec c) { return pick(c, entry(table, 1), entry(table, 0)); }
static inline vec by_b_c(unsigned table, vec b, vec c) { return pick(b, by_c(table >> 2, c), by_c(table, c)); }

static inline vec by_any_table(void *context, vec a, vec b, vec c) {
    unsigned table = *(const u8 *)context;
    return pick(a, by_b_c(table >> 4, b, c), by_b_c(table, b, c));
}

void KERNEL(ternary_logic)(elem *dst, const elem *a, const elem *b, const elem *c, u8 table, size_t n) {
    map3_with(by_any_table, &table, dst, a, b, c, n);
}
