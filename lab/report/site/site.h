/* The static dashboard. page/ holds what a browser runs; the code here writes it out with its data. */
#ifndef LAB_SITE_H
#define LAB_SITE_H

#include "report/links.h"
#include "results/finding.h"

/* Replaces a dashboard that `path` holds, whole or not at all, and leaves other files alone. */
bool site_write(const char *path, const char *title, const Findings *findings, Links *links, GError **error);

#endif
