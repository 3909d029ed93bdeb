#ifndef LAB_ASSEMBLY_NAMES_H
#define LAB_ASSEMBLY_NAMES_H

#include <stdbool.h>

/* A symbol's name less what compilers and linkers add, such as .constprop.0, [abi:cxx11] and @plt.
 * A cold part stays "f.cold". */
char *symbol_base_name(const char *name);

/* A long C++ name without what is in its brackets, as in "std::sort<…>(…)". */
char *symbol_brief_name(const char *name);

/* A glob may leave out a suffix, and C++'s return type, template arguments and parameters. */
bool symbol_matches(const char *name, const char *glob);

#endif
