/* What is compiled for each instruction set, and the types that it is compiled for. */
#ifndef LANE_TEXT_PARSE_KERNELS_H
#define LANE_TEXT_PARSE_KERNELS_H

#include "dispatch/dispatch.h"
#include "text/parse/column.h"

#define FOR_THIS_ISA(stem) FOR_ISA(stem, ISA_NAME)
#define FOR_ISA(stem, isa) FOR_ISA_(stem, isa)
#define FOR_ISA_(stem, isa) stem##_##isa

/* X(type, most_positive, most_negative, is_float) */
#define FOR_EACH_TYPE(X)                                                                                               \
    X(i8, INT8_MAX, -(u64)INT8_MIN, false)                                                                             \
    X(i16, INT16_MAX, -(u64)INT16_MIN, false)                                                                          \
    X(i32, INT32_MAX, -(u64)INT32_MIN, false)                                                                          \
    X(i64, INT64_MAX, -(u64)INT64_MIN, false)                                                                          \
    X(u8, UINT8_MAX, 0, false)                                                                                         \
    X(u16, UINT16_MAX, 0, false)                                                                                       \
    X(u32, UINT32_MAX, 0, false)                                                                                       \
    X(u64, UINT64_MAX, 0, false)                                                                                       \
    X(f32, 0, 0, true)                                                                                                 \
    X(f64, 0, 0, true)

/* plain_i8 and so on: each type without options. */
#define DEFINE_PLAIN(T, most_positive, most_negative, is_float)                                                        \
    static const syntax plain_##T __attribute__((unused)) = {{most_positive, most_negative, sizeof(T), is_float},      \
                                                             {.decimal_mark = is_float ? '.' : 0}};
FOR_EACH_TYPE(DEFINE_PLAIN)

/* lane_read_number, for a text that is not empty, and no option but the decimal mark. */
#define SINGLE_PARAMETERS (void *dst, const char *text, size_t size, const syntax *how)
#define DECLARE_SINGLE(T, ...) DECLARE_KERNELS(lane_text, lane_read_##T, SINGLE_PARAMETERS)
FOR_EACH_TYPE(DECLARE_SINGLE)

typedef struct {
    size_t count, size;
} progress;

/* These read fields from the start of a column, perhaps none, and stop where another may start. The first takes one
 * number at a time, and the second up to a few hundred at once. */
#define FIELDS_PARAMETERS (column * c, char *dst, size_t capacity, const char *text, size_t size)
DECLARE_KERNELS(progress, lane_read_fields, FIELDS_PARAMETERS)
FOR_EACH_VECTOR_ISA(DECLARE_KERNEL_, progress, lane_read_block, FIELDS_PARAMETERS)
#define lane_read_block_portable lane_read_fields_portable

/* LANE_OK, with the padding cleared: GCC otherwise spends four instructions on keeping it. */
INLINE lane_text read_well(size_t size) {
    lane_text result;
    memset(&result, 0, sizeof result);
    result.size = size;
    return result;
}

#endif
