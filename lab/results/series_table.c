/* The file is read a piece at a time, each under a copy of the header, so memory goes to the numbers alone. */
#include "results/series_table.h"

#include "base/files.h"
#include "base/order.h"
#include "base/text.h"
#include "results/decode.h"
#include "results/table.h"

#include <fcntl.h>
#include <lane/parse.h>
#include <string.h>
#include <unistd.h>

enum { PIECE = 1 << 20, LARGEST_WIDE_FILE = 1 << 30, MOST_ROWS = 200000000 };
enum { SERIES, INDEX, VALUE, COLUMN_COUNT };

static const char *const headings[COLUMN_COUNT] = {"series|benchmark|name", "index|build|run", "value|time"};

/* Becomes a Point where it lies. */
typedef struct {
    double value;
    gint64 index;
} Row;

G_STATIC_ASSERT(sizeof(Row) == sizeof(Point));

typedef struct {
    const char *source;
    GHashTable *rows; /* an array of Row for each name */
    const char *last_name;
    GArray *last_rows;
    size_t count, lines; /* so far */
    gint64 lowest, highest;
    char *header; /* the latest, with its line's end */
} Sheet;

static void sheet_clear(Sheet *sheet) {
    g_hash_table_unref(sheet->rows);
    g_free(sheet->header);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

static void add_row(Sheet *sheet, const char *name, Row row) {
    if (!isfinite(row.value)) return;
    if (!sheet->last_name || strcmp(name, sheet->last_name) != 0)
        if (!g_hash_table_lookup_extended(sheet->rows, name, (gpointer *)&sheet->last_name,
                                          (gpointer *)&sheet->last_rows))
            g_hash_table_insert(sheet->rows, (gpointer)(sheet->last_name = result_intern(name)),
                                sheet->last_rows = g_array_new(FALSE, FALSE, sizeof(Row)));
    g_array_append_val(sheet->last_rows, row);
    sheet->count++;
    sheet->lowest = MIN(sheet->lowest, row.index);
    sheet->highest = MAX(sheet->highest, row.index);
}

static bool is_header(const Table *row) {
    return table_column(row, headings[SERIES]) >= 0 && table_column(row, headings[INDEX]) >= 0 &&
           table_figure_column(row, headings[VALUE]) >= 0;
}

static bool read_index(const char *text, size_t size, gint64 *index) {
    lane_text read = lane_parse_i64(index, text, size);
    return read.status == LANE_OK && read.size == size;
}

/* Takes rows as a program writes them, and stops at the first that needs the table's care. */
static void read_plain_rows(Sheet *sheet, Reading *reading, const int columns[COLUMN_COUNT], int width) {
    for (;;) {
        const char *cells[COLUMN_COUNT] = {0}, *at = reading->next;
        size_t sizes[COLUMN_COUNT] = {0};
        for (int column = 0; column < width; column++) {
            size_t size = strcspn(at, ",\n");
            if (at[size] != (column + 1 < width ? ',' : '\n')) return;
            for (int role = 0; role < COLUMN_COUNT; role++) {
                if (columns[role] != column) continue;
                cells[role] = at;
                sizes[role] = size;
            }
            at += size + 1;
        }
        Row row;
        char name[256];
        size_t size = sizes[SERIES];
        if (!size || size >= sizeof name || g_ascii_isspace(*cells[SERIES]) || g_ascii_isspace(cells[SERIES][size - 1]))
            return;
        if (!read_index(cells[INDEX], sizes[INDEX], &row.index) || !sizes[VALUE] ||
            lane_parse_f64(&row.value, cells[VALUE], sizes[VALUE]).size != sizes[VALUE])
            return;
        ((char *)memcpy(name, cells[SERIES], size))[size] = '\0';
        add_row(sheet, name, row);
        reading->next = at;
    }
}

static void read_row(Sheet *sheet, Table *table, const int columns[COLUMN_COUNT]) {
    if (table_lacks_figure(table, columns[VALUE]) || table_is_total(table, columns[INDEX])) return;
    const char *name = table_cell(table, columns[SERIES]), *index = table_cell(table, columns[INDEX]), *rest = "";
    Row row = {table_number(table, columns[VALUE], NULL), 0};
    if (!*name) table_fail(table, columns[SERIES], "and every row needs the name of its series");
    if (!read_index(index, strlen(index), &row.index)) {
        double number = isnan(numeral_read(index).value) ? NAN : table_number(table, columns[INDEX], &rest);
        if (number == rint(number) && fabs(number) < 0x1p53 && !*rest)
            row.index = (gint64)number;
        else
            table_fail(table, columns[INDEX], "which is not a whole number");
    }
    add_row(sheet, name, row);
}

static void read_table(Sheet *sheet, Reading *reading, Table *table) {
    const int columns[COLUMN_COUNT] = {table_column(table, headings[SERIES]), table_column(table, headings[INDEX]),
                                       table_figure_column(table, headings[VALUE])};
    table_expect_figures(table, columns[INDEX]);
    table_expect_figures(table, columns[VALUE]);
    /* Without quotes, no cell between commas can have a decimal comma. */
    bool plain = table_separator(table) == ',' && !strchr(reading->next, '"');
    for (;;) {
        if (plain) read_plain_rows(sheet, reading, columns, table_width(table));
        if (!table_next_row(table)) return;
        read_row(sheet, table, columns);
    }
}

static bool read_piece(Sheet *sheet, GString *text, GError **error) {
    if (!decode_source(sheet->source, sheet->lines, text, error)) return false;
    if (sheet->header) {
        g_string_prepend(text, sheet->header);
        sheet->lines--;
    }
    g_auto(Reading) reading = reading_new(sheet->source, text->str, text->len);
    while (reading_line(&reading)) {
        g_autoptr(Table) table = table_open(&reading, is_header);
        if (!table) continue;
        g_free(sheet->header);
        sheet->header = g_strndup(reading.at, (size_t)(reading.next - reading.at));
        read_table(sheet, &reading, table);
    }
    sheet->lines += count_line_ends(reading.text, reading.error ? reading.error_at : reading.end);
    if (reading.error) return lab_fail(error, "%s:%zu: %.600s", sheet->source, sheet->lines + 1, reading.error);
    if (sheet->count > MOST_ROWS)
        return lab_fail(error, "%s: over %d million rows, which is more than lanelab reads", sheet->source,
                        MOST_ROWS / 1000000);
    return sheet->header ||
           lab_fail(error,
                    "%s: no row has the headings series, index and value; a harness's results go to `lanelab "
                    "record` first",
                    sheet->source);
}

/* After the last whole line that is not within quotes; 0 if there is none. */
static size_t whole_lines(const GString *text) {
    size_t size = text->len, quotes = 0;
    char line_end = memchr(text->str, '\n', size) ? '\n' : '\r';
    for (size_t i = 0; i < size; i++) quotes += text->str[i] == '"';
    for (; size > 0 && (text->str[size - 1] != line_end || quotes % 2); size--) quotes -= text->str[size - 1] == '"';
    const char *last = size ? NULL : memrchr(text->str, line_end, text->len); /* a quote that stands for inches */
    return last ? (size_t)(last - text->str) + 1 : size;
}

static bool read_pieces(Sheet *sheet, int descriptor, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL), rest = g_string_new(NULL);
    for (bool ended = false; !ended;) {
        if (!files_read_more(descriptor, sheet->source, text, &ended, error)) return false;
        if (text->len > LARGEST_WIDE_FILE)
            return lab_fail(error, "%s: over 1 GiB of UTF-16; save it as UTF-8", sheet->source);
        if (!ended && (text->len < PIECE || decode_is_wide(text))) continue;
        size_t size = ended ? text->len : whole_lines(text);
        if (!ended && !size) return lab_fail(error, "%s:%zu: a line of over 1 MiB", sheet->source, sheet->lines + 1);
        g_string_append_len(g_string_truncate(rest, 0), text->str + size, (gssize)(text->len - size));
        if (!read_piece(sheet, g_string_truncate(text, size), error)) return false;
        g_string_append_len(g_string_truncate(text, 0), rest->str, (gssize)rest->len);
    }
    return sheet->count || lab_fail(error, "%s: no row has a value", sheet->source);
}

static int compare_rows(const void *left, const void *right) {
    gint64 a = ((const Row *)left)->index, b = ((const Row *)right)->index;
    return ORDER(a, b);
}

static void sort_rows(GArray *rows) {
    const Row *all = (const Row *)rows->data;
    guint sorted = 1;
    while (sorted < rows->len && all[sorted - 1].index <= all[sorted].index) sorted++;
    if (sorted < rows->len) qsort(rows->data, rows->len, sizeof(Row), compare_rows);
}

/* With `lowest`, the track has a commit for every index from that one on. Without, it gets one for each row's. */
static void rows_to_points(GArray *rows, Track *track, const gint64 *lowest) {
    GArray *commits = track->commits;
    for (guint i = 0; i < rows->len; i++) {
        Row row = g_array_index(rows, Row, i);
        if (!lowest && (i == 0 || g_array_index(commits, Commit, commits->len - 1).date != row.index))
            g_array_append_vals(commits, &(Commit){.date = row.index}, 1);
        Point point = {row.value, lowest ? (guint)(row.index - *lowest) : commits->len - 1};
        memcpy(&g_array_index(rows, Row, i), &point, sizeof point);
    }
}

/* Series that count their indices share one track. Scattered ones, such as time stamps, each get their own. */
static Timeline *timeline_of(const Sheet *sheet, char *const *globs, Direction direction) {
    Timeline *timeline = timeline_new();
    guint64 range = (guint64)sheet->highest - (guint64)sheet->lowest;
    Track *shared = range < sheet->count ? timeline_add_track(timeline, "", "", "") : NULL;
    for (guint64 i = 0; shared && i <= range; i++)
        g_array_append_vals(shared->commits, &(Commit){.date = sheet->lowest + (gint64)i}, 1);
    guint count;
    g_autofree gpointer *names = g_hash_table_get_keys_as_array(sheet->rows, &count);
    qsort(names, count, sizeof *names, text_order);
    for (guint i = 0; i < count; i++) {
        if (!filters_take(globs, names[i])) continue;
        GArray *rows = g_hash_table_lookup(sheet->rows, names[i]);
        Track *track = shared ?: timeline_add_track(timeline, "", "", "");
        sort_rows(rows);
        rows_to_points(rows, track, shared ? &sheet->lowest : NULL);
        points_take_medians(rows);
        Series *series = track_add_series(track, names[i], "value", "");
        series->direction = direction;
        g_array_unref(series->points);
        series->points = g_array_ref(rows);
    }
    return timeline;
}

Timeline *series_table_read(const char *path, char *const *names, Direction direction, GError **error) {
    bool is_stdin = g_str_equal(path, "-");
    g_auto(Sheet) sheet = {.source = is_stdin ? "stdin" : path,
                           .rows = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref),
                           .lowest = G_MAXINT64,
                           .highest = G_MININT64};
    int descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool read = descriptor < 0 ? lab_fail_errno(error, path) : read_pieces(&sheet, descriptor, error);
    if (descriptor >= 0 && !is_stdin) close(descriptor);
    return read ? timeline_of(&sheet, names, direction) : NULL;
}
