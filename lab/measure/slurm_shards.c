#include "measure/slurm_shards.h"

#include "compare/parse.h"
#include "measure/slurm_order.h"
#include "results/merge.h"
#include "results/read.h"
#include "results/shards.h"

typedef struct {
    Merger *comparisons; /* NULL for one side */
    GPtrArray *sets;     /* ResultSet, for one side */
    guint count;         /* of shards taken */
    Notes lost;
} Pieces;

static void add_option(GStrvBuilder *argv, const char *name, const char *value) {
    g_autofree char *word = g_strconcat(name, "=", value, NULL);
    g_strv_builder_add(argv, word);
}

static bool add_tasks(SlurmArray *array, const ShardRequest *request, GError **error) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    g_auto(GStrv) order =
        program ? order_make(request->recipe, slurm_array_folder(array), request->progress, error) : NULL;
    for (guint index = 1; order && index <= request->count; index++) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_autofree char *shard = g_strdup_printf("%u/%u", index, request->count);
        g_strv_builder_add_many(builder, program, request->typed[0], NULL);
        add_option(builder, "--shard", shard);
        for (char **word = order; *word; word++) add_option(builder, "--slurm-order", *word);
        if (request->recipe->sides[0]->kind == SIDE_COMMAND) g_strv_builder_add(builder, "--commands");
        g_strv_builder_addv(builder, (const char **)request->typed + 1);
        g_auto(GStrv) argv = g_strv_builder_end(builder);
        slurm_array_add(array, (const char *const *)argv);
    }
    return order;
}

/* A shard's exit status adds nothing to its report. */
static bool take(Pieces *pieces, const TaskEnd *end, GError **error) {
    if (!end->output->len) return task_end_fail(end, error);
    g_autofree char *source = g_strconcat("node ", end->node, NULL);
    if (pieces->comparisons)
        return parse_comparisons(source, end->output, pieces->comparisons, error) &&
               (merger_count(pieces->comparisons) > pieces->count || task_end_fail(end, error));
    g_autoptr(ResultSet) set = results_parse(source, end->output->str, end->output->len, error);
    const ResultSet *first = pieces->sets->len ? pieces->sets->pdata[0] : set;
    if (!set || !shards_check_deal(&first->notes, &set->notes, error)) return false;
    g_ptr_array_add(pieces->sets, g_steal_pointer(&set));
    return true;
}

/* A side that does not build would fail every shard in turn, so the first such fault ends all. Once a shard has
 * succeeded, a fault is more likely its node's own. */
static bool collect(SlurmArray *array, guint count, Pieces *pieces, GError **error) {
    for (guint i = 0; i < count; i++) {
        g_autoptr(TaskEnd) end = slurm_array_wait(array, error);
        g_autoptr(GError) fault = NULL;
        if (!end) return false;
        g_autofree char *name = shard_name(end->number, count);
        if (end->loss)
            notes_remark(pieces->lost.failed, name, end->loss);
        else if (take(pieces, end, &fault))
            pieces->count++;
        else if (pieces->count)
            notes_remark(pieces->lost.failed, name, fault->message);
        else
            return lab_fail(error, "%s", fault->message);
    }
    if (pieces->count) return true;
    const Remark *first = pieces->lost.failed->pdata[0];
    return lab_fail(error, "every shard was lost; %s: %s", first->name, first->reason);
}

static void add_notes(Notes *notes, const Notes *lost) {
    for (guint i = 0; i < lost->failed->len; i++) {
        const Remark *remark = lost->failed->pdata[i];
        notes_remark(notes->failed, remark->name, remark->reason);
    }
    guint idle = 0;
    for (guint i = 0; i < notes->shards->len; i++) idle += !((const Shard *)notes->shards->pdata[i])->benchmarks->len;
    if (idle && idle < notes->shards->len && !lost->failed->len)
        notes_warn(notes, "there are more shards than benchmarks; --shards %u is enough", notes->shards->len - idle);
}

static bool merge(Pieces *pieces, const Side *side, Saved *merged, GError **error) {
    if (pieces->comparisons)
        merged->comparison = merger_finish(pieces->comparisons);
    else if (!(merged->results = results_merge(pieces->sets, side_label(side), error)))
        return false;
    add_notes(pieces->comparisons ? &merged->comparison->notes : &merged->results->notes, &pieces->lost);
    return true;
}

bool slurm_measure(const ShardRequest *request, Saved *merged, GError **error) {
    g_autoptr(SlurmArray) array = slurm_array_new(request->options, request->folder, "shard", request->progress, error);
    if (!array || !add_tasks(array, request, error)) return false;
    g_autoptr(Merger) comparisons = request->recipe->sides[1] ? merger_new() : NULL;
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)result_set_free);
    Pieces pieces = {comparisons, sets, 0, notes_new()};
    bool done =
        collect(array, request->count, &pieces, error) && merge(&pieces, request->recipe->sides[0], merged, error);
    notes_clear(&pieces.lost);
    return done;
}
