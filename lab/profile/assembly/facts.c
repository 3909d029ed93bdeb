#include "profile/assembly/facts.h"

#include "disassembly/names.h"

#include <string.h>

enum { LINE_BYTES = 64, MOST_CALLEES_NAMED = 3, FEWEST_SAMPLES_TO_JUDGE = 50 };

/* The instructions that are compared. A thing is gained when it ran on one side, and is absent from the other. */
typedef struct {
    guint held, ran; /* traits */
    guint vector_bits;
    int count, stack_accesses, branches, vector_moves;
    GPtrArray *callees_held, *callees_run;
    const Instruction *repeat;
} Scope;

static void scope_clear(Scope *scope) {
    g_ptr_array_unref(scope->callees_held);
    g_ptr_array_unref(scope->callees_run);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scope, scope_clear)

static bool has_name(GPtrArray *names, const char *name) {
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

static void note_callee(Scope *scope, const Instruction *instruction, bool ran) {
    const char *name = instruction->callee ? instruction->callee : "";
    bool calls = instruction->traits & TRAIT_CALL || (instruction->traits & TRAIT_JUMP && instruction->callee);
    if (!calls || strstr(name, ".cold") || g_str_equal(name, "lane_bench_more_turns_")) return;
    if (!has_name(scope->callees_held, name)) g_ptr_array_add(scope->callees_held, (gpointer)name);
    if (ran && !has_name(scope->callees_run, name)) g_ptr_array_add(scope->callees_run, (gpointer)name);
}

static void note_instruction(Scope *scope, const Instruction *instruction, bool ran) {
    scope->count++;
    scope->held |= instruction->traits;
    scope->stack_accesses += (instruction->traits & TRAIT_STACK) != 0;
    scope->branches += (instruction->traits & TRAIT_BRANCH) != 0;
    scope->vector_moves += (instruction->traits & TRAIT_VECTOR_MOVE) != 0;
    note_callee(scope, instruction, ran);
    if (!ran) return;
    scope->ran |= instruction->traits;
    scope->vector_bits = MAX(scope->vector_bits, instruction->vector_bits);
    if (instruction->traits & TRAIT_REPEAT) scope->repeat = instruction;
}

/* With `by_samples`, a block ran only if some of it was sampled. */
static Scope scope_of(const CodeListing *listing, bool loop_only, bool by_samples) {
    Scope scope = {.callees_held = g_ptr_array_new(), .callees_run = g_ptr_array_new()};
    const Instruction *all = listing->instructions;
    for (int start = 0, end; start < listing->count; start = end) {
        bool ran = !by_samples, goes_on = true;
        for (end = start; goes_on; end++) {
            ran |= all[end].samples > 0;
            goes_on = end + 1 < listing->count && !all[end + 1].label &&
                      !(all[end].traits & (TRAIT_BRANCH | TRAIT_JUMP | TRAIT_RETURN));
        }
        /* A slow instruction is sampled at the one after it, which may begin another block. */
        ran |= all[end - 1].traits & TRAIT_DIVISION && end < listing->count && all[end].samples;
        for (int i = start; i < end; i++)
            if (!loop_only || all[i].in_hot_loop) note_instruction(&scope, &all[i], ran);
    }
    return scope;
}

typedef struct {
    const char *subject;
    Scope *before, *after;
    GPtrArray *facts;
} Change;

static void G_GNUC_PRINTF(2, 3) say(const Change *change, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *predicate = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(change->facts, g_strdup_printf("%s %s.", change->subject, predicate));
}

static bool is_new(const Scope *old, const Scope *new, guint trait) { return new->ran &trait && !(old->held & trait); }

static char *width_name(guint bits) {
    return bits == SCALABLE_BITS ? g_strdup("SVE") : bits ? g_strdup_printf("%u-bit", bits) : g_strdup("scalar");
}

static void tell_width(const Change *change) {
    if (change->before->vector_bits == change->after->vector_bits) return;
    g_autofree char *old = width_name(change->before->vector_bits), *new = width_name(change->after->vector_bits);
    say(change, "went from %s to %s", old, new);
}

static void tell_traits(const Change *change) {
    static const struct {
        InstructionTrait trait;
        const char *thing;
    } things[] = {{TRAIT_DIVISION, "a division"},
                  {TRAIT_SQUARE_ROOT, "a square root"},
                  {TRAIT_GATHER, "a gather or scatter"},
                  {TRAIT_ATOMIC, "an atomic operation or fence"},
                  {TRAIT_PRECISION, "a conversion between float and double"},
                  {TRAIT_X87, "x87 arithmetic"},
                  {TRAIT_FUSED, "fused multiply-adds"},
                  {TRAIT_STORE, "a store to memory"},
                  {TRAIT_STREAMING, "streaming stores"},
                  {TRAIT_PREFETCH, "a prefetch"}};
    for (size_t i = 0; i < G_N_ELEMENTS(things); i++) {
        if (is_new(change->before, change->after, things[i].trait)) say(change, "gained %s", things[i].thing);
        if (is_new(change->after, change->before, things[i].trait)) say(change, "lost %s", things[i].thing);
    }
}

static void tell_calls(const Change *change, const Scope *old, const Scope *new, const char *verb) {
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < new->callees_run->len; i++) {
        const char *name = new->callees_run->pdata[i];
        if (has_name(old->callees_held, name) || ++count > MOST_CALLEES_NAMED) continue;
        g_autofree char *brief = symbol_brief_name(name);
        g_string_append_printf(names, "%s%s%s", names->len ? ", " : "", *name ? "to " : "through a pointer", brief);
    }
    if (count > MOST_CALLEES_NAMED) g_string_append_printf(names, " and to %u more", count - MOST_CALLEES_NAMED);
    if (count) say(change, "%s %s %s", verb, count == 1 ? "a call" : "calls", names->str);
}

/* Unrolling multiplies a loop's accesses, so their share of it must grow too. */
static void tell_stack(const Change *change, const Scope *old, const Scope *new, int fewest, const char *verb) {
    const Scope *before = change->before, *after = change->after;
    if (new->stack_accesses < old->stack_accesses + fewest ||
        (double)new->stack_accesses * old->count < 1.5 * old->stack_accesses *new->count)
        return;
    say(change, "%s stack traffic: from %d of %d instructions to %d of %d", verb, before->stack_accesses, before->count,
        after->stack_accesses, after->count);
}

static void tell_selects(const Change *change) {
    const Scope *before = change->before, *after = change->after;
    if (is_new(after, before, TRAIT_SELECT) && after->branches > before->branches)
        say(change, "has a branch in place of a conditional move");
    if (is_new(before, after, TRAIT_SELECT) && after->branches < before->branches)
        say(change, "has a conditional move in place of a branch");
}

/* "rep movsb", from "rep movs BYTE PTR es:[rdi],..." */
static char *repeat_name(const Instruction *instruction) {
    const char *operation = instruction->masked + strlen("rep "), *size = strchr(operation, ' ');
    return size ? g_strdup_printf("rep %.4s%c", operation, g_ascii_tolower(size[1])) : g_strdup(instruction->masked);
}

static void tell_repeats(const Scope *before, const Scope *after, GPtrArray *facts) {
    bool gained = is_new(before, after, TRAIT_REPEAT);
    if (!gained && !is_new(after, before, TRAIT_REPEAT)) return;
    const Scope *with = gained ? after : before, *without = gained ? before : after;
    g_autofree char *name = repeat_name(with->repeat);
    if (without->vector_moves <= with->vector_moves)
        g_ptr_array_add(facts, g_strdup_printf("The function %s a %s.", gained ? "gained" : "lost", name));
    else if (gained)
        g_ptr_array_add(facts, g_strdup_printf("Vector moves became %s.", name));
    else
        g_ptr_array_add(facts, g_strdup_printf("A %s became vector moves.", name));
}

static bool have_loops(const CodeListing *before, const CodeListing *after) {
    return before->loop_start != NO_INSTRUCTION && after->loop_start != NO_INSTRUCTION;
}

void facts_of_change(const CodeListing *before, const CodeListing *after, GPtrArray *facts) {
    bool loops = have_loops(before, after), sampled = MIN(before->samples, after->samples) >= FEWEST_SAMPLES_TO_JUDGE;
    g_auto(Scope) old = scope_of(before, loops, sampled);
    g_auto(Scope) new = scope_of(after, loops, sampled);
    g_auto(Scope) all_old = scope_of(before, false, sampled);
    g_auto(Scope) all_new = scope_of(after, false, sampled);
    Change change = {loops ? "The hot loop" : "The function", &old, &new, facts};
    int fewest_accesses = loops ? 2 : 4; /* a function may just save another register */
    tell_width(&change);
    tell_repeats(&all_old, &all_new, facts);
    tell_calls(&change, &old, &new, "gained");
    tell_calls(&change, &new, &old, "lost");
    tell_traits(&change);
    tell_stack(&change, &old, &new, fewest_accesses, "gained");
    tell_stack(&change, &new, &old, fewest_accesses, "lost");
    tell_selects(&change);
    if (loops && old.count != new.count &&old.vector_bits == new.vector_bits)
        say(&change, "%s from %d to %d instructions", new.count > old.count ? "grew" : "shrank", old.count, new.count);
}

void facts_of_placement(const CodeListing *before, const CodeListing *after, Work work, GPtrArray *facts) {
    if (!have_loops(before, after) || before->loop_start != after->loop_start || work == WORK_MORE) return;
    guint old = before->instructions[before->loop_start].address % LINE_BYTES;
    guint new = after->instructions[after->loop_start].address % LINE_BYTES;
    if (old == new) return;
    const char *advice = work == WORK_UNKNOWN
                             ? ". To learn whether more instructions ran, add --instructions"
                             : " and no more instructions ran, so suspect code alignment: try -falign-loops=64";
    g_ptr_array_add(facts, g_strdup_printf("The hot loop moved from byte %u to byte %u of its %d-byte line%s.", old,
                                           new, LINE_BYTES, advice));
}
