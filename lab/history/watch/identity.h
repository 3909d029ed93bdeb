/* Recognises the ledger's findings among today's steps. */
#ifndef LAB_IDENTITY_H
#define LAB_IDENTITY_H

#include "history/watch/ledger.h"
#include "history/watch/watched.h"

typedef struct Registry Registry;

/* Takes over an array of Entry. */
Registry *registry_new(GPtrArray *entries);
void registry_free(Registry *registry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Registry, registry_free)

/* Gives each finding its id, mark and lasting range. */
void registry_identify(Registry *registry, const Watched *watched);

/* After that: adds the findings that a person marked, and whose steps are no longer found. */
void registry_restore_marked(Registry *registry, const Watched *watched);

/* The entries that are new or have moved. */
const GPtrArray *registry_changes(const Registry *registry);

/* The entry of a finding with an id, unmarked. */
Entry entry_of(const Finding *finding);

#endif
