/* Builds and compares commits for a bisection, and never does either twice. */
#ifndef LAB_BISECT_RIG_H
#define LAB_BISECT_RIG_H

#include "measure/bisect.h"

typedef struct Rig Rig;

/* Commits are interned full hashes, here and below. */
Rig *rig_new(const BisectRequest *request, const char *good, const char *bad, GError **error);

/* Keeps the measurements for the next run only if we were interrupted. */
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* `names` ends with NULL, or is NULL for all that the plan picks. Each `repeat` is measured anew, and for longer.
 * Trouble is the pair's own unless rig_carry_on fails too. */
Comparison *rig_compare(Rig *rig, const char *from, const char *to, const char *const *names, guint repeat,
                        GError **error);

/* False once we have been interrupted, or cannot write the journal. */
bool rig_carry_on(const Rig *rig, GError **error);

#endif
