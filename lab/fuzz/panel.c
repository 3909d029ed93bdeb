#include "fuzz/panel.h"

#include "base/files.h"
#include "base/parallel.h"
#include "fuzz/survey.h"

#include <string.h>

enum { LEVELS_OF_ONE = 4, MOST_COMPILERS = 64 };

static const char *const usual_compilers[] = {"gcc", "clang", NULL};

char **fuzz_command_parse(const char *text, const char *option, GError **error) {
    char **words = NULL;
    if (strchr(text, '/') && files_is_executable(text)) { /* its path may have spaces */
        words = g_strdupv((char *[]){(char *)text, NULL});
    } else if (!g_shell_parse_argv(text, NULL, &words, NULL)) {
        lab_fail(error, "%s \"%s\": write a command and its flags, with every quote closed", option, text);
        return NULL;
    }
    if (strchr(words[0], '/') && !g_path_is_absolute(words[0])) {
        g_autofree char *relative = words[0];
        words[0] = files_absolute(relative + (g_str_has_prefix(relative, "./") ? 2 : 0));
    }
    g_autofree char *found = g_find_program_in_path(words[0]);
    if (found) return words;
    lab_fail(error, "%s: %s is %s", option, words[0],
             strchr(words[0], '/') ? "not a program that can be run" : "not installed, or not on PATH");
    g_strfreev(words);
    return NULL;
}

static bool is_level(const char *word) { return g_str_has_prefix(word, "-O"); }

static const char *level_of(char *const *argv) {
    const char *level = NULL;
    for (; *argv; argv++)
        if (is_level(*argv)) level = *argv;
    return level;
}

/* `level` may be NULL, for none. */
static char **at_level(char *const *argv, const char *level) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (; *argv; argv++)
        if (!is_level(*argv)) g_strv_builder_add(builder, *argv);
    if (level) g_strv_builder_add(builder, level);
    return g_strv_builder_end(builder);
}

static void contestant_free(Contestant *contestant) {
    fuzz_build_free(contestant->build);
    g_free(contestant->name);
    g_free(contestant->is_risky);
    g_free(contestant->version);
    g_free(contestant);
}

void panel_free(Panel *panel) {
    g_ptr_array_unref(panel->contestants);
    g_ptr_array_unref(panel->referees);
    g_hash_table_unref(panel->lacking);
    g_free(panel);
}

typedef struct {
    const FuzzWorkshop *workshop;
    GPtrArray *commands; /* GStrv */
    Ability abilities[MOST_COMPILERS];
    Panel *panel;
} Selection;

static void selection_clear(Selection *selection) {
    for (guint i = 0; i < selection->commands->len; i++) g_strfreev(selection->abilities[i].argv);
    g_ptr_array_unref(selection->commands);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

static bool parse_commands(GPtrArray *commands, char *const *typed, GError **error) {
    for (char *const *text = typed ? typed : (char *const *)usual_compilers; *text; text++) {
        char **words = fuzz_command_parse(*text, "--cc", typed ? error : NULL);
        if (!words && typed) return false;
        if (words) g_ptr_array_add(commands, words);
        if (commands->len == MOST_COMPILERS && text[1])
            return lab_fail(error, "--cc: give at most %d compilers", MOST_COMPILERS);
    }
    return commands->len || parse_commands(commands, (char *[]){(char *)"cc", NULL}, error);
}

static bool blame(char *const *argv, GError **error) {
    g_autofree char *name = fuzz_words_text((const char *const *)argv);
    g_prefix_error(error, "%s: ", name);
    return false;
}

static bool survey_one(guint index, void *data, GError **error) {
    Selection *selection = data;
    char **argv = selection->commands->pdata[index];
    return survey_compiler(selection->workshop, (const char *const *)argv, &selection->abilities[index], error) ||
           blame(argv, error);
}

static bool choose_features(Selection *selection, FuzzFeatures wanted, GError **error) {
    Panel *panel = selection->panel;
    panel->features = wanted ? wanted : G_MAXUINT64;
    for (guint i = 0; i < selection->commands->len; i++) {
        FuzzFeatures had = selection->abilities[i].features;
        panel->features &= had;
        if (!(wanted & ~had)) continue;
        g_autofree char *missing = fuzz_features_text(wanted & ~had);
        lab_fail(error, "--features has %s, which it cannot build or this machine cannot run", missing);
        return blame(selection->commands->pdata[i], error);
    }
    for (guint i = 0; i < selection->commands->len; i++)
        if (!survey_headers(selection->workshop, &selection->abilities[i], panel->features, panel->lacking, error))
            return blame(selection->commands->pdata[i], error);
    return true;
}

/* A NULL `level` leaves the flags as they are. */
static Contestant *contestant_new(const Selection *selection, const Ability *ability, const char *level) {
    FuzzFeatures features = selection->panel->features;
    g_auto(GStrv) named = level ? at_level(ability->argv, level) : g_strdupv(ability->argv);
    g_auto(GStrv) bare = at_level(named, NULL), argv = ability_enable(ability, (const char *const *)named, features);
    g_autofree char *compiler = fuzz_words_text((const char *const *)bare);
    Contestant contestant = {fuzz_words_text((const char *const *)named), g_intern_string(compiler), NULL,
                             fuzz_build_new(selection->workshop, (const char *const *)argv, features),
                             g_new0(atomic_bool, fuzz_operation_count())};
    return g_memdup2(&contestant, sizeof contestant);
}

static void enter(const Selection *selection, const Ability *ability) {
    GPtrArray *contestants = selection->panel->contestants;
    const char *given = level_of(ability->argv);
    bool is_alone = selection->commands->len == 1;
    if (given) g_ptr_array_add(contestants, contestant_new(selection, ability, NULL));
    if (given && !is_alone) return;
    const char *const *levels = is_alone                       ? (const char *[]){"-O0", "-O2", "-O3", "-O1", NULL}
                                : selection->panel->is_control ? (const char *[]){"-O2", NULL}
                                                               : (const char *[]){"-O0", "-O2", NULL};
    for (; *levels && !(is_alone && contestants->len == LEVELS_OF_ONE); levels++)
        if (g_strcmp0(*levels, given) != 0) g_ptr_array_add(contestants, contestant_new(selection, ability, *levels));
}

static void add_referees(const Selection *selection) {
    for (const char *const *name = usual_compilers; *name && !*selection->workshop->runner; name++) {
        g_autofree char *path = g_find_program_in_path(*name);
        bool takes_part = false;
        for (guint i = 0; i < selection->panel->contestants->len; i++)
            takes_part |= g_str_equal(panel_at(selection->panel, i)->compiler, *name);
        Ability ability = {.argv = (char *[]){(char *)*name, NULL}};
        if (path && !takes_part)
            g_ptr_array_add(selection->panel->referees, contestant_new(selection, &ability, "-O1"));
    }
}

static bool prepare_one(guint index, void *data, GError **error) {
    Contestant *contestant = ((Panel *)data)->contestants->pdata[index];
    FuzzBuild *build = contestant->build;
    if (fuzz_build_prepare(build, error))
        return (contestant->version = fuzz_compiler_version(fuzz_build_workshop(build), fuzz_build_argv(build), error));
    g_prefix_error(error, "%s: ", contestant->name);
    return false;
}

Panel *panel_new(const FuzzWorkshop *workshop, const PanelRequest *request, GError **error) {
    g_autoptr(Panel) panel = g_new0(Panel, 1);
    panel->contestants = g_ptr_array_new_with_free_func((GDestroyNotify)contestant_free);
    panel->referees = g_ptr_array_new_with_free_func((GDestroyNotify)contestant_free);
    panel->lacking = g_hash_table_new(NULL, NULL);
    g_auto(Selection) selection = {workshop, g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                                   .panel = panel};
    GPtrArray *commands = selection.commands;
    if (!parse_commands(commands, request->compilers, error) ||
        !parallel_for(commands->len, request->jobs, survey_one, &selection, error) ||
        !choose_features(&selection, request->features, error))
        return NULL;
    panel->is_control = commands->len > 1;
    for (guint i = 1; i < commands->len; i++) panel->is_control &= g_strv_equal(commands->pdata[0], commands->pdata[i]);
    for (guint i = 0; i < commands->len; i++) enter(&selection, &selection.abilities[i]);
    add_referees(&selection);
    return parallel_for(panel->contestants->len, request->jobs, prepare_one, panel, error) ? g_steal_pointer(&panel)
                                                                                           : NULL;
}
