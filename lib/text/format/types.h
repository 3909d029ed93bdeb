/* The types that are formatted. */
#ifndef LANE_TEXT_FORMAT_TYPES_H
#define LANE_TEXT_FORMAT_TYPES_H

/* X(type, its longest text, what makes an `integer` of it) */
#define FOR_EACH_INTEGER(X)                                                                                            \
    X(i8, LANE_FORMAT_MAX_I8, from_signed)                                                                             \
    X(i16, LANE_FORMAT_MAX_I16, from_signed)                                                                           \
    X(i32, LANE_FORMAT_MAX_I32, from_signed)                                                                           \
    X(i64, LANE_FORMAT_MAX_I64, from_signed_64)                                                                        \
    X(u8, LANE_FORMAT_MAX_U8, from_unsigned)                                                                           \
    X(u16, LANE_FORMAT_MAX_U16, from_unsigned)                                                                         \
    X(u32, LANE_FORMAT_MAX_U32, from_unsigned)                                                                         \
    X(u64, LANE_FORMAT_MAX_U64, from_unsigned)

/* X(type, its longest text) */
#define FOR_EACH_FLOAT(X) X(f32, LANE_FORMAT_MAX_F32) X(f64, LANE_FORMAT_MAX_F64)

#endif
