/* Options' texts as numbers. A NULL text leaves the number alone, and `source` names the text in an error. */
#ifndef LAB_CLI_VALUES_H
#define LAB_CLI_VALUES_H

#include "base/settings.h"

/* Reads "2" or "2%" as 0.02. */
bool option_percent(const char *text, const char *source, double *share, GError **error);
bool option_seconds(const char *text, const char *source, double *seconds, GError **error);
bool option_whole(const char *text, const char *source, guint64 least, guint64 most, guint64 *number, GError **error);

bool setting_threshold(const Settings *settings, double *share, GError **error);

#endif
