/* Changes sorted into classes by the values of an axis, or of two together. All `changes` are arrays of Change. */
#ifndef LAB_FACTOR_H
#define LAB_FACTOR_H

#include "compare/comparison.h"
#include "stats/split.h"

/* A benchmark's family counts as one more axis. */
#define FAMILY_AXIS "family"

/* NULL if the change lacks the axis. Both texts are interned. */
const char *change_value_on(const Change *change, const char *axis);

typedef struct {
    const char *texts[2]; /* interned; for one axis the second is NULL */
} Texts;

gboolean texts_equal(gconstpointer left, gconstpointer right);

/* As "a", or as "(a,b)". */
char *texts_spell(const Texts *texts);

typedef struct {
    Texts axes;
    GPtrArray *values; /* Texts: in order of size if they are numbers, or else as they first came */
    GArray *tallies;   /* Tally of the log ratios, for each value */
    size_t covered;    /* how many changes have the axes */
    GHashTable *index;
    const Change *latest; /* so that an axis given twice counts once */
} Factor;

/* An array of Factor, one for each axis that any change has. */
GPtrArray *factors_of(const GPtrArray *changes);

/* `second` may be NULL. */
Factor *factor_of(const GPtrArray *changes, const char *first, const char *second);
void factor_free(Factor *factor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Factor, factor_free)

/* Whether its values are such as 64, 2^16 or 4kB, and so have an order. */
bool factor_has_amounts(const Factor *factor);

/* The place of the change's value among the factor's, or -1. */
int factor_class_of(const Factor *factor, const Change *change);

Tally tally_of(const GPtrArray *changes);

#endif
