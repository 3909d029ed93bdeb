/* Prints liblane's time beside its fastest peer's, worst ratio first.
 *
 * A peer is a shared library that has some of liblane's functions under liblane's names. CMakeLists.txt builds them as
 * NAME.ISA.so; another build of liblane can be one too. */
#include "maths/rows.h"
#include "race.h"
#include "workload.h"

#include <dlfcn.h>
#include <err.h>
#include <fnmatch.h>
#include <getopt.h>
#include <glob.h>
#include <lane/isa.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_TROUBLE = 2, MOST_SIZES = 32, MOST_PEERS = MOST_RUNNERS - 2 };

typedef struct {
    const char *filter, *isa, *peers;
    size_t sizes[MOST_SIZES], size_count;
    double scalar;
} options;

typedef struct {
    char name[32];
    void *library;
} peer;

typedef struct {
    peer peers[MOST_PEERS];
    size_t count;
} field;

typedef struct {
    const routine *routine;
    lane_isa isa;
    size_t n, offset;
    double ns, limit_ns;
    runner best;
} row;

static options parse_options(int argc, char **argv) {
    static const struct option known[] = {
        {"filter", required_argument, NULL, 'f'}, {"isa", required_argument, NULL, 'i'},
        {"n", required_argument, NULL, 'n'},      {"scalar", required_argument, NULL, 's'},
        {"peers", required_argument, NULL, 'p'},  {NULL, 0, NULL, 0}};
    options o = {"*", "*", NULL, {7, 128, 3079, 65536, 1 << 24}, 5, 7};
    size_t sizes_given = 0;
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1 || optind < argc;) {
        switch (letter) {
        case 'f': o.filter = optarg; break;
        case 'i': o.isa = optarg; break;
        case 'p': o.peers = optarg; break;
        case 's': o.scalar = strtod(optarg, NULL); break;
        case 'n':
            if (sizes_given == MOST_SIZES || !(o.sizes[sizes_given++] = strtoull(optarg, NULL, 0)))
                errx(EXIT_TROUBLE, "--n takes a count above 0, up to %d times", MOST_SIZES);
            o.size_count = sizes_given;
            break;
        default:
            errx(EXIT_TROUBLE,
                 "options: --filter GLOB, --isa GLOB, --n COUNT (repeatable), --scalar VALUE, --peers GLOB");
        }
    }
    return o;
}

static field load_peers(const options *o, lane_isa isa) {
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/*.%s.so", PEER_FOLDER, lane_isa_name(isa));
    field found = {0};
    glob_t paths;
    if (glob(o->peers ? o->peers : pattern, 0, NULL, &paths) != 0) return found;
    if (paths.gl_pathc > MOST_PEERS) errx(EXIT_TROUBLE, "more than %d peers", MOST_PEERS);
    for (; found.count < paths.gl_pathc; found.count++) {
        const char *path = paths.gl_pathv[found.count], *file = basename(path);
        peer *p = &found.peers[found.count];
        snprintf(p->name, sizeof p->name, "%.*s", (int)strcspn(file, "."), file);
        p->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
        if (!p->library) errx(EXIT_TROUBLE, "%s", dlerror());
    }
    globfree(&paths);
    return found;
}

static int exit_status = EXIT_SUCCESS;

/* Fills in the times. Without a peer, the best is NaN. */
static row measure(row result, const field *rivals, double scalar) {
    const routine *r = result.routine;
    arguments with;
    if (!make_workload(&with, r, result.n, result.offset, scalar)) errx(EXIT_TROUBLE, "out of memory");
    lane_isa_restrict(1u << result.isa);

    char symbol[128];
    snprintf(symbol, sizeof symbol, "lane_%s", r->name);
    runner runners[MOST_RUNNERS] = {{"limit", NULL, 0}, {"lane", r->entry, 0}};
    size_t count = 2;
    for (const peer *p = rivals->peers; p < rivals->peers + rivals->count; p++) {
        any_function *function = (any_function *)dlsym(p->library, symbol);
        if (!function) continue;
        if (!agrees(function, r, &with)) {
            if (maths_row_of(r)) continue; /* too inexact to be a peer */
            warnx("%s and liblane disagree on %s", p->name, r->name);
            exit_status = EXIT_FAILURE;
            continue;
        }
        runners[count++] = (runner){p->name, function, 0};
    }
    /* The limit has memory of its own, which would push the others' out of the cache. */
    race(runners, 1, r, &with);
    race(runners + 1, count - 1, r, &with);

    result.limit_ns = runners[0].ns;
    result.ns = runners[1].ns;
    result.best = (runner){"none", NULL, NAN};
    for (size_t k = 2; k < count; k++)
        if (k == 2 || runners[k].ns < result.best.ns) result.best = runners[k];
    return result;
}

static double ratio_of(const row *r) { return r->best.function ? r->best.ns / r->ns : INFINITY; }

static int worst_first(const void *a, const void *b) {
    return (ratio_of(a) > ratio_of(b)) - (ratio_of(a) < ratio_of(b));
}

static void print_table(row *rows, size_t count) {
    qsort(rows, count, sizeof *rows, worst_first);
    size_t raced = 0, behind = 0;
    double log_sum = 0;
    for (; raced < count && rows[raced].best.function; raced++) {
        log_sum += log(ratio_of(&rows[raced]));
        behind += ratio_of(&rows[raced]) < 0.95;
    }
    if (raced == 0) errx(EXIT_TROUBLE, "no routine with a peer was measured");
    printf("%zu rows, geometric mean %.2fx the best peer, %zu below 0.95x\n\n", raced, exp(log_sum / (double)raced),
           behind);
    printf("%-32s %-7s %9s %-7s %7s %12s %12s %12s  %s\n", "routine", "isa", "n", "aligned", "ratio", "lane ns",
           "peer ns", "limit ns", "peer");
    for (const row *r = rows; r < rows + raced; r++)
        printf("%-32s %-7s %9zu %-7s %7.2f %12.1f %12.1f %12.1f  %s\n", r->routine->name, lane_isa_name(r->isa), r->n,
               r->offset ? "no" : "yes", ratio_of(r), r->ns, r->best.ns, r->limit_ns, r->best.name);
}

/* Routines of one type run together, so that they can share their inputs. */
static int by_type(const void *a, const void *b) {
    const routine *first = ((const row *)a)->routine, *second = ((const row *)b)->routine;
    int order = strcmp(strrchr(first->name, '_'), strrchr(second->name, '_'));
    return order ? order : strcmp(first->name, second->name);
}

int main(int argc, char **argv) {
    options o = parse_options(argc, argv);
    static field fields[LANE_ISA_COUNT];
    for (lane_isa isa = LANE_ISA_PORTABLE + 1; isa < LANE_ISA_COUNT; isa++)
        if (lane_isa_available() >> isa & 1 && fnmatch(o.isa, lane_isa_name(isa), 0) == 0)
            fields[isa] = load_peers(&o, isa);

    row *rows = calloc(2 * o.size_count * routine_count * LANE_ISA_COUNT, sizeof *rows);
    if (!rows) errx(EXIT_TROUBLE, "out of memory");
    size_t count = 0;
    for (size_t layout = 0; layout < 2 * o.size_count; layout++) {
        size_t first = count;
        for (size_t i = 0; i < routine_count; i++)
            for (lane_isa isa = 0; isa < LANE_ISA_COUNT; isa++)
                if (fields[isa].count && fnmatch(o.filter, routines[i].name, FNM_EXTMATCH) == 0)
                    rows[count++] =
                        (row){.routine = &routines[i], .isa = isa, .n = o.sizes[layout / 2], .offset = layout % 2};
        qsort(rows + first, count - first, sizeof *rows, by_type);
    }
    for (size_t i = 0; i < count; i++) rows[i] = measure(rows[i], &fields[rows[i].isa], o.scalar);
    print_table(rows, count);
    free(rows);
    return exit_status;
}
