#include "measure/subject.h"

#include "results/naming.h"

#include <string.h>

Subject *subject_new(const char *name) {
    Subject *subject = g_new0(Subject, 1);
    subject->name = g_strdup(name);
    subject->metric = result_intern(METRIC_TIME);
    subject->unit = result_intern("ns");
    subject->direction = BETTER_LOWER;
    subject->output = OUTPUT_UNCHECKED;
    subject->restarts = g_array_new(FALSE, FALSE, sizeof(Restart));
    return subject;
}

void subject_free(gpointer data) {
    Subject *subject = data;
    if (!subject) return;
    for (size_t side = 0; side < MOST_SIDES; side++) g_clear_pointer(&subject->details[side], g_rc_box_release);
    g_free(subject->name);
    g_free(subject->output_detail);
    g_clear_error(&subject->error);
    g_clear_pointer(&subject->axes, g_array_unref);
    g_clear_pointer(&subject->tallies, g_ptr_array_unref);
    g_array_unref(subject->restarts);
    g_free(subject);
}

Subject *subject_in(const char *executable, const char *name) {
    Subject *subject = subject_new(name);
    subject->home = (Home){{result_intern(executable), result_intern(executable)}, result_intern(name)};
    return subject;
}

void subjects_qualify_shared_names(const GPtrArray *subjects) {
    g_autoptr(GHashTable) programs = g_hash_table_new(NULL, NULL); /* NULL for a name with several */
    for (guint i = 0; i < subjects->len; i++) {
        const Home *home = &((const Subject *)subjects->pdata[i])->home;
        gpointer program = (gpointer)home->executables[0], known;
        if (!g_hash_table_lookup_extended(programs, home->name, NULL, &known)) known = program;
        g_hash_table_insert(programs, (gpointer)home->name, known == program ? program : NULL);
    }
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = subjects->pdata[i];
        if (g_hash_table_lookup(programs, subject->home.name)) continue;
        g_free(subject->name);
        subject->name = g_strconcat(strrchr(subject->home.executables[0], '/') + 1, ":", subject->home.name, NULL);
    }
}

bool subject_is_open(const Subject *subject) { return !subject->error && !subject->settled; }

void subject_regroup(Subject *subject, guint part) {
    g_autofree char *group = subject->group ? g_strdup_printf("%s.%u", subject->group, part) : NULL;
    subject->group = result_intern(group);
}

void subject_describe(Subject *subject, const Result *result) {
    subject->metric = result_intern(result->metric);
    subject->unit = result_intern(result->unit);
    subject->direction = result->direction;
    subject->family = result->family;
    g_clear_pointer(&subject->axes, g_array_unref);
    subject->axes = g_array_ref(result->axes);
}

static void place(Result *result, const char *family, const GArray *axes) {
    result->family = family;
    g_array_append_vals(result->axes, axes->data, axes->len);
}

Result *subject_add_result(const Subject *subject, const char *metric, ResultSet *set) {
    Result *result = result_set_add(set, subject->name, metric, subject->unit);
    result->direction = subject->direction;
    if (subject->axes) {
        place(result, subject->family, subject->axes);
    } else {
        Benchmark *spelt = benchmark_new(subject->name, AXES_EQUALS);
        place(result, spelt->family, spelt->axes);
        benchmark_free(spelt);
    }
    return result;
}
