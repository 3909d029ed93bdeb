/* Where on a line of commits a figure moved. It knows commits only as positions, and measures only through a callback.
 * The same answers lead to the same questions, which is all that resuming needs. */
#ifndef LAB_BISECT_SEARCH_H
#define LAB_BISECT_SEARCH_H

#include "compare/verdict.h"

typedef enum { PROBE_MEASURED, PROBE_UNUSABLE, PROBE_STOPPED } ProbeStatus;

/* Measures `to` over `from`. `repeat` counts the earlier calls for this pair: a later one should try harder. */
typedef ProbeStatus Probe(void *context, guint from, guint to, guint repeat, Ratio *ratio);

/* Every position between the two is unusable. */
typedef struct {
    guint from, to;
    Ratio ratio; /* measured directly */
} Jump;

typedef struct {
    guint last; /* position 0 is the fixed end */
    double threshold;
    bool exact;             /* the probe has no noise, and gives just two values */
    const Ratio *opening;   /* `last` over 0, if that has been measured once already */
    const GArray *suspects; /* Jump: tried first, and they end the search if they explain the change. May be NULL. */
    Probe *probe;
    void *context;
} Search;

typedef enum { SEARCH_CHANGED, SEARCH_UNCHANGED, SEARCH_UNUSABLE, SEARCH_STOPPED } SearchStatus;

typedef struct {
    SearchStatus status; /* the rest is for SEARCH_CHANGED */
    Ratio total;
    GArray *jumps;     /* Jump: confirmed, and in either direction; those that lasted most come first */
    guint first, last; /* most of the change lies between these */
} SearchResult;

SearchResult bisect_search(const Search *search);
void search_result_clear(SearchResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SearchResult, search_result_clear)

#endif
