/* What a benchmark computed, and whether two sides agree on it. */
#ifndef LAB_OUTPUT_H
#define LAB_OUTPUT_H

#include <glib.h>

typedef enum { OUTPUT_SAME, OUTPUT_DIFFERENT, OUTPUT_UNCHECKED } OutputMatch;
typedef enum { VALUES_BYTES, VALUES_F32, VALUES_F64 } ValueKind;

typedef struct Output Output;

Output *output_new(void);
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* Room for `size` more bytes, which the caller fills. How an output is cut into calls does not matter. */
void *output_extend(Output *output, ValueKind kind, double tolerance, size_t size);
size_t output_size(const Output *output);

/* Where tolerances differ the stricter holds. `detail` gets the first difference, or why nothing was checked. */
OutputMatch output_compare(const Output *a, const Output *b, char **detail);
const char *output_match_name(OutputMatch match);

#endif
