/* What the rows of scalar C, vector extensions and loops share. */
#ifndef LAB_FUZZ_C_ROWS_H
#define LAB_FUZZ_C_ROWS_H

#include "fuzz/language/table/row.h"

#define COMPARISONS "equal:== unequal:!= less:< at_most:<= greater:> at_least:>="
#define BITWISE "and:& or:| xor:^"
#define WIDER "i8>i16 i8>i32 i8>i64 i16>i32 i16>i64 i32>i64 u8>u16 u8>u32 u8>u64 u16>u32 u16>u64 u32>u64"
#define TO_FLOAT "i8>f32 u8>f32 i16>f32 u16>f32 i32>f32 u32>f32 i64>f32 u64>f32 i16>f64 i32>f64 u32>f64 i64>f64 u64>f64"
#define FROM_FLOAT                                                                                                     \
    "f32>i8 f32>u8 f32>i16 f32>u16 f32>i32 f32>u32 f32>i64 f32>u64 f64>i16 f64>i32 f64>u32 f64>i64 f64>u64"

#define BRANCH_TEXT "$T $r;\nif ($0) {\n@$r = $1;\n} else {\n@$r = $2;\n}"
#define FOLD_TEXT "$T $r = $2;\nfor (int i = 0; i < $1; i++) {\n@$r = $0;\n}"

#endif
