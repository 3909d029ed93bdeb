/* The shards of one comparison, put together again.
 *
 * Each shard divided the false alarm budget among the benchmarks of all of them, so its verdicts stand as they are. */
#ifndef LAB_COMPARE_MERGE_H
#define LAB_COMPARE_MERGE_H

#include "base/error.h"
#include "compare/comparison.h"

typedef struct Merger Merger;

Merger *merger_new(void);
void merger_free(Merger *merger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Merger, merger_free)

/* Takes `part`, even if it is refused: for being of other sides, of another deal, or for repeating a shard or a
 * benchmark. A refusal leaves the merger as it was. */
bool merger_add(Merger *merger, Comparison *part, const char *source, GError **error);

guint merger_count(const Merger *merger);

/* Of at least one part. It empties the parts. */
Comparison *merger_finish(Merger *merger);

#endif
