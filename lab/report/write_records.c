/* The formats for programs: JSON and CSV. */
#include "base/text.h"
#include "report/writers.h"

#include <csv.h>
#include <string.h>

void write_json(const Report *report, GString *out) {
    int layout = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    const char *text = json_object_to_json_string_ext(report->data, layout);
    /* json-c leaves the controls U+0080 to U+009F as they are, and some terminals obey them. */
    for (const char *lead; (lead = strchr(text, 0xc2)); text = lead + 2) {
        bool is_control = (guchar)lead[1] < 0xa0;
        g_string_append_len(out, text, lead - text + (is_control ? 0 : 2));
        if (is_control) g_string_append_printf(out, "\\u%04x", (guchar)lead[1]);
    }
    g_string_append_c(g_string_append(out, text), '\n');
}

static bool looks_like_formula(const char *text) {
    text += strspn(text, " \n");
    return *text && g_utf8_strchr("=+-@\t＝＋－＠", -1, g_utf8_get_char(text));
}

/* An apostrophe keeps a spreadsheet from running text as a formula. */
static void append_text_field(GString *out, const char *text) {
    g_autofree char *printable = text_printable(text, true);
    g_autofree char *inert = g_strconcat(looks_like_formula(printable) ? "'" : "", printable, NULL);
    size_t start = out->len, size = csv_write(NULL, 0, inert, strlen(inert));
    csv_write(g_string_set_size(out, start + size)->str + start, size, inert, strlen(inert));
}

static void append_field(GString *out, json_object *value) {
    if (json_object_is_type(value, json_type_string))
        append_text_field(out, json_object_get_string(value));
    else if (value)
        g_string_append(out, json_object_get_string(value));
}

static void append_row(GString *out, const Report *report, json_object *row) {
    for (const char *const *key = report->row_keys; *key; key++) {
        append_field(out, json_object_object_get(row, *key));
        g_string_append_c(out, key[1] ? ',' : '\n');
    }
}

void write_csv(const Report *report, GString *out) {
    g_autofree char *headings = g_strjoinv(",", (char **)report->row_keys);
    g_string_append_printf(out, "%s\n", headings);
    for (size_t row = 0; row < report->first_rows.count; row++) {
        json_object *record = report->first_rows.make(report->first_rows.data, row);
        append_row(out, report, record);
        json_object_put(record);
    }
    for (size_t row = 0; row < json_object_array_length(report->rows); row++)
        append_row(out, report, json_object_array_get_idx(report->rows, row));
}
