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
    Miscompile *miscompile;
    bool shows; /* with any features tried so far */
    GError **error;
} Cut;

static FuzzBuild *build_with(const FuzzBuild *build, FuzzFeatures features) {
    if (!build) return NULL;
    g_auto(GStrv) argv = flags_replaced(fuzz_build_argv(build), features);
    return fuzz_build_new(fuzz_build_workshop(build), (const char *const *)argv, features);
}

static void set_argv(MiscompileSide *side, const FuzzBuild *build) {
    g_strfreev(side->argv);
    side->argv = g_strdupv((char **)fuzz_build_argv(build));
}

/* Keeps what it finds if the fault shows. */
static bool shows_with(Cut *cut, FuzzFeatures features) {
    g_autoptr(FuzzBuild) good = build_with(cut->fault->request->good, features);
    g_autoptr(FuzzBuild) bad = build_with(cut->fault->request->bad, features);
    Fault fault = {&(ReduceRequest){.good = good, .bad = bad}, cut->fault->symptom};
    g_autoptr(Exhibit) trial = exhibit_copy(cut->exhibit);
    if (*cut->error || !fault_try_alone(&fault, trial, cut->error) || !fault_shows(&fault, trial)) return false;
    /* If the good side changes its answer, the fault is another. */
    if (good && fuzz_result_ran(trial->bad) && !fuzz_result_equal(trial->good, cut->exhibit->good)) return false;
    Exhibit before = *cut->exhibit;
    *cut->exhibit = *trial;
    *trial = before;
    set_argv(&cut->miscompile->good, good ?: bad);
    set_argv(&cut->miscompile->bad, bad);
    return cut->shows = true;
}

static FuzzFeatures lowest_features(FuzzFeatures features, int count) {
    FuzzFeatures rest = features;
    while (count-- > 0) rest &= rest - 1;
    return features ^ rest;
}

/* A fault may need instructions that the source does not name. Halving finds the last feature that it needs, and
   that one is enough more often than not. */
static void add_needed(Cut *cut, FuzzFeatures needed, FuzzFeatures spare) {
    while (spare) {
        int too_few = 0, enough = __builtin_popcountll(spare);
        while (enough - too_few > 1) {
            int middle = (too_few + enough) / 2;
            *(shows_with(cut, needed | lowest_features(spare, middle)) ? &enough : &too_few) = middle;
        }
        needed =
            fuzz_features_with_implied(needed | (lowest_features(spare, enough) ^ lowest_features(spare, too_few)));
        spare = lowest_features(spare, too_few) & ~needed;
        if (spare && shows_with(cut, needed)) return;
    }
}

bool flags_cut(const Fault *fault, Exhibit *exhibit, Miscompile *miscompile, bool *shows, GError **error) {
    g_autoptr(GError) trouble = NULL;
    Cut cut = {fault, exhibit, miscompile, false, &trouble};
    FuzzFeatures needed = fuzz_features_with_implied(fuzz_test_needs(exhibit->test));
    FuzzFeatures spare = flags_features(fuzz_build_argv(fault->request->bad)) & ~needed;
    if (!shows_with(&cut, needed) && spare && shows_with(&cut, needed | spare)) add_needed(&cut, needed, spare);
    *shows = cut.shows;
    if (!trouble) return true;
    g_propagate_error(error, g_steal_pointer(&trouble));
    return false;
}
