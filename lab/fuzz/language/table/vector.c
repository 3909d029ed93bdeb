/* GNU vector extensions. Arithmetic that could overflow is unsigned, and counts and divisors are forced into range. */
#include "fuzz/language/table/c_rows.h"

#define NARROWER "u16>u8 u32>u8 u64>u8 u32>u16 u64>u16 u64>u32"
#define LANES UNSIGNED " " FLOATS

static const FuzzRow rows[] = {
    C("add:+ subtract:- multiply:*", "v=vv", UNSIGNED, ARITHMETIC, EXACT, "$0 {op} $1"),
    C("negate", "v=v", UNSIGNED, ARITHMETIC, EXACT, "-$0"),
    C("add_halves:+ subtract_halves:-", "v=vv", SIGNED, ARITHMETIC, EXACT, "($0 >> 1) {op} ($1 >> 1)"),
    C("multiply_halves", "v=vv", SIGNED, ARITHMETIC, EXACT, "($0 >> {half}) * ($1 >> {half})"),
    C("divide_by:/ remainder_by:%", "v=vV", INTEGERS, EXOTIC, EXACT, "$0 {op} $1"),
    C("divide:/ remainder:%", "v=vv", "i32 i64 u32 u64", EXOTIC, EXACT, "$0 {op} (($1 & 127) | 1)"),
    C("min:< max:>", "v=vv", INTEGERS, ARITHMETIC, EXACT, "(({v})($0 {op} $1) & $0) | (~({v})($0 {op} $1) & $1)"),

    C(BITWISE, "v=vv", INTEGERS, LOGIC, EXACT, "$0 {op} $1"),
    C("not", "v=v", INTEGERS, LOGIC, EXACT, "~$0"),
    C("andnot", "v=vv", INTEGERS, LOGIC, EXACT, "~$0 & $1"),
    C("select", "v=tvv", INTEGERS, BLEND, EXACT, "($0 & $1) | (~$0 & $2)"),
    C("select_by_xor", "v=tvv", INTEGERS, BLEND, EXACT, "(($1 ^ $2) & $0) ^ $2"),

    C("shift_left_by", "v=v<", UNSIGNED, SHIFT, EXACT, "$0 << $1"),
    C("shift_right_by", "v=v<", INTEGERS, SHIFT, EXACT, "$0 >> $1"),
    C("shift_left", "v=vN", UNSIGNED, SHIFT, EXACT, "$0 << ($1 & {top})"),
    C("shift_right", "v=vN", INTEGERS, SHIFT, EXACT, "$0 >> ($1 & {top})"),
    C("shift_all_left", "v=vz", UNSIGNED, SHIFT, EXACT, "$0 << ({e})($1 & {top})"),
    C("shift_all_right", "v=vz", INTEGERS, SHIFT, EXACT, "$0 >> ({e})($1 & {top})"),
    C("rotate_by", "v=v<", UNSIGNED, SHIFT, EXACT, "$0 << $1 | $0 >> (-$1 & {top})"),
    C("rotate", "v=vN", UNSIGNED, SHIFT, EXACT, "$0 << ($1 & {top}) | $0 >> (-$1 & {top})"),

    C(COMPARISONS, "m=vv", NUMBERS, COMPARE, TESTS, "({m})($0 {op} $1)"),
    C("is_negative:< is_zero:==", "m=v", SIGNED, COMPARE, TESTS, "({m})($0 {op} 0)"),

    C("shuffle_one", "v=v", LANES, SHUFFLE, MOVES, "__builtin_shufflevector($0, $0, $P)"),
    C("shuffle_two", "v=vv", LANES, SHUFFLE, MOVES, "__builtin_shufflevector($0, $1, $P)"),
    C("shuffle_half", "h=vv", LANES, SHUFFLE, MOVES, "__builtin_shufflevector($0, $1, $P)"),
    C("shuffle_double", "f=vv", LANES, SHUFFLE, MOVES, "__builtin_shufflevector($0, $1, $P)"),

    C("get_lane", "e=vL", NUMBERS, ELEMENT, MOVES, "($0)[$1]"),
    C("get_any_lane", "e=vz", NUMBERS, ELEMENT, MOVES, "($0)[$1 % {lanes}]"),
    C("set_lane", "v=veL", LANES, ELEMENT, MOVES, "$T $r = $0;\n$r[$2] = $1;"),
    C("set_any_lane", "v=vez", LANES, ELEMENT, MOVES, "$T $r = $0;\n$r[$2 % {lanes}] = $1;"),
    C("splat", "v=e", UNSIGNED, ELEMENT, EXACT, "({v}){0} + $0"),
    C("first_lanes", "v=ee", LANES, ELEMENT, MOVES, "{$0, $1}"),

    C("convert", "b=a", WIDER " " NARROWER " " TO_FLOAT, CONVERT, EXACT, "__builtin_convertvector($0, {b})"),
    C("convert", "b=a", "f32>f64 f64>f32", CONVERT, ROUNDS, "__builtin_convertvector($0, {b})"),
    C("convert", "b=a", FROM_FLOAT, CONVERT, TESTS, "__builtin_convertvector(WITHIN($0, {range}), {b})"),

    C("add:+ subtract:-", "v=vv", FLOATS, REAL, ADDS, "$0 {op} $1"),
    C("multiply:* divide:/", "v=vv", FLOATS, REAL, MULTIPLIES, "$0 {op} $1"),
    C("negate", "v=v", FLOATS, REAL, ROUNDS, "-$0"),

    C("load", "v=p", LANES, MEMORY, EXACT, "$T $r;\n__builtin_memcpy((void *)&$r, $0 + $1, sizeof $r);"),
    C("store", "p=pv", LANES, MEMORY, EXACT, "__builtin_memcpy($r + $1, ({v}[]){$2}, sizeof({v}))"),

    C_FORM(BRANCH, "branch", "v=?vv", LANES, CONTROL, MOVES, BRANCH_TEXT),
    C_FORM(LOOP, "fold", "v=vCv", UNSIGNED, CONTROL, EXACT, FOLD_TEXT),
    C_FORM(PREVIOUS, "previous", "v=", UNSIGNED, CONTROL, EXACT, "$K"),
};

const FuzzRows fuzz_vector_rows = {FUZZ_SHAPE_GNU, FUZZ_VECTOR, rows, G_N_ELEMENTS(rows)};
