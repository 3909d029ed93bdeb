/* Lets a finding into an issue only once it has been measured again. */
#ifndef LAB_CONFIRM_H
#define LAB_CONFIRM_H

#include "forge/docket.h"
#include "forge/recheck.h"
#include "history/watch.h"

typedef struct Confirmation Confirmation;

/* Measures the findings of the docket's updates, and of its first `cap` new issues. Those that reproduce become
 * confirmed and the others noise, in `history` too unless that is NULL. So the tickets must then be made again. */
Confirmation *confirm_docket(const GPtrArray *docket, guint cap, const Bench *bench, History *history, GError **error);
void confirmation_free(Confirmation *confirmation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Confirmation, confirmation_free)

/* Hands the new tickets their evidence, and puts an obstacle before those that have not passed. */
void confirmation_apply(Confirmation *confirmation, GPtrArray *tickets);

/* Fails if a finding waits because it could not be measured. */
bool confirmation_check(const Confirmation *confirmation, GError **error);

#endif
