#include "cli/measuring.h"

#include "base/text.h"
#include "measure/build.h"

static void accept_side_options(SideOptions *own, Invocation *invocation) {
    const GOptionEntry entries[] = {TEXT_OPTION("cc-a", &own[0].cc, "--cc for A alone", "COMPILER"),
                                    TEXT_OPTION("cc-b", &own[1].cc, "--cc for B alone", "COMPILER"),
                                    LIST_OPTION("cflags-a", &own[0].cflags, "--cflags for A alone", "FLAGS"),
                                    LIST_OPTION("cflags-b", &own[1].cflags, "--cflags for B alone", "FLAGS"),
                                    LIST_OPTION("env-a", &own[0].variables, "--env for A alone", "KEY=VALUE"),
                                    LIST_OPTION("env-b", &own[1].variables, "--env for B alone", "KEY=VALUE"),
                                    G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
}

void measuring_accept_options(Measuring *measuring, Invocation *invocation) {
    const GOptionEntry entries[] = {
        LIST_OPTION("filter", &measuring->plan.filters, "Only the benchmarks that match; may be repeated", "GLOB"),
        LIST_OPTION("axis", &measuring->plan.axes, "Replace an axis's values; may be repeated", "NAME=A,B"),
        TEXT_OPTION("shard", &measuring->shard, "Only the Ith of N shares of the benchmarks, from 1", "I/N"),
        FLAG_OPTION("cold", &measuring->cold, "Empty the CPU's caches before every turn"),
        TEXT_OPTION("time", &measuring->time, "Time to spend on a benchmark that stays unsettled (0.9)", "SECONDS"),
        TEXT_OPTION("timeout", &measuring->timeout, "Give up on a set-up or a turn after this long (30)", "SECONDS"),
        TEXT_OPTION("build", &measuring->build, "Shell command that builds a folder or revision", "COMMAND"),
        TEXT_OPTION("program", &measuring->program, "The benchmark program it makes, from the side's root", "PATH"),
        TEXT_OPTION("bench", &measuring->bench, "Build this one benchmark file against each side", "FILE"),
        FLAG_OPTION("rebuild", &measuring->rebuild, "Use no cached build"),
        TEXT_OPTION("cc", &measuring->shared.cc, "The C compiler ($CC, or cc)", "COMPILER"),
        LIST_OPTION("cflags", &measuring->shared.cflags, "More compiler flags", "FLAGS"),
        LIST_OPTION("env", &measuring->shared.variables, "A variable for building and running; may be repeated",
                    "KEY=VALUE"),
        G_OPTION_ENTRY_NULL};
    destination_accept_options(&measuring->destination, invocation);
    invocation_accept(invocation, entries);
    if (invocation->operand_count > 1) accept_side_options(measuring->own, invocation);
}

static void side_options_clear(SideOptions *options) {
    g_free(options->cc);
    g_strfreev(options->cflags);
    g_strfreev(options->variables);
}

void measuring_clear(Measuring *measuring) {
    char *texts[] = {measuring->build, measuring->program, measuring->bench,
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

bool option_percent(const char *text, const char *source, double *share, GError **error) {
    double percent;
    if (!text) return true;
    if (!text_to_amount(text, "%", source, &percent, error)) return false;
    *share = percent / 100;
    return true;
}

static bool option_seconds(const char *text, const char *source, double *seconds, GError **error) {
    if (text && !text_to_amount(text, "s", source, seconds, error)) return false;
    return *seconds > 0 || lab_fail(error, "%s must be above 0", source);
}

static bool option_shard(const char *text, Plan *plan, GError **error) {
    g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", 2);
    guint64 index, count;
    if (g_strv_length(parts) != 2 || !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return lab_fail(error, "--shard %s: write I/N with I from 1 to N, such as 2/4", text);
    plan->shard = (guint)index - 1;
    plan->shard_count = (guint)count;
    return true;
}

static void override_setting(char **setting, const char *value) {
    if (!value) return;
    g_free(*setting);
    *setting = g_strdup(value);
}

bool measuring_plan(Measuring *measuring, Progress *progress, GError **error) {
    Plan *plan = &measuring->plan;
    plan->progress = progress;
    plan->cold = measuring->cold;
    plan->seconds = 0.9;
    plan->timeout = 30;
    plan->threshold = 0.01;
    plan->noise = 0.01;
    if (!option_seconds(measuring->time, "--time", &plan->seconds, error) ||
        !option_seconds(measuring->timeout, "--timeout", &plan->timeout, error) ||
        !option_shard(measuring->shard, plan, error) || !destination_check(&measuring->destination, error))
        return false;

    Settings *settings = measuring->settings = settings_load(error);
    if (!settings) return false;
    override_setting(&settings->build, measuring->build);
    override_setting(&settings->program, measuring->program);
    if (measuring->program) g_clear_pointer(&settings->bench, g_free);
    g_autofree char *source = g_strconcat(settings->path, ": threshold", NULL);
    return option_percent(settings->threshold, source, &plan->threshold, error);
}

bool measuring_build(Measuring *measuring, char *const *names, GError **error) {
    Plan *plan = &measuring->plan;
    Recipe recipe = {measuring->settings, measuring->bench, measuring->rebuild, {0}};
    for (size_t side = 0; side < MOST_SIDES && names[side]; side++) {
        plan->sides[side] =
            side_resolve(names[side], measuring->settings, &measuring->shared, &measuring->own[side], error);
        if (!plan->sides[side] || !side_check_recipe(plan->sides[side], &recipe, error)) return false;
        recipe.sides[plan->side_count++] = plan->sides[side];
    }
    g_autofree char *slip = sides_find_slip(plan->sides, plan->side_count, measuring->settings);
    if (slip) progress_warn(plan->progress, slip);
    for (size_t side = 0; side < plan->side_count; side++)
        if (!side_build(plan->sides[side], &recipe, plan->progress, error)) return false;
    return true;
}
