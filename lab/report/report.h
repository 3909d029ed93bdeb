/* One answer in two forms: blocks for people, and records for programs. Writers turn it into any format.
 * Every text may hold anything, since each writer escapes it. */
#ifndef LAB_REPORT_H
#define LAB_REPORT_H

#include "base/error.h"
#include "report/plot.h"

#include <json.h>

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_BAD, TONE_DOUBT, TONE_QUIET, TONE_COUNT } Tone;

typedef struct {
    char *text; /* printable */
    Tone tone;
    bool literal; /* a name or a command, and not our prose */
    Plot *plot;   /* or NULL */
    char *link;   /* a web address, or NULL */
    double heat;  /* of a line of code, from 0 to 1 */
} Span;

typedef struct {
    const char *heading;
    bool numeric;
} Column;

/* A heat map is a table whose headings and first column are literal labels, and whose other cells have shades. */
typedef enum {
    BLOCK_HEADLINE,
    BLOCK_HEADING,
    BLOCK_LINE,
    BLOCK_LISTING,
    BLOCK_TABLE,
    BLOCK_HEAT_MAP,
    BLOCK_FLAMES,
    BLOCK_DRAWING,
    BLOCK_CODE
} BlockKind;

/* A page can fold and scroll, so it has room for more than text and Markdown have. */
typedef enum { FOR_ALL, FOR_PAGE, FOR_PLAIN_TEXT } Audience;

typedef struct {
    BlockKind kind;
    bool continues; /* belongs with the block before it */
    bool spare;     /* goes first where the report must be cut to fit */
    GArray *spans;  /* Span; a table's are its cells, row by row */
    Audience audience;
    char *fold;             /* a page hides the block behind this title; may be NULL */
    char *drawing;          /* of flames or a drawing: SVG, already escaped */
    bool folds_in_markdown; /* too; the title must then be our own prose */
    Column *columns;
    size_t column_count;
    guint64 details; /* a bit for each column that a narrow page does without */
} Block;

/* Records that are too many to hold, and are made as they are written. */
typedef struct {
    json_object *(*make)(void *data, size_t index);
    void *data;
    size_t count;
    GDestroyNotify free_data;
} RecordSource;

typedef struct {
    GPtrArray *blocks;
    json_object *data;           /* what --format json prints */
    json_object *rows;           /* what --format csv prints: an array of objects... */
    const char *const *row_keys; /* ...and the keys to take from them, static and ending with NULL */
    const char *style, *script;  /* static: what its drawings need on a page, or NULL */
    RecordSource first_rows;
} Report;

Report *report_new(const char *const *row_keys);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* Moves the blocks and the JSON's members of `more` to the end of `report`. */
void report_append(Report *report, Report *more);

/* Makes the records the first rows, and a list under `key` in the JSON. */
void report_stream(Report *report, const char *key, RecordSource source);

/* The same of an array's items. The report holds a reference to it. */
void report_stream_array(Report *report, const char *key, GPtrArray *items, json_object *(*make)(const void *item));

Block *report_add(Report *report, BlockKind kind);
Block *report_continue(Report *report, BlockKind kind);
Block *report_add_for(Report *report, BlockKind kind, Audience audience);
Block *report_add_table(Report *report, const Column *columns, size_t column_count);

void block_say(Block *block, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
void block_quote(Block *block, const char *literal);

/* A line of prose, then `literal` unless that is NULL, and under them a listing. */
void report_add_captioned(Report *report, Tone tone, const char *prose, const char *literal, const char *listing);

/* A line of a BLOCK_CODE, which becomes two spans. Good and bad lines are added and removed. `note` may be NULL. */
void block_add_code(Block *block, Tone tone, double heat, const char *code, const char *note);

/* Makes the latest span a link, unless `address` is NULL or not http(s). Plain text shows the span alone. */
void block_link(Block *block, const char *address);

/* Gives the latest span a picture. */
void block_draw(Block *block, Plot plot);

const Span *block_span(const Block *block, size_t index);

/* A column with no text in any row is left out. */
bool table_shows_column(const Block *table, size_t column);

#endif
