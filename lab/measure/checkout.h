/* A commit and its submodules, written into a new folder. The repository's tree, index and refs stay as they are.
 * The copy is a repository too, with the same tags, for builds that run `git describe`. */
#ifndef LAB_CHECKOUT_H
#define LAB_CHECKOUT_H

#include "base/error.h"
#include "base/progress.h"

typedef struct Checkout Checkout;

Checkout *checkout_find(const char *repository, const char *commit, GError **error);
void checkout_free(Checkout *checkout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checkout, checkout_free)

/* A text that differs whenever the files would: the commit, and the submodules that are not at hand. */
const char *checkout_state(const Checkout *checkout);

bool checkout_write(const Checkout *checkout, const char *destination, Progress *progress, GError **error);

#endif
