/* lanes.h, one at a time. */
#include "text/format/lanes_16_bytes.h"

typedef unsigned truth;

INLINE truth less(word a, word b) { return (i64)a < (i64)b; }
INLINE truth equal(word a, word b) { return a == b; }
INLINE truth but_not(truth a, truth b) { return a & !b; }
INLINE unsigned lanes_of(truth t) { return t; }

/* Both sides are hidden from the optimiser, or it would branch to save working one out. */
INLINE word choose(truth t, word yes, word no) {
#if UINTPTR_MAX == UINT64_MAX
    __asm__("" : "+r"(yes), "+r"(no));
#endif
    return __builtin_expect_with_probability(t, 1, 0.5) ? yes : no;
}

INLINE word multiply(word a, u32 b) { return a * b; }
INLINE word used_bytes(word digits) { return (word)(71 - __builtin_clzll(digits | 1)) >> 3; }
INLINE word widen(const void *from, size_t width, bool is_signed) { return widen_one(from, width, is_signed); }

INLINE power_words load_powers(const word *offsets) {
    const power_of_ten *power = (const void *)((const char *)lane_powers_of_ten + *offsets);
    return (power_words){power->high, power->low};
}
