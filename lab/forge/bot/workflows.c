/* In a template, %NAME% stands for a value, and a line that ends with #github or #gitea is for that forge alone.
 * So #here and #elsewhere are for where lanelab's own source is. */
#include "forge/bot/workflows.h"

#include "base/git.h"
#include "history/branch.h"

#include <math.h>
#include <string.h>

enum { MINUTES_TO_SET_UP = 20 };

static const char bot_template[] = {
#include "lanelab-bot.yml.inc"
};
static const char check_template[] = {
#include "lanelab-check.yml.inc"
};
static const char history_template[] = {
#include "lanelab-history.yml.inc"
};
static const char measure_template[] = {
#include "measure.yml.inc"
};
static const char install_template[] = {
#include "install.yml.inc"
};
static const char preamble_template[] = {
#include "preamble.yml.inc"
};

typedef struct {
    ForgeKind kind;
    bool source_is_here;
    GHashTable *values;
} Filler;

static gboolean append_value(const GMatchInfo *match, GString *out, gpointer values) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_string_append(out, g_hash_table_lookup(values, name));
    return FALSE;
}

static char *fill(const Filler *filler, const char *template) {
    const char *const forges[] = {"gitea", "github"}, *const sources[] = {"elsewhere", "here"};
    bool on_github = filler->kind == FORGE_GITHUB, here = filler->source_is_here;
    g_autofree char *choice = g_strdup_printf("(?m) #(%s|%s)$|^.* #(%s|%s)\n", forges[on_github], sources[here],
                                              forges[!on_github], sources[!here]);
    g_autoptr(GRegex) marks = g_regex_new(choice, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) names = g_regex_new("%([A-Z_]+)%", G_REGEX_RAW, 0, NULL);
    g_autofree char *chosen = g_regex_replace_literal(marks, template, -1, 0, "", 0, NULL);
    return g_regex_replace_eval(names, chosen, -1, 0, 0, append_value, filler->values, NULL);
}

/* Takes over `value`. */
static void set(Filler *filler, const char *name, char *value) {
    g_hash_table_insert(filler->values, (char *)name, value);
}

/* YAML's quotation, in which the runner still looks for ${{. */
static char *quoted(const char *text) {
    GString *out = g_string_new(text);
    g_string_replace(out, "'", "''", 0);
    g_string_replace(out, "${{", "${{ ''${{'' }}", 0);
    return g_string_free(g_string_append_c(g_string_prepend_c(out, '\''), '\''), FALSE);
}

static char *labels_of(const Target *target) {
    GString *list = g_string_new(NULL);
    for (char **label = target->labels; *label; label++) {
        g_autofree char *word = quoted(*label);
        g_string_append_printf(list, "%s%s", list->len ? ", " : "[", word);
    }
    return g_string_free(g_string_append_c(list, ']'), FALSE);
}

static void set_target(Filler *filler, const Target *target) {
    set(filler, "TARGET", g_strdup(target->name));
    set(filler, "LABELS", labels_of(target));
}

/* Gitea cannot make a matrix from an earlier job's output, so there each target has a job of its own. */
static void set_measuring_jobs(Filler *filler, const Policy *policy) {
    GString *jobs = g_string_new(NULL), *names = g_string_new(NULL);
    bool has_matrix = filler->kind == FORGE_GITHUB;
    for (guint i = 0; i < (has_matrix ? 1 : policy->targets->len); i++) {
        const Target *target = policy->targets->pdata[i];
        char *name = g_strconcat("measure", has_matrix ? NULL : "-", target->name, NULL);
        g_string_append_printf(names, "%s%s", i ? ", " : "", name);
        set(filler, "JOB", name);
        set_target(filler, target);
        g_autofree char *job = fill(filler, measure_template);
        g_string_append(jobs, job);
    }
    set(filler, "MEASURE", g_string_free(g_string_truncate(jobs, jobs->len - 1), FALSE));
    set(filler, "MEASURE_JOBS", g_string_free(names, FALSE));
}

static void set_values(Filler *filler, const Settings *settings, const Policy *policy, const char *top,
                       const char *source) {
    g_autofree char *folder = g_strconcat(".", settings->root + strlen(top), NULL);
    bool on_github = filler->kind == FORGE_GITHUB;
    set(filler, "SOURCE", source ? quoted(source) : g_strdup("${{ vars.LANELAB_SOURCE }}"));
    set(filler, "FOLDER", quoted(folder));
    set(filler, "BRANCH", quoted(branch_of_project(settings)));
    set(filler, "RUNNER", on_github ? g_strdup(USUAL_RUNNER) : labels_of(policy->targets->pdata[0]));
    set(filler, "MINUTES", g_strdup_printf("%.0f", ceil(policy->limits.seconds / 60) + MINUTES_TO_SET_UP));
    set(filler, "PREAMBLE", g_strchomp(fill(filler, preamble_template)));
    set(filler, "BUILD", g_strdup("scripts/build-quickly"));
    set(filler, "INSTALL_QUICKLY", g_strchomp(fill(filler, install_template)));
    set(filler, "BUILD", g_strdup("./run --version\n          echo \"$PWD/build/bin\""));
    set(filler, "INSTALL", g_strchomp(fill(filler, install_template)));
    set_measuring_jobs(filler, policy);
    set_target(filler, policy->targets->pdata[0]);
}

/* Gitea runs those in .github only while .gitea has none, so a project's own must not be put out of work. */
static char *folder_for(ForgeKind kind, const char *top) {
    g_autofree char *of_github = g_build_filename(top, ".github/workflows", NULL);
    g_autofree char *of_gitea = g_build_filename(top, ".gitea/workflows", NULL);
    bool uses_gitea = kind == FORGE_GITEA &&
                      (g_file_test(of_gitea, G_FILE_TEST_IS_DIR) || !g_file_test(of_github, G_FILE_TEST_IS_DIR));
    return g_strdup(uses_gitea ? of_gitea : of_github);
}

static void workflow_free(gpointer data) {
    Workflow *workflow = data;
    g_free(workflow->path);
    g_free(workflow->text);
    g_free(workflow);
}

static bool check_source(const char *source, const char *top, GError **error) {
    if (!source) return true;
    g_autofree char *script = g_build_filename(top, "scripts/build-quickly", NULL);
    if (g_str_equal(source, "."))
        return g_file_test(script, G_FILE_TEST_EXISTS) || lab_fail(error, "--source . is for lanelab's own repository");
    if (g_regex_match_simple("^\\w+://[^/]*:[^/]*@[^/]*/", source, G_REGEX_RAW, 0))
        return lab_fail(error, "--source holds a password, which the workflows would publish");
    return g_regex_match_simple("^[[:graph:]]+@[0-9a-f]{40}\\z", source, G_REGEX_RAW, 0) ||
           lab_fail(error, "--source: write ADDRESS@COMMIT, a git repository of lanelab and a full hash");
}

GPtrArray *workflows_for(const Settings *settings, ForgeKind kind, const char *source, GError **error) {
    static const struct {
        const char *name, *template, *purpose;
    } rows[] = {
        {"lanelab-bot.yml", bot_template, "answers /lanelab comments"},
        {"lanelab-check.yml", check_template, "times each pull request"},
        {"lanelab-history.yml", history_template, "records each push, files regressions and publishes the dashboard"}};
    g_autofree char *top = git_top(settings->root, NULL) ?: g_strdup(settings->root), *folder = folder_for(kind, top);
    g_autoptr(Policy) policy = check_source(source, top, error) ? policy_of(settings, error) : NULL;
    if (!policy) return NULL;
    g_autoptr(GHashTable) values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Filler filler = {kind, g_strcmp0(source, ".") == 0, values};
    set_values(&filler, settings, policy, top, source);
    GPtrArray *workflows = g_ptr_array_new_with_free_func(workflow_free);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Workflow workflow = {g_build_filename(folder, rows[i].name, NULL), fill(&filler, rows[i].template),
                             rows[i].purpose};
        g_ptr_array_add(workflows, g_memdup2(&workflow, sizeof workflow));
    }
    return workflows;
}
