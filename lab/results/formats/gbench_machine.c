/* Google Benchmark does not name the processor. Its clock rate changes from run to run, so the caches stand for it. */
#include "results/formats/gbench.h"

#include <string.h>

void gbench_processors(Reading *reading, double count, const char *host) {
    if (!(count > 0)) return;
    g_autofree char *machine = g_strdup_printf("%s%s%g CPUs", host ?: "", host ? ": " : "", count);
    context_set(&reading->set->context, FACT_CPU, machine);
}

void gbench_cache(Reading *reading, double level, double kibibytes) {
    enum { LONGEST_DESCRIPTION = 400 };
    const char *so_far = reading->set->context.facts[FACT_CPU];
    if (!so_far || strlen(so_far) > LONGEST_DESCRIPTION || !(level >= 2) || !(kibibytes > 0)) return;
    g_autofree char *machine = g_strdup_printf("%s, L%g %g MiB", so_far, level, kibibytes / 1024);
    context_set(&reading->set->context, FACT_CPU, machine);
}

void gbench_doubts(Reading *reading, bool scaling, bool debug) {
    if (scaling) notes_warn(&reading->set->notes, "CPU frequency scaling was on, which adds noise");
    if (debug) notes_warn(&reading->set->notes, "Google Benchmark's library was a debug build");
}

void gbench_preamble(Reading *reading, const char *line) {
    const char *rest;
    if (g_str_has_prefix(line, "Run on ("))
        gbench_processors(reading, number_read(line + strlen("Run on ("), &rest), NULL);
    if (line[0] == 'L' && g_ascii_isdigit(line[1]) && g_str_has_prefix(line + 2, " Unified "))
        gbench_cache(reading, line[1] - '0', number_read(line + strlen("L2 Unified "), &rest));
    gbench_doubts(reading, g_str_has_prefix(line, "***WARNING*** CPU scaling"),
                  g_str_has_prefix(line, "***WARNING*** Library was built as DEBUG"));
}
