/* The exponent of a shortest text, ready to copy. */
#ifndef LANE_TEXT_FORMAT_EXPONENTS_H
#define LANE_TEXT_FORMAT_EXPONENTS_H

#include "text/format/common.h"

enum { LEAST_EXPONENT = -324, EXPONENT_COUNT = 640 };

/* Such as "e-7" or "e+308". */
typedef struct {
    char text[7];
    u8 size;
} exponent_text;

/* Indexed by exponent - LEAST_EXPONENT. */
extern HIDDEN const exponent_text lane_exponent_texts[EXPONENT_COUNT];

#endif
