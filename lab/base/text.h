#ifndef LAB_TEXT_H
#define LAB_TEXT_H

#include "base/error.h"

/* Valid UTF-8 with no control characters, but for line ends and tabs if `keep_lines`. Safe on a terminal. */
char *text_printable(const char *text, bool keep_lines);

/* Columns on a terminal. */
int text_width(const char *printable);

/* The text as one printable line of at most `most` characters. */
char *text_brief(const char *text, glong most);

/* At most `most` characters. The middle goes, since both ends of a long name tell. */
char *text_shortened(const char *printable, glong most);

/* The lines of a tool's log that say what went wrong: those around its first error, and its last. */
char *text_log_excerpt(const char *log, size_t size);

/* `word` as one word of a shell command, quoted only if it needs it. */
char *text_shell_word(const char *word);
void text_append_word(GString *command, const char *word); /* after a space */

/* --filter, with the glob that takes `name` and then whatever `more` matches. */
void text_append_filter(GString *command, const char *name, const char *more);

static inline const char *text_plural(gint64 count) { return count == 1 ? "" : "s"; }

static inline const char *text_skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t') text++;
    return text;
}

/* SHA-256, in base 64. */
char *text_digest(const char *text);

/* To an array that owns its strings, unless it has this one. */
void texts_add_once(GPtrArray *texts, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For sorting an array of strings. */
int text_order(gconstpointer left, gconstpointer right);

/* Whether any of --filter's globs takes the name, or there are none. */
bool filters_take(char *const *filters, const char *name);

/* A glob that matches `name` alone. */
char *text_glob_of(const char *name);

/* Whether it starts with http:// or https://. */
bool text_is_web_address(const char *text);

/* A finite number of 0 or more, which `unit` (such as "%") may follow. `source` names it in the error. */
bool text_to_amount(const char *text, const char *unit, const char *source, double *amount, GError **error);

#endif
