#include "facts.h"
#include "print.h"
#include "system.h"

#include <math.h>

static void print_string(FILE *out, const char *text) {
    if (!text) {
        fputs("null", out);
        return;
    }
    fputc('"', out);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c == '"' || *c == '\\')
            fprintf(out, "\\u%04x", *c);
        else
            fputc(*c, out);
    }
    fputc('"', out);
}

/* Zero stands for a figure that the benchmark did not give. */
static void print_figure(FILE *out, const char *key, double value) {
    if (value > 0 && isfinite(value))
        fprintf(out, ", \"%s\": %.9g", key, value);
    else
        fprintf(out, ", \"%s\": null", key);
}

static void open_entry(FILE *out, bool first, const harness_result *result) {
    fputs(first ? "\n    {\"name\": " : ",\n    {\"name\": ", out);
    print_string(out, result->item->name);
}

static void print_series(FILE *out, const char *metric, const harness_series *series, size_t count) {
    fprintf(out, ", \"metric\": \"%s\", \"unit\": \"ns\"", metric);
    print_figure(out, "mean", series->mean);
    print_figure(out, "median", series->median);
    fputs(", \"samples\": [", out);
    for (size_t i = 0; i < count; i++) fprintf(out, i ? ", %.7g" : "%.7g", series->values[i]);
    fputc(']', out);
}

static void print_result(FILE *out, bool first, const harness_result *result) {
    const protocol_finished *work = &result->outcome.finished;
    double per_second = 1e9 / result->time.median;
    open_entry(out, first, result);
    print_series(out, "time", &result->time, result->count);
    fprintf(out, ", \"clock\": \"%s\"", result->callers_clock ? "caller" : "wall");
    print_figure(out, "noise", result->noise);
    print_figure(out, "items_per_second", work->items * per_second);
    print_figure(out, "bytes_per_second", work->bytes * per_second);
    print_figure(out, "copy_share", work->copy_per_second > 0 ? work->bytes * per_second / work->copy_per_second : 0);
    fputc('}', out);
    if (!harness_has_cpu_clock()) return;
    open_entry(out, false, result);
    print_series(out, "cpu_time", &result->cpu_time, result->count);
    fputc('}', out);
}

static void print_unmeasured(FILE *out, bool first, const harness_result *result) {
    open_entry(out, first, result);
    fputs(", \"reason\": ", out);
    print_string(out, result->outcome.reason);
    fputc('}', out);
}

static void print_name(FILE *out, bool first, const harness_result *result) {
    fputs(first ? "" : ", ", out);
    print_string(out, result->item->name);
}

void harness_print_json(FILE *out, const harness_result *results, size_t count) {
    static const struct {
        const char *key;
        protocol_ending ending;
        void (*print)(FILE *out, bool first, const harness_result *result);
    } lists[] = {{"results", ENDING_MEASURED, print_result},
                 {"skipped", ENDING_SKIPPED, print_unmeasured},
                 {"failed", ENDING_FAILED, print_name},
                 {"failures", ENDING_FAILED, print_unmeasured}};

    fputs("{\n  \"lanelab\": 1,\n  \"context\": {\"sample\": \"batch\"", out);
    for (const harness_fact *fact = harness_facts(); fact->key; fact++) {
        fprintf(out, ", \"%s\": ", fact->key);
        print_string(out, fact->value);
    }
    fputc('}', out);
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) {
        fprintf(out, ",\n  \"%s\": [", lists[list].key);
        for (size_t i = 0, printed = 0; i < count; i++)
            if (results[i].outcome.finished.ending == lists[list].ending)
                lists[list].print(out, printed++ == 0, &results[i]);
        fputc(']', out);
    }
    fputs("\n}\n", out);
}
