#include "fuzz/reduce/flags.h"

static FuzzFeatures feature_of_flag(const char *word) {
    for (FuzzFeatures rest = fuzz_features_all(FUZZ_X86) | fuzz_features_all(FUZZ_ARM); rest; rest &= rest - 1) {
        g_auto(GStrv) flags = fuzz_features_flags(rest & -rest);
        if (flags[0] && !flags[1] && g_str_equal(flags[0], word)) return rest & -rest;
    }
    return 0;
}

FuzzFeatures flags_features(const char *const *argv) {
    FuzzFeatures features = 0;
    for (; *argv; argv++) features |= feature_of_flag(*argv);
    return fuzz_features_with_implied(features);
}

char **flags_replaced(const char *const *argv, FuzzFeatures features) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (; *argv; argv++)
        if (!feature_of_flag(*argv)) g_strv_builder_add(words, *argv);
    g_auto(GStrv) flags = fuzz_features_flags(features);
    g_strv_builder_addv(words, (const char **)flags);
    return g_strv_builder_end(words);
}

typedef struct {
    const Fault *fault;
    Exhibit *exhibit;
    const char *source;
    Reduction *reduction;
    GError **error;
} Cut;

/* One side's go at the case. */
typedef struct {
    char **argv;
    FuzzDesk *program;
    FuzzResult *result;
} Trial;

static void trial_clear(Trial *trial) {
    g_strfreev(trial->argv);
    g_clear_pointer(&trial->program, fuzz_desk_free);
    g_clear_pointer(&trial->result, fuzz_result_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

typedef enum { QUICKLY, EXACTLY } Manner;

static bool try_side(const Cut *cut, const FuzzBuild *build, FuzzFeatures features, Manner manner, Trial *trial) {
    const FuzzWorkshop *workshop = fuzz_build_workshop(build);
    if (*cut->error || !(trial->program = fuzz_desk_new(workshop, cut->error))) return false;
    trial->argv = flags_replaced(fuzz_build_argv(build), features);
    const char *const *argv = (const char *const *)trial->argv;
    g_autoptr(FuzzCall) compiled =
        manner == QUICKLY ? fuzz_build_quickly(build, argv, cut->source, trial->program, cut->error)
                          : fuzz_compile(workshop, argv, cut->source, trial->program, workshop->timeout, cut->error);
    return (trial->result = fuzz_outcome(workshop, compiled, trial->program, cut->error));
}

static void keep(Trial *trial, MiscompileSide *side, FuzzDesk **program, FuzzResult **result) {
    side->argv = g_steal_pointer(&trial->argv);
    *program = g_steal_pointer(&trial->program);
    g_clear_pointer(result, fuzz_result_free);
    *result = g_steal_pointer(&trial->result);
}

/* A quick trial takes the good side's result as known. An exact one that shows the fault is kept. */
static bool shows_with(const Cut *cut, FuzzFeatures features, Manner manner) {
    const ReduceRequest *request = cut->fault->request;
    Exhibit *exhibit = cut->exhibit;
    g_auto(Trial) good = {0};
    g_auto(Trial) bad = {0};
    if (!try_side(cut, request->bad, features, manner, &bad) ||
        !fault_shows(cut->fault, &(Exhibit){.good = exhibit->good, .bad = bad.result}))
        return false;
    if (manner == QUICKLY) return true;
    if (request->good && !(try_side(cut, request->good, features, manner, &good) &&
                           fault_shows(cut->fault, &(Exhibit){.good = good.result, .bad = bad.result})))
        return false;
    /* If the good side changes its answer, the fault is another. */
    if (request->good && fuzz_result_ran(bad.result) && !fuzz_result_equal(good.result, exhibit->good)) return false;
    if (!request->good) good.argv = g_strdupv(bad.argv);
    Reduction *reduction = cut->reduction;
    keep(&good, &reduction->miscompile->good, &reduction->good_program, &exhibit->good);
    keep(&bad, &reduction->miscompile->bad, &reduction->bad_program, &exhibit->bad);
    return true;
}

static FuzzFeatures lowest_features(FuzzFeatures features, int count) {
    FuzzFeatures rest = features;
    while (count-- > 0) rest &= rest - 1;
    return features ^ rest;
}

/* A fault may need instructions that the source does not name. Halving finds the last feature that it needs, and
   that one is enough more often than not. */
static FuzzFeatures with_needed(const Cut *cut, FuzzFeatures needed, FuzzFeatures spare) {
    while (spare) {
        int too_few = 0, enough = __builtin_popcountll(spare);
        while (enough - too_few > 1) {
            int middle = (too_few + enough) / 2;
            *(shows_with(cut, needed | lowest_features(spare, middle), QUICKLY) ? &enough : &too_few) = middle;
        }
        needed =
            fuzz_features_with_implied(needed | (lowest_features(spare, enough) ^ lowest_features(spare, too_few)));
        spare = lowest_features(spare, too_few) & ~needed;
        if (spare && shows_with(cut, needed, QUICKLY)) break;
    }
    return needed;
}

bool flags_cut(const Fault *fault, Exhibit *exhibit, Reduction *reduction, bool *shows, GError **error) {
    g_autoptr(GError) trouble = NULL;
    g_autofree char *source = fuzz_print_case(exhibit->test, FUZZ_PLAIN);
    Cut cut = {fault, exhibit, source, reduction, &trouble};
    FuzzFeatures needed = fuzz_features_with_implied(fuzz_test_needs(exhibit->test));
    FuzzFeatures spare = flags_features(fuzz_build_argv(fault->request->bad)) & ~needed;
    FuzzFeatures all = needed | spare, fewest = needed;
    if (spare && !shows_with(&cut, needed, QUICKLY))
        fewest = shows_with(&cut, all, QUICKLY) ? with_needed(&cut, needed, spare) : all;
    *shows = shows_with(&cut, fewest, EXACTLY) || (fewest != all && shows_with(&cut, all, EXACTLY));
    if (!trouble) return true;
    g_propagate_error(error, g_steal_pointer(&trouble));
    return false;
}
