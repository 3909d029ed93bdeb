#include "report/excerpt.h"

#include <math.h>

enum { SHORT_LISTING = 20, MOST_HOT_ROWS = 40, MOST_CHANGE_ROWS = 16, CONTEXT = 2 };

const Instruction *row_instruction(const AssemblyFunction *function, const DiffRow *row, size_t side) {
    return row->index[side] == NO_INSTRUCTION ? NULL : &function->listings[side]->instructions[row->index[side]];
}

double row_share(const AssemblyFunction *function, const DiffRow *row, size_t side) {
    const Instruction *instruction = row_instruction(function, row, side);
    return instruction && instruction->samples ? (double)instruction->samples / function->listings[side]->samples : 0;
}

bool row_is_in_hot_loop(const AssemblyFunction *function, const DiffRow *row) {
    const Instruction *before = row_instruction(function, row, 0), *after = row_instruction(function, row, 1);
    return (before && before->in_hot_loop) || (after && after->in_hot_loop);
}

static double row_ns(const AssemblyFunction *function, const DiffRow *row) {
    return fmax(row_share(function, row, 0) * function->ns[0], row_share(function, row, 1) * function->ns[1]);
}

/* Shows the weightiest rows with their neighbours, until `room` more rows are shown or all weights are used. */
static void show_weightiest(double *weights, int count, int room, bool *shown) {
    while (room > 0) {
        int best = 0;
        for (int i = 1; i < count; i++)
            if (weights[i] > weights[best]) best = i;
        if (weights[best] <= 0) return;
        weights[best] = 0;
        for (int i = MAX(best - CONTEXT, 0); i <= MIN(best + CONTEXT, count - 1); i++) {
            room -= !shown[i];
            shown[i] = true;
        }
    }
}

bool *excerpt_rows(const AssemblyFunction *function, const GArray *rows) {
    static const double least_share = 0.01;
    int count = (int)rows->len, loop_rows = 0;
    bool *shown = g_new0(bool, count);
    g_autofree double *heat = g_new(double, count), *changes = g_new(double, count);
    for (int i = 0; i < count; i++) {
        const DiffRow *row = &g_array_index(rows, DiffRow, i);
        double share = fmax(row_share(function, row, 0), row_share(function, row, 1));
        bool changed = row->kind >= (function->likeness == LIKENESS_RENAMED ? ROW_RENAMED : ROW_REMOVED);
        loop_rows += shown[i] = row_is_in_hot_loop(function, row);
        heat[i] = share < least_share ? 0 : (changed ? 2 : 1) * row_ns(function, row);
        changes[i] = changed ? 1 + shown[i] + share : 0;
    }
    for (int i = 0; i < count; i++) shown[i] = count <= SHORT_LISTING || (shown[i] && loop_rows <= MOST_HOT_ROWS);
    show_weightiest(heat, count, loop_rows <= MOST_HOT_ROWS ? MOST_HOT_ROWS - loop_rows : MOST_HOT_ROWS, shown);
    /* Changes in cold code are shown only when there are none in the hot. */
    bool shows_change = false;
    for (int i = 0; i < count; i++) shows_change |= shown[i] && changes[i] > 0;
    for (int i = 0; i < count; i++) changes[i] *= !shown[i] && (!shows_change || changes[i] >= 1 + least_share);
    show_weightiest(changes, count, MOST_CHANGE_ROWS, shown);
    /* A line that says that one row is left out is no shorter than the row. */
    for (int i = 0; i < count; i++) shown[i] |= (i == 0 || shown[i - 1]) && (i + 1 == count || shown[i + 1]);
    return shown;
}
