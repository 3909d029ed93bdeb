/* The letters of a row's signature, for element E, second element R (E unless given) and width W.

   Vectors   v  of E, W wide        r  of R, W wide         a, b  of E and of R, with as many lanes as the wider fills W
             x  of E, 128 bits      y  of E, 256 bits       h     of E, half W        f  of E, twice W
             t  v as conditions     N  v as shift counts    c     one 64-bit count    w  a, kept within R's range
             o  v, kept finite      j  a, kept below 64     m, u  signed and unsigned conditions, with v's lanes
             i  signed indices      I  unsigned indices     n     signed counts, all with v's lanes
   Scalars   e  E     s  R     d, D  32 bits, signed and not     q, Q  64 bits     k  a mask     z  a count     ?  a
   truth Arrays    A  of E     B  of R     p, P  a place in A or B with room for the lanes     g  the start of B
   Immediates
             1 to 8  of so many bits    L  a lane    M  a bit for each lane    H  a 128-bit part    G  0 to 2
             S  a shift, 0 to 255       <  0 to bits - 1    >  1 to bits       Y  a byte shift, 0 to 33
             U  a rounding    X  exceptions or none    T  a truth table    C  1 to 64    V  a divisor
             Z  is no operand: the size of R */
#ifndef LAB_FUZZ_SIGNATURE_H
#define LAB_FUZZ_SIGNATURE_H

#include "fuzz/language/operation.h"

typedef struct {
    char kind;
    int bytes;
} FuzzElement;

/* One choice of a row's elements and width. */
typedef struct {
    FuzzShape shape;
    FuzzElement first, second;
    bool is_lowest_lane; /* an ss or sd form */
    int width;           /* in bytes */
    char result;         /* its letter */
} FuzzVariant;

/* NULL for an immediate, or where the variant has no such type. */
const FuzzType *fuzz_letter_type(const FuzzVariant *variant, char letter);

/* Adds the operands for a letter, and appends to `call` the argument that passes them to an intrinsic. False if the
   variant has no such type, or the operation no room. */
bool fuzz_letter_add(const FuzzVariant *variant, char letter, FuzzOperation *operation, GString *call);

/* Replaces {LETTER} by that type's name, {op} by `op`, {bits}, {top} and {half} by E's size, one less and half of it,
   {lanes}, {width} in bits, {max} and {min} by R's limits, and {range} by floats that R can hold. */
char *fuzz_variant_fill(const FuzzVariant *variant, const char *text, const char *op);

#endif
