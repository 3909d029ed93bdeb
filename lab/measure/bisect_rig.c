#include "measure/bisect_rig.h"

#include "base/files.h"
#include "base/signals.h"
#include "measure/bisect_journal.h"
#include "measure/build_key.h"
#include "measure/driver.h"
#include "measure/measure.h"

enum {
    /* The cache never drops a build that is held. This many cover the fixed end and the searches that share commits. */
    MOST_HELD = 24,
    MOST_DOUBLINGS = 3
};

struct Rig {
    const BisectRequest *request;
    const char *good;
    Journal *journal;
    GQueue held;        /* Side, the latest used first */
    GHashTable *broken; /* why a commit does not build */
    GError *fatal;
};

static const char *commit_of(const Side *side) { return side->context.facts[FACT_COMMIT]; }

static Side *resolve(const BisectRequest *request, const char *commit, GError **error) {
    return side_resolve(commit, request->recipe.settings, request->options, &(SideOptions){0}, error);
}

static void append_field(GString *text, const char *field) { g_string_append_printf(text, "%s\n", field ? field : ""); }

static void append_fields(GString *text, char *const *fields) {
    for (; fields && *fields; fields++) append_field(text, *fields);
    append_field(text, NULL);
}

static char *journal_key(const BisectRequest *request, const Side *good, const char *bad, GError **error) {
    const Settings *settings = request->recipe.settings;
    const Plan *plan = request->plan;
    g_autoptr(Installation) installation = installation_find(error);
    if (!installation) return NULL;
    g_autofree char *bench = request->recipe.bench ? files_absolute(request->recipe.bench)
                             : settings->bench     ? g_canonicalize_filename(settings->bench, settings->root)
                                                   : NULL;
    g_autofree char *bench_text = NULL, *settings_text = settings_to_text(settings);
    if (bench) g_file_get_contents(bench, &bench_text, NULL, NULL);

    g_autoptr(GString) text = g_string_new(NULL);
    const char *fields[] = {commit_of(good), bad, settings->root, settings_text, bench, bench_text};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) append_field(text, fields[i]);
    append_fields(text, plan->filters);
    append_fields(text, plan->axes);
    g_string_append_printf(text, "%d %d %d %u/%u %a %a %a", plan->cold, plan->checks_stdout, request->usual_time,
                           plan->shard, plan->shard_count, plan->seconds, plan->timeout, plan->threshold);
    return build_key(good, text->str, settings->build ? settings->build : "", installation);
}

Rig *rig_new(const BisectRequest *request, const char *good, const char *bad, GError **error) {
    g_autoptr(Side) first = resolve(request, good, error);
    g_autoptr(Side) last = first ? resolve(request, bad, error) : NULL;
    if (!last || !side_check_recipe(first, &request->recipe, error)) return NULL;
    g_autofree char *slip = sides_find_slip((Side *[]){first, last}, 2, request->recipe.settings);
    if (slip) progress_warn(request->plan->progress, "a bisection leaves out your uncommitted changes");

    g_autofree char *key = journal_key(request, first, bad, error);
    Journal *journal = key ? journal_open(key, request->recipe.rebuild, error) : NULL;
    if (!journal) return NULL;
    if (journal_size(journal))
        progress_step(request->plan->progress, "resuming after %u measurements; --rebuild starts afresh",
                      journal_size(journal));
    Rig *rig = g_new(Rig, 1);
    *rig = (Rig){request, good, journal, G_QUEUE_INIT, g_hash_table_new_full(NULL, NULL, NULL, g_free), NULL};
    return rig;
}

void rig_free(Rig *rig) {
    if (rig_carry_on(rig, NULL)) journal_remove(rig->journal);
    journal_free(rig->journal);
    g_queue_clear_full(&rig->held, (GDestroyNotify)side_free);
    g_hash_table_unref(rig->broken);
    g_clear_error(&rig->fatal);
    g_free(rig);
}

bool rig_carry_on(const Rig *rig, GError **error) {
    return signals_carry_on(error) && (!rig->fatal || lab_fail(error, "%s", rig->fatal->message));
}

static Side *build(Rig *rig, const char *commit, GError **error) {
    if (!g_hash_table_contains(rig->broken, commit)) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(Side) side = resolve(rig->request, commit, &cause);
        if (side && side_build(side, &rig->request->recipe, rig->request->plan->progress, &cause))
            return g_steal_pointer(&side);
        if (g_error_matches(cause, LAB_ERROR, LAB_ERROR_NO_ROOM)) rig->fatal = g_error_copy(cause);
        g_hash_table_insert(rig->broken, (char *)commit, g_strdup(cause->message));
    }
    lab_fail(error, "%s", (const char *)g_hash_table_lookup(rig->broken, commit));
    return NULL;
}

static int is_other_commit(gconstpointer side, gconstpointer commit) { return g_strcmp0(commit_of(side), commit); }

static Side *hold(Rig *rig, const char *commit, GError **error) {
    GList *link = g_queue_find_custom(&rig->held, commit, is_other_commit);
    Side *side = link ? link->data : build(rig, commit, error);
    if (!side) return NULL;
    if (link) g_queue_delete_link(&rig->held, link);
    g_queue_push_head(&rig->held, side);
    if (rig->held.length > MOST_HELD) {
        bool is_fixed_end = !is_other_commit(g_queue_peek_tail(&rig->held), rig->good);
        side_free(g_queue_pop_nth(&rig->held, MOST_HELD - is_fixed_end));
    }
    return side;
}

static Comparison *measure(Rig *rig, const char *from, const char *to, const char *const *names, guint repeat,
                           GError **error) {
    Plan plan = *rig->request->plan;
    plan.side_count = 2;
    plan.sides[0] = hold(rig, from, error);
    plan.sides[1] = plan.sides[0] ? hold(rig, to, error) : NULL;
    if (!plan.sides[1]) return NULL;
    if (rig->request->usual_time) plan.seconds = driver_of(&plan)->usual_seconds;
    plan.seconds *= 1u << MIN(repeat, MOST_DOUBLINGS);
    if (names) {
        plan.filters = (char **)names;
        plan.shard = 0;
        plan.shard_count = 1;
    }
    return measure_pair(&plan, error);
}

Comparison *rig_compare(Rig *rig, const char *from, const char *to, const char *const *names, guint repeat,
                        GError **error) {
    g_autoptr(GString) question = g_string_new(NULL);
    g_string_printf(question, "%s %s %u\n", from, to, repeat);
    append_fields(question, (char *const *)names);
    if (!journal_has(rig->journal, question->str)) {
        g_autoptr(GError) trouble = NULL;
        g_autoptr(Comparison) comparison =
            rig_carry_on(rig, NULL) ? measure(rig, from, to, names, repeat, &trouble) : NULL;
        if (rig_carry_on(rig, NULL))
            journal_add(rig->journal, question->str, comparison, trouble ? trouble->message : NULL, &rig->fatal);
    }
    /* A fresh answer comes through the journal too, so that a resumed run sees just what this one does. */
    return rig_carry_on(rig, error) ? journal_get(rig->journal, question->str, error) : NULL;
}
