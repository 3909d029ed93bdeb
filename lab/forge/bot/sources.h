/* The copy of a project that a sandbox sees. */
#ifndef LAB_BOT_SOURCES_H
#define LAB_BOT_SOURCES_H

#include "base/settings.h"

/* Makes `destination` a repository with the tracked files of HEAD, the settings and their benchmark as they are now,
 * and the objects of `commits`. It has no history, remote or credential, and no file of `commits` is written out.
 * Gives the project's folder in it, as a relative path. */
char *sources_copy(const Settings *settings, const char *const *commits, const char *destination, GError **error);

#endif
