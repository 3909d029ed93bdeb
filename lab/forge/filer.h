/* Does on the forge what a docket says. */
#ifndef LAB_FILER_H
#define LAB_FILER_H

#include "forge/docket.h"

/* The body of the filing's issue. `old_text` is the one that it has, or NULL. */
char *filing_text(const Filing *filing, const char *old_text);

/* Each filing ends up saying what became of it. After a refusal by the forge the rest are still tried; after other
 * trouble they are not. Either way this fails. */
bool filer_post(GPtrArray *docket, Issues *issues, Progress *progress, GError **error);

#endif
