#include "facts.h"
#include "print.h"
#include "system.h"
#include "units.h"

/* Right-aligned by characters, since µ and ± take two bytes. */
static void print_cell(FILE *out, const char *text) {
    enum { WIDTH = 12 };
    int width = WIDTH;
    for (const char *c = text; *c; c++) width += (*c & 0xc0) == 0x80;
    fprintf(out, "%*s", width, text);
}

void harness_print_heading(FILE *out, int name_width) {
    static const char *const headings[] = {"time", "noise", "cpu time", "items", "bytes", "of copy", NULL};
    const char *separator = "";
    for (const harness_fact *fact = harness_facts(); fact->key; fact++) {
        if (!fact->value) continue;
        fprintf(out, "%s%s", separator, fact->value);
        separator = " · ";
    }
    fprintf(out, "\n\n%-*s", name_width, "benchmark");
    for (const char *const *heading = headings; *heading; heading++) print_cell(out, *heading);
    fputc('\n', out);
}

static void print_figures(FILE *out, const harness_result *result) {
    const protocol_finished *work = &result->outcome.finished;
    double per_second = 1e9 / result->time.median;
    char percent[32];
    print_cell(out, units_time(result->time.median).text);
    print_cell(out, units_margin(result->noise).text);
    print_cell(out, units_time(harness_has_cpu_clock() ? result->cpu_time.median : NAN).text);
    if (work->items > 0 || work->bytes > 0)
        print_cell(out, work->items > 0 ? units_rate(work->items * per_second, "/s").text : "");
    if (work->bytes <= 0) return;
    print_cell(out, units_rate(work->bytes * per_second, "B/s").text);
    if (work->copy_per_second <= 0) return;
    snprintf(percent, sizeof percent, "%.0f%%", 100 * work->bytes * per_second / work->copy_per_second);
    print_cell(out, percent);
}

void harness_print_row(FILE *out, const harness_result *result, int name_width) {
    uint64_t ending = result->outcome.finished.ending;
    fprintf(out, "%-*s", name_width, result->item->name);
    if (ending == ENDING_MEASURED)
        print_figures(out, result);
    else
        fprintf(out, "  %s: %s", ending == ENDING_SKIPPED ? "skipped" : "FAILED", result->outcome.reason);
    fputc('\n', out);
    fflush(out);
}
