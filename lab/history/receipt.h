/* What a recorder has written so far. */
#ifndef LAB_RECEIPT_H
#define LAB_RECEIPT_H

#include "history/inventory.h"

typedef struct {
    GHashTable *added; /* the interned names of the new runs */
    guint repeated;    /* runs that were there already */
    Notes notes;       /* only its warnings */
} Receipt;

/* Warns of what the new runs do to their tracks, and leaves each warning once. */
void receipt_review(Receipt *receipt, const Inventory *inventory);

#endif
