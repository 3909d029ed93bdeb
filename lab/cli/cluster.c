#include "cli/cluster.h"

#include "base/text.h"
#include "cli/values.h"
#include "measure/measure.h"
#include "measure/slurm_order.h"
#include "measure/slurm_shards.h"
#include "results/shards.h"

enum { USUAL_SHARDS = 4 };

void cluster_accept_options(Cluster *cluster, Invocation *invocation) {
    GOptionEntry entries[] = {
        LIST_OPTION("slurm-order", &cluster->order, NULL, NULL),
        FLAG_OPTION("slurm", &cluster->wanted, "Build and run on a Slurm cluster, a whole node for each shard"),
        TEXT_OPTION("shards", &cluster->shards, "With --slurm: how many jobs share the work (4)", "N"),
        TEXT_OPTION("partition", &cluster->options.partition, "With --slurm: the partition", "NAME"),
        TEXT_OPTION("constraint", &cluster->options.constraint, "With --slurm: the nodes' features", "FEATURES"),
        LIST_OPTION("sbatch", &cluster->options.more, "With --slurm: more for sbatch, as '--account=lab --time=30'",
                    "OPTIONS"),
        TEXT_OPTION("slurm-folder", &cluster->folder, "With --slurm: a folder that the nodes share (in ~/.cache)",
                    "DIR"),
        G_OPTION_ENTRY_NULL};
    entries[0].flags = G_OPTION_FLAG_HIDDEN;
    invocation_accept(invocation, entries);
    cluster->typed = g_strdupv(invocation->arguments);
}

void cluster_clear(Cluster *cluster) {
    char *texts[] = {cluster->options.partition, cluster->options.constraint, cluster->shards, cluster->folder};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_strfreev(cluster->options.more);
    g_strfreev(cluster->order);
    g_strfreev(cluster->typed);
}

static bool refuse_idle_options(const Cluster *cluster, GError **error) {
    const struct {
        bool given;
        const char *option;
    } checks[] = {{cluster->options.partition, "--partition"},
                  {cluster->options.constraint, "--constraint"},
                  {cluster->options.more, "--sbatch"},
                  {cluster->folder, "--slurm-folder"},
                  {cluster->shards, "--shards"}};
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++)
        if (checks[i].given) return lab_fail(error, "%s needs --slurm", checks[i].option);
    return true;
}

bool cluster_prepare_job(Destination *destination, GError **error) {
    destination_clear(destination);
    *destination = (Destination){.format = g_strdup("json")};
    return cache_keep_on_this_node(error);
}

bool cluster_count_shards(Cluster *cluster, GError **error) {
    if (!cluster->wanted) return refuse_idle_options(cluster, error);
    guint64 count = USUAL_SHARDS;
    if (!option_whole(cluster->shards, "--shards", 1, MOST_SHARDS, &count, error)) return false;
    cluster->count = (guint)count;
    return true;
}

bool cluster_check(Cluster *cluster, Measuring *measuring, const char *unshared, GError **error) {
    if (cluster->order) return cluster_prepare_job(&measuring->destination, error);
    if (!cluster->wanted && cluster->shards)
        return lab_fail(error, "--shards needs --slurm; to run one share here, write --shard I/N");
    if (!cluster->wanted) return refuse_idle_options(cluster, error);
    if (measuring->shard) return lab_fail(error, "--slurm runs every shard; write --shards N in place of --shard");
    if (unshared)
        return lab_fail(error, "%s does not go with --slurm; run it on one node, as `srun --exclusive lanelab %s ...`",
                        unshared, cluster->typed[0]);
    return cluster_count_shards(cluster, error);
}

static bool measure_here(const Plan *plan, Saved *saved, GError **error) {
    if (plan->side_count > 1) return (saved->comparison = measure_pair(plan, error));
    return (saved->results = measure_side(plan, error));
}

/* A file may also change while it is being compiled, or a program while it is being timed. */
static bool measure_as_ordered(char *const *order, Measuring *measuring, size_t count, Saved *saved, GError **error) {
    g_auto(GStrv) names = order_names(order, count, error);
    if (!names || !order_check_files(order, count, error) || !measuring_resolve(measuring, names, error)) return false;
    order_apply(order, measuring->plan.sides, count);
    bool runs_in_place =
        measuring->plan.sides[0]->kind == SIDE_PROGRAM || measuring->plan.sides[count - 1]->kind == SIDE_PROGRAM;
    return measuring_build_resolved(measuring, error) && order_check_files(order, count, error) &&
           measure_here(&measuring->plan, saved, error) && (!runs_in_place || order_check_files(order, count, error));
}

bool cluster_measure(const Cluster *cluster, Measuring *measuring, char *const *names, Saved *saved, GError **error) {
    if (cluster->order)
        return measure_as_ordered(cluster->order, measuring, g_strv_length((char **)names), saved, error);
    if (!cluster->wanted)
        return measuring_build(measuring, names, error) && measure_here(&measuring->plan, saved, error);
    if (!measuring_resolve(measuring, names, error)) return false;
    Recipe recipe = measuring_recipe(measuring);
    ShardRequest request = {&recipe,           cluster->typed,  cluster->count,
                            &cluster->options, cluster->folder, measuring->plan.progress};
    return slurm_measure(&request, saved, error);
}

char *cluster_launcher(const Cluster *cluster) {
    if (!cluster->wanted) return g_strdup("");
    GString *text = g_string_new("srun --exclusive ");
    g_autoptr(GPtrArray) words = slurm_options_to_words(&cluster->options, NULL);
    for (guint i = 0; words && i < words->len; i++) {
        g_autofree char *word = text_shell_word(words->pdata[i]);
        g_string_append_printf(text, "%s ", word);
    }
    return g_string_free(text, FALSE);
}
