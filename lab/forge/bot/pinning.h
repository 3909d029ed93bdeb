/* From the names in a comment to commits that cannot move. */
#ifndef LAB_BOT_PINNING_H
#define LAB_BOT_PINNING_H

#include "forge/bot/request.h"
#include "forge/bot/thread.h"

/* Sets the request's `before`, `after` and `base`. Refuses a name that a pull request's author could have changed the
 * meaning of since the comment. */
bool request_pin(Request *request, const Thread *thread, GError **error);

#endif
