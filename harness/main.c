#include "print.h"
#include "serve.h"
#include "support.h"
#include "system.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int widest_name(harness_cases cases) {
    size_t widest = strlen("benchmark");
    for (size_t i = 0; i < cases.count; i++)
        if (strlen(cases.items[i].name) > widest) widest = strlen(cases.items[i].name);
    return (int)widest;
}

/* What the benchmarks print themselves goes to stderr from here on, and cannot spoil the results. */
static FILE *claim_stdout(void) {
    FILE *out = fdopen(dup(STDOUT_FILENO), "w");
    if (!out || dup2(STDERR_FILENO, STDOUT_FILENO) < 0) harness_die("standard output: %s", strerror(errno));
    return out;
}

static FILE *open_or_die(const char *path, const char *mode) {
    FILE *file = harness_open(path, mode);
    if (!file) harness_die("%s: %s", path, strerror(errno));
    return file;
}

static void close_or_die(FILE *file, const char *name) {
    if (ferror(file) | fclose(file)) harness_die("%s: %s", name, strerror(errno));
}

static void save(const char *path, const harness_result *results, size_t count) {
    FILE *file = open_or_die(path, "wb");
    harness_print_json(file, results, count);
    close_or_die(file, path);
}

static int measure(harness_cases cases, const harness_options *options, FILE *out) {
    /* A bad path is found before the wait, and an old file survives a crash. */
    if (options->output_path) fclose(open_or_die(options->output_path, "ab"));
    int status = EXIT_SUCCESS, name_width = widest_name(cases);
    if (!options->json) harness_print_heading(out, name_width);
    harness_result *results = harness_allocate(cases.count * sizeof *results);
    for (size_t i = 0; i < cases.count; i++) {
        results[i] = harness_sample(&cases.items[i], options);
        setlocale(LC_NUMERIC, "C"); /* the benchmark may have chosen decimal commas */
        if (!options->json) harness_print_row(out, &results[i], name_width);
        if (results[i].outcome.finished.ending == ENDING_FAILED) status = HARNESS_EXIT_TROUBLE;
    }
    if (options->json) harness_print_json(out, results, cases.count);
    if (options->output_path) save(options->output_path, results, cases.count);
    for (size_t i = 0; i < cases.count; i++) harness_result_clear(&results[i]);
    free(results);
    return status;
}

static int run_alone(const harness_options *options) {
    harness_cases cases = harness_cases_matching(options->filters, options->filter_count);
    if (cases.count == 0)
        harness_die(options->filter_count ? "no benchmark matches --filter; see --list" : "it has no LANE_BENCH");
    FILE *out = claim_stdout();
    int status = EXIT_SUCCESS;
    if (options->list)
        for (size_t i = 0; i < cases.count; i++) fprintf(out, "%s\n", cases.items[i].name);
    else
        status = measure(cases, options, out);
    close_or_die(out, "standard output");
    harness_cases_free(cases);
    return status;
}

int main(int argc, char **argv) {
    argv = harness_enter_system(&argc, argv);
    harness_options options = harness_parse_options(argc, argv);
    if (options.serve) harness_greet();
    for (size_t i = 0; i < options.axis_count; i++) harness_override_axis(options.axes[i]);
    int status = EXIT_SUCCESS;
    if (options.serve)
        harness_serve(&options);
    else
        status = run_alone(&options);
    free(options.filters);
    free(options.axes);
    return status;
}
