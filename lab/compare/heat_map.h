/* Changes averaged over two axes. */
#ifndef LAB_HEAT_MAP_H
#define LAB_HEAT_MAP_H

#include "compare/group.h"

typedef struct {
    const char *axis;
    GPtrArray *labels; /* char; neighbouring values share one when there are too many */
} Edge;

typedef struct {
    Edge rows, columns;
    Effect *cells; /* row by row; an empty one has a count of 0 */
} HeatMap;

/* Over the first two of the `preferred` interned axes that vary, made up with those that explain most.
 * NULL without two such axes. */
HeatMap *heat_map_new(const GPtrArray *members, const GPtrArray *preferred, double threshold);
void heat_map_free(HeatMap *map);

#endif
