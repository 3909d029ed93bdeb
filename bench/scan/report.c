#include "report.h"

#include <harness/units.h>
#include <lane/isa.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* One way of running liblane, and what it is held against. fmin passes over the NAN of a peer that did not run. */
typedef struct {
    const heat *of;
    lane_isa isa;
    int threads;
    double lane, highway, highway_zen4, loop, tbb, limit;
} row;

static double best_peer(const row *r) { return fmin(fmin(r->highway, r->highway_zen4), fmin(r->loop, r->tbb)); }

static size_t add_rows(row *rows, const heat *h, int threads) {
    const double *ns = h->ns, limit = fmin(ns[RUNNER_COPY], ns[RUNNER_STREAM]);
    const lane_isa best = lane_isa_in_use();
    const row all[] = {
        {h, best, 1, ns[RUNNER_LANE], ns[best == LANE_ISA_AVX2 ? RUNNER_HIGHWAY_AVX2 : RUNNER_HIGHWAY_DL],
         ns[RUNNER_HIGHWAY_ZEN4], ns[RUNNER_LOOP], NAN, limit},
        {h, LANE_ISA_AVX2, 1, ns[RUNNER_LANE_AVX2], ns[RUNNER_HIGHWAY_AVX2], NAN, ns[RUNNER_LOOP], NAN, limit},
        {h, best, threads, ns[RUNNER_LANE_POOL], NAN, NAN, ns[RUNNER_LOOP], ns[RUNNER_TBB],
         fmin(ns[RUNNER_COPY_POOL], ns[RUNNER_STREAM_POOL])}};
    size_t count = 0;
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        if (!isnan(all[i].lane)) rows[count++] = all[i];
    return count;
}

static double over_highway_dl(const row *r) { return r->isa == LANE_ISA_AVX512 ? r->highway / r->lane : NAN; }
static double over_highway(const row *r) { return fmin(r->highway, r->highway_zen4) / r->lane; }
static double over_highway_512(const row *r) { return r->isa == LANE_ISA_AVX512 ? over_highway(r) : NAN; }
static double over_highway_avx2(const row *r) { return r->isa == LANE_ISA_AVX2 ? over_highway(r) : NAN; }
static double over_loop(const row *r) { return r->threads == 1 ? r->loop / r->lane : NAN; }
static double scan_over_tbb(const row *r) { return r->of->beyond_cache && r->of->r->is_scan ? r->tbb / r->lane : NAN; }
static double select_over_tbb(const row *r) {
    return r->of->beyond_cache && !r->of->r->is_scan ? r->tbb / r->lane : NAN;
}
static double of_limit(const row *r) {
    return r->of->beyond_cache && r->isa == lane_isa_in_use() ? r->limit / r->lane : NAN;
}
static double of_limit_alone(const row *r) { return r->threads == 1 ? of_limit(r) : NAN; }
static double of_limit_pooled(const row *r) { return r->threads > 1 ? of_limit(r) : NAN; }
static double packed_over_split(const row *r) {
    return r->threads > 1 ? r->of->ns[RUNNER_LANE_POOL_SPLIT] / r->lane : NAN;
}

static const struct {
    const char *name;
    double (*ratio)(const row *r);
} summaries[] = {{"AVX-512 over Highway's AVX3_DL", over_highway_dl},
                 {"AVX-512 over Highway's faster target", over_highway_512},
                 {"AVX2 over Highway's AVX2", over_highway_avx2},
                 {"both over Highway's faster target", over_highway},
                 {"one thread over a branchless loop", over_loop},
                 {"beyond the cache: scan over oneTBB", scan_over_tbb},
                 {"beyond the cache: select over oneTBB", select_over_tbb},
                 {"beyond the cache: one thread, of limit", of_limit_alone},
                 {"beyond the cache: pool, of limit", of_limit_pooled},
                 {"packed over split tile state", packed_over_split}};

static void print_case(const row *r) {
    printf("%-24s 2^%-2d %3d%% %-8s %2d", r->of->r->name, r->of->log_n, r->of->percent, lane_isa_name(r->isa),
           r->threads);
}

static void print_summary(const char *name, double (*ratio)(const row *r), const row *rows, size_t count) {
    const row *worst = NULL;
    double logs = 0, cases = 0;
    for (const row *r = rows; r < rows + count; r++) {
        if (isnan(ratio(r))) continue;
        logs += log(ratio(r)), cases++;
        if (!worst || ratio(r) < ratio(worst)) worst = r;
    }
    printf("%-40s", name);
    if (worst) {
        printf("%7.2fx %6.2fx  ", exp(logs / cases), ratio(worst));
        print_case(worst);
    }
    puts(worst ? "" : " unavailable");
}

/* The µ is two bytes wide. */
static void print_time(double ns) {
    printf(" %*s", 9 + (ns >= 999.5 && ns < 999500), isnan(ns) ? "-" : units_time(ns).text);
}

static int worst_first(const void *a, const void *b) {
    double first = best_peer(a) / ((const row *)a)->lane, second = best_peer(b) / ((const row *)b)->lane;
    return (first > second) - (first < second);
}

void report(const heat *heats, size_t count, int threads) {
    row *rows = malloc(3 * count * sizeof *rows);
    if (!rows) abort();
    size_t filled = 0;
    for (size_t i = 0; i < count; i++) filled += add_rows(rows + filled, &heats[i], threads);
    qsort(rows, filled, sizeof *rows, worst_first);

    printf("\n%-40s%8s %7s\n", "speed of liblane", "geomean", "worst");
    for (size_t i = 0; i < sizeof summaries / sizeof *summaries; i++)
        print_summary(summaries[i].name, summaries[i].ratio, rows, filled);

    printf("\n%-24s %-4s %4s %-11s %7s %9s %9s %9s %9s %9s %9s %8s\n", "routine", "n", "kept", "isa threads", "ratio",
           "liblane", "Highway", "AVX3_ZEN4", "loop", "oneTBB", "limit", "of limit");
    for (const row *r = rows; r < rows + filled; r++) {
        print_case(r);
        printf(" %6.2fx", best_peer(r) / r->lane);
        const double times[] = {r->lane, r->highway, r->highway_zen4, r->loop, r->tbb, r->limit};
        for (size_t i = 0; i < sizeof times / sizeof *times; i++) print_time(times[i]);
        printf(" %7.0f%%\n", 100 * r->limit / r->lane);
    }
    free(rows);
}
