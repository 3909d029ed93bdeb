/* Prints liblane's scan and select beside their peers. */
#include "peers.h"
#include "report.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: bench_scan_peers [--sizes EXPONENT,...] [--percents PERCENT,...] [ROUTINE-GLOB...]\n";

enum { MOST_VALUES = 32 };
typedef struct {
    int values[MOST_VALUES];
    size_t count;
} list;

static _Noreturn void refuse(const char *what) {
    fprintf(stderr, "cannot use \"%s\"\n%s", what, usage);
    exit(2);
}

static list parse_list(const char *text, long most) {
    list numbers = {.count = 0};
    for (const char *at = text;; at++) {
        char *end;
        long number = strtol(at, &end, 10);
        if (end == at || number < 0 || number > most || numbers.count == MOST_VALUES || (*end && *end != ','))
            refuse(text);
        numbers.values[numbers.count++] = (int)number;
        at = end;
        if (!*at) return numbers;
    }
}

static bool matches(const routine *r, const char *const *globs) {
    while (*globs && fnmatch(*globs, r->name, 0) != 0) globs++;
    return *globs != NULL;
}

int main(int argc, char **argv) {
    static const char *const usual[] = {"select_if_[if]*", "inclusive_sum_[if]*", NULL};
    list sizes = {{10, 14, 18, 22, 28}, 5}, percents = {{0, 1, 54, 100}, 4};
    int at = 1;
    for (; at < argc && argv[at][0] == '-'; at += 2) {
        const char *value = at + 1 < argc ? argv[at + 1] : "";
        if (strcmp(argv[at], "--sizes") == 0)
            sizes = parse_list(value, 40);
        else if (strcmp(argv[at], "--percents") == 0)
            percents = parse_list(value, 100);
        else
            refuse(argv[at]);
    }
    const char *const *globs = at < argc ? (const char *const *)argv + at : usual;

    lane_pool *pool = lane_pool_create(0);
    heat *heats = malloc(routine_count * sizes.count * percents.count * sizeof *heats);
    if (!pool || !heats) abort();
    size_t count = 0;
    for (size_t size = 0; size < sizes.count; size++) {
        fprintf(stderr, "timing 2^%d items\n", sizes.values[size]);
        for (const routine *r = routines; r < routines + routine_count; r++)
            for (size_t i = 0; matches(r, globs) && i < (r->is_scan ? 1 : percents.count); i++)
                heats[count++] = race(r, sizes.values[size], r->is_scan ? 100 : percents.values[i], pool);
    }
    if (count == 0) refuse(globs[0]);

#ifdef HAVE_HIGHWAY
    printf("Highway %s\n", highway_version());
#endif
#ifdef HAVE_TBB
    printf("oneTBB %s\n", tbb_version());
#endif
    report(heats, count, lane_pool_threads(pool));
    free(heats);
    lane_pool_destroy(pool);
    return 0;
}
