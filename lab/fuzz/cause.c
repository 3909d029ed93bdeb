#include "fuzz/cause.h"

#include "base/text.h"
#include "results/members.h"

#include <string.h>

enum { ID_LENGTH = 8, HITS_THAT_RECUR = 4 };

/* Interned names let a test be matched by comparing pointers. */
typedef struct {
    const char *name, *family, *row;
    const char *kin; /* all loops have one */
    bool takes_a_mask;
} Part;

static const char any_loop[] = "loop";

static Part part_of(const FuzzOperation *operation) {
    Part part = {operation->name, operation->family, operation->row,
                 operation->form == FUZZ_FORM_LOOP ? any_loop : operation->kin, false};
    for (int i = 0; i < operation->operand_count; i++)
        part.takes_a_mask |= operation->operands[i].role == FUZZ_ROLE_MASK;
    return part;
}

/* Reduction drops every mask that it can, so one that is left is needed. */
static bool part_serves_as(const Part *part, const Part *wanted, bool exactly) {
    return exactly ? part->name == wanted->name
                   : part->kin == wanted->kin && part->takes_a_mask >= wanted->takes_a_mask;
}

static GArray *shape_new(char *const *operations) {
    GArray *shape = g_array_new(FALSE, FALSE, sizeof(Part));
    for (; operations && *operations; operations++) {
        const FuzzOperation *operation = fuzz_operation_named(*operations);
        const char *unknown = operation ? NULL : g_intern_string(*operations); /* to another version's table */
        Part part = operation ? part_of(operation) : (Part){unknown, unknown, unknown, unknown, false};
        g_array_append_val(shape, part);
    }
    return shape;
}

static const Part *part_at(const GArray *shape, guint index) { return &g_array_index(shape, Part, index); }

static bool shape_has(const GArray *shape, const Part *part, bool exactly) {
    for (guint i = 0; i < shape->len; i++)
        if (part_serves_as(part_at(shape, i), part, exactly)) return true;
    return false;
}

static bool shape_is_within(const GArray *shape, const GArray *larger, bool exactly) {
    for (guint i = 0; i < shape->len; i++)
        if (!shape_has(larger, part_at(shape, i), exactly)) return false;
    return shape->len || !larger->len;
}

static void add_shape(FuzzCause *cause, GArray *shape) {
    for (guint i = 0; i < cause->shapes->len; i++)
        if (shape_is_within(cause->shapes->pdata[i], shape, true)) return;
    g_ptr_array_add(cause->shapes, g_array_ref(shape));
}

void fuzz_cause_add_shape(FuzzCause *cause, char *const *operations) {
    g_autoptr(GArray) shape = shape_new(operations);
    if (shape->len) add_shape(cause, shape);
}

FuzzCause *fuzz_cause_new(Miscompile *finding) {
    FuzzCause cause = {.finding = finding, .shapes = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_ptr_array_add(cause.shapes, shape_new(finding->operations));
    if (!finding->failing) finding->failing = g_new0(char *, 1);
    return g_memdup2(&cause, sizeof cause);
}

FuzzCause *fuzz_cause_copy(const FuzzCause *cause) {
    g_autoptr(Json) record = fuzz_cause_to_json(cause);
    return fuzz_cause_from_json(record);
}

void fuzz_cause_free(FuzzCause *cause) {
    miscompile_free(cause->finding);
    g_ptr_array_unref(cause->shapes);
    g_free(cause);
}

static char *families_text(char *const *operations) {
    g_autoptr(GArray) shape = shape_new(operations);
    g_autoptr(GPtrArray) families = g_ptr_array_new();
    for (guint i = 0; i < shape->len; i++)
        if (!g_ptr_array_find(families, part_at(shape, i)->family, NULL))
            g_ptr_array_add(families, (char *)part_at(shape, i)->family);
    g_ptr_array_sort(families, text_order);
    g_ptr_array_add(families, NULL);
    return shape->len ? g_strjoinv(", ", (char **)families->pdata) : g_strdup("no operation");
}

void fuzz_cause_name(Miscompile *finding, const char *signature) {
    g_free(finding->id);
    g_free(finding->cause);
    finding->cause = signature ? g_strdup(signature) : families_text(finding->operations);
    g_autofree char *key = g_strjoin("\n", miscompile_kind_name(finding->kind), finding->cause,
                                     finding->failing ? finding->failing[0] : NULL, NULL);
    finding->id = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    finding->id[ID_LENGTH] = '\0';
}

/* "the pass NAME", without the flag that skips it, whose number differs from case to case. */
static bool have_one_culprit(const Miscompile *a, const Miscompile *b) {
    if (!a->culprit || !b->culprit || !g_str_has_prefix(a->culprit, "the pass ")) return false;
    size_t length = strcspn(a->culprit, ",;");
    return length == strcspn(b->culprit, ",;") && strncmp(a->culprit, b->culprit, length) == 0;
}

/* Whether `other` has more than half of the shape's families. Loops do not count: the vectoriser's faults all have one.
 */
static bool shape_is_mostly_within(const GArray *shape, const GArray *other) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    int balance = 0;
    for (guint i = 0; i < shape->len; i++) {
        const Part *part = part_at(shape, i);
        if (part->kin != any_loop && g_hash_table_add(seen, (char *)part->kin))
            balance += shape_has(other, part, false) ? 1 : -1;
    }
    return balance > 0;
}

/* In such a chain the fault is the mask's, whatever it is applied to. */
static bool differs_only_under_masks(const GArray *shape, const GArray *other) {
    bool has_mask = false;
    for (guint i = 0; i < shape->len; i++) {
        const Part *part = part_at(shape, i);
        if (!part->takes_a_mask && !shape_has(other, part, false)) return false;
        has_mask |= part->takes_a_mask;
    }
    return has_mask && shape->len > 1;
}

/* A compiler, like the table, writes the operations of a row once. */
static bool are_lone_siblings(const GArray *a, const GArray *b) {
    return a->len == 1 && b->len == 1 && part_at(a, 0)->row == part_at(b, 0)->row;
}

static bool shapes_are_alike(const GArray *a, const GArray *b, bool share_a_culprit) {
    if (shape_is_within(a, b, false) || shape_is_within(b, a, false)) return true;
    return share_a_culprit &&
           (shape_is_mostly_within(a, b) || shape_is_mostly_within(b, a) || are_lone_siblings(a, b) ||
            (differs_only_under_masks(a, b) && differs_only_under_masks(b, a)));
}

bool fuzz_cause_is_same(const FuzzCause *a, const FuzzCause *b) {
    bool share_a_build = false;
    for (char **name = a->finding->failing; *name; name++)
        share_a_build |= g_strv_contains((const char *const *)b->finding->failing, *name);
    if (a->finding->kind != b->finding->kind || !share_a_build) return false;
    if (g_str_equal(a->finding->cause, b->finding->cause)) return true;
    for (guint i = 0; a->finding->kind != MISCOMPILE_CRASH && i < a->shapes->len; i++)
        for (guint j = 0; j < b->shapes->len; j++)
            if (shapes_are_alike(a->shapes->pdata[i], b->shapes->pdata[j], have_one_culprit(a->finding, b->finding)))
                return true;
    return false;
}

void fuzz_cause_absorb(FuzzCause *cause, const FuzzCause *other) {
    Miscompile *finding = cause->finding;
    finding->hits += other->finding->hits;
    for (guint i = 0; i < other->shapes->len; i++) add_shape(cause, other->shapes->pdata[i]);
    for (char **name = other->finding->failing; *name; name++) {
        if (g_strv_contains((const char *const *)finding->failing, *name)) continue;
        guint count = g_strv_length(finding->failing);
        finding->failing = g_renew(char *, finding->failing, count + 2);
        finding->failing[count] = g_strdup(*name);
        finding->failing[count + 1] = NULL;
    }
}

static bool test_has(const FuzzTest *test, const Part *part, bool exactly) {
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzOperation *operation = fuzz_node(test, i)->operation;
        if (!operation) continue;
        Part own = part_of(operation);
        if (part_serves_as(&own, part, exactly)) return true;
    }
    return false;
}

static bool matches(const FuzzCause *cause, const FuzzTest *test, bool exactly) {
    for (guint i = 0; i < cause->shapes->len; i++) {
        const GArray *shape = cause->shapes->pdata[i];
        guint found = 0;
        while (found < shape->len && test_has(test, part_at(shape, found), exactly)) found++;
        if (found && found == shape->len) return true;
    }
    return false;
}

bool fuzz_cause_fits(const FuzzCause *cause, const FuzzTest *test) { return matches(cause, test, false); }

/* Each hang costs seconds. */
bool fuzz_cause_repels(const FuzzCause *cause, const FuzzTest *test) {
    return matches(cause, test, cause->finding->kind != MISCOMPILE_HANG && cause->finding->hits < HITS_THAT_RECUR);
}

char *fuzz_builds_text(char *const *names) {
    GString *text = g_string_new(NULL);
    for (char *const *name = names; *name; name++) {
        const char *level = strrchr(*name, ' ');
        bool continues = name > names && level && g_str_has_prefix(level, " -O") &&
                         strrchr(name[-1], ' ') == name[-1] + (level - *name) &&
                         strncmp(name[-1], *name, (size_t)(level - *name) + strlen(" -O")) == 0;
        g_string_append(g_string_append(text, continues ? "/" : text->len ? ", " : ""), continues ? level + 1 : *name);
    }
    return g_string_free(text, FALSE);
}

json_object *fuzz_cause_to_json(const FuzzCause *cause) {
    json_object *record = miscompile_to_json(cause->finding), *shapes = json_object_new_array();
    for (guint i = 0; i < cause->shapes->len; i++) {
        const GArray *shape = cause->shapes->pdata[i];
        json_object *names = json_object_new_array();
        for (guint j = 0; j < shape->len; j++)
            json_object_array_add(names, json_object_new_string(part_at(shape, j)->name));
        json_object_array_add(shapes, names);
    }
    json_object_object_add(record, "shapes", shapes);
    json_object_object_add(record, "live", json_object_new_boolean(cause->is_live));
    return record;
}

FuzzCause *fuzz_cause_from_json(json_object *record) {
    Miscompile *finding = miscompile_from_json(record);
    if (!finding) return NULL;
    FuzzCause *cause = fuzz_cause_new(finding);
    cause->is_live = member_is_true(record, "live");
    FOR_EACH_ITEM(names, member(record, "shapes")) {
        g_auto(GStrv) operations = words_from_json(names);
        g_autoptr(GArray) shape = shape_new(operations);
        add_shape(cause, shape);
    }
    return cause;
}
