#include "forge/bot/reply.h"

#include "base/text.h"
#include "forge/bot/result.h"
#include "forge/comments.h"
#include "report/of_changes.h"
#include "report/of_comparison.h"
#include "report/of_profile.h"
#include "report/sections.h"

#include <string.h>

enum { LONGEST_FACT = 300, LONGEST_DETAIL = 8000, ROOM_FOR_OPENING = 4000, MOST_WARNINGS = 10 };

char *reply_marker(const Request *request) { return g_strdup_printf("reply %" G_GINT64_FORMAT, request->comment); }

char *reply_addressed(const Request *request, const Report *report, size_t most) {
    bool is_account =
        request->requester && g_regex_match_simple("^[\\w.-]{1,100}\\z", request->requester, G_REGEX_RAW, 0);
    g_autofree char *mention = is_account ? g_strdup_printf("@%s ", request->requester) : g_strdup("");
    g_autofree char *markdown = forge_markdown(report, most - strlen(mention));
    return g_strconcat(mention, markdown, NULL);
}

static void say_commit(Block *line, const char *side, const Pinned *pinned, const Places *places) {
    g_autofree char *brief = g_strndup(pinned->commit, 10);
    g_autofree char *address =
        places->repository ? g_strconcat(places->repository, "/commit/", pinned->commit, NULL) : NULL;
    block_say(line, TONE_PLAIN, "%s ", side);
    block_quote(line, brief);
    block_link(line, address);
    if (g_ascii_strncasecmp(pinned->commit, pinned->label, strlen(pinned->label)) == 0) return;
    block_say(line, TONE_PLAIN, " (");
    block_quote(line, pinned->label);
    block_say(line, TONE_PLAIN, ")");
}

static void say_link(Block *line, const char *before, const char *text, const char *address) {
    block_say(line, TONE_PLAIN, "%s", before);
    block_say(line, TONE_PLAIN, "%s", text);
    block_link(line, address);
}

static Report *opening(const Request *request, const Places *places, const char *words) {
    Report *report = report_new(NULL);
    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "%s ", words);
    block_quote(line, request->order->line);
    if (request->order->benchmark) block_say(line, TONE_PLAIN, ", with the comment's benchmark");
    line = report_add(report, BLOCK_LINE);
    say_commit(line, "Before:", &request->before, places);
    say_commit(line, " · After:", &request->after, places);
    if (places->run) say_link(line, " · ", "logs", places->run);
    return report;
}

Report *reply_acknowledging(const Request *request, const Places *places) {
    Report *report = opening(request, places, "Measuring");
    Block *line = report_add(report, BLOCK_LINE);
    for (guint i = 0; i < request->order->targets->len; i++) {
        block_say(line, TONE_PLAIN, i ? ", " : "The results from ");
        block_quote(line, request->order->targets->pdata[i]);
    }
    block_say(line, TONE_PLAIN, " will replace this comment.");
    return report;
}

static void add_listing(Report *report, const char *text) {
    g_autofree char *printable = g_strstrip(text_printable(text, true));
    g_autofree char *shortened = text_shortened(printable, LONGEST_DETAIL);
    if (*shortened) block_quote(report_continue(report, BLOCK_LISTING), shortened);
}

Report *reply_refusing(const char *reason, const char *usage) {
    Report *report = report_new(NULL);
    block_say(report_add(report, BLOCK_LINE), TONE_PLAIN, reason ? "Nothing was run:" : "Usage:");
    if (reason) add_listing(report, reason);
    if (reason && usage) block_say(report_add(report, BLOCK_LINE), TONE_PLAIN, "Usage:");
    if (usage) add_listing(report, usage);
    return report;
}

static void add_machine(Report *report, const Comparison *comparison) {
    static const Fact shown[] = {FACT_CPU, FACT_ISA, FACT_COMPILER, FACT_FLAGS, FACT_ENVIRONMENT};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++) {
        const char *before = comparison->before.facts[shown[i]], *after = comparison->after.facts[shown[i]];
        if (!after) continue;
        g_string_append_printf(text, "%-12s ", fact_name(shown[i]));
        if (before && !g_str_equal(before, after)) g_string_append_printf(text, "%.*s → ", LONGEST_FACT, before);
        g_string_append_printf(text, "%.*s\n", LONGEST_FACT, after);
    }
    add_listing(report, text->str);
}

static void add_artifacts(Report *report, const char *target, const TargetResult *result, const Places *places) {
    bool has_flames = result->profiling && result->profiling->benchmarks->len;
    Block *line = report_add(report, BLOCK_LINE);
    if (places->run) {
        const char *own = places->artifacts ? g_hash_table_lookup(places->artifacts, target) : NULL;
        say_link(line, "", has_flames ? "Flame graphs and artifacts" : "Artifacts", own ?: places->run);
    } else {
        block_say(line, TONE_PLAIN, has_flames ? "Flame graphs and artifacts" : "Artifacts");
    }
    const char *files[] = {has_flames ? "profile.html" : NULL, result->comparison ? RESULT_COMPARISON_FILE : NULL,
                           "log.txt"};
    for (size_t i = 0, count = 0; i < G_N_ELEMENTS(files); i++) {
        if (!files[i]) continue;
        g_autofree char *path = g_build_filename(places->run ? "" : places->results, target, files[i], NULL);
        block_say(line, TONE_PLAIN, count++ ? ", " : ": ");
        block_quote(line, path);
    }
}

static void move_sentences(GPtrArray *sentences, const char *subject, GString *text) {
    for (guint i = 0; i < sentences->len; i++)
        g_string_append_printf(text, "%s%s%s\n", subject ?: "", subject ? ": " : "", (char *)sentences->pdata[i]);
    g_ptr_array_set_size(sentences, 0);
}

/* A profile's report sets its caveats and facts as prose, which these must not be. */
static char *take_sentences(Profiled *profiled) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < profiled->assembly->functions->len; i++) {
        AssemblyFunction *function = profiled->assembly->functions->pdata[i];
        move_sentences(function->facts, (function->listings[1] ?: function->listings[0])->name, text);
    }
    move_sentences(profiled->sides[0]->caveats, NULL, text);
    move_sentences(profiled->assembly->caveats, NULL, text);
    return g_string_free(text, FALSE);
}

/* Those after the first are the first to go when the reply is too long. */
static void add_profiles(Report *report, Profiling *profiling) {
    for (guint i = 0; i < profiling->benchmarks->len; i++) {
        g_autofree char *sentences = take_sentences(profiling->benchmarks->pdata[i]);
        guint first = report->blocks->len;
        report_add_profiled(report, profiling, profiling->benchmarks->pdata[i]);
        add_listing(report, sentences);
        for (guint k = first; k < report->blocks->len; k++) {
            Block *block = report->blocks->pdata[k];
            block->spare = i > 0;
            if (block->audience == FOR_PLAIN_TEXT) block->audience = FOR_PAGE; /* the flame graphs have it */
        }
    }
    report_add_profile_failures(report, profiling);
    if (profiling->left_out->len)
        block_say(report_add(report, BLOCK_LINE), TONE_QUIET, "%u more not profiled; -filter picks them.",
                  profiling->left_out->len);
}

static void add_measured(Report *report, TargetResult *result) {
    Comparison *comparison = result->comparison;
    report_add_changes_by_side(report, comparison);
    report_add_exceptions(report, comparison);
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_ptr_array_set_size(comparison->notes.warnings, (gint)MIN(comparison->notes.warnings->len, MOST_WARNINGS));
    move_sentences(comparison->notes.warnings, "warning", warnings);
    add_listing(report, warnings->str);
    if (result->profiling) add_profiles(report, result->profiling);
    if (!result->detail) return;
    block_say(report_add(report, BLOCK_LINE), TONE_DOUBT, "The profiles cannot be shown:");
    add_listing(report, result->detail);
}

static Report *report_of_target(const char *target, const Places *places, bool was_cancelled) {
    static const char *const endings[ENDING_COUNT] = {[ENDING_FAILED] = "The build or the measurement failed",
                                                      [ENDING_STOPPED] = "Stopped at a limit of the sandbox",
                                                      [ENDING_NOT_BEGUN] = "Could not start",
                                                      [ENDING_MISSING] =
                                                          "No result came; its job failed, timed out or never ran",
                                                      [ENDING_UNREADABLE] = "Its result cannot be read"};
    g_autofree char *folder = places->results ? g_build_filename(places->results, target, NULL) : NULL;
    g_autoptr(TargetResult) result = folder ? target_result_load(folder) : target_result_new(ENDING_MISSING, NULL);
    Report *report = report_new(NULL);
    Block *headline = report_add(report, BLOCK_HEADLINE);
    if (result->comparison)
        headline_count_verdicts(headline, result->comparison);
    else if (result->ending == ENDING_MISSING && was_cancelled)
        block_say(headline, TONE_BAD, "Cancelled, or out of time");
    else
        block_say(headline, TONE_BAD, "%s", endings[result->ending]);
    if (headline->spans->len == 0) block_say(headline, TONE_PLAIN, "Nothing judged");
    block_say(headline, TONE_PLAIN, " · ");
    block_quote(headline, target);
    if (result->comparison)
        add_machine(report, result->comparison);
    else if (result->detail)
        add_listing(report, result->detail);
    if (result->ending < ENDING_NOT_BEGUN) add_artifacts(report, target, result, places);
    if (!result->comparison) return report;
    context_set(&result->comparison->before, FACT_LABEL, "Before");
    context_set(&result->comparison->after, FACT_LABEL, "After");
    add_measured(report, result);
    return report;
}

/* Each target is fitted alone, so that none can crowd out another. */
char *reply_with_results(const Request *request, const Places *places, bool was_cancelled) {
    const GPtrArray *targets = request->order->targets;
    g_autoptr(Report) first = opening(request, places, "Results of");
    g_autofree char *start = reply_addressed(request, first, ROOM_FOR_OPENING);
    GString *reply = g_string_new(start);
    for (guint i = 0; i < targets->len; i++) {
        size_t room = (FORGE_LONGEST_COMMENT - (size_t)g_utf8_strlen(reply->str, -1)) / (targets->len - i);
        g_autoptr(Report) report = report_of_target(targets->pdata[i], places, was_cancelled);
        g_autofree char *section = forge_markdown(report, room ? room - 1 : 0);
        if (*section) g_string_append_printf(reply, "\n%s", section);
    }
    return g_string_free(reply, FALSE);
}
