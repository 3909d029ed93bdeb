/* The JSON of `ab` and `compare`, turned back into a Comparison.
 *
 * The text is untrusted: its size is limited, every word and figure is checked, and an error names the file and line.
 * Its names, labels and reasons may still hold anything, as they always may. Both sides have a label. Verdicts are the
 * file's own. A shard that is missing is among the failures, so that comparison_is_incomplete holds. */
#ifndef LAB_COMPARE_READ_H
#define LAB_COMPARE_READ_H

#include "base/error.h"
#include "compare/comparison.h"

/* A file, a folder of them merged, or "-" for stdin. One that holds no comparison gives LAB_ERROR_NO_RESULTS. */
Comparison *comparison_read(const char *path, GError **error);

/* `source` names the text in errors. */
Comparison *comparison_parse(const char *source, const char *text, size_t size, GError **error);

/* Whatever `show` reads: one of the two is set. */
typedef struct {
    ResultSet *results;
    Comparison *comparison;
} Saved;

/* `paths` ends with NULL. Reads each file once, so that stdin will do. Results beside comparisons are an error. */
bool saved_read_all(const char *const *paths, Saved *saved, GError **error);
void saved_clear(Saved *saved);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Saved, saved_clear)

#endif
