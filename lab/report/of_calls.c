#include "report/of_calls.h"

#include "base/files.h"
#include "base/order.h"
#include "base/text.h"
#include "report/flame.h"

#include <harness/units.h>

#include <inttypes.h>

enum { MOST_BRANCHES = 10, LONGEST_NAME = 40, WIDEST_NAMES = 96, FIGURE_WIDTH = 10 };

typedef struct {
    size_t side_count;
    GHashTable *shown; /* a set of CallTree */
    GString *out;
} Outline;

/* What changed comes before what is merely large. */
static double interest(const CallTree *node, const CallTree *root) {
    double whole = fmax(root->total.ns[0], root->total.ns[1]);
    return (node->has_changed ? whole + fabs(portion_change(&node->total))
                              : fmax(node->total.ns[0], node->total.ns[1])) /
           whole;
}

static int by_interest(gconstpointer left, gconstpointer right, gpointer root) {
    double a = interest(*(CallTree *const *)left, root), b = interest(*(CallTree *const *)right, root);
    return ORDER(b, a);
}

/* The callee that has nearly all of a function's time and of its change, or NULL. They share a line. */
static const CallTree *sole_callee(const CallTree *node) {
    for (guint i = 0; i < node->children->len; i++) {
        const CallTree *child = node->children->pdata[i];
        const double *part = child->total.ns, *whole = node->total.ns;
        bool has_change = !node->has_changed || portion_change(&child->total) / portion_change(&node->total) > 0.9;
        if (part[0] >= 0.98 * whole[0] && part[1] >= 0.98 * whole[1] && has_change) return child;
    }
    return NULL;
}

static const CallTree *end_of_line(const CallTree *node) {
    while (sole_callee(node)) node = sole_callee(node);
    return node;
}

static void choose_branches(const CallTree *root, GHashTable *shown) {
    static const double least_share = 0.02;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_ptr_array_extend(candidates, end_of_line(root)->children, NULL, NULL);
    while (candidates->len && g_hash_table_size(shown) < MOST_BRANCHES) {
        g_ptr_array_sort_with_data(candidates, by_interest, (gpointer)root);
        CallTree *best = g_ptr_array_steal_index(candidates, 0);
        if (interest(best, root) < least_share) break;
        g_hash_table_add(shown, best);
        g_ptr_array_extend(candidates, end_of_line(best)->children, NULL, NULL);
    }
}

static void append_figure(GString *out, const char *text) {
    g_string_append_printf(out, "%*s%s", MAX(FIGURE_WIDTH - text_width(text), 0), "", text);
}

/* Numbers on the way tell nothing. Of a line too long for all its names, the middle is left out. */
static void append_names(GString *out, const CallTree *first) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    int width = 0;
    for (const CallTree *node = first; node; node = sole_callee(node)) {
        bool is_gap = node != first && sole_callee(node) && function_is_unnamed(node->name);
        if (is_gap && g_str_equal(names->pdata[names->len - 1], "…")) continue;
        g_ptr_array_add(names, text_shortened(is_gap ? "…" : node->name, LONGEST_NAME));
        width += text_width(names->pdata[names->len - 1]) + text_width(" › ");
    }
    /* The outer names are the user's own, so they go last. */
    guint kept = names->len - 1;
    for (; width > WIDEST_NAMES && kept > 1; kept--) width -= text_width(names->pdata[kept - 1]) + text_width(" › ");
    for (guint i = 0; i < kept; i++) g_string_append_printf(out, "%s › ", (char *)names->pdata[i]);
    if (kept + 1 < names->len && !g_str_equal(names->pdata[kept - 1], "…")) g_string_append(out, "… › ");
    g_string_append(out, names->pdata[names->len - 1]);
}

static void append_branch(const Outline *outline, const CallTree *node, const CallTree *root, int depth) {
    GString *out = g_string_append_c(outline->out, '\n');
    g_autofree char *change = node->has_changed ? time_change_text(portion_change(&node->total)) : g_strdup("");
    for (size_t side = 0; side < outline->side_count; side++)
        append_figure(out, node->total.samples[side] ? units_time(node->total.ns[side]).text : "-");
    if (outline->side_count > 1) append_figure(out, change);
    g_string_append_printf(out, "   %*s", 2 * depth, "");
    append_names(out, node == root && sole_callee(root) ? sole_callee(root) : node);

    g_autoptr(GPtrArray) children = g_ptr_array_new();
    g_ptr_array_extend(children, end_of_line(node)->children, NULL, NULL);
    g_ptr_array_sort_with_data(children, by_interest, (gpointer)root);
    for (guint i = 0; i < children->len; i++)
        if (g_hash_table_contains(outline->shown, children->pdata[i]))
            append_branch(outline, children->pdata[i], root, depth + 1);
}

static void add_outline(Report *report, const CallTree *tree, size_t side_count) {
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *const headings[][4] = {{"time"}, {"before", "after", "change"}};
    for (const char *const *heading = headings[side_count > 1]; *heading; heading++) append_figure(text, *heading);
    choose_branches(tree, shown);
    append_branch(&(Outline){side_count, shown, g_string_append(text, "   calls")}, tree, tree, 0);
    block_say(report_add_for(report, BLOCK_LINE, FOR_PLAIN_TEXT), TONE_QUIET,
              "The main calls, callees included. --format html draws them all as flame graphs.");
    Block *listing = report_add_for(report, BLOCK_LISTING, FOR_PLAIN_TEXT);
    listing->continues = true;
    block_quote(listing, text->str);
}

static char *draw(const Profiling *profiling, const CallTree *tree, FlameView view, bool alone) {
    static const char *const titles[] = {[FLAME_A] = "Before", [FLAME_B] = "After", [FLAME_DIFFERENCE] = "Difference"};
    const char *a = profiling->contexts[0].facts[FACT_LABEL], *b = profiling->contexts[1].facts[FACT_LABEL];
    g_autofree char *subtitle = view == FLAME_DIFFERENCE ? g_strdup_printf("%s → %s", a, b)
                                                         : g_strdup_printf("%s · %s a call", view == FLAME_A ? a : b,
                                                                           units_time(tree->total.ns[view]).text);
    return (alone ? flame_draw_alone : flame_draw)(tree, view, profiling->side_count > 1 ? titles[view] : "Flame graph",
                                                   subtitle);
}

void report_add_calls(Report *report, const Profiling *profiling, const Profiled *profiled) {
    static const FlameView views[] = {FLAME_DIFFERENCE, FLAME_A, FLAME_B};
    g_autoptr(CallTree) tree = call_tree_of(profiled->sides, profiling->side_count);
    if (tree->children->len == 0) return;
    add_outline(report, tree, profiling->side_count);
    report->style = flame_style;
    report->script = flame_script;
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++)
        if (views[i] == FLAME_DIFFERENCE ? profiling->side_count > 1 : tree->total.samples[views[i]] > 0)
            report_add_for(report, BLOCK_FLAMES, FOR_PAGE)->drawing = draw(profiling, tree, views[i], false);
}

static char *samples_by_address(const Profile *profile) {
    GString *out = g_string_new("samples\taddress\tfunction\tfile\n");
    for (guint i = 0; i < profile->functions->len; i++) {
        const ProfileFunction *function = profile->functions->pdata[i];
        g_autofree char *file = text_printable(function->object ? function->object : "", false);
        for (guint k = 0; k < function->instructions->len; k++) {
            SampledInstruction at = g_array_index(function->instructions, SampledInstruction, k);
            g_string_append_printf(out, "%u\t0x%" PRIx64 "\t%s\t%s\n", at.samples, at.address, function->name, file);
        }
    }
    return g_string_free(out, FALSE);
}

/* Frees `text`. */
static bool save(const Profiled *profiled, FlameView view, const char *suffix, char *text, GError **error) {
    const char *stem = view == FLAME_A ? "a" : view == FLAME_B ? "b" : "difference";
    g_autofree char *owned = text, *path = g_strdup_printf("%s/%s.%s", profiled->folder, stem, suffix);
    return files_save(path, owned, error);
}

static bool save_benchmark(const Profiling *profiling, const Profiled *profiled, GError **error) {
    g_autoptr(CallTree) tree = call_tree_of(profiled->sides, profiling->side_count);
    for (FlameView side = FLAME_A; side < profiling->side_count; side++)
        if (!save(profiled, side, "folded", call_tree_fold(tree, side), error) ||
            (profiled->sides[side]->functions->len &&
             !save(profiled, side, "tsv", samples_by_address(profiled->sides[side]), error)) ||
            !save(profiled, side, "svg", draw(profiling, tree, side, true), error))
            return false;
    return profiling->side_count == 1 ||
           (save(profiled, FLAME_DIFFERENCE, "folded", call_tree_fold_both(tree), error) &&
            save(profiled, FLAME_DIFFERENCE, "svg", draw(profiling, tree, FLAME_DIFFERENCE, true), error));
}

bool profiling_save_artifacts(const Profiling *profiling, GError **error) {
    for (guint i = 0; i < profiling->benchmarks->len; i++) {
        const Profiled *profiled = profiling->benchmarks->pdata[i];
        if (profiled->folder && !save_benchmark(profiling, profiled, error)) return false;
    }
    return true;
}
