/* Tables of text, a row at a time: Markdown, or CSV with commas, semicolons or tabs. */
#ifndef LAB_TABLE_H
#define LAB_TABLE_H

#include "results/reading.h"

typedef struct Table Table;

/* Whether the current row is a format's row of headings. */
typedef bool HeaderTest(const Table *row);

bool table_starts(const char *line, HeaderTest *is_header);

/* The table whose header is the line just read, or NULL. */
Table *table_open(Reading *reading, HeaderTest *is_header);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Passes over empty rows, rules and lines of one cell. False at the end of the table, with the line that ended it still
 * to be read. */
bool table_next_row(Table *table);

/* Goes back to before the first row. */
void table_rewind(Table *table);

char table_separator(const Table *table);
int table_width(const Table *table);
const char *table_heading(const Table *table, int column);

/* The first column whose heading, in any case, is one of `headings`, which bars set apart; or -1. */
int table_column(const Table *table, const char *headings);

/* The same, where a unit may follow the heading, as in "Mean [ms]", "time (ms)" and "time_ms". */
int table_figure_column(const Table *table, const char *headings);

/* That unit, or the heading if it is one itself, or "". */
char *table_heading_unit(const Table *table, int column);

/* The cells of this row up to its last one that is not empty. */
int table_filled(const Table *table);

/* "" for a column that is not there. */
const char *table_cell(const Table *table, int column);

/* Says that the column holds figures, so its cells can settle whether 1,234 is a thousand. */
void table_expect_figures(Table *table, int column);

/* The number that the cell starts with, or NaN. `*rest` gets the text after it; if `rest` is NULL, any is an error. */
double table_number(Table *table, int column, const char **rest);

/* Whether the cell stands for no figure, as "", "NA" and "-" do. */
bool table_lacks_figure(const Table *table, int column);

/* Whether this is a row of sums that a spreadsheet added: "Total", and nothing in `column`, which others fill. */
bool table_is_total(const Table *table, int column);

/* Sets the error: the column's heading, its cell, and then `cause`. */
void table_fail(Table *table, int column, const char *cause);

#endif
