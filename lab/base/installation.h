/* Our own headers and libraries, found from where this program lies, so that an installed tree can move. */
#ifndef LAB_INSTALLATION_H
#define LAB_INSTALLATION_H

#include "base/error.h"

typedef struct {
    char *prefix, *include_directory, *library_directory;
    char *harness, *liblane; /* the static libraries */
} Installation;

Installation *installation_find(GError **error);
void installation_free(Installation *installation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Installation, installation_free)

#endif
