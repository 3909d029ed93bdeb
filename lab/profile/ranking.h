/* The hot functions of one side, or of two side by side. They are the source's functions, inlined or not. */
#ifndef LAB_RANKING_H
#define LAB_RANKING_H

#include "profile/portion.h"

/* Stands for the time that a call is off the CPU, of which there are no samples. */
#define HOT_WAITING "[waiting]"

typedef struct {
    const char *name; /* interned, as is `through` */
    Portion own, with_callees;
    double margin;       /* of the change in its own time; NaN for one side */
    bool has_changed;    /* by more than that */
    bool inlined;        /* wherever it was sampled */
    const char *through; /* the caller with most of its change, or of its time if none; NULL when that tells nothing */
} HotFunction;

/* HotFunction: those that changed first, by time gained or lost. With one side, by time. */
GArray *ranking_of(Profile *const *profiles, size_t side_count);

/* False when a change within the noise is larger than the first. The ranking must not be empty. */
bool ranking_leads_by_size(const GArray *ranking);

#endif
