/* The formats that a report can be written in. */
#ifndef LAB_WRITERS_H
#define LAB_WRITERS_H

#include "report/report.h"

typedef void ReportWriter(const Report *report, GString *out);

ReportWriter write_text, write_coloured_text, write_markdown, write_html, write_json, write_csv;

/* `on_terminal` allows colour. */
ReportWriter *writer_named(const char *format, bool on_terminal, GError **error);

/* Of each format in turn, and then NULL. */
const char *writer_name(size_t index);

/* By the file's suffix; JSON when that names no format. */
ReportWriter *writer_for_file(const char *path);

#endif
