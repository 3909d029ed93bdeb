/* The steps that keep a history in CI. */
#include "base/git.h"
#include "base/process.h"
#include "base/signals.h"
#include "cli/bot.h"
#include "compare/read.h"
#include "forge/bot/branch.h"
#include "history/baseline.h"
#include "history/transfer.h"
#include "measure/cache.h"

static const char history_branch[] = "lanelab-history", dashboard_branch[] = "lanelab-dashboard";
static const char self[] = "/proc/self/exe";

static bool run_command(const char *const *argv, Progress *progress, GError **error) {
    g_autoptr(GString) output = process_run(&(Command){.argv = argv, .progress = progress}, error);
    if (!output) g_prefix_error(error, "lanelab %s ", argv[1]);
    return output != NULL;
}

static bool import_history(const char *folder, bool is_new, void *history, GError **error) {
    return is_new || history_import(history, folder, &(Transfer){0}, error);
}

static bool export_history(const char *folder, bool is_new, void *history, GError **error) {
    (void)is_new;
    return history_export(history, folder, &(Transfer){0}, error);
}

Outcome bot_load(Invocation *invocation, GError **error) {
    static const char description[] = "With `bot save`, it lets you triage what CI found:\n\n"
                                      "  lanelab bot load && lanelab triage ... && lanelab bot save\n";
    g_auto(Bot) bot = {0};
    if (!bot_start(&bot, invocation, NULL, description, error)) return OUTCOME_TROUBLE;
    bot_authorise_git(&bot);
    g_autoptr(History) history = history_open(NULL, bot.settings, HISTORY_CREATE, error);
    progress_step(invocation->progress, "loading the branch %s", history_branch);
    return clean_if(history && branch_read(bot.settings->root, history_branch, import_history, history, error));
}

Outcome bot_save(Invocation *invocation, GError **error) {
    static const char description[] = "It never forces a push: what others saved meanwhile stays.\n\n"
                                      "  lanelab bot load && lanelab bot record && lanelab bot save\n";
    g_auto(Bot) bot = {0};
    bool changed = false;
    if (!bot_start(&bot, invocation, NULL, description, error)) return OUTCOME_TROUBLE;
    bot_authorise_git(&bot);
    g_autoptr(History) history = history_open(NULL, bot.settings, HISTORY_EXISTING, error);
    if (!history || !branch_update(bot.settings->root, history_branch, export_history, history, &changed, error))
        return OUTCOME_TROUBLE;
    progress_step(invocation->progress, changed ? "pushed the branch %s" : "the branch %s has it all", history_branch);
    return OUTCOME_CLEAN;
}

Outcome bot_publish(Invocation *invocation, GError **error) {
    static const char description[] = "The branch keeps no earlier version.\n\n"
                                      "  lanelab site public && lanelab bot publish public\n";
    g_auto(Bot) bot = {0};
    if (!bot_start(&bot, invocation, NULL, description, error)) return OUTCOME_TROUBLE;
    bot_authorise_git(&bot);
    if (!branch_replace(bot.settings->root, dashboard_branch, invocation->arguments[1], error)) return OUTCOME_TROUBLE;
    progress_step(invocation->progress, "pushed the branch %s", dashboard_branch);
    return OUTCOME_CLEAN;
}

/* `ab` exits 1 for a slower commit and 2 for one failed benchmark, and both are worth recording. */
static Comparison *time_against(const char *baseline, const char *head, const char *path, Progress *progress,
                                GError **error) {
    g_autoptr(GError) fault = NULL;
    run_command((const char *[]){self, "ab", baseline, head, "--output", path, NULL}, progress, &fault);
    if (!signals_carry_on(error)) return NULL;
    g_autoptr(Comparison) comparison = comparison_read(path, fault ? NULL : &fault);
    if (comparison && comparison->changes->len) return g_steal_pointer(&comparison);
    lab_fail(error, "%s", fault ? fault->message : "nothing was compared");
    return NULL;
}

/* Gives the file of the best comparison. A nearer baseline is tried when one does not build, or lacks benchmarks. */
static char *time_head(const GPtrArray *baselines, const char *head, const char *folder, Progress *progress,
                       GError **error) {
    g_autofree char *best = NULL;
    g_autoptr(GError) fault = NULL;
    for (guint i = 0, most = 0; i < baselines->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/%u.json", folder, i);
        if (fault) progress_warn(progress, fault->message);
        g_clear_error(&fault);
        progress_step(progress, "timing %.7s against %.7s", head, (char *)baselines->pdata[i]);
        g_autoptr(Comparison) comparison = time_against(baselines->pdata[i], head, path, progress, &fault);
        if (!signals_carry_on(error)) return NULL;
        if (!comparison || comparison->changes->len <= most) continue;
        most = comparison->changes->len;
        g_free(best);
        best = g_steal_pointer(&path);
        if (comparison->added->len == 0 && comparison->notes.failed->len == 0) break;
    }
    if (!best) g_propagate_error(error, g_steal_pointer(&fault));
    return g_steal_pointer(&best);
}

static bool record_head(const Bot *bot, const char *machine, const char *branch, Progress *progress, GError **error) {
    g_autofree char *head = git_head(bot->settings->root, error);
    g_autoptr(History) history = head ? history_open(NULL, bot->settings, HISTORY_CREATE, error) : NULL;
    g_autoptr(GPtrArray) baselines = history ? baselines_for(history, head, machine, branch, error) : NULL;
    if (!baselines) return false;
    if (baselines->len == 0) {
        if (git_is_shallow(bot->settings->root))
            return lab_fail(error, "this shallow clone has nothing to time HEAD against; fetch its history");
        g_ptr_array_add(baselines, g_strdup(head)); /* a first commit starts the history at a ratio of 1 */
    }
    g_autoptr(CacheEntry) scratch = cache_open_scratch(error);
    g_autofree char *path = scratch ? time_head(baselines, head, scratch->path, progress, error) : NULL;
    if (!path) return false;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, self, "record", path, NULL);
    if (machine) g_strv_builder_add_many(words, "--machine", machine, NULL);
    if (branch) g_strv_builder_add_many(words, "--branch", branch, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    g_autoptr(Comparison) comparison = comparison_read(path, error);
    if (!comparison || !run_command((const char *const *)argv, progress, error)) return false;
    for (guint i = 0; i < comparison->notes.failed->len; i++) {
        const Remark *remark = comparison->notes.failed->pdata[i];
        g_autofree char *warning = g_strdup_printf("%s failed: %s", remark->name, remark->reason);
        progress_warn(progress, warning);
    }
    progress_step(progress, "recorded %.7s", head);
    return true;
}

Outcome bot_record(Invocation *invocation, GError **error) {
    static const char description[] =
        "Both commits run in turns on one machine, so the history holds up when each push gets another machine.\n"
        "A baseline serves 20 runs, unless it stops building or lacks a new benchmark.\n\n"
        "  lanelab bot record --machine ci\n";
    g_auto(Bot) bot = {0};
    g_autofree char *machine = NULL, *branch = NULL;
    const GOptionEntry entries[] = {TEXT_OPTION("machine", &machine, "As for `lanelab record`", "NAME"),
                                    TEXT_OPTION("branch", &branch, "As for `lanelab record`", "BRANCH"),
                                    G_OPTION_ENTRY_NULL};
    return clean_if(bot_start(&bot, invocation, entries, description, error) &&
                    record_head(&bot, machine, branch, invocation->progress, error));
}
