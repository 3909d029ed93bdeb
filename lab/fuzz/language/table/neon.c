/* AArch64's NEON intrinsics. Left out: the estimates; vmla and vmls of floats, which may or may not be fused; and
   vmaxnm and vminnm, which compilers treat as C's fmax and fmin, with their open zeros and signalling NaNs. */
#include "fuzz/language/table/row.h"

#define BELOW_64 "i8 i16 i32 u8 u16 u32"
#define WIDENED_SIGNED "i8>i16 i16>i32 i32>i64"
#define WIDENED WIDENED_SIGNED " u8>u16 u16>u32 u32>u64"
#define NARROWED "i16>i8 i32>i16 i64>i32 u16>u8 u32>u16 u64>u32"
#define NARROWED_TO_UNSIGNED "i16>u8 i32>u16 i64>u32"

static const FuzzRow rows[] = {
    /* gcc's header has C's operators for these, under which signed lanes must not overflow. */
    NEON("vadd{q}_# vsub{q}_#", "v=vv", UNSIGNED, "dq", ARITHMETIC, EXACT),
    NEON("vmul{q}_#", "v=vv", "u8 u16 u32", "dq", ARITHMETIC, EXACT),
    NEON("vmul{q}_n_#", "v=ve", "u16 u32", "dq", ARITHMETIC, EXACT),
    NEON("vmul{q}_lane{q}_#", "v=vvL", "u16 u32", "dq", ARITHMETIC, EXACT),

    NEON("vqadd{q}_# vqsub{q}_#", "v=vv", INTEGERS, "dq", ARITHMETIC, EXACT),
    NEON("vhadd{q}_# vrhadd{q}_# vhsub{q}_# vabd{q}_# vmin{q}_# vmax{q}_# vpadd{q}_# vpmin{q}_# vpmax{q}_#", "v=vv",
         BELOW_64, "dq", ARITHMETIC, EXACT),
    NEON("vmla{q}_# vmls{q}_# vaba{q}_#", "v=vvv", BELOW_64, "dq", ARITHMETIC, EXACT),
    NEON("vabs{q}_# vqabs{q}_# vqneg{q}_#", "v=v", SIGNED, "dq", ARITHMETIC, EXACT),
    NEON("vuqadd{q}_#", "v=vI", SIGNED, "dq", ARITHMETIC, EXACT),
    NEON("vsqadd{q}_#", "v=vi", UNSIGNED, "dq", ARITHMETIC, EXACT),
    NEON("vqdmulh{q}_# vqrdmulh{q}_#", "v=vv", "i16 i32", "dq", ARITHMETIC, EXACT),
    NEON("vaddl_# vsubl_# vmull_# vabdl_#", "b=aa", WIDENED, "q", ARITHMETIC, EXACT),
    NEON("vaddl_high_# vsubl_high_# vmull_high_# vabdl_high_#", "r=vv", WIDENED, "q", ARITHMETIC, EXACT),
    NEON("vaddw_# vsubw_#", "b=ba", WIDENED, "q", ARITHMETIC, EXACT),
    NEON("vaddw_high_# vsubw_high_#", "r=rv", WIDENED, "q", ARITHMETIC, EXACT),
    NEON("vmlal_# vmlsl_# vabal_#", "b=baa", WIDENED, "q", ARITHMETIC, EXACT),
    NEON("vmlal_high_# vmlsl_high_# vabal_high_#", "r=rvv", WIDENED, "q", ARITHMETIC, EXACT),
    NEON("vqdmull_#", "b=aa", "i16>i32 i32>i64", "q", ARITHMETIC, EXACT),
    NEON("vqdmlal_# vqdmlsl_#", "b=baa", "i16>i32 i32>i64", "q", ARITHMETIC, EXACT),
    NEON("vpaddl{q}_#", "r=v", WIDENED, "dq", ARITHMETIC, EXACT),
    NEON("vpadal{q}_#", "r=rv", WIDENED, "dq", ARITHMETIC, EXACT),
    NEON("vaddhn_# vraddhn_# vsubhn_# vrsubhn_#", "b=aa", NARROWED, "q", ARITHMETIC, EXACT),
    NEON("vaddv{q}_# vminv{q}_# vmaxv{q}_#", "e=v", BELOW_64, "dq", ARITHMETIC, EXACT),
    NEON("vaddlv{q}_#", "s=v", WIDENED, "dq", ARITHMETIC, EXACT),
    NEON("vclz{q}_#", "v=v", BELOW_64, "dq", ARITHMETIC, EXACT),
    NEON("vcls{q}_#", "v=v", "i8 i16 i32", "dq", ARITHMETIC, EXACT),
    NEON("vcnt{q}_# vrbit{q}_#", "v=v", "i8 u8", "dq", ARITHMETIC, EXACT),

    NEON("vand{q}_# vorr{q}_# veor{q}_# vbic{q}_# vorn{q}_#", "v=vv", INTEGERS, "dq", LOGIC, EXACT),
    NEON("vmvn{q}_#", "v=v", BELOW_64, "dq", LOGIC, EXACT),
    NEON("vbsl{q}_#", "v=uvv", NUMBERS, "dq", BLEND, EXACT),

    NEON("vshl{q}_# vqshl{q}_# vrshl{q}_# vqrshl{q}_#", "v=vn", INTEGERS, "dq", SHIFT, EXACT),
    NEON("vshl{q}_n_# vqshl{q}_n_#", "v=v<", INTEGERS, "dq", SHIFT, EXACT),
    NEON("vqshlu{q}_n_#", "u=v<", SIGNED, "dq", SHIFT, EXACT),
    NEON("vshr{q}_n_# vrshr{q}_n_#", "v=v>", INTEGERS, "dq", SHIFT, EXACT),
    NEON("vsra{q}_n_# vrsra{q}_n_# vsri{q}_n_#", "v=vv>", INTEGERS, "dq", SHIFT, EXACT),
    NEON("vsli{q}_n_#", "v=vv<", INTEGERS, "dq", SHIFT, EXACT),
    NEON("vshll_n_#", "b=a<", WIDENED, "q", SHIFT, EXACT),
    NEON("vshrn_n_# vrshrn_n_# vqshrn_n_# vqrshrn_n_#", "b=a>", NARROWED, "q", SHIFT, EXACT),
    NEON("vshrn_high_n_# vrshrn_high_n_# vqshrn_high_n_#", "r=ba>", NARROWED, "q", SHIFT, EXACT),
    NEON("vqshrun_n_# vqrshrun_n_#", "b=a>", NARROWED_TO_UNSIGNED, "q", SHIFT, EXACT),

    NEON("vceq{q}_# vcge{q}_# vcgt{q}_# vcle{q}_# vclt{q}_#", "u=vv", NUMBERS, "dq", COMPARE, TESTS),
    NEON("vceqz{q}_#", "u=v", NUMBERS, "dq", COMPARE, TESTS),
    NEON("vcgez{q}_# vcgtz{q}_# vclez{q}_# vcltz{q}_#", "u=v", SIGNED " " FLOATS, "dq", COMPARE, TESTS),
    NEON("vcage{q}_# vcagt{q}_# vcale{q}_# vcalt{q}_#", "u=vv", FLOATS, "dq", COMPARE, TESTS),
    NEON("vtst{q}_#", "u=vv", INTEGERS, "dq", COMPARE, EXACT),

    NEON("vzip1{q}_# vzip2{q}_# vuzp1{q}_# vuzp2{q}_# vtrn1{q}_# vtrn2{q}_#", "v=vv", BELOW_64 " f32", "dq", SHUFFLE,
         MOVES),
    NEON("vzip1{q}_# vzip2{q}_#", "v=vv", "i64 u64 f64", "q", SHUFFLE, MOVES),
    NEON("vext{q}_#", "v=vvL", NUMBERS, "dq", SHUFFLE, MOVES),
    NEON("vrev64{q}_#", "v=v", BELOW_64 " f32", "dq", SHUFFLE, MOVES),
    NEON("vrev32{q}_#", "v=v", "i8 i16 u8 u16", "dq", SHUFFLE, MOVES),
    NEON("vrev16{q}_#", "v=v", "i8 u8", "dq", SHUFFLE, MOVES),
    NEON("vqtbl1{q}_#", "v=xI", "i8 u8", "dq", SHUFFLE, MOVES),
    NEON("vqtbx1{q}_#", "v=vxI", "i8 u8", "dq", SHUFFLE, MOVES),
    NEON("vtbl1_#", "v=vI", "u8", "d", SHUFFLE, MOVES),
    NEON("vtbx1_#", "v=vvI", "u8", "d", SHUFFLE, MOVES),
    NEON("vdup{q}_lane{q}_#", "v=vL", NUMBERS, "dq", SHUFFLE, MOVES),
    NEON("vcopy{q}_lane{q}_#", "v=vLvL", NUMBERS, "dq", SHUFFLE, MOVES),

    NEON("vdup{q}_n_#", "v=e", NUMBERS, "dq", ELEMENT, MOVES),
    NEON("vget{q}_lane_#", "e=vL", NUMBERS, "dq", ELEMENT, MOVES),
    NEON("vset{q}_lane_#", "v=evL", NUMBERS, "dq", ELEMENT, MOVES),
    NEON("vget_low_# vget_high_#", "h=v", NUMBERS, "q", ELEMENT, MOVES),
    NEON("vcombine_#", "v=hh", NUMBERS, "q", ELEMENT, MOVES),

    NEON("vmovl_#", "b=a", WIDENED, "q", CONVERT, EXACT),
    NEON("vmovl_high_#", "r=v", WIDENED, "q", CONVERT, EXACT),
    NEON("vmovn_# vqmovn_#", "b=a", NARROWED, "q", CONVERT, EXACT),
    NEON("vmovn_high_# vqmovn_high_#", "r=ba", NARROWED, "q", CONVERT, EXACT),
    NEON("vqmovun_#", "b=a", NARROWED_TO_UNSIGNED, "q", CONVERT, EXACT),
    NEON("vcvt{q}_%_#", "b=a", "i32>f32 u32>f32 i64>f64 u64>f64", "dq", CONVERT, EXACT),
    NEON("vcvt{q}_%_# vcvtn{q}_%_# vcvtm{q}_%_# vcvtp{q}_%_# vcvta{q}_%_#", "b=w", "f32>i32 f32>u32 f64>i64 f64>u64",
         "dq", CONVERT, TESTS),
    NEON("vcvt_%_#", "b=a", "f32>f64 f64>f32", "q", CONVERT, ROUNDS),

    NEON("vadd{q}_# vsub{q}_# vabd{q}_#", "v=vv", FLOATS, "dq", REAL, ADDS),
    NEON("vpadd{q}_#", "v=vv", "f32", "dq", REAL, ADDS),
    NEON("vfma{q}_# vfms{q}_#", "v=vvv", FLOATS, "dq", REAL, ADDS),
    NEON("vmul{q}_# vdiv{q}_# vmulx{q}_#", "v=vv", FLOATS, "dq", REAL, MULTIPLIES),
    NEON("vmin{q}_# vmax{q}_#", "v=vv", FLOATS, "dq", REAL, ROUNDS),
    NEON("vabs{q}_# vneg{q}_# vsqrt{q}_# vrnd{q}_# vrndn{q}_# vrndm{q}_# vrndp{q}_# vrnda{q}_#", "v=v", FLOATS, "dq",
         REAL, ROUNDS),

    NEON("vld1{q}_# vld1{q}_dup_#", "v=p", NUMBERS, "dq", MEMORY, EXACT),
    NEON("vld1{q}_lane_#", "v=pvL", NUMBERS, "dq", MEMORY, EXACT),
    NEON("vst1{q}_#", "p=pv", NUMBERS, "dq", MEMORY, EXACT),
    NEON("vst1{q}_lane_#", "p=pvL", NUMBERS, "dq", MEMORY, EXACT),
};

const FuzzRows fuzz_neon_rows = {FUZZ_SHAPE_NEON, 0, rows, G_N_ELEMENTS(rows)};
