#include "report/writers.h"

#include <string.h>

static const struct {
    const char *name, *suffix;
    ReportWriter *write;
} formats[] = {{"text", "txt", write_text},
               {"markdown", "md", write_markdown},
               {"json", "json", write_json},
               {"csv", "csv", write_csv},
               {"html", "html", write_html}};

static ReportWriter *find(const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (!g_ascii_strcasecmp(word, formats[i].name) || !g_ascii_strcasecmp(word, formats[i].suffix))
            return formats[i].write;
    return NULL;
}

ReportWriter *writer_named(const char *format, bool on_terminal, GError **error) {
    ReportWriter *writer = find(format);
    if (writer) return writer == write_text && on_terminal ? write_coloured_text : writer;
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(names, i ? ", %s" : "%s", formats[i].name);
    lab_fail(error, "--format: \"%s\" is not one of %s", format, names->str);
    return NULL;
}

const char *writer_name(size_t index) { return index < G_N_ELEMENTS(formats) ? formats[index].name : NULL; }

ReportWriter *writer_for_file(const char *path) {
    const char *dot = strrchr(path, '.');
    ReportWriter *writer = dot ? find(dot + 1) : NULL;
    return writer ? writer : write_json;
}
