/* From symbols and addresses to names for people, by binutils. */
#ifndef LAB_NAMES_H
#define LAB_NAMES_H

#include "profile/profile.h"

/* A brief name has no parameters and no long template arguments, so it outlives a change of signature. */
typedef enum { NAME_WHOLE, NAME_BRIEF } NameForm;

/* `names` has interned symbols for keys. Each gets its interned name for a value: demangled, printable, and without
 * the suffix of a compiler's clone. On failure they are all that but demangled. */
bool names_of_symbols(GHashTable *names, NameForm form, GError **error);

/* Appends to each of `chains`, an array of ProfileFrame, the symbols of what was inlined at the same one of
 * `addresses`, from the outside in. */
bool names_of_inlined(const char *debug_file, const uint64_t *addresses, GArray *const *chains, guint count,
                      GError **error);

#endif
