/* What the conversions are written in. A `vec` has a 64-bit lane for each of LANES numbers, and a lane holds a quantity
 * or a word: eight bytes of text, the first of them lowest. Unless CONVERTS_IN_VECTORS is defined there is one lane, a
 * plain u64.
 *
 * Every target gives these, beside splat, equal, less and leading_zeros as simd/simd.h has them:
 *
 *   multiply_small(a, b)       where both are below 2^32
 *   rough_high_product(a, b)   the top half of the 128 bits, or up to 2 less
 *   eight_digits(digits)       the number that bytes from 0 to 9 spell
 *
 * The vector targets give these too:
 *
 *   signed_less(a, b), has_any(v, bits), is_nonzero(v)
 *   where_byte_is(v, c, bits)  `bits` in the bytes of v that are c, and zeros elsewhere
 *   minus_or_zero(a, b)        where both are below 2^16
 *   shift_up, shift_down       0 for a count above 63
 *   sum_of_bytes(v)
 *   excess_over_nine(digits)   in each byte
 *   load_pairs(&a, &b, from)   each lane gets the two 64-bit numbers at its address
 *   load_lengths(edges)        from pairs of a start and an end
 *   narrow(v, width)           the low `width` bytes of each lane, packed at the front */
#ifndef LANE_TEXT_PARSE_LANES_H
#define LANE_TEXT_PARSE_LANES_H

#include "text/parse/syntax.h"
#include "text/powers.h"

#define EACH_BYTE(byte) (0x0101010101010101u * (u8)(byte))

#ifndef CONVERTS_IN_VECTORS
#include "text/parse/lanes_scalar.h"
#elif LANE_BUILDS_X86
#include "text/parse/lanes_x86.h"
#else
#include "text/parse/lanes_neon.h"
#endif

/* Text becomes digits by an exclusive or with this. */
#define ZEROS EACH_BYTE('0')

/* Sets the top bit of each byte that is above 9, as far as the first that is not ASCII. The rest mean nothing. */
INLINE vec flag_non_digits(vec digits) { return (digits + EACH_BYTE(0x80 - 10)) | digits; }
#define FLAGS EACH_BYTE(0x80)

#endif
