/* x86 intrinsics that work on floats. Left out, since they have more than one right result: the approximate
   reciprocals, and reductions, whose order is open. Nor are there reduce_round_ss or a masked fpclass_ss, whose
   macros in gcc 11 and 12 do not compile at -O0. */
#include "fuzz/language/table/row.h"

#define LOWEST "s32 s64"
#define FUSED(suffix) "fmadd" suffix " fmsub" suffix " fnmadd" suffix " fnmsub" suffix
#define ORDERS                                                                                                         \
    "cmpeq_# cmpneq_# cmplt_# cmple_# cmpgt_# cmpge_# cmpnlt_# cmpnle_# cmpngt_# cmpnge_# cmpord_# cmpunord_#"

/* The packed forms and those for the lowest lane, without and with a last operand for the rounding. */
#define EVERY_FORM(name, packed, lowest, rounding, widths, feature, group, traits)                                     \
    X86(name "_#", packed, FLOATS, widths, "mz", group, traits),                                                       \
        X86(name "_#", lowest, LOWEST, feature, "mz", group, traits),                                                  \
        X86(name "_round_#", packed rounding, FLOATS, "- - " feature, "mz", EXOTIC, traits),                           \
        X86(name "_round_#", lowest rounding, LOWEST, feature, "mz", EXOTIC, traits)
#define BASIC(name, rounding, traits)                                                                                  \
    X86(name "_#", "v=vv", FLOATS, "sse avx f", "mz", REAL, traits),                                                   \
        X86(name "_#", "v=vv", LOWEST, "sse - - f", "mz", REAL, traits),                                               \
        X86(name "_round_#", "v=vv" rounding, FLOATS, "- - f", "mz", REAL, traits),                                    \
        X86(name "_round_#", "v=vv" rounding, LOWEST, "f", "mz", REAL, traits)

static const FuzzRow rows[] = {
    BASIC("add", "U", ADDS),
    BASIC("sub", "U", ADDS),
    BASIC("mul", "U", MULTIPLIES),
    BASIC("div", "U", MULTIPLIES),
    /* These give their second operand for two zeros or any NaN, which a compiler must keep. */
    BASIC("min", "X", ROUNDS),
    BASIC("max", "X", ROUNDS),
    X86("addsub_# hadd_# hsub_#", "v=vv", FLOATS, "sse3 avx", "", REAL, ADDS),
    X86("sqrt_#", "v=v", FLOATS, "sse avx f", "mz", REAL, ROUNDS),
    X86("sqrt_#", "v=v", "s32", "sse", "", REAL, ROUNDS),
    X86("sqrt_#", "v=vv", "s64", "sse2", "", REAL, ROUNDS),
    X86("sqrt_#", "v=vv", LOWEST, "f", "-mz", REAL, ROUNDS),
    X86("sqrt_round_#", "v=vU", FLOATS, "- - f", "mz", EXOTIC, ROUNDS),
    X86("sqrt_round_#", "v=vvU", LOWEST, "f", "mz", EXOTIC, ROUNDS),
    X86(FUSED("_#") " fmaddsub_# fmsubadd_#", "v=vvv", FLOATS, "fma fma f", "dz3", REAL, ADDS),
    X86(FUSED("_#"), "v=vvv", LOWEST, "fma - - f", "dz3", REAL, ADDS),
    X86(FUSED("_round_#") " fmaddsub_round_# fmsubadd_round_#", "v=vvvU", FLOATS, "- - f", "dz3", EXOTIC, ADDS),
    X86(FUSED("_round_#"), "v=vvvU", LOWEST, "f", "dz3", EXOTIC, ADDS),
    X86("floor_# ceil_#", "v=v", FLOATS, "sse4.1 avx f", "", REAL, ROUNDS),
    X86("floor_# ceil_#", "v=vv", LOWEST, "sse4.1", "", REAL, ROUNDS),
    X86("round_#", "v=v4", FLOATS, "sse4.1 avx", "", REAL, ROUNDS),
    X86("round_#", "v=vv4", LOWEST, "sse4.1", "", REAL, ROUNDS),
    X86("dp_#", "v=vv8", "f32", "sse4.1 avx", "", EXOTIC, ADDS),
    X86("dp_#", "v=vv8", "f64", "sse4.1", "", EXOTIC, ADDS),
    EVERY_FORM("roundscale", "v=v8", "v=vv8", "X", "f f f", "f", EXOTIC, ROUNDS),
    X86("reduce_#", "v=v8", FLOATS, "dq dq dq", "mz", EXOTIC, ROUNDS),
    X86("reduce_#", "v=vv8", LOWEST, "dq", "mz", EXOTIC, ROUNDS),
    X86("reduce_round_#", "v=v8X", FLOATS, "- - dq", "mz", EXOTIC, ROUNDS),
    EVERY_FORM("getexp", "v=v", "v=vv", "X", "f f f", "f", EXOTIC, ROUNDS),
    /* These tell one NaN from another. */
    EVERY_FORM("getmant", "v=v2G", "v=vv2G", "X", "f f f", "f", EXOTIC, FUZZ_LOOSE_NAN),
    EVERY_FORM("scalef", "v=vv", "v=vv", "U", "f f f", "f", EXOTIC, FUZZ_LOOSE_NAN | FUZZ_MULTIPLIES),
    EVERY_FORM("range", "v=vv4", "v=vv4", "X", "dq dq dq", "dq", EXOTIC, FUZZ_LOOSE_NAN),
    X86("fixupimm_#", "v=vvi8", FLOATS, "f f f", "dz", EXOTIC, FUZZ_LOOSE_NAN),
    X86("fixupimm_#", "v=vvi8", LOWEST, "f", "dz", EXOTIC, FUZZ_LOOSE_NAN),
    X86("fpclass_#_mask", "k=v8", FLOATS, "dq dq dq", "k", COMPARE, EXACT),
    X86("fpclass_#_mask", "k=v8", LOWEST, "dq", "", COMPARE, EXACT),

    X86("and_# andnot_# or_# xor_#", "v=vv", FLOATS, "sse avx dq", "mz", LOGIC, EXACT),
    X86("abs_#", "v=v", FLOATS, "- - f", "m", LOGIC, EXACT),

    X86(ORDERS, "t=vv", FLOATS, "sse", "", COMPARE, TESTS),
    X86(ORDERS, "v=vv", LOWEST, "sse", "", COMPARE, EXACT), /* their upper lanes pass through */
    X86("cmp_#", "t=vv5", FLOATS, "avx avx", "", COMPARE, TESTS),
    X86("cmp_#", "v=vv5", LOWEST, "avx", "", COMPARE, EXACT),
    X86("cmp_#_mask", "k=vv5", FLOATS, "f f f", "k", COMPARE, TESTS),
    X86("cmp_#_mask", "k=vv5", LOWEST, "f", "k", COMPARE, TESTS),
    X86("cmp_round_#_mask", "k=vv5X", FLOATS, "- - f", "k", COMPARE, TESTS),
    X86("cmp_round_#_mask", "k=vv5X", LOWEST, "f", "k", COMPARE, TESTS),
    /* Compilers, and editions of Intel's guide, differ on what these give for a NaN. */
    X86("comieq_# comineq_# comilt_# comile_# comigt_# comige_# ucomieq_# ucomineq_# ucomilt_# ucomile_# ucomigt_# "
        "ucomige_#",
        "d=oo", LOWEST, "sse", "", EXOTIC, TESTS),
    X86("movemask_#", "d=t", FLOATS, "sse avx", "", COMPARE, EXACT),
    X86("testz_# testc_# testnzc_#", "d=tt", FLOATS, "avx avx", "", COMPARE, EXACT),

    X86("cvt#_%", "b=a", "f32>f64 f64>f32", "sse2 avx f", "mz", CONVERT, ROUNDS),
    X86("cvt#_%", "b=a", "i32>f32 i32>f64", "sse2 avx f", "mz", CONVERT, MOVES),
    X86("cvt#_%", "b=a", "u32>f32 u32>f64", "f f f", "mz", CONVERT, MOVES),
    X86("cvt#_%", "b=a", "i64>f32 i64>f64 u64>f32 u64>f64", "dq dq dq", "mz", CONVERT, MOVES),
    X86("cvt#_%", "r=rv", "s32>s64 s64>s32", "sse2 - - f", "mz", CONVERT, ROUNDS),
    X86("cvtsi{bits}_%", "r=re", "i32>s32 i32>s64 i64>s32 i64>s64", "sse", "", CONVERT, MOVES),
    X86("cvtu{bits}_%", "r=re", "u32>s32 u32>s64 u64>s32 u64>s64", "f", "", CONVERT, MOVES),
    X86("cvt_round#_%", "b=aU", "i32>f32 u32>f32 f64>f32", "- - f", "mz", EXOTIC, ROUNDS),
    X86("cvt_round#_%", "b=aU", "i64>f32 i64>f64 u64>f32 u64>f64", "- - dq", "mz", EXOTIC, ROUNDS),
    /* Out of range the instructions give one fixed value, but gcc treats them as C's casts, which promise nothing. */
    X86("cvt#_% cvtt#_%", "b=w", "f32>i32 f64>i32", "sse2 avx f", "mz", CONVERT, TESTS),
    X86("cvt#_% cvtt#_%", "b=w", "f32>u32 f64>u32", "f f f", "mz", CONVERT, TESTS),
    X86("cvt#_% cvtt#_%", "b=w", "f32>i64 f64>i64 f32>u64 f64>u64", "dq dq dq", "mz", CONVERT, TESTS),
    X86("cvt_round#_%", "b=wU", "f32>i32 f64>i32 f32>u32 f64>u32", "- - f", "mz", EXOTIC, TESTS),
    X86("cvt_round#_%", "b=wU", "f32>i64 f64>i64 f32>u64 f64>u64", "- - dq", "mz", EXOTIC, TESTS),
    X86("cvt#_si32 cvtt#_si32", "s=w", "s32>i32 s64>i32", "sse", "", CONVERT, TESTS),
    X86("cvt#_si64 cvtt#_si64", "s=w", "s32>i64 s64>i64", "sse", "", CONVERT, TESTS),
    X86("cvt#_u32 cvtt#_u32", "s=w", "s32>u32 s64>u32", "f", "", CONVERT, TESTS),
    X86("cvt#_u64 cvtt#_u64", "s=w", "s32>u64 s64>u64", "f", "", CONVERT, TESTS),
};

const FuzzRows fuzz_x86_float_rows = {FUZZ_SHAPE_X86, 0, rows, G_N_ELEMENTS(rows)};
