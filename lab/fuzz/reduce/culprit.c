/* Optimisations are turned off from the last back, and halving finds the first whose absence cures the case. */
#include "fuzz/reduce/culprit.h"

#include "base/signals.h"

#include <string.h>

/* Those that gcc can do without. Disabling others breaks it. */
#define OPTIONAL_GCC_PASSES                                                                                            \
    "tree-(?:ccp|forwprop|fre|e?vrp|dom|c?d?dce|dse|phiopt|phiprop|pre|reassoc|cunrolli?|slp|vect|e?sra|lim|ivopts|"   \
    "sccp|sink|copyprop|strlen|widening_mul|store-merging|bswap|backprop|ifcombine|e?thread|threadfull|slsr|ldist|"    \
    "unswitch|pcom|sincos|powcabs|recip|cselim|lsplit)\\d*|"                                                           \
    "rtl-(?:cse|fwprop|cprop|pre|ce|combine|late_combine|stv|dse|loop2_invariant|loop2_unroll|postreload|gcse|ree|"    \
    "cmpelim|peephole|cprop_hardreg|sched|web|rpad)\\d*"

typedef struct {
    const Miscompile *miscompile;
    const FuzzBuild *build;
    const char *source;
    FuzzDesk *desk;
} Inquiry;

typedef struct Method Method;

struct Method {
    const char *const *ask; /* flags that make the compiler list its steps */
    const char *pattern;    /* whose group is a step's name */
    void (*skip)(GStrvBuilder *flags, char *const *steps, guint first, guint end);
    const char *noun;
    bool skips_one; /* can leave out one step, and keep those after it */
};

static void limit_clang(GStrvBuilder *flags, char *const *steps G_GNUC_UNUSED, guint first, guint end G_GNUC_UNUSED) {
    g_autofree char *limit = g_strdup_printf("-opt-bisect-limit=%u", first);
    g_strv_builder_add_many(flags, "-mllvm", limit, NULL);
}

static void add_each(GStrvBuilder *flags, const char *prefix, char *const *steps, guint first, guint end) {
    for (guint i = first; i < end; i++) {
        g_autofree char *flag = g_strconcat(prefix, steps[i], NULL);
        g_strv_builder_add(flags, flag);
    }
}

static void disable_passes(GStrvBuilder *flags, char *const *steps, guint first, guint end) {
    add_each(flags, "-fdisable-", steps, first, end);
}

static void negate_flags(GStrvBuilder *flags, char *const *steps, guint first, guint end) {
    for (guint i = first; i < end; i++) add_each(flags, "-fno-", (char *[]){steps[i] + strlen("-f")}, 0, 1);
}

static const Method methods[] = {
    {(const char *const[]){"-mllvm", "-opt-bisect-limit=1000000", NULL},
     "^BISECT: running pass \\(\\d+\\) (.*?)(?: on .*)?$", limit_clang, "pass", false},
    {(const char *const[]){"-fdump-passes", NULL}, "^\\s*(" OPTIONAL_GCC_PASSES ")\\s*:\\s+ON", disable_passes, "pass",
     true},
    {(const char *const[]){"-Q", "--help=optimizers", NULL},
     "^\\s*(-f(?!no-|rtti|threadsafe|printf|fp-|signed|trapping|math-)[a-z0-9-]+)\\s+\\[enabled\\]", negate_flags,
     "flag", true},
};

static FuzzCall *compile_with(const Inquiry *inquiry, const char *const *flags) {
    g_auto(GStrv) argv = fuzz_words_join((const char *const *)inquiry->miscompile->bad.argv, flags);
    return fuzz_build_quickly(inquiry->build, (const char *const *)argv, inquiry->source, inquiry->desk, NULL);
}

/* A compiler that crashes or hangs has listed the steps up to there. */
static char **list_steps(const Inquiry *inquiry, const Method *method) {
    g_autoptr(GStrvBuilder) steps = g_strv_builder_new();
    g_autoptr(FuzzCall) call = compile_with(inquiry, method->ask);
    g_autofree char *text = call ? g_strconcat(call->output, call->log, NULL) : g_strdup("");
    g_autoptr(GRegex) regex = g_regex_new(method->pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *step = g_match_info_fetch(match, 1);
        g_strv_builder_add(steps, step);
    }
    return g_strv_builder_end(steps);
}

static char **flags_to_skip(const Method *method, char *const *steps, guint first, guint end) {
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    method->skip(flags, steps, first, end);
    return g_strv_builder_end(flags);
}

typedef enum { STILL_WRONG, CURED, BROKEN } Effect;

static Effect skipping(const Inquiry *inquiry, const Method *method, char *const *steps, guint first, guint end) {
    g_auto(GStrv) flags = flags_to_skip(method, steps, first, end);
    g_autoptr(FuzzCall) compiled = compile_with(inquiry, (const char *const *)flags);
    if (!compiled) return BROKEN;
    if (inquiry->miscompile->kind != MISCOMPILE_WRONG_CODE) return compiled->status ? STILL_WRONG : CURED;
    g_autoptr(FuzzCall) run = compiled->status ? NULL
                                               : fuzz_execute(fuzz_build_workshop(inquiry->build), inquiry->desk, NULL,
                                                              fuzz_build_patience(inquiry->build, 1), NULL);
    if (!run) return BROKEN;
    return !run->status && g_str_equal(g_strchomp(run->output), inquiry->miscompile->good.output) ? CURED : STILL_WRONG;
}

/* Sets `*ruled_out` if the fault stays with every step skipped. */
static char *follow(const Inquiry *inquiry, const Method *method, bool *ruled_out) {
    g_auto(GStrv) steps = list_steps(inquiry, method);
    guint count = g_strv_length(steps), harmless = 0, harmful = count;
    Effect of_none = count ? skipping(inquiry, method, steps, 0, count) : BROKEN;
    *ruled_out |= of_none == STILL_WRONG;
    if (of_none != CURED) return NULL;
    while (harmful - harmless > 1) {
        guint middle = (harmless + harmful) / 2;
        *(skipping(inquiry, method, steps, middle, count) == CURED ? &harmless : &harmful) = middle;
    }
    if (harmful == count && skipping(inquiry, method, steps, count, count) != STILL_WRONG) return NULL;
    g_auto(GStrv) flags = flags_to_skip(method, steps, harmless, harmful);
    g_autofree char *cure = fuzz_words_text((const char *const *)flags);
    if (!method->skips_one || skipping(inquiry, method, steps, harmless, harmful) == CURED)
        return g_strdup_printf("the %s %s; %s %s", method->noun, steps[harmless], cure,
                               method->skips_one ? "cures it" : "stops just before it");
    return g_strdup_printf("the %s %s, and others after it; %s alone does not cure it", method->noun, steps[harmless],
                           cure);
}

char *culprit_find(const Miscompile *miscompile, const FuzzTest *test, const FuzzBuild *bad) {
    g_autoptr(FuzzDesk) desk = fuzz_desk_new(fuzz_build_workshop(bad), NULL);
    if (!desk) return NULL;
    g_autofree char *source = fuzz_print_case(test, FUZZ_PLAIN);
    Inquiry inquiry = {miscompile, bad, source, desk};
    bool ruled_out = false;
    char *culprit = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(methods) && !culprit; i++) culprit = follow(&inquiry, &methods[i], &ruled_out);
    if (!culprit && ruled_out)
        culprit = g_strdup("no optional pass; that leaves the headers, the front end and instruction selection");
    if (!signals_carry_on(NULL)) g_clear_pointer(&culprit, g_free);
    return culprit;
}
