/* The operations of some features, sorted by what they give, their dialect, their group and their family. */
#ifndef LAB_FUZZ_MENU_H
#define LAB_FUZZ_MENU_H

#include "fuzz/language/generate.h"

typedef enum {
    FUZZ_INTRINSICS,
    FUZZ_EXTENSIONS,
    FUZZ_PLAIN_C,
    FUZZ_LOOP_FORMS, /* a loop; the next two are of use only inside one */
    FUZZ_TURNS,
    FUZZ_PREVIOUS_TURNS,
    FUZZ_DIALECT_COUNT
} FuzzDialect;

FuzzFeatures fuzz_menu_features(const FuzzGenerator *generator);

/* The operations of a dialect, whatever they give. */
const GPtrArray *fuzz_menu_dialect(const FuzzGenerator *generator, FuzzDialect dialect);

/* For each family that gives a value to fit the type, an array of those operations; or NULL if there is none. */
const GPtrArray *fuzz_menu_families(const FuzzGenerator *generator, const FuzzType *type, FuzzDialect dialect,
                                    FuzzGroup group);

#endif
