/* What is compiled for each instruction set. */
#ifndef LANE_TEXT_FORMAT_KERNELS_H
#define LANE_TEXT_FORMAT_KERNELS_H

#include "dispatch/dispatch.h"
#include "text/format/common.h"

/* A block is formatted with no thought for room, and may scribble on BLOCK_SLACK bytes past its longest text. */
enum { BLOCK_VALUES = 64, BLOCK_SLACK = 64 };

/* How to read and write the values of a block. Its count is a multiple of BLOCK_STEP, and not 0. */
enum { BLOCK_STEP = 8 };
typedef struct {
    u8 width;
    bool is_signed;
    char separator, point;
} block_style;

#define BLOCK_PARAMETERS (char *out, const void *x, size_t count, block_style style)
typedef char *block_kernel BLOCK_PARAMETERS; /* returns the end of the text */

DECLARE_KERNELS(char *, lane_format_block_u64, BLOCK_PARAMETERS) /* for every type of integer */
DECLARE_KERNELS(char *, lane_format_block_f32, BLOCK_PARAMETERS)
DECLARE_KERNELS(char *, lane_format_block_f64, BLOCK_PARAMETERS)

#endif
