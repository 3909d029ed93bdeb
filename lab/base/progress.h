/* What we are doing, for the person waiting: one changing line on a terminal, a line per step elsewhere. */
#ifndef LAB_PROGRESS_H
#define LAB_PROGRESS_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct Progress Progress;

Progress *progress_new(FILE *stream);
void progress_free(Progress *progress);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_free)

void progress_step(Progress *progress, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* On a terminal only. The bar never moves back within a step. */
void progress_detail(Progress *progress, const char *detail);
void progress_advance(Progress *progress, double share_done, const char *detail);

/* Whether it is on a terminal. */
bool progress_is_live(const Progress *progress);

/* Lines that stay. */
void progress_note(Progress *progress, const char *format, ...) G_GNUC_PRINTF(2, 3);
void progress_warn(Progress *progress, const char *warning);

/* Takes the line away, before results are printed. */
void progress_clear(Progress *progress);

#endif
