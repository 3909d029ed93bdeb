/* An issue is known by what reduction leaves of any seed on any machine: the kind of fault, the family of compilers,
   the architecture, and the families of operations or the crash's signature. */
#include "forge/miscompile_tickets.h"

#include "forge/tags.h"
#include "report/of_miscompile.h"
#include "report/records.h"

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

Ticket *ticket_of_miscompile(const Miscompile *miscompile, GError **error) {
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
