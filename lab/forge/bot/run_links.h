/* The pages of the CI run that we are part of. `run` is .../actions/runs/ID, or NULL. */
#ifndef LAB_BOT_RUN_LINKS_H
#define LAB_BOT_RUN_LINKS_H

#include "forge/bot/request.h"

/* `run` itself, but for Gitea before 1.26, whose pages go by the run's number. */
char *page_of_run(Forge *forge, const char *run);

/* From each target to its artifact's address. Where the forge does not tell, it is empty. */
GHashTable *artifacts_of_run(Forge *forge, const Request *request, const char *run);

#endif
