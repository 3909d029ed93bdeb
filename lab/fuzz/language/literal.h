/* The values of inputs and constants as C initialisers. */
#ifndef LAB_FUZZ_LITERAL_H
#define LAB_FUZZ_LITERAL_H

#include "fuzz/language/tree.h"

/* The type that a node is declared with: its own, or one of the same size in which its value is easier to write. */
const FuzzType *fuzz_literal_type(const FuzzNode *node);

void fuzz_literal_append(GString *text, const FuzzType *type, const guint8 *value);

/* One lane, written without spaces. */
bool fuzz_literal_read(const FuzzType *type, const char *text, guint64 *bits);

#endif
