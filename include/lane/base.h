/* What every part of liblane shares. */
#ifndef LANE_BASE_H
#define LANE_BASE_H

#include <stddef.h>
#include <stdint.h>

/* A call to the shared library is one jump shorter this way, which shows on one number or a short array. */
#if __has_attribute(noplt)
#define LANE_NO_PLT __attribute__((noplt))
#else
#define LANE_NO_PLT
#endif

#ifdef __cplusplus
#define LANE_API extern "C" LANE_NO_PLT __attribute__((visibility("default")))
#define LANE_INLINE_API inline
#define LANE_CAST_(type, value) static_cast<type>(value)
#else
#define LANE_API extern LANE_NO_PLT __attribute__((visibility("default")))
/* Not static, so that the caller's own inline functions may use it. The library holds the copy out of line. */
#define LANE_INLINE_API inline __attribute__((visibility("default")))
#define LANE_CAST_(type, value) ((type)(value))
#endif

typedef enum lane_status {
    LANE_OK = 0,
    LANE_DIVIDE_BY_ZERO,
    LANE_OVERFLOW,
    LANE_BAD_ARGUMENT,
    LANE_DEVICE_ERROR,
    LANE_UNDERFLOW,
    LANE_NO_ROOM,    /* the destination is too small, or full */
    LANE_BAD_NUMBER, /* the text is not a number of this type */
    LANE_EMPTY_FIELD
} lane_status;

typedef struct lane_text {
    size_t size; /* bytes written or read */
    lane_status status;
} lane_text;

typedef struct lane_batch {
    size_t count, size; /* values and bytes done */
    lane_status status;
} lane_batch;

/* How an item x is compared with a value: C's operators, so NaN passes LANE_NOT_EQUAL alone. */
typedef enum lane_test {
    LANE_LESS,
    LANE_LESS_EQUAL,
    LANE_EQUAL,
    LANE_NOT_EQUAL,
    LANE_GREATER_EQUAL,
    LANE_GREATER
} lane_test;

typedef enum lane_rounding {
    LANE_TO_NEAREST_EVEN,
    LANE_TO_NEAREST_AWAY, /* halves go away from zero */
    LANE_TOWARD_ZERO,
    LANE_DOWNWARD,
    LANE_UPWARD
} lane_rounding;

#endif
