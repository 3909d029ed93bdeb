#include "base/settings.h"
#include "cli/judging.h"
#include "cli/values.h"
#include "compare/procs.h"
#include "compare/stored.h"
#include "results/read.h"
#include "results/shards.h"

#include <math.h>

static const char description[] =
    "OLD and NEW are result files of any harness that `lanelab show` reads, folders of them, or - for stdin.\n"
    "Exits 0 when there is nothing to act on, 1 when NEW is slower, 2 on trouble.\n\n"
    "  lanelab compare old.json new.json\n"
    "  lanelab compare old.md new.md --by T --by Elements\n"
    "  lanelab compare old.txt new.txt --output report.html\n";

typedef struct {
    const char *path;
    ResultSet *set;
    GError *error;
} Source;

static gpointer read_source(gpointer data) {
    Source *source = data;
    source->set = results_read(source->path, &source->error);
    return NULL;
}

static Comparison *compare_files(char *const *paths, const Criteria *criteria, GError **error) {
    if (g_str_equal(paths[0], "-") && g_str_equal(paths[1], "-")) {
        lab_fail(error, "only one of OLD and NEW can be stdin");
        return NULL;
    }
    Source old = {.path = paths[0]}, new = {.path = paths[1]};
    GThread *reader = g_thread_new("reader", read_source, &old);
    read_source(&new);
    g_thread_join(reader);

    g_autoptr(ResultSet) before = old.set;
    g_autoptr(ResultSet) after = new.set;
    if (before && after) {
        if (!shards_are_alike(&before->notes, &after->notes)) shards_note_missing(&after->notes);
        procs_reconcile(before, after);
        return compare_results(before, after, criteria, error);
    }
    if (!before) g_clear_error(&new.error);
    g_propagate_error(error, before ? new.error : old.error);
    return NULL;
}

static bool option_rule(const char *text, Rule *rule, GError **error) {
    for (*rule = 0; *rule < RULE_COUNT; ++*rule)
        if (!text || g_str_equal(text, rule_name(*rule))) return true;
    return lab_fail(error, "--rule: \"%s\" is neither %s nor %s", text, rule_name(RULE_INTERVAL),
                    rule_name(RULE_NOISE));
}

static bool find_threshold(const char *option, double *threshold, GError **error) {
    if (option) return option_percent(option, "--threshold", threshold, error);
    g_autoptr(Settings) settings = settings_load(error);
    return settings && setting_threshold(settings, threshold, error);
}

Outcome command_compare(Invocation *invocation, GError **error) {
    g_auto(Judging) judging = {0};
    g_auto(Destination) destination = {0};
    g_auto(GStrv) filters = NULL;
    g_autofree char *rule = NULL;
    const GOptionEntry entries[] = {
        LIST_OPTION("filter", &filters, "Only the benchmarks that match; may be repeated", "GLOB"),
        TEXT_OPTION("rule", &rule, "How to judge: interval (the default), or noise as nvbench does", "RULE"),
        G_OPTION_ENTRY_NULL};
    judging_accept_options(&judging, invocation);
    invocation_accept(invocation, entries);
    for (Rule each = 0; each < RULE_COUNT; each++) invocation_offer(invocation, "RULE", rule_name(each), NULL);
    destination_accept_options(&destination, invocation);
    Criteria criteria = {.threshold = NAN};
    if (!invocation_parse(invocation, description, error) || !option_rule(rule, &criteria.rule, error) ||
        !find_threshold(judging.threshold, &criteria.threshold, error) || !destination_check(&destination, error))
        return OUTCOME_TROUBLE;
    criteria.filters = filters;

    g_autoptr(Comparison) comparison = compare_files(invocation->arguments + 1, &criteria, error);
    if (!comparison) return OUTCOME_TROUBLE;
    return judging_conclude(&judging, comparison, NULL, &destination, invocation->progress, error);
}
