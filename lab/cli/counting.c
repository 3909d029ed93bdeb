#include "cli/counting.h"

#include "base/signals.h"
#include "report/of_instructions.h"

void counting_accept_options(Counting *counting, Invocation *invocation) {
    const GOptionEntry entries[] = {
        FLAG_OPTION("instructions", &counting->wanted, "Also count each call's instructions exactly, with valgrind"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
}

void counting_clear(Counting *counting) {
    if (!counting->counter) return;
    instruction_counter_free(counting->counter);
    g_ptr_array_unref(counting->counts);
    notes_clear(&counting->notes);
}

bool counting_check(Counting *counting, const Measuring *measuring, GError **error) {
    if (!counting->wanted) return true;
    counting->counter = instruction_counter_new(&measuring->plan, measuring->settings, measuring->bench, error);
    if (!counting->counter) return false;
    counting->counts = g_ptr_array_new_with_free_func((GDestroyNotify)instruction_counts_free);
    counting->notes = notes_new();
    return true;
}

const InstructionCounts *counting_take(Counting *counting, const char *benchmark) {
    if (!counting->counter || !signals_carry_on(NULL)) return NULL;
    for (guint i = 0; i < counting->counts->len; i++)
        if (g_str_equal(((InstructionCounts *)counting->counts->pdata[i])->benchmark, benchmark))
            return counting->counts->pdata[i];
    for (guint i = 0; i < counting->notes.failed->len; i++)
        if (g_str_equal(((Remark *)counting->notes.failed->pdata[i])->name, benchmark)) return NULL;
    g_autoptr(GError) trouble = NULL;
    InstructionCounts *counts = instructions_count(counting->counter, benchmark, &trouble);
    if (counts)
        g_ptr_array_add(counting->counts, counts);
    else
        notes_remark(counting->notes.failed, benchmark, trouble->message);
    return counts;
}

void counting_take_results(Counting *counting, const ResultSet *set) {
    for (guint i = 0; i < set->results->len; i++)
        counting_take(counting, ((const Result *)set->results->pdata[i])->name);
}

void counting_take_changes(Counting *counting, const Comparison *comparison) {
    for (guint i = 0; i < comparison->changes->len; i++)
        counting_take(counting, ((const Change *)comparison->changes->pdata[i])->name);
}

bool counting_report(const Counting *counting, Report *report, GError **error) {
    if (counting->counter) report_add_instructions(report, counting->counts, counting->notes.failed);
    return signals_carry_on(error);
}

Outcome counting_outcome(const Counting *counting, Outcome otherwise) {
    return counting->counter && counting->notes.failed->len ? OUTCOME_TROUBLE : otherwise;
}
