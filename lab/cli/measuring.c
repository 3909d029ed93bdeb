#include "cli/measuring.h"

#include "base/text.h"
#include "cli/values.h"
#include "compare/verdict.h"
#include "measure/driver.h"
#include "results/shards.h"

static void accept_pair_options(Measuring *measuring, Invocation *invocation) {
    const GOptionEntry check[] = {FLAG_OPTION("check-stdout", &measuring->check_stdout,
                                              "A command timed whole must print the same on both sides"),
                                  G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, check);
}

/* A command that builds its sides alike still parses these, so that it can say why it refuses them. */
static void accept_side_options(Measuring *measuring, Invocation *invocation) {
    SideOptions *own = measuring->own;
    GOptionEntry entries[] = {
        FLAG_OPTION("commands", &measuring->commands, "The sides are themselves commands to time whole"),
        TEXT_OPTION("cc-a", &own[0].cc, "--cc for A alone", "COMPILER"),
        TEXT_OPTION("cc-b", &own[1].cc, "--cc for B alone", "COMPILER"),
        LIST_OPTION("cflags-a", &own[0].cflags, "--cflags for A alone", "FLAGS"),
        LIST_OPTION("cflags-b", &own[1].cflags, "--cflags for B alone", "FLAGS"),
        LIST_OPTION("env-a", &own[0].variables, "--env for A alone", "KEY=VALUE"),
        LIST_OPTION("env-b", &own[1].variables, "--env for B alone", "KEY=VALUE"),
        G_OPTION_ENTRY_NULL};
    if (invocation->operand_count < 2) entries[1] = (GOptionEntry)G_OPTION_ENTRY_NULL; /* one side has no A and B */
    for (GOptionEntry *entry = entries; measuring->only_revisions && entry->long_name; entry++)
        entry->flags |= G_OPTION_FLAG_HIDDEN;
    invocation_accept(invocation, entries);
}

void measuring_accept_method(Measuring *measuring, Invocation *invocation) {
    const GOptionEntry entries[] = {
        LIST_OPTION("axis", &measuring->plan.axes, "Replace an axis's values; may be repeated", "NAME=A,B"),
        FLAG_OPTION("cold", &measuring->cold, "Empty the CPU's caches before every turn"),
        TEXT_OPTION("time", &measuring->time, "Time for a benchmark that stays unsettled (0.9; 2.7 off our harness)",
                    "SECONDS"),
        TEXT_OPTION("timeout", &measuring->timeout, "Give up on a set-up, turn or launch after this long (30)",
                    "SECONDS"),
        TEXT_OPTION("build", &measuring->build, "Shell command that builds a folder or revision", "COMMAND"),
        TEXT_OPTION("program", &measuring->program, "The benchmark program it makes, or a command that prints results",
                    "PROGRAM"),
        TEXT_OPTION("command", &measuring->command, "Or a command to time whole, at each side's root", "COMMAND"),
        TEXT_OPTION("bench", &measuring->bench, "Build this one benchmark file against each side", "FILE"),
        FLAG_OPTION("rebuild", &measuring->rebuild, "Use no cached build"),
        TEXT_OPTION("cc", &measuring->shared.cc, "The C compiler ($CC, or cc)", "COMPILER"),
        LIST_OPTION("cflags", &measuring->shared.cflags, "More compiler flags", "FLAGS"),
        LIST_OPTION("env", &measuring->shared.variables, "A variable for building and running; may be repeated",
                    "KEY=VALUE"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
}

void measuring_accept_options(Measuring *measuring, Invocation *invocation) {
    const GOptionEntry entries[] = {
        LIST_OPTION("filter", &measuring->plan.filters, "Only the benchmarks that match; may be repeated", "GLOB"),
        TEXT_OPTION("shard", &measuring->shard, "Only the Ith of N shares of the benchmarks, from 1", "I/N"),
        G_OPTION_ENTRY_NULL};
    destination_accept_options(&measuring->destination, invocation);
    invocation_accept(invocation, entries);
    measuring_accept_method(measuring, invocation);
    if (invocation->operand_count > 1) accept_pair_options(measuring, invocation);
    accept_side_options(measuring, invocation);
}

static void side_options_clear(SideOptions *options) {
    g_free(options->cc);
    g_strfreev(options->cflags);
    g_strfreev(options->variables);
}

void measuring_clear(Measuring *measuring) {
    char *texts[] = {measuring->build, measuring->program, measuring->command, measuring->bench,
                     measuring->shard, measuring->time,    measuring->timeout};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    for (size_t side = 0; side < MOST_SIDES; side++) {
        side_options_clear(&measuring->own[side]);
        g_clear_pointer(&measuring->plan.sides[side], side_free);
    }
    side_options_clear(&measuring->shared);
    destination_clear(&measuring->destination);
    g_clear_pointer(&measuring->settings, settings_free);
    g_strfreev(measuring->plan.filters);
    g_strfreev(measuring->plan.axes);
}

static bool option_shard(const char *text, Plan *plan, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", 2);
    guint64 index, count;
    if (g_strv_length(parts) != 2 || !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return lab_fail(error, "--shard %s: write I/N with I from 1 to N, such as 2/4, and N up to %d", text,
                        MOST_SHARDS);
    plan->is_shard = text;
    plan->shard = (guint)index - 1;
    plan->shard_count = (guint)count;
    return true;
}

static void override_setting(char **setting, const char *value) {
    if (!value) return;
    g_free(*setting);
    *setting = g_strdup(value);
}

/* An option that says what to run replaces every setting that does. */
static bool choose_what_runs(const Measuring *measuring, Settings *settings, GError **error) {
    if (measuring->command && (measuring->program || measuring->bench))
        return lab_fail(error, "--command and %s both say what to run; give one",
                        measuring->program ? "--program" : "--bench");
    if (measuring->command && !*measuring->command) return lab_fail(error, "--command is empty");
    if (measuring->program || measuring->command) g_clear_pointer(&settings->bench, g_free);
    if (measuring->program || measuring->bench) g_clear_pointer(&settings->command, g_free);
    if (measuring->command) g_clear_pointer(&settings->program, g_free);
    override_setting(&settings->program, measuring->program);
    override_setting(&settings->command, measuring->command);
    return !settings->command || !(settings->program || settings->bench) ||
           lab_fail(error, "%s: `command` and `%s` both say what to run; keep one", settings->path,
                    settings->program ? "program" : "bench");
}

static bool setting_check_stdout(const Settings *settings, bool *checks, GError **error) {
    const char *text = settings->check_stdout ? settings->check_stdout : "no";
    *checks = g_strv_contains((const char *[]){"yes", "true", "on", "1", NULL}, text);
    return *checks || g_strv_contains((const char *[]){"no", "false", "off", "0", NULL}, text) ||
           lab_fail(error, "%s: check_stdout: \"%s\" is not yes or no", settings->path, text);
}

bool measuring_plan(Measuring *measuring, Progress *progress, GError **error) {
    Plan *plan = &measuring->plan;
    plan->progress = progress;
    plan->cold = measuring->cold;
    plan->seconds = harness_driver.usual_seconds;
    plan->timeout = 30;
    plan->threshold = USUAL_THRESHOLD;
    plan->noise = 0.01;
    if (!option_seconds(measuring->time, "--time", &plan->seconds, error) ||
        !option_seconds(measuring->timeout, "--timeout", &plan->timeout, error) ||
        !option_shard(measuring->shard, plan, error) || !destination_check(&measuring->destination, error))
        return false;

    Settings *settings = measuring->settings = settings_load(error);
    if (!settings) return false;
    override_setting(&settings->build, measuring->build);
    if (!choose_what_runs(measuring, settings, error) || !setting_check_stdout(settings, &plan->checks_stdout, error))
        return false;
    return setting_threshold(settings, &plan->threshold, error);
}

static bool resolve_sides(Measuring *measuring, char *const *names, GError **error) {
    Recipe recipe = measuring_recipe(measuring);
    Plan *plan = &measuring->plan;
    bool commands = measuring->commands;
    for (char *const *name = names; *name && !commands; name++)
        commands = side_name_is_command(*name, measuring->settings);
    for (size_t side = 0; side < MOST_SIDES && names[side]; side++) {
        plan->sides[side] = (commands ? side_of_command : side_resolve)(
            names[side], measuring->settings, &measuring->shared, &measuring->own[side], error);
        if (!plan->sides[side] || !side_check_recipe(plan->sides[side], &recipe, error)) return false;
        plan->side_count++;
    }
    return true;
}

/* An option that did nothing would leave the user believing that it had been measured. */
static bool refuse_idle_options(const Measuring *measuring, GError **error) {
    const Side *a = measuring->plan.sides[0], *b = measuring->plan.sides[measuring->plan.side_count - 1];
    bool any_tree = side_is_tree(a) || side_is_tree(b), all_trees = side_is_tree(a) && side_is_tree(b);
    bool builds_trees = measuring->settings->build || measuring->settings->bench || measuring->bench;
    bool any_built = a->kind == SIDE_SOURCE || b->kind == SIDE_SOURCE || (any_tree && builds_trees);
    bool whole = a->kind == SIDE_COMMAND || (all_trees && measuring->settings->command);
    const struct {
        bool idle;
        const char *option, *needs;
    } checks[] = {{measuring->command && !all_trees, "--command",
                   "folders or revisions as sides; for sides that are commands, pass --commands"},
                  {measuring->program && !any_tree, "--program", "a folder or a revision as a side"},
                  {measuring->build && !any_tree, "--build", "a folder or a revision as a side"},
                  {measuring->shared.cc && !any_built, "--cc", "a side that lanelab builds"},
                  {measuring->shared.cflags && !any_built, "--cflags", "a side that lanelab builds"},
                  {measuring->check_stdout && !whole, "--check-stdout", "a command timed whole"}};
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++)
        if (checks[i].idle) return lab_fail(error, "%s needs %s", checks[i].option, checks[i].needs);
    return true;
}

Recipe measuring_recipe(const Measuring *measuring) {
    Side *const *sides = measuring->plan.sides;
    return (Recipe){measuring->settings, measuring->bench, measuring->rebuild, {sides[0], sides[1]}};
}

bool measuring_resolve(Measuring *measuring, char *const *names, GError **error) {
    Plan *plan = &measuring->plan;
    if (!resolve_sides(measuring, names, error) || !refuse_idle_options(measuring, error)) return false;
    g_autofree char *slip = sides_find_slip(plan->sides, plan->side_count, measuring->settings);
    if (slip) progress_warn(plan->progress, slip);
    return true;
}

bool measuring_build_resolved(Measuring *measuring, GError **error) {
    Plan *plan = &measuring->plan;
    Recipe recipe = measuring_recipe(measuring);
    for (size_t side = 0; side < plan->side_count; side++)
        if (!side_build(plan->sides[side], &recipe, plan->progress, error)) return false;
    plan->checks_stdout |= measuring->check_stdout;
    if (!measuring->time) plan->seconds = driver_of(plan)->usual_seconds;
    return true;
}

bool measuring_build(Measuring *measuring, char *const *names, GError **error) {
    return measuring_resolve(measuring, names, error) && measuring_build_resolved(measuring, error);
}
