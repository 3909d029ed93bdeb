/* Races every array routine against its peers.
 *
 * A peer is a shared library that has some of liblane's functions under liblane's names. peers.cmake builds them as
 * NAME.ISA.so; another build of liblane can be one too. */
#include "maths/rows.h"
#include "race.h"
#include "report.h"
#include "turns.h"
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

enum { EXIT_TROUBLE = 2, MOST_SIZES = 32, MOST_PEERS = MOST_RIVALS - 1 };

typedef struct {
    const char *filter, *isa, *peers;
    size_t sizes[MOST_SIZES], size_count, every;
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

static options parse_options(int argc, char **argv) {
    static const struct option known[] = {{"filter", required_argument, NULL, 'f'},
                                          {"isa", required_argument, NULL, 'i'},
                                          {"n", required_argument, NULL, 'n'},
                                          {"scalar", required_argument, NULL, 's'},
                                          {"peers", required_argument, NULL, 'p'},
                                          {"every", required_argument, NULL, 'e'},
                                          {NULL, 0, NULL, 0}};
    options o = {"*", "*", NULL, {7, 128, 3079, 65536, 1 << 24}, 5, 1, 7};
    size_t sizes_given = 0;
    for (int letter; (letter = getopt_long(argc, argv, "", known, NULL)) != -1 || optind < argc;) {
        switch (letter) {
        case 'f': o.filter = optarg; break;
        case 'i': o.isa = optarg; break;
        case 'p': o.peers = optarg; break;
        case 's': o.scalar = strtod(optarg, NULL); break;
        case 'e':
            if (!(o.every = strtoull(optarg, NULL, 0))) errx(EXIT_TROUBLE, "--every takes a count above 0");
            break;
        case 'n':
            if (sizes_given == MOST_SIZES || !(o.sizes[sizes_given++] = strtoull(optarg, NULL, 0)))
                errx(EXIT_TROUBLE, "--n takes a count above 0, up to %d times", MOST_SIZES);
            o.size_count = sizes_given;
            break;
        default:
            errx(EXIT_TROUBLE,
                 "options: --filter GLOB, --isa GLOB, --n COUNT (repeatable), --every NTH, --scalar VALUE, "
                 "--peers GLOB");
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

static void enter_time(row *result, const char *name, double ns) {
    if (strcmp(name, "mkl") == 0) {
        result->mkl_ns = ns;
        return;
    }
    if (fnmatch("@(gcc|clang|libm)", name, FNM_EXTMATCH) == 0) result->loop_ns = fmin(result->loop_ns, ns);
    if (!result->peer || ns < result->peer_ns) result->peer = name, result->peer_ns = ns;
}

static row measure(row result, const field *rivals, double scalar) {
    const routine *r = result.routine;
    arguments with;
    lane_isa_restrict(1u << result.isa);
    if (!make_workload(&with, r, result.n, result.offset, scalar)) errx(EXIT_TROUBLE, "out of memory");

    char symbol[128];
    snprintf(symbol, sizeof symbol, "lane_%s", r->name);
    any_function *functions[MOST_RIVALS] = {r->entry};
    const char *names[MOST_RIVALS];
    size_t count = 1;
    for (const peer *p = rivals->peers; p < rivals->peers + rivals->count; p++) {
        any_function *function = (any_function *)dlsym(p->library, symbol);
        if (!function) continue;
        if (agrees(function, r, &with)) {
            names[count] = p->name;
            functions[count++] = function;
        } else if (!maths_row_of(r)) { /* a maths function may simply be too inexact to be a peer */
            warnx("%s and liblane disagree on %s", p->name, r->name);
            exit_status = EXIT_FAILURE;
        }
    }
    if (count == 1) return result;

    /* The limit has memory of its own, which would push the others' out of the cache. */
    race(&result.limit_ns, &(any_function *){NULL}, 1, r, &with);
    double ns[MOST_RIVALS];
    race(ns, functions, count, r, &with);
    result.ns = ns[0];
    result.loop_ns = result.mkl_ns = NAN;
    for (size_t k = 1; k < count; k++) enter_time(&result, names[k], ns[k]);
    return result;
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
        for (size_t i = 0; i < routine_count; i += o.every)
            for (lane_isa isa = 0; isa < LANE_ISA_COUNT; isa++)
                if (fields[isa].count && fnmatch(o.filter, routines[i].name, FNM_EXTMATCH) == 0)
                    rows[count++] =
                        (row){.routine = &routines[i], .isa = isa, .n = o.sizes[layout / 2], .offset = layout % 2};
        qsort(rows + first, count - first, sizeof *rows, by_type);
    }
    size_t raced = 0;
    for (size_t i = 0; i < count; i++) {
        rows[raced] = measure(rows[i], &fields[rows[i].isa], o.scalar);
        raced += rows[raced].peer != NULL;
    }
    if (raced == 0) errx(EXIT_TROUBLE, "no routine with a peer was measured");
    report(rows, raced, o.sizes, o.size_count);
    free(rows);
    return exit_status;
}
