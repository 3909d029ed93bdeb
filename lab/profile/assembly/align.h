/* Matches up two sequences, in time that grows about as their length does. */
#ifndef LAB_ALIGN_H
#define LAB_ALIGN_H

#include <glib.h>

/* Two items can match when their `rough` keys are equal, and match best when their `exact` ones are too. */
typedef struct {
    guint exact, rough;
} AlignKey;

/* For each item of `a`, the index of its match in `b`, or -1. Matches never cross. */
int *align_sequences(const AlignKey *a, int a_count, const AlignKey *b, int b_count);

#endif
