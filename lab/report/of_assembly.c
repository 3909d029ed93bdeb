#include "report/of_assembly.h"

#include "base/text.h"
#include "disassembly/names.h"
#include "report/excerpt.h"
#include "results/records.h"

#include <harness/units.h>
#include <inttypes.h>
#include <string.h>

enum { LISTED_IN_BRIEF = 3, WIDEST_INSTRUCTION = 52, WIDEST_BRIEF_NOTE = 52 };

static const char *const markers[ROW_KIND_COUNT] = {" ", "~", "-", "+"};
static const Tone tones[ROW_KIND_COUNT] = {TONE_PLAIN, TONE_DOUBT, TONE_BAD, TONE_GOOD};

typedef struct {
    const AssemblyFunction *function;
    const GArray *rows;
    const bool *shown; /* NULL for all */
    Block *block;
    int text_columns, label_columns, address_columns;
    const Instruction *last_placed[MOST_SIDES];
} Printer;

static const DiffRow *row_at(const GArray *rows, guint index) { return &g_array_index(rows, DiffRow, index); }

static size_t newer_side(const DiffRow *row) { return row->index[1] != NO_INSTRUCTION; }

static char *row_text(const AssemblyFunction *function, const DiffRow *row, size_t side) {
    return listing_text(function->listings[side], row->index[side]);
}

/* One listing is shown as a diff with no changes. */
static GArray *rows_of(const AssemblyFunction *function) {
    if (function->rows) return g_array_ref(function->rows);
    size_t side = function->listings[1] != NULL;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(DiffRow));
    for (int i = 0; i < function->listings[side]->count; i++) {
        DiffRow row = {ROW_SAME, {side ? NO_INSTRUCTION : i, side ? i : NO_INSTRUCTION}};
        g_array_append_val(rows, row);
    }
    return rows;
}

static void measure_columns(Printer *printer) {
    for (guint i = 0; i < printer->rows->len; i++) {
        const DiffRow *row = row_at(printer->rows, i);
        if (printer->shown && !printer->shown[i]) continue;
        const Instruction *instruction = row_instruction(printer->function, row, newer_side(row));
        int columns = text_width(instruction->text), label = snprintf(NULL, 0, "L%u: ", instruction->label);
        printer->text_columns = MAX(printer->text_columns, MIN(columns, WIDEST_INSTRUCTION));
        printer->label_columns = MAX(printer->label_columns, label);
        printer->address_columns = MAX(snprintf(NULL, 0, "%" PRIx64, instruction->address), (int)strlen("address"));
    }
}

/* What a renamed instruction was, or else its line of source when that is new. */
static char *note_of(Printer *printer, const DiffRow *row) {
    if (row->kind == ROW_RENAMED) {
        const char *old = row_instruction(printer->function, row, 0)->text, *operands = old + strcspn(old, " ");
        return g_strconcat("was ", operands + strspn(operands, " "), NULL);
    }
    size_t side = newer_side(row);
    const Instruction *now = row_instruction(printer->function, row, side), *last = printer->last_placed[side];
    if (!now->file || (last && last->line == now->line && last->file == now->file)) return NULL;
    if (row->kind == ROW_SAME) printer->last_placed[0] = row_instruction(printer->function, row, 0);
    printer->last_placed[side] = now;
    g_autofree char *file = g_path_get_basename(now->file);
    g_autofree char *whole = g_strdup_printf("%s:%u  %s", file, now->line, now->source ? now->source : "");
    g_autofree char *note = text_printable(g_strchomp(whole), false);
    if (!printer->shown || g_utf8_strlen(note, -1) <= WIDEST_BRIEF_NOTE) return g_steal_pointer(&note);
    *g_utf8_offset_to_pointer(note, WIDEST_BRIEF_NOTE - 1) = '\0';
    return g_strconcat(note, "…", NULL);
}

static void append_share(GString *line, double share) {
    if (share >= 0.0005)
        g_string_append_printf(line, "%6.1f%%", 100 * share);
    else
        g_string_append_printf(line, "%7s", share > 0 ? "<0.1%" : "");
}

static void print_row(Printer *printer, const DiffRow *row) {
    const AssemblyFunction *function = printer->function;
    const Instruction *newer = row_instruction(function, row, newer_side(row));
    g_autoptr(GString) line = g_string_new(markers[row->kind]);
    for (size_t side = 0; side < MOST_SIDES; side++)
        if (function->listings[side]) append_share(line, row_share(function, row, side));
    if (!function->rows) g_string_append_printf(line, "  %*" PRIx64, printer->address_columns, newer->address);
    const Instruction *labelled = newer->label || row->kind == ROW_ADDED ? newer : row_instruction(function, row, 0);
    g_autofree char *label = labelled && labelled->label ? g_strdup_printf("L%u:", labelled->label) : g_strdup("");
    g_autofree char *text = row_text(function, row, newer_side(row)), *note = note_of(printer, row);
    g_string_append_printf(line, " %s %-*s%s", row_is_in_hot_loop(function, row) ? "│" : " ", printer->label_columns,
                           label, text);
    if (note) g_string_append_printf(line, "%*s", MAX(printer->text_columns - text_width(text), 0) + 3, "");
    block_add_code(printer->block, tones[row->kind], fmax(row_share(function, row, 0), row_share(function, row, 1)),
                   line->str, note);
}

static void print_gap(Printer *printer, guint from, guint to) {
    guint changed = 0;
    double shares[MOST_SIDES] = {0};
    for (guint i = from; i < to; i++) {
        changed += row_at(printer->rows, i)->kind >= ROW_REMOVED;
        for (size_t side = 0; side < MOST_SIDES; side++)
            shares[side] += row_share(printer->function, row_at(printer->rows, i), side);
    }
    g_autoptr(GString) line = g_string_new(" ");
    for (size_t side = 0; side < MOST_SIDES; side++)
        if (printer->function->listings[side]) append_share(line, shares[side]);
    g_string_append_printf(line, "%*s   ⋯ %u more", printer->function->rows ? 0 : printer->address_columns + 2, "",
                           to - from);
    if (changed) g_string_append_printf(line, ", %u of them changed", changed);
    block_add_code(printer->block, TONE_QUIET, 0, line->str, NULL);
    printer->last_placed[0] = printer->last_placed[1] = NULL;
}

static void print_rows(Block *block, const AssemblyFunction *function, const GArray *rows, const bool *shown) {
    Printer printer = {.function = function, .rows = rows, .shown = shown, .block = block};
    measure_columns(&printer);
    block_add_code(block, TONE_QUIET, 0, function->rows ? "  before  after" : " samples  address", NULL);
    for (guint i = 0, end; i < rows->len; i = MAX(end, i + 1)) {
        for (end = i; shown && end < rows->len && !shown[end];) end++;
        if (end > i)
            print_gap(&printer, i, end);
        else
            print_row(&printer, row_at(rows, i));
    }
}

static void add_listings(Report *report, const AssemblyFunction *function, bool in_brief) {
    g_autoptr(GArray) rows = rows_of(function);
    g_autofree bool *shown = in_brief && !function->asked_for ? excerpt_rows(function, rows) : NULL;
    if (in_brief) print_rows(report_continue(report, BLOCK_CODE), function, rows, shown);
    if (in_brief && (!shown || !memchr(shown, false, rows->len))) return;
    Block *whole = report_add_for(report, BLOCK_CODE, FOR_PAGE);
    whole->fold = g_strdup_printf("The whole %s, %u lines", function->rows ? "diff" : "function", rows->len);
    print_rows(whole, function, rows, NULL);
}

static guint count_rows(const AssemblyFunction *function, RowKind kind) {
    guint count = 0;
    for (guint i = 0; function->rows && i < function->rows->len; i++) count += row_at(function->rows, i)->kind == kind;
    return count;
}

static bool moved_on_stack(const AssemblyFunction *function) {
    for (guint i = 0; i < function->rows->len; i++) {
        const DiffRow *row = row_at(function->rows, i);
        if (row->kind == ROW_RENAMED &&
            row_instruction(function, row, 0)->stack_slot != row_instruction(function, row, 1)->stack_slot)
            return true;
    }
    return false;
}

static void say_likeness(Block *line, const AssemblyFunction *function, size_t side_count) {
    guint renamed = count_rows(function, ROW_RENAMED);
    const char *places = renamed && moved_on_stack(function) ? "registers or stack slots" : "registers";
    switch (function->likeness) {
    case LIKENESS_ALONE:
        if (side_count > 1) block_say(line, TONE_DOUBT, ": only %s", function->listings[0] ? "before" : "after");
        break;
    case LIKENESS_SAME: block_say(line, TONE_PLAIN, ": same instructions"); break;
    case LIKENESS_RENAMED: block_say(line, TONE_PLAIN, ": only %s differ", places); break;
    case LIKENESS_DIFFERENT:
        block_say(line, TONE_PLAIN, ": %u removed, %u added", count_rows(function, ROW_REMOVED),
                  count_rows(function, ROW_ADDED));
        if (renamed) block_say(line, TONE_PLAIN, ", %u in other %s", renamed, places);
        break;
    }
}

static void quote_name(Block *line, const CodeListing *listing) {
    g_autofree char *brief = symbol_brief_name(listing->name);
    block_quote(line, brief);
}

static units_figure time_of(double ns) { return ns > 0 ? units_time(ns) : (units_figure){"no samples"}; }

static void add_title(Report *report, const AssemblyFunction *function, size_t side_count) {
    const CodeListing *before = function->listings[0], *after = function->listings[1], *any = before ? before : after;
    Block *line = report_add(report, BLOCK_LINE);
    quote_name(line, any);
    if (before && after && !g_str_equal(before->name, after->name)) {
        block_say(line, TONE_PLAIN, " → ");
        quote_name(line, after);
    }
    say_likeness(line, function, side_count);
    if (function->shares[0] + function->shares[1] == 0)
        block_say(line, TONE_QUIET, " · no samples");
    else if (before && after)
        block_say(line, TONE_QUIET, " · %s → %s", time_of(function->ns[0]).text, time_of(function->ns[1]).text);
    else
        block_say(line, TONE_QUIET, " · %s, %.0f%% of the time", units_time(function->ns[!before]).text,
                  100 * function->shares[!before]);
    if (before && after && before->bytes != after->bytes)
        block_say(line, TONE_QUIET, " · %" PRIu64 " → %" PRIu64 " bytes", before->bytes, after->bytes);
    else
        block_say(line, TONE_QUIET, " · %" PRIu64 " bytes", any->bytes);
    for (guint i = 0; i < function->facts->len; i++)
        block_say(report_continue(report, BLOCK_LINE), TONE_DOUBT, "%s", (char *)function->facts->pdata[i]);
}

static void record_listing(json_object *record, const AssemblyFunction *function, size_t side) {
    const CodeListing *listing = function->listings[side];
    record_text(record, "name", listing->name);
    record_whole(record, "bytes", listing->bytes);
    record_figure(record, "ns", function->ns[side]);
    record_whole(record, "samples", listing->samples);
    json_object *list = record_list(record, "instructions");
    for (int i = 0; i < listing->count; i++) {
        const Instruction *instruction = &listing->instructions[i];
        g_autofree char *text = listing_text(listing, i);
        json_object *item = list_add_record(list);
        record_whole(item, "address", instruction->address);
        record_text(item, "text", text);
        record_whole(item, "samples", instruction->samples);
        if (instruction->label) record_whole(item, "label", instruction->label);
        if (instruction->in_hot_loop) record_flag(item, "hot_loop", true);
        if (!instruction->file) continue;
        record_text(item, "file", instruction->file);
        record_whole(item, "line", instruction->line);
        if (instruction->source) record_text(item, "source", instruction->source);
    }
}

static void record_function(json_object *list, const AssemblyFunction *function, size_t side_count) {
    static const char *const likenesses[] = {NULL, "same", "renamed", "different"};
    json_object *record = list_add_named(list, function->listings[function->listings[1] != NULL]->name);
    record_text(record, "likeness", likenesses[function->likeness]);
    record_texts(record, "facts", function->facts);
    record_flag(record, "asked_for", function->asked_for);
    record_flag(record, "in_shared_library", function->in_shared_library);
    record_flag(record, "moved_on_stack", function->rows && moved_on_stack(function));
    g_autoptr(GString) edits = g_string_new(NULL);
    for (guint i = 0; function->rows && i < function->rows->len; i++)
        g_string_append_c(edits, "=~-+"[row_at(function->rows, i)->kind]);
    record_text(record, "edits", function->rows ? edits->str : NULL);
    json_object *sides = record_list(record, "sides");
    for (size_t side = 0; side < side_count; side++) {
        json_object *listing = function->listings[side] ? json_object_new_object() : NULL;
        json_object_array_add(sides, listing);
        if (listing) record_listing(listing, function, side);
    }
}

void report_add_assembly(Report *report, const Assembly *assembly, json_object *record) {
    json_object *own = record_object(record, "assembly"), *list = record_list(own, "functions");
    record_texts(own, "caveats", assembly->caveats);
    if (assembly->functions->len) {
        block_say(report_add(report, BLOCK_HEADING), TONE_PLAIN, "Assembly");
        block_say(report_continue(report, BLOCK_LINE), TONE_QUIET,
                  "Shares are of each function's samples, which land just after a slow instruction. │ marks the hot "
                  "loop.");
    }
    for (guint i = 0, listed = 0; i < assembly->functions->len; i++) {
        const AssemblyFunction *function = assembly->functions->pdata[i];
        bool telling =
            listed < LISTED_IN_BRIEF && !function->in_shared_library && (i == 0 || function->likeness != LIKENESS_SAME);
        listed += telling;
        add_title(report, function, assembly->side_count);
        add_listings(report, function, telling || function->asked_for);
        record_function(list, function, assembly->side_count);
    }
    for (guint i = 0; i < assembly->caveats->len; i++)
        block_say(report_add(report, BLOCK_LINE), TONE_DOUBT, "%s", (char *)assembly->caveats->pdata[i]);
}
