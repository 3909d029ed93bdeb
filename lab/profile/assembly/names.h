#ifndef LAB_ASSEMBLY_NAMES_H
#define LAB_ASSEMBLY_NAMES_H

/* A symbol's name less what compilers and linkers add, such as .constprop.0 and @plt. A cold part stays "f.cold". */
char *symbol_base_name(const char *name);

/* A long C++ name without what is in its brackets, as in "std::sort<…>(…)". */
char *symbol_brief_name(const char *name);

#endif
