/* Scalar C, with the idioms that vectorisers know, and the loops that use it. Types narrower than int are promoted to
   it, so arithmetic on them is signed and cannot overflow. */
#include "fuzz/language/table/c_rows.h"

#define PROMOTED "i8 i16 u8 u16"
#define DOUBLED "i8>i16 i16>i32 i32>i64 u8>u16 u16>u32 u32>u64"
#define CLAMPED "i16>i8 i16>u8 i32>i8 i32>u8 i32>i16 i32>u16 i64>i32 u16>u8 u32>u8 u32>u16 u64>u32"

static const FuzzRow scalar_rows[] = {
    C("add:+ subtract:-", "e=ee", PROMOTED " u32 u64", ARITHMETIC, EXACT, "$0 {op} $1"),
    C("multiply", "e=ee", "i8 i16 u8 u32 u64", ARITHMETIC, EXACT, "$0 * $1"),
    C("negate", "e=e", PROMOTED " u32 u64", ARITHMETIC, EXACT, "-$0"),
    C("add_halves:+ subtract_halves:-", "e=ee", "i32 i64", ARITHMETIC, EXACT, "($0 >> 1) {op} ($1 >> 1)"),
    C("add_wide:+ subtract_wide:- multiply_wide:*", "s=ee", DOUBLED, ARITHMETIC, EXACT, "({s})$0 {op} $1"),
    C("multiply_high", "e=ee", DOUBLED, ARITHMETIC, EXACT, "({s})$0 * $1 >> {bits}"),
    C("multiply_rounding", "e=ee", "i16", ARITHMETIC, EXACT, "(($0 * $1 >> 14) + 1) >> 1"),
    C("average", "e=ee1", DOUBLED, ARITHMETIC, EXACT, "(({s})$0 + $1 + $2) >> 1"),
    C("distance", "d=ee", PROMOTED, ARITHMETIC, EXACT, "__builtin_abs($0 - $1)"),
    C("magnitude", "s=e", "i8>u8 i16>u16 i32>u32 i64>u64", ARITHMETIC, EXACT, "$0 < 0 ? -({s})$0 : ({s})$0"),
    C("add_saturating", "e=ee", UNSIGNED, ARITHMETIC, EXACT, "({e})($0 + $1) < $0 ? ({e})-1 : $0 + $1"),
    C("subtract_saturating", "e=ee", UNSIGNED, ARITHMETIC, EXACT, "$0 > $1 ? $0 - $1 : 0"),
    C("min:< max:>", "e=ee", NUMBERS, ARITHMETIC, ROUNDS, "$0 {op} $1 ? $0 : $1"),
    C("divide_by:/ remainder_by:%", "e=eV", INTEGERS, ARITHMETIC, EXACT, "$0 {op} $1"),
    C("divide:/ remainder:%", "e=ee", UNSIGNED " i8 i16", EXOTIC, EXACT, "$1 ? $0 {op} $1 : $0"),
    C("divide:/ remainder:%", "e=ee", "i32 i64", EXOTIC, EXACT, "$1 && $1 != -1 ? $0 {op} $1 : $0"),
    C("add_overflows:add subtract_overflows:sub multiply_overflows:mul", "d=ee", INTEGERS, EXOTIC, EXACT,
      "__builtin_{op}_overflow($0, $1, &({e}){0})"),
    C("popcount:popcount parity:parity", "d=e", "u32", EXOTIC, EXACT, "__builtin_{op}($0)"),
    C("popcount:popcount parity:parity", "d=e", "u64", EXOTIC, EXACT, "__builtin_{op}ll($0)"),
    C("leading_zeros:clz trailing_zeros:ctz", "d=e", "u32", EXOTIC, EXACT, "$0 ? __builtin_{op}($0) : 32"),
    C("leading_zeros:clz trailing_zeros:ctz", "d=e", "u64", EXOTIC, EXACT, "$0 ? __builtin_{op}ll($0) : 64"),
    C("swap_bytes", "e=e", "u16 u32 u64", SHUFFLE, EXACT, "__builtin_bswap{bits}($0)"),

    C(BITWISE, "e=ee", INTEGERS, LOGIC, EXACT, "$0 {op} $1"),
    C("not", "e=e", INTEGERS, LOGIC, EXACT, "~$0"),
    C("both:&& either:||", "d=??", "i32", LOGIC, EXACT, "$0 {op} $1"),
    C("select", "e=?ee", NUMBERS, BLEND, MOVES, "$0 ? $1 : $2"),

    C("shift_left_by", "e=e<", UNSIGNED, SHIFT, EXACT, "$0 << $1"),
    C("shift_right_by", "e=e<", INTEGERS, SHIFT, EXACT, "$0 >> $1"),
    C("shift_left", "e=ez", UNSIGNED, SHIFT, EXACT, "$0 << ($1 & {top})"),
    C("shift_right", "e=ez", INTEGERS, SHIFT, EXACT, "$0 >> ($1 & {top})"),
    C("shift_out_left:<< shift_out_right:>>", "e=ez", UNSIGNED, SHIFT, EXACT, "$1 < {bits} ? $0 {op} $1 : 0"),
    C("rotate_by", "e=e<", UNSIGNED, SHIFT, EXACT, "$0 << $1 | $0 >> (-$1 & {top})"),
    C("rotate", "e=ez", UNSIGNED, SHIFT, EXACT, "$0 << ($1 & {top}) | $0 >> (-$1 & {top})"),

    C(COMPARISONS, "d=ee", NUMBERS, COMPARE, TESTS, "$0 {op} $1"),
    C("all_if_equal:== all_if_less:<", "e=ee", INTEGERS, COMPARE, EXACT, "-({e})($0 {op} $1)"),
    C("bit_is_set", "d=e<", UNSIGNED, COMPARE, EXACT, "$0 >> $1 & 1"),
    C("unordered:isunordered less_or_greater:islessgreater", "d=ee", FLOATS, COMPARE, TESTS,
      "!!__builtin_{op}($0, $1)"),

    C("clamp", "s=e", CLAMPED, CONVERT, EXACT, "$0 < {min} ? {min} : $0 > {max} ? {max} : $0"),
    C("convert", "s=e", WIDER " " TO_FLOAT, CONVERT, EXACT, "({s})$0"),
    C("convert", "s=e", "f32>f64 f64>f32", CONVERT, ROUNDS, "({s})$0"),
    C("convert", "s=e", FROM_FLOAT, CONVERT, TESTS, "({s})ONE_WITHIN($0, {range})"),
    C("reinterpret", "s=e", "f32>u32 f64>u64 u32>f32 u64>f64", CONVERT, EXACT, "(union { {e} from; {s} to; }){$0}.to"),

    C("add:+ subtract:-", "e=ee", FLOATS, REAL, ADDS, "$0 {op} $1"),
    C("multiply:* divide:/", "e=ee", FLOATS, REAL, MULTIPLIES, "$0 {op} $1"),
    C("negate", "e=e", FLOATS, REAL, ROUNDS, "-$0"),
    C("magnitude", "e=e", "f32", REAL, ROUNDS, "__builtin_fabsf($0)"),
    C("magnitude", "e=e", "f64", REAL, ROUNDS, "__builtin_fabs($0)"),
    C("copy_sign", "e=ee", "f32", REAL, FUZZ_LOOSE_NAN, "__builtin_copysignf($0, $1)"),
    C("copy_sign", "e=ee", "f64", REAL, FUZZ_LOOSE_NAN, "__builtin_copysign($0, $1)"),

    C("load", "e=Az", NUMBERS, MEMORY, EXACT, "$0[$1 % 64]"),
    C_FORM(STORE, "store", "A=Aze", NUMBERS, MEMORY, EXACT, "$r[$1 % 64] = $2"),
    C_FORM(BRANCH, "branch", "e=?ee", NUMBERS, CONTROL, MOVES, BRANCH_TEXT),
};

#define FILL(count, statement) "$T $r[64] = {0};\nfor (int i = 0; i < " count "; i++) {\n@" statement "\n}"

/* No loop has more than 64 turns. */
static const FuzzRow loop_rows[] = {
    C_FORM(TURN, "counter", "d=", "i32", CONTROL, EXACT, "i"),
    C_FORM(TURN, "element", "e=A", NUMBERS, MEMORY, EXACT, "$0[i]"),
    C_FORM(TURN, "element_backwards", "e=A", NUMBERS, SHUFFLE, EXACT, "$0[63 - i]"),
    C_FORM(TURN, "element_ahead", "e=A2", NUMBERS, SHUFFLE, EXACT, "$0[(i + $1) % 64]"),
    C_FORM(TURN, "element_of_pair", "e=A1", NUMBERS, SHUFFLE, EXACT, "$0[(2 * i + $1) % 64]"),
    C_FORM(TURN, "element_of_three", "e=AG", NUMBERS, SHUFFLE, EXACT, "$0[(3 * i + $1) % 64]"),
    C_FORM(TURN, "element_swapped", "e=A2", NUMBERS, SHUFFLE, EXACT, "$0[i ^ $1]"),
    C_FORM(PREVIOUS, "previous", "e=", NUMBERS, CONTROL, EXACT, "$K"),
    C_FORM(LOOP, "fill", "A=eC", NUMBERS, CONTROL, EXACT, FILL("$1", "$r[i] = $0;")),
    C_FORM(LOOP, "fill_some", "A=ez", NUMBERS, CONTROL, EXACT, FILL("(int)($1 % 65)", "$r[i] = $0;")),
    C_FORM(LOOP, "fill_where", "A=eC?", NUMBERS, CONTROL, EXACT, FILL("$1", "if ($2) $r[i] = $0;")),
    C_FORM(LOOP, "fill_backwards", "A=eC", NUMBERS, CONTROL, EXACT, FILL("$1", "$r[63 - i] = $0;")),
    C_FORM(LOOP, "fill_pairs", "A=e5e", NUMBERS, CONTROL, EXACT,
           FILL("$1 + 1", "$r[2 * i] = $0;\n$r[2 * i + 1] = $2;")),
    C_FORM(LOOP, "fold", "e=eCe", NUMBERS, CONTROL, EXACT, FOLD_TEXT),
};

const FuzzRows fuzz_scalar_rows = {FUZZ_SHAPE_SCALAR, FUZZ_SCALAR, scalar_rows, G_N_ELEMENTS(scalar_rows)};
const FuzzRows fuzz_loop_rows = {FUZZ_SHAPE_SCALAR, FUZZ_LOOPS, loop_rows, G_N_ELEMENTS(loop_rows)};
