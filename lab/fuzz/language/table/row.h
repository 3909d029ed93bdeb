/* A row of the table stands for a family of operations, over names, element types, widths and masks. */
#ifndef LAB_FUZZ_ROW_H
#define LAB_FUZZ_ROW_H

#include "fuzz/language/operation.h"

typedef struct {
    /* Words. In an intrinsic's, # is the suffix of the element and % that of the second element. An x86 name gets
       "_mm256_mask_" or the like unless it starts with _. A name for C may end in ":TEXT", which is its {op}. */
    const char *names;
    const char *signature; /* "RESULT=OPERANDS", in the letters of signature.h */
    /* Words such as "u8", or "i8>i32" with a second element; "s32" and "s64" are x86's ss and sd. */
    const char *elements;
    /* x86: the features of the 128-, 256- and 512-bit forms, and of masked forms if not the third. "-" is no such form,
       "bw+dq" both, and "@" is avx512bw for small elements and else avx512f. NEON: "d", "q" or "dq". C: unused. */
    const char *widths;
    /* x86 forms: m merges into a new first operand and d into the first, z zeroes, k masks a comparison, 2 and 3 are
       mask2 and mask3; - leaves out the unmasked form. */
    const char *masks;
    FuzzGroup group;
    unsigned traits;
    const char *text; /* C only: an expression, or statements as in FuzzOperation; signature.h has its {words} */
    FuzzForm form;
} FuzzRow;

typedef struct {
    FuzzShape shape;       /* of its vectors */
    FuzzFeatures features; /* that every row needs */
    const FuzzRow *rows;
    size_t count;
} FuzzRows;

extern const FuzzRows fuzz_x86_integer_rows, fuzz_x86_float_rows, fuzz_x86_movement_rows, fuzz_neon_rows,
    fuzz_vector_rows, fuzz_scalar_rows, fuzz_loop_rows;

/* Appends their operations to an array of FuzzOperation. */
void fuzz_rows_expand(const FuzzRows *rows, GArray *operations);

#define SIGNED "i8 i16 i32 i64"
#define UNSIGNED "u8 u16 u32 u64"
#define INTEGERS SIGNED " " UNSIGNED
#define FLOATS "f32 f64"
#define NUMBERS INTEGERS " " FLOATS

enum {
    EXACT = 0,
    MOVES = FUZZ_MOVES,
    TESTS = FUZZ_ANY_NAN,
    ROUNDS = FUZZ_ANY_NAN | FUZZ_LOOSE_NAN,
    MULTIPLIES = ROUNDS | FUZZ_MULTIPLIES,
    ADDS = MULTIPLIES | FUZZ_FUSES
};

/* The rows of intrinsics and of C. */
#define X86(names, signature, elements, widths, masks, group, traits)                                                  \
    { names, signature, elements, widths, masks, FUZZ_##group, traits, NULL, FUZZ_FORM_EXPRESSION }
#define NEON(names, signature, elements, widths, group, traits)                                                        \
    X86(names, signature, elements, widths, "", group, traits)
#define C_FORM(form, names, signature, elements, group, traits, text)                                                  \
    { names, signature, elements, NULL, "", FUZZ_##group, traits, text, FUZZ_FORM_##form }
#define C(...) C_FORM(EXPRESSION, __VA_ARGS__)

#endif
