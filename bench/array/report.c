#include "report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double over_peer(const row *r) { return r->peer_ns / r->ns; }

static int worst_first(const void *a, const void *b) {
    return (over_peer(a) > over_peer(b)) - (over_peer(a) < over_peer(b));
}

typedef struct {
    double rows, behind, peer_logs, loop_rows, loop_logs;
} score;

/* A null `file` takes every family, and an `n` of 0 every size. */
static score score_of(const row *rows, size_t count, const char *file, size_t n) {
    score s = {0};
    for (const row *r = rows; r < rows + count; r++) {
        if ((file && strcmp(file, r->routine->file) != 0) || (n && n != r->n)) continue;
        s.rows++, s.behind += over_peer(r) < 0.95, s.peer_logs += log(over_peer(r));
        if (!isnan(r->loop_ns)) s.loop_rows++, s.loop_logs += log(r->loop_ns / r->ns);
    }
    return s;
}

static void print_family(const row *rows, size_t count, const char *file, const size_t *sizes, size_t size_count) {
    if (score_of(rows, count, file, 0).rows == 0) return;
    const char *name = file ? basename(file) : "all";
    printf("%-12.*s", (int)strcspn(name, "."), name);
    for (size_t k = 0; k <= size_count; k++) {
        score s = score_of(rows, count, file, k < size_count ? sizes[k] : 0);
        printf(" | %5.2f %5.2f %4.0f%%", exp(s.loop_logs / s.loop_rows), exp(s.peer_logs / s.rows),
               100 * s.behind / s.rows);
    }
    puts("");
}

static void print_summary(const row *rows, size_t count, const size_t *sizes, size_t size_count) {
    printf("%zu rows. Geometric means over the best loop and over the best peer, and the rows below 0.95x a peer:\n\n",
           count);
    printf("%-12s", "family");
    for (size_t k = 0; k < size_count; k++) printf(" | %17zu", sizes[k]);
    printf(" | %17s\n", "all");
    for (size_t i = 0; i < routine_count; i++)
        if (i == 0 || strcmp(routines[i].file, routines[i - 1].file) != 0)
            print_family(rows, count, routines[i].file, sizes, size_count);
    print_family(rows, count, NULL, sizes, size_count);
}

static void print_time(double ns) { isnan(ns) ? printf(" %11s", "-") : printf(" %11.1f", ns); }

void report(row *rows, size_t count, const size_t *sizes, size_t size_count) {
    qsort(rows, count, sizeof *rows, worst_first);
    print_summary(rows, count, sizes, size_count);
    printf("\n%-34s %-6s %8s %-7s %6s %11s %11s %11s %11s %11s  %s\n", "routine", "isa", "n", "aligned", "ratio",
           "lane ns", "peer ns", "loop ns", "limit ns", "MKL ns", "peer");
    for (const row *r = rows; r < rows + count; r++) {
        printf("%-34s %-6s %8zu %-7s %6.2f", r->routine->name, lane_isa_name(r->isa), r->n, r->offset ? "no" : "yes",
               over_peer(r));
        const double times[] = {r->ns, r->peer_ns, r->loop_ns, r->limit_ns, r->mkl_ns};
        for (size_t k = 0; k < sizeof times / sizeof *times; k++) print_time(times[k]);
        printf("  %s\n", r->peer);
    }
}
