#include "fuzz/survey.h"

#include "base/files.h"
#include "base/signals.h"

static double patience(const FuzzWorkshop *workshop) { return MAX(workshop->timeout, 3 * FUZZ_USUAL_TIMEOUT); }

static bool ask_machine(const FuzzWorkshop *workshop, const char *const *argv, FuzzFeatures *features, GError **error) {
    g_autofree char *source = fuzz_features_probe();
    g_autoptr(FuzzDesk) desk = fuzz_desk_new(workshop, error);
    g_autoptr(FuzzCall) compiled = desk ? fuzz_compile(workshop, argv, source, desk, patience(workshop), error) : NULL;
    if (!compiled || !fuzz_call_succeeded(compiled, "it builds no program", error)) return false;
    g_autoptr(FuzzCall) run = fuzz_execute(workshop, desk, NULL, patience(workshop), *workshop->runner ? error : NULL);
    if (!signals_carry_on(run || !*workshop->runner ? error : NULL)) return false;
    if (*workshop->runner && !(run && fuzz_call_succeeded(run, "its programs fail under --runner", error)))
        return false;
    if (!run || run->status || !fuzz_features_parse(g_strchomp(run->output), features, NULL))
        return lab_fail(error, "its programs do not run here; a cross compiler needs --runner, such as qemu-aarch64");
    *features |= fuzz_features_all(FUZZ_ANY_MACHINE);
    return true;
}

/* An emulator seldom knows where the other machine's libraries are. */
static bool find_runnable(const FuzzWorkshop *workshop, Ability *ability, FuzzFeatures *features, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (ask_machine(workshop, (const char *const *)ability->argv, features, &cause)) return true;
    g_auto(GStrv) linked = fuzz_words_join((const char *const *)ability->argv, (const char *[]){"-static", NULL});
    if (!*workshop->runner || !ask_machine(workshop, (const char *const *)linked, features, NULL)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    g_strfreev(ability->argv);
    ability->argv = g_steal_pointer(&linked);
    return true;
}

static char *preprocess(const FuzzWorkshop *workshop, char *const *argv, const char *source, const char *flag,
                        GError **error) {
    g_autoptr(FuzzDesk) desk = fuzz_desk_new(workshop, error);
    g_autofree char *file = desk ? g_build_filename(desk, "probe.c", NULL) : NULL;
    if (!file || !files_save(file, source, error)) return NULL;
    g_autoptr(FuzzCall) call =
        fuzz_call(workshop, patience(workshop), error, (const char *const *)argv, "-E", flag, file, NULL);
    return call && fuzz_call_succeeded(call, "it does not preprocess", error) ? g_steal_pointer(&call->output) : NULL;
}

/* 0 if it refuses the flags. */
static FuzzFeatures features_with(const FuzzWorkshop *workshop, const Ability *ability, FuzzFeatures wanted,
                                  GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) enabled = ability_enable(ability, (const char *const *)ability->argv, wanted);
    g_strv_builder_addv(builder, (const char **)enabled);
    for (char **word = ability->argv; *word; word++)
        if (g_str_has_prefix(*word, "-mno-")) g_strv_builder_add(builder, *word);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *macros = preprocess(workshop, argv, "int probe;\n", "-dM", error);
    return macros ? fuzz_features_of_build(macros, (const char *const *)argv) : 0;
}

static bool names_a_processor(char *const *argv) {
    for (; *argv; argv++)
        if (g_str_has_prefix(*argv, "-march=") || g_str_has_prefix(*argv, "-mcpu=")) return true;
    return false;
}

bool survey_compiler(const FuzzWorkshop *workshop, const char *const *argv, Ability *ability, GError **error) {
    FuzzFeatures runnable = 0;
    *ability = (Ability){.argv = g_strdupv((char **)argv)};
    if (!find_runnable(workshop, ability, &runnable, error)) return false;
    g_autoptr(GError) cause = NULL;
    ability->features = ability->unasked = features_with(workshop, ability, 0, &cause);
    if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (ability->unasked & ~runnable) {
        g_autofree char *excess = fuzz_features_text(ability->unasked & ~runnable);
        return lab_fail(error, "its flags turn on %s, which %s cannot run", excess,
                        *workshop->runner ? "the runner" : "this CPU");
    }
    if (names_a_processor(ability->argv)) return true;
    FuzzFeatures at_once = features_with(workshop, ability, runnable, NULL);
    for (FuzzFeatures one = 1; one && !at_once; one <<= 1) /* an old compiler does not know every flag */
        if (one & runnable & ~ability->features) ability->features |= features_with(workshop, ability, one, NULL);
    ability->features = (ability->features | at_once) & runnable;
    return signals_carry_on(error);
}

char **ability_enable(const Ability *ability, const char *const *argv, FuzzFeatures features) {
    g_auto(GStrv) flags = features & ~ability->unasked ? fuzz_features_flags(features) : NULL;
    return fuzz_words_join(argv, (const char *const *)flags);
}

bool survey_headers(const FuzzWorkshop *workshop, const Ability *ability, FuzzFeatures features, GHashTable *lacking,
                    GError **error) {
    g_auto(GStrv) argv = ability_enable(ability, (const char *const *)ability->argv, features);
    g_autofree char *prelude = fuzz_print_prelude(features), *text = preprocess(workshop, argv, prelude, "-dD", error);
    if (text) fuzz_operations_lacking(features, text, lacking);
    return text;
}
