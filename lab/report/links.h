/* The web addresses of commits, sources and a dashboard's pages. Each is http(s) and for g_free, or else NULL. */
#ifndef LAB_LINKS_H
#define LAB_LINKS_H

#include "base/settings.h"
#include "report/definitions.h"
#include "results/series.h"

typedef struct Links Links;

/* The repository is that of the settings, or else of the timeline. NULL settings give no sources or dashboard. */
Links *links_new(const Timeline *timeline, const Settings *settings);
void links_free(Links *links);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Links, links_free)

/* Not for g_free, and with no slash at its end. */
const char *links_repository(const Links *links);

char *link_to_commit(const Links *links, const Commit *commit);
char *link_to_diff(const Links *links, const Commit *base, const Commit *first);

/* Where the benchmark is defined, or NULL. The first call of either searches the repository. */
const Definition *links_definition(Links *links, const Series *series);
char *link_to_source(Links *links, const Series *series);

/* Pages of the dashboard. */
char *link_to_series(const Links *links, const Series *series);
char *link_to_finding(const Links *links, const char *id);

#endif
