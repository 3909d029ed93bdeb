/* The JSON files by which one step hands on to the next. */
#ifndef LAB_BOT_HANDOVER_H
#define LAB_BOT_HANDOVER_H

#include "forge/client.h"

/* An object whose member `kind`, such as "lanelab_request", is the format's version. */
Json *handover_new(const char *kind);
bool handover_save(Json *document, const char *path, GError **error);

/* These take only a plain file of at most `most` bytes, and follow no link to it. */
GString *handover_read(const char *path, size_t most, GError **error);
Json *handover_load(const char *path, const char *kind, GError **error);

#endif
