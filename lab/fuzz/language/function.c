#include "fuzz/language/function.h"

#include "fuzz/language/literal.h"

#include <string.h>

const FuzzGuard fuzz_guards[] = {
    {"SAME_NANS", "A NaN's sign and payload are open, so set all its bits.",
     "(x) ((__typeof__(x))((__typeof__(x != x))x | (x != x)))"},
    {"NO_NAN", "A NaN's sign and payload are open, so replace it.", "(x) (x == x ? x : 99)"},
    {"UNFUSED", "Keeps a product from being fused with an addition.", "(x) (*(volatile __typeof__(x) *)&x)"},
    {"WITHIN", "Zeroes the lanes that are out of range.",
     "(x, low, high) ((__typeof__(x))((__typeof__(x < x))x & (x >= low) & (x <= high)))"},
    {"ONE_WITHIN", "Zero if it is out of range.", "(x, low, high) (x >= low && x <= high ? x : 0)"},
    {NULL, NULL, NULL}};

typedef struct {
    const FuzzType *type; /* as declared */
    bool varies;          /* from turn to turn of a loop */
    bool has_loose_nan;
    bool may_be_product; /* through any operation, since an optimiser may see through it */
    int global;          /* its place in `globals`, from 1, for an input */
    int visit;
} Facts;

typedef struct {
    const FuzzTest *test;
    FuzzStyle style;
    bool is_in_batch;
    GString *text;
    GArray *globals;
    Facts *facts;
    int *uses;
    int *variables; /* each node's, from 1, or 0 while it has none in scope */
    int variable_count, visit, depth;
    int loop; /* the node whose body is being printed, or -1 */
    int loop_variable;
    bool needs_counter; /* outside any loop */
} Printer;

/* Whether an operand may keep NaNs whose bits are open. */
static bool takes_loose_nan(const FuzzOperation *operation, int operand, const FuzzType *given) {
    const FuzzOperand *wanted = &operation->operands[operand];
    return operation->traits & (FUZZ_ANY_NAN | FUZZ_MOVES) && wanted->role == FUZZ_ROLE_DATA &&
           wanted->type->kind == 'f' && wanted->type->lane_bytes == given->lane_bytes;
}

static void learn(Printer *printer, int index) {
    const FuzzNode *node = fuzz_node(printer->test, index);
    const FuzzOperation *operation = node->operation;
    Facts *facts = &printer->facts[index];
    facts->type = fuzz_literal_type(node);
    if (!operation) return;
    facts->varies = operation->form == FUZZ_FORM_TURN || operation->form == FUZZ_FORM_PREVIOUS;
    facts->has_loose_nan = operation->traits & FUZZ_LOOSE_NAN;
    facts->may_be_product = operation->traits & FUZZ_MULTIPLIES || operation->form == FUZZ_FORM_PREVIOUS;
    for (int i = 0; i < operation->operand_count; i++) {
        if (!fuzz_node_refers(node, i)) continue;
        const Facts *given = &printer->facts[node->operands[i]];
        facts->varies |= given->varies && operation->form != FUZZ_FORM_LOOP;
        facts->may_be_product |= given->may_be_product;
        facts->has_loose_nan |=
            given->has_loose_nan && operation->traits & FUZZ_MOVES && takes_loose_nan(operation, i, given->type);
    }
}

static const FuzzGlobal *add_global(Printer *printer, const FuzzNode *node, const FuzzType *type, bool is_result) {
    FuzzGlobal global = {.type = type, .node = node, .is_result = is_result};
    for (guint i = 0; i < printer->globals->len; i++) {
        const FuzzGlobal *other = &g_array_index(printer->globals, FuzzGlobal, i);
        global.number += other->is_result == is_result && (!printer->is_in_batch || other->type == type);
    }
    const char *stem = is_result ? "out" : "in";
    if (printer->is_in_batch)
        g_snprintf(global.name, sizeof global.name, "%s%d_%d", stem, global.number, type->index);
    else
        g_snprintf(global.name, sizeof global.name, "%s%d", stem, global.number);
    g_array_append_val(printer->globals, global);
    return &g_array_index(printer->globals, FuzzGlobal, printer->globals->len - 1);
}

static void append_name(Printer *printer, int index) {
    Facts *facts = &printer->facts[index];
    const FuzzNode *node = fuzz_node(printer->test, index);
    if (node->kind != FUZZ_NODE_INPUT) {
        g_string_append_printf(printer->text, "v%d", printer->variables[index]);
        return;
    }
    if (!facts->global) {
        add_global(printer, node, facts->type, false);
        facts->global = (int)printer->globals->len;
    }
    g_string_append(printer->text, g_array_index(printer->globals, FuzzGlobal, facts->global - 1).name);
}

static void append_cast(GString *text, const FuzzType *wanted, const FuzzType *given) {
    if (!g_str_equal(wanted->name, given->name)) g_string_append_printf(text, "(%s)", wanted->name);
}

static void append_value(Printer *printer, int index, const FuzzType *wanted, bool takes_loose, bool fuses) {
    const Facts *facts = &printer->facts[index];
    bool is_cleaned = facts->has_loose_nan && !takes_loose;
    bool is_unfused = facts->may_be_product && fuses && wanted->kind == 'f';
    append_cast(printer->text, wanted, facts->type);
    if (is_cleaned) g_string_append(printer->text, fuzz_type_is_vector(facts->type) ? "SAME_NANS(" : "NO_NAN(");
    if (is_unfused) g_string_append(printer->text, "UNFUSED(");
    append_name(printer, index);
    g_string_append_len(printer->text, "))", is_cleaned + is_unfused);
}

static void append_operand(Printer *printer, const FuzzNode *node, int number) {
    const FuzzOperation *operation = node->operation;
    const FuzzOperand *operand = &operation->operands[number];
    int given = node->operands[number];
    if (operand->type)
        append_value(printer, given, operand->type, takes_loose_nan(operation, number, printer->facts[given].type),
                     operation->traits & FUZZ_FUSES);
    else
        g_string_append_printf(printer->text, "%d", fuzz_immediate(operand, given));
}

static void append_pattern(GString *text, const FuzzNode *node) {
    int choices = 2 * node->operation->operands[0].type->lanes;
    for (int lane = 0; lane < node->type->lanes; lane++)
        g_string_append_printf(text, "%s%d", lane ? ", " : "", node->value[lane] % choices);
}

static void append_kept(Printer *printer, const FuzzType *wanted) {
    const FuzzType *kept = printer->loop < 0 ? NULL : printer->facts[printer->loop].type;
    if (kept && fuzz_type_fits(wanted, kept)) {
        append_cast(printer->text, wanted, kept);
        g_string_append_printf(printer->text, "v%d", printer->loop_variable);
    } else {
        g_string_append(printer->text, wanted->shape == FUZZ_SHAPE_SCALAR ? "0" : "{0}");
    }
}

static void append_type(Printer *printer, const FuzzType *type) {
    if (printer->style == FUZZ_ISOLATED && type->shape != FUZZ_SHAPE_ARRAY) g_string_append(printer->text, "volatile ");
    g_string_append(printer->text, type->name);
}

static void indent(Printer *printer) {
    for (int i = 0; i < printer->depth; i++) g_string_append(printer->text, "    ");
}

/* The operands that a block of an operation's text names, as bits. */
static unsigned operands_in_block(const char *block) {
    unsigned operands = 0;
    for (const char *at = block; *at != '}'; at++)
        if (*at == '$' && g_ascii_isdigit(at[1])) operands |= 1U << (at[1] - '0');
    return operands;
}

static void declare(Printer *printer, int index);

/* Declares, ahead of a loop or a branch, what its block needs and should not hold. */
static void hoist(Printer *printer, int index, bool is_loop) {
    Facts *facts = &printer->facts[index];
    const FuzzNode *node = fuzz_node(printer->test, index);
    if (is_loop ? !facts->varies : printer->uses[index] > 1 || printer->variables[index]) {
        int visit = printer->visit;
        declare(printer, index);
        printer->visit = visit;
    } else if (facts->visit != printer->visit || !is_loop) {
        facts->visit = printer->visit;
        for (int i = 0; i < FUZZ_MOST_OPERANDS; i++)
            if (fuzz_node_refers(node, i)) hoist(printer, node->operands[i], is_loop);
    }
}

/* Starts a block. Gives the variables that are in scope outside it. */
static int *open_block(Printer *printer, int index, int variable, unsigned operands) {
    const FuzzNode *node = fuzz_node(printer->test, index);
    int size = fuzz_test_size(printer->test);
    int *outside = g_memdup2(printer->variables, size * sizeof *outside);
    if (node->operation->form == FUZZ_FORM_LOOP) {
        printer->loop = index;
        printer->loop_variable = variable;
        for (int i = 0; i < size; i++)
            if (printer->facts[i].varies) printer->variables[i] = 0;
    }
    printer->depth++;
    for (int i = 0; i < FUZZ_MOST_OPERANDS; i++)
        if (operands >> i & 1) declare(printer, node->operands[i]);
    return outside;
}

static void close_block(Printer *printer, int index, int *outside) {
    g_free(printer->variables);
    printer->variables = outside;
    printer->depth--;
    if (printer->loop == index) printer->loop = -1;
}

static void append_field(Printer *printer, const FuzzNode *node, int variable, char field) {
    switch (field) {
    case 'T': append_type(printer, node->type); break;
    case 'r': g_string_append_printf(printer->text, "v%d", variable); break;
    case 'P': append_pattern(printer->text, node); break;
    case 'K': append_kept(printer, node->type); break;
    default: append_operand(printer, node, field - '0');
    }
}

static void append_operation(Printer *printer, int index, int variable) {
    const FuzzNode *node = fuzz_node(printer->test, index);
    int *outside = NULL;
    bool starts_line = true;
    for (const char *at = node->operation->text; *at; at++) {
        if (starts_line && *at == '@') outside = open_block(printer, index, variable, operands_in_block(at++));
        if (starts_line && *at == '}') close_block(printer, index, g_steal_pointer(&outside));
        if (starts_line) indent(printer);
        starts_line = *at == '\n';
        if (*at == '$')
            append_field(printer, node, variable, *++at);
        else
            g_string_append_c(printer->text, *at);
    }
    g_assert(!outside);
    g_string_append_c(printer->text, '\n');
}

static void declare_operands(Printer *printer, int index) {
    const FuzzNode *node = fuzz_node(printer->test, index);
    unsigned in_blocks = 0;
    for (const char *block = node->operation->text; (block = strchr(block, '@')); block++)
        in_blocks |= operands_in_block(block);
    for (int i = 0; i < FUZZ_MOST_OPERANDS; i++) {
        if (!fuzz_node_refers(node, i)) continue;
        printer->visit = index + 1;
        if (in_blocks >> i & 1)
            hoist(printer, node->operands[i], node->operation->form == FUZZ_FORM_LOOP);
        else
            declare(printer, node->operands[i]);
    }
}

static void declare(Printer *printer, int index) {
    const FuzzNode *node = fuzz_node(printer->test, index);
    const FuzzType *type = printer->facts[index].type;
    if (node->kind == FUZZ_NODE_INPUT || printer->variables[index]) return;
    if (node->operation) declare_operands(printer, index);
    int variable = ++printer->variable_count;
    if (node->operation) {
        printer->needs_counter |= node->operation->form == FUZZ_FORM_TURN && printer->loop < 0;
        append_operation(printer, index, variable);
    } else {
        indent(printer);
        append_type(printer, type);
        g_string_append_printf(printer->text, " v%d%s = ", variable, type->shape == FUZZ_SHAPE_ARRAY ? "[64]" : "");
        fuzz_literal_append(printer->text, type, node->value);
        g_string_append(printer->text, ";\n");
    }
    if (printer->style == FUZZ_ISOLATED && type->shape == FUZZ_SHAPE_ARRAY) {
        indent(printer);
        g_string_append_printf(printer->text, "__asm__(\"\" : \"+m\"(v%d));\n", variable);
    }
    printer->variables[index] = variable;
}

static void append_result(Printer *printer, int index) {
    const FuzzNode *node = fuzz_node(printer->test, index);
    bool is_array = node->type->shape == FUZZ_SHAPE_ARRAY;
    FuzzGlobal global = *add_global(printer, node, node->type, true);
    g_string_append_printf(printer->text, is_array ? "    __builtin_memcpy(%s, " : "    %s = ", global.name);
    append_value(printer, index, node->type, false, false);
    if (is_array) g_string_append_printf(printer->text, ", sizeof %s)", global.name);
    g_string_append(printer->text, ";\n");
}

GArray *fuzz_function_append(GString *text, const FuzzTest *test, FuzzStyle style, bool is_in_batch) {
    int size = fuzz_test_size(test);
    g_autofree Facts *facts = g_new0(Facts, size + 1);
    g_autofree int *uses = fuzz_test_count_uses(test);
    Printer printer = {.test = test,
                       .style = style,
                       .is_in_batch = is_in_batch,
                       .text = text,
                       .globals = g_array_new(FALSE, FALSE, sizeof(FuzzGlobal)),
                       .facts = facts,
                       .uses = uses,
                       .variables = g_new0(int, size + 1),
                       .depth = 1,
                       .loop = -1};
    gssize start = (gssize)text->len;
    for (int i = 0; i < size; i++) learn(&printer, i);
    for (int i = 0; i < size; i++)
        if (fuzz_node(test, i)->is_result) declare(&printer, i);
    for (int i = 0; i < size; i++)
        if (fuzz_node(test, i)->is_result) append_result(&printer, i);
    if (printer.needs_counter) g_string_insert(text, start, "    int i = 0;\n");
    g_free(printer.variables);
    return printer.globals;
}
