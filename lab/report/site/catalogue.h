/* What a dashboard needs to list and search: tracks, commits, series and findings. page/data.js reads it. */
#ifndef LAB_SITE_CATALOGUE_H
#define LAB_SITE_CATALOGUE_H

#include "report/links.h"
#include "report/site/folder.h"
#include "results/finding.h"

/* Gives the catalogue's script, and writes the chunks of details that it names. */
char *catalogue_build(SiteFolder *folder, const char *title, const Findings *findings, Links *links, GError **error);

#endif
