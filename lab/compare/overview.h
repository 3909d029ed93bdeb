/* What a comparison comes to as a whole. */
#ifndef LAB_OVERVIEW_H
#define LAB_OVERVIEW_H

#include "base/error.h"
#include "compare/heat_map.h"

typedef struct {
    const char *metric;
    Direction direction;
    Effect effect;
} Mean;

typedef struct {
    GArray *means; /* Mean, for each metric that is judged. The rest is about the first: time, if there is any. */
    GPtrArray *explanation; /* Group, as `explain` gives them */
    GPtrArray *groups;      /* Group, by the axes that were asked for; NULL if none were */
    HeatMap *heat_map;      /* or NULL */
} Overview;

/* `by` names axes, and may be NULL. It is an error to name one that no benchmark has. */
Overview *overview_of(const Comparison *comparison, char *const *by, GError **error);
void overview_free(Overview *overview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overview, overview_free)

#endif
