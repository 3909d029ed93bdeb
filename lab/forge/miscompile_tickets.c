/* An issue is known by what reduction leaves of any seed on any machine: the kind of fault, the family of compilers,
   the architecture, and the families of operations or the crash's signature. */
#include "forge/miscompile_tickets.h"

#include "base/order.h"
#include "forge/tags.h"
#include "fuzz/casebook.h"
#include "report/of_miscompile.h"
#include "results/records.h"

#include <string.h>

static bool is_within(const char *tags, const char *more) { return !tags_share(tags, tags, more); }

/* A reduction may stop with an operation to spare, so within one release a cause also takes in those with more. */
static Nearness nearness(const Ticket *ticket, Json *place) {
    const char *own = member_text(ticket->place, "cause"), *other = member_text(place, "cause") ?: "";
    bool overlaps = *other && member_is(place, "release", member_text(ticket->place, "release")) &&
                    (is_within(own, other) || is_within(other, own));
    return overlaps || g_str_equal(own, other) ? PLACE_SAME : PLACE_FAR;
}

/* A signature's line numbers move with every release. */
static char *cause_tags(const Miscompile *miscompile) {
    g_autoptr(GRegex) lines = g_regex_new(":\\d+", G_REGEX_RAW, 0, NULL);
    g_autofree char *cause = g_regex_replace_literal(lines, miscompile->cause, -1, 0, "", 0, NULL);
    g_auto(GStrv) parts = g_strsplit(cause, ", ", miscompile->kind == MISCOMPILE_CRASH ? 1 : -1);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (char **part = parts; *part; part++) g_ptr_array_add(texts, *part);
    return tags_of(texts, G_MAXUINT);
}

static char *topic_of(const Miscompile *miscompile, const CompilerName *compiler) {
    FuzzFeatures features = 0;
    if (miscompile->features) fuzz_features_parse(miscompile->features, &features, NULL);
    return g_strjoin(" ", "miscompile", miscompile_kind_name(miscompile->kind), compiler->family,
                     fuzz_features_machine(features) == FUZZ_ARM ? "arm" : NULL, NULL);
}

static Ticket *ticket_of(const Miscompile *miscompile, GError **error) {
    if (g_file_test(miscompile->file, G_FILE_TEST_IS_SYMLINK)) {
        lab_fail(error, "%s: a link, which could put any file in an issue", miscompile->file);
        return NULL;
    }
    g_autoptr(CaseFiles) files = case_files_read(miscompile->file, error);
    if (!files) return NULL;
    g_auto(CompilerName) compiler = compiler_name(&miscompile->bad);
    g_autofree char *topic = topic_of(miscompile, &compiler), *title = miscompile_title(miscompile);
    g_autofree char *tags = cause_tags(miscompile),
                    *major = g_strndup(compiler.release, strcspn(compiler.release, "."));
    Ticket *ticket = ticket_new(topic);
    ticket->place = json_of_text("cause", tags);
    record_text(ticket->place, "release", major);
    ticket->nearness = nearness;
    ticket->is_final = true;
    names_add(ticket->items, miscompile->cause);
    ticket->title = g_strconcat("[Fuzz] ", title, NULL);
    ticket->body = report_miscompile(miscompile, files);
    names_add(ticket->labels, "miscompile");
    return ticket;
}

static int compare_findings(gconstpointer a, gconstpointer b) {
    const Miscompile *first = *(Miscompile *const *)a, *second = *(Miscompile *const *)b;
    if (first->undecided != second->undecided) return first->undecided - second->undecided;
    if (first->kind != second->kind) return (int)first->kind - (int)second->kind;
    return ORDER(first->bytes_after, second->bytes_after);
}

static Casebook *read_folder(const char *folder, GError **error) {
    g_autofree char *state = g_build_filename(folder, "state.json", NULL);
    if (g_file_test(state, G_FILE_TEST_IS_REGULAR)) return casebook_read(folder, error);
    lab_fail(error, "%s: not a folder with a state.json; give the --out of `lanelab fuzz`", folder);
    return NULL;
}

/* The first, and so the smallest, case of a cause speaks for it. */
static void add_if_new(GPtrArray *tickets, Ticket *ticket) {
    for (guint i = 0; i < tickets->len; i++) {
        const Ticket *earlier = tickets->pdata[i];
        if (!g_str_equal(earlier->topic, ticket->topic) ||
            !member_is(earlier->place, "cause", member_text(ticket->place, "cause")))
            continue;
        ticket_free(ticket);
        return;
    }
    g_ptr_array_add(tickets, ticket);
}

GPtrArray *tickets_of_fuzz_folders(char *const *folders, Progress *progress, GError **error) {
    g_autoptr(GPtrArray) books = g_ptr_array_new_with_free_func((GDestroyNotify)casebook_free);
    g_autoptr(GPtrArray) findings = g_ptr_array_new(), tickets = g_ptr_array_new_with_free_func(ticket_free);
    for (; *folders; folders++) {
        Casebook *book = read_folder(*folders, error);
        if (!book) return NULL;
        g_ptr_array_add(books, book);
        for (guint i = 0; i < book->causes->len; i++)
            g_ptr_array_add(findings, ((const FuzzCause *)book->causes->pdata[i])->finding);
    }
    g_ptr_array_sort(findings, compare_findings);
    for (guint i = 0; i < findings->len; i++) {
        const Miscompile *finding = findings->pdata[i];
        if (!g_file_test(finding->file, G_FILE_TEST_EXISTS)) {
            g_autofree char *warning = g_strconcat(finding->file, " has been removed, and so is not filed", NULL);
            progress_warn(progress, warning);
            continue;
        }
        Ticket *ticket = ticket_of(finding, error);
        if (!ticket) return NULL;
        add_if_new(tickets, ticket);
    }
    return g_steal_pointer(&tickets);
}
