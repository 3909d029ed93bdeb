/* What lies at each place of a recording. */
#ifndef LAB_SITES_H
#define LAB_SITES_H

#include "disassembly/symbols.h"
#include "profile/profile.h"
#include "profile/recording.h"

typedef struct {
    Place place;
    uint64_t address;     /* virtual, in the file */
    const Symbol *symbol; /* or NULL */
    const char *name;     /* its function's, whole */
    GArray *frames;       /* ProfileFrame: its function, then what was inlined there */
} Site;

typedef struct Sites Sites;

/* `program` is the path of the side's own, which goes by no name, so that its functions match the other side's.
 * What cannot be looked up is explained in `caveats`. */
Sites *sites_find(const Recording *recording, const char *program, GPtrArray *caveats);
void sites_free(Sites *sites);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sites, sites_free)

const Site *sites_at(const Sites *sites, Place place);

#endif
