/* A statement is read by finding the operation whose text it matches. Casts and guards are passed over, since the
   printer works them out again. */
#include "fuzz/language/parse.h"

#include "fuzz/language/literal.h"
#include "fuzz/language/tokens.h"

#include <string.h>

enum { MOST_TEXT = 1 << 20, MOST_NODES = 2000, MOST_DEPTH = 40 };

typedef struct {
    const FuzzToken *at, *furthest;
    FuzzTest *test;
    GHashTable *names;    /* each variable's node */
    GHashTable *patterns; /* each operation's tokens */
    GStringChunk *store;
    const char *loop_name; /* of the loop being read, or NULL */
    int depth;
    const char *problem; /* that no other reading can mend */
} Parser;

/* One try at reading a statement as an operation. */
typedef struct {
    FuzzNode node;
    const char *name;
    unsigned seen; /* operands, as bits */
} Match;

static bool is_at(const Parser *parser, const char *text) { return g_str_equal(parser->at->text, text); }

static const char *next(Parser *parser) {
    const char *text = parser->at->text;
    if (*text) parser->at++;
    parser->furthest = MAX(parser->furthest, parser->at);
    return text;
}

static bool take(Parser *parser, const char *text) { return is_at(parser, text) && next(parser); }

static bool give_up(Parser *parser, const char *problem) {
    if (!parser->problem) {
        parser->problem = problem;
        parser->furthest = parser->at;
    }
    return false;
}

/* Of __m128i's types, the last: the one whose lanes are those of its initialiser. */
static const FuzzType *type_named(const char *name, bool is_array) {
    for (int i = fuzz_type_count() - 1; i >= 0; i--) {
        const FuzzType *type = fuzz_type_at(i);
        if ((type->shape == FUZZ_SHAPE_ARRAY) == is_array && g_str_equal(type->name, name)) return type;
    }
    return NULL;
}

static bool add_node(Parser *parser, const char *name, const FuzzNode *node) {
    int index = fuzz_test_size(parser->test);
    if (index == MOST_NODES) return give_up(parser, "a case may have at most 2000 values");
    g_array_append_vals(parser->test->nodes, node, 1);
    g_hash_table_insert(parser->names, (gpointer)name, g_memdup2(&index, sizeof index));
    return true;
}

/* The number here, or -1. */
static int number_at(const Parser *parser) {
    guint64 bits = 0;
    return fuzz_literal_read(fuzz_type_at(0), parser->at->text, &bits) && bits <= G_MAXINT ? (int)bits : -1;
}

static bool read_number(Parser *parser, int *number) {
    *number = number_at(parser);
    return *number >= 0 && next(parser);
}

static bool read_lane(Parser *parser, FuzzNode *node, int lane) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (!strchr(",;}", *parser->at->text)) g_string_append(text, next(parser));
    guint64 bits = 0;
    if (lane >= node->type->lanes || !fuzz_literal_read(node->type, text->str, &bits)) return false;
    fuzz_set_lane(node->type, node->value, lane, bits);
    return true;
}

static bool read_literal(Parser *parser, FuzzNode *node) {
    if (node->type->shape == FUZZ_SHAPE_SCALAR) return read_lane(parser, node, 0);
    if (!take(parser, "{")) return false;
    for (int lane = 0; !take(parser, "}"); lane++) {
        if (take(parser, "[") && !(read_number(parser, &lane) && take(parser, "]") && take(parser, "="))) return false;
        if (!read_lane(parser, node, lane) || !(take(parser, ",") || is_at(parser, "}"))) return false;
    }
    return true;
}

/* "TYPE NAME = LITERAL;", or a global without a value, which is 0. */
static bool read_leaf(Parser *parser, FuzzNodeKind kind) {
    const char *type = next(parser), *name = next(parser);
    bool is_array = take(parser, "[");
    if (is_array && !(take(parser, "64") && take(parser, "]"))) return false;
    FuzzNode node = {.kind = kind, .type = type_named(type, is_array)};
    if (!node.type || (take(parser, "=") ? !read_literal(parser, &node) : kind != FUZZ_NODE_INPUT)) return false;
    return take(parser, ";") && add_node(parser, name, &node);
}

static const char *read_cast(Parser *parser) {
    if (!is_at(parser, "(") || !type_named(parser->at[1].text, false) || !g_str_equal(parser->at[2].text, ")"))
        return NULL;
    parser->at += 3;
    return parser->at[-2].text;
}

/* Gives its node, or -1. With no type, any will do. */
static int read_value(Parser *parser, const FuzzType *wanted) {
    const char *cast = read_cast(parser);
    int guards = 0;
    for (; take(parser, "SAME_NANS") || take(parser, "NO_NAN") || take(parser, "UNFUSED"); guards++)
        if (!take(parser, "(")) return -1;
    const int *index = g_hash_table_lookup(parser->names, parser->at->text);
    if (!index || *index >= fuzz_test_size(parser->test)) return -1;
    const FuzzType *given = fuzz_node(parser->test, *index)->type;
    if (wanted && !(fuzz_type_fits(wanted, given) && g_str_equal(wanted->name, cast ? cast : given->name))) return -1;
    next(parser);
    for (; guards; guards--)
        if (!take(parser, ")")) return -1;
    return *index;
}

static int read_choice(Parser *parser, const FuzzOperand *operand) {
    int number = number_at(parser);
    for (int choice = 0; choice < operand->choices; choice++)
        if (fuzz_immediate(operand, choice) == number && next(parser)) return choice;
    return -1;
}

static bool match_operand(Parser *parser, Match *match, int number) {
    const FuzzOperand *operand = &match->node.operation->operands[number];
    int given = operand->type ? read_value(parser, operand->type) : read_choice(parser, operand);
    if (given < 0 || (match->seen >> number & 1 && match->node.operands[number] != given)) return false;
    match->seen |= 1U << number;
    match->node.operands[number] = given;
    return true;
}

static bool match_pattern(Parser *parser, FuzzNode *node) {
    for (int lane = 0, source = 0; lane < node->type->lanes; lane++) {
        if ((lane && !take(parser, ",")) || !read_number(parser, &source)) return false;
        if (source >= 2 * node->operation->operands[0].type->lanes) return false;
        node->value[lane] = (guint8)source;
    }
    return true;
}

static bool read_statement(Parser *parser);

static bool match_block(Parser *parser, const Match *match) {
    bool is_loop = match->node.operation->form == FUZZ_FORM_LOOP;
    if (is_loop && parser->loop_name) return give_up(parser, "a case has no loop inside another");
    if (parser->depth == MOST_DEPTH) return give_up(parser, "a case may nest at most 40 blocks");
    if (is_loop) parser->loop_name = match->name;
    parser->depth++;
    while (!parser->problem && type_named(parser->at->text, false)) read_statement(parser);
    parser->depth--;
    if (is_loop) parser->loop_name = NULL;
    return !parser->problem;
}

static bool match_token(Parser *parser, Match *match, const char *token) {
    if (*token == '@') return match_block(parser, match);
    if (*token != '$') return take(parser, token);
    switch (token[1]) {
    case 'T': return take(parser, match->node.type->name);
    case 'r': return take(parser, match->name);
    case 'P': return match_pattern(parser, &match->node);
    case 'K': read_cast(parser); return parser->loop_name && take(parser, parser->loop_name);
    default: return match_operand(parser, match, token[1] - '0');
    }
}

static bool match_operation(Parser *parser, const FuzzOperation *operation, Match *match) {
    GArray *pattern = g_hash_table_lookup(parser->patterns, operation);
    if (!pattern)
        g_hash_table_insert(parser->patterns, (gpointer)operation,
                            pattern = fuzz_tokens(operation->text, parser->store));
    *match = (Match){
        {.kind = FUZZ_NODE_OPERATION, .type = operation->result, .operation = operation}, parser->at[1].text, 0};
    for (const FuzzToken *token = &g_array_index(pattern, FuzzToken, 0); *token->text; token++)
        if (!match_token(parser, match, token->text)) return false;
    return true;
}

/* Operations come first, because the statements of some start like a constant's. */
static bool read_statement(Parser *parser) {
    const FuzzToken *start = parser->at;
    int size = fuzz_test_size(parser->test);
    for (int i = 0; i < fuzz_operation_count() && !parser->problem; i++) {
        const FuzzOperation *operation = fuzz_operation_at(i);
        if (!g_str_equal(operation->result->name, start->text)) continue;
        Match match;
        if (match_operation(parser, operation, &match)) return add_node(parser, match.name, &match.node);
        parser->at = start;
        g_array_set_size(parser->test->nodes, size);
    }
    const FuzzToken *furthest = parser->furthest;
    if (!parser->problem && read_leaf(parser, FUZZ_NODE_CONSTANT)) return true;
    if (!parser->problem) parser->at = furthest;
    return give_up(parser,
                   "this is no statement that lanelab writes, or an operand is of the wrong type or out of range");
}

/* "NAME = VALUE;" or "__builtin_memcpy(NAME, VALUE, sizeof NAME);" */
static bool read_result(Parser *parser) {
    bool is_array = take(parser, "__builtin_memcpy") && take(parser, "(");
    const char *name = parser->at->text;
    const int *global = g_hash_table_lookup(parser->names, name);
    if (!global || fuzz_node(parser->test, *global)->kind != FUZZ_NODE_INPUT) return false;
    next(parser);
    int index = take(parser, is_array ? "," : "=") ? read_value(parser, fuzz_node(parser->test, *global)->type) : -1;
    if (index < 0) return false;
    fuzz_node(parser->test, index)->is_result = true;
    if (is_array && !(take(parser, ",") && take(parser, "sizeof") && take(parser, name) && take(parser, ")")))
        return false;
    return take(parser, ";");
}

static bool is_followed_by(const Parser *parser, const char *words) {
    g_auto(GStrv) list = g_strsplit(words, " ", -1);
    for (int i = 0; list[i]; i++)
        if (!g_str_equal(parser->at[i].text, list[i])) return false;
    return true;
}

static bool pass_over(Parser *parser, const char *words) {
    if (!is_followed_by(parser, words)) return false;
    for (const char *space = words; space; space = strchr(space + 1, ' ')) next(parser);
    return true;
}

static bool read_case(Parser *parser) {
    while (!pass_over(parser, "void test ( void ) {")) {
        if (take(parser, "typedef")) {
            while (*parser->at->text && !take(parser, ";")) next(parser);
        } else if (!pass_over(parser, "__attribute__ ( ( noinline ) )") &&
                   !(type_named(parser->at->text, false) && read_leaf(parser, FUZZ_NODE_INPUT))) {
            return give_up(parser,
                           "this is not a case that lanelab wrote, which has only typedefs and variables before "
                           "\"void test(void)\"");
        }
    }
    pass_over(parser, "int i = 0 ;");
    while (type_named(parser->at->text, false))
        if (!read_statement(parser)) return false;
    do {
        if (!read_result(parser))
            return give_up(parser, "this is neither a declaration nor the storing of a result, such as \"out0 = v1;\"");
    } while (!take(parser, "}"));
    return true;
}

static void free_array(gpointer array) { g_array_unref(array); }

FuzzTest *fuzz_parse_case(const char *text, const char *source, GError **error) {
    if (strlen(text) > MOST_TEXT) {
        lab_fail(error, "%s: a case may have at most 1 MiB", source);
        return NULL;
    }
    g_autoptr(GStringChunk) store = g_string_chunk_new(4096);
    g_autoptr(GArray) tokens = fuzz_tokens(text, store);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) patterns = g_hash_table_new_full(NULL, NULL, NULL, free_array);
    g_autoptr(FuzzTest) test = fuzz_test_new(0, 0);
    const FuzzToken *first = &g_array_index(tokens, FuzzToken, 0);
    Parser parser = {
        .at = first, .furthest = first, .test = test, .names = names, .patterns = patterns, .store = store};
    if (!read_case(&parser)) {
        g_autofree char *token = g_strescape(parser.furthest->text, NULL);
        if (*token)
            lab_fail(error, "%s:%d: at \"%.40s\": %s", source, parser.furthest->line, token, parser.problem);
        else
            lab_fail(error, "%s:%d: it ends before the end of a function \"void test(void)\"", source,
                     parser.furthest->line);
        return NULL;
    }
    fuzz_test_prune(test);
    test->features = fuzz_test_needs(test);
    if (test->features & ~fuzz_features_all(fuzz_features_machine(test->features))) {
        lab_fail(error, "%s: it has both NEON and x86 in it", source);
        return NULL;
    }
    return g_steal_pointer(&test);
}

bool fuzz_parse_output(FuzzTest *test, const char *output) {
    for (int i = 0; i < fuzz_test_size(test); i++) {
        FuzzNode *node = fuzz_node(test, i);
        for (int lane = 0; node->is_result && lane < node->type->lanes; lane++) {
            output += strspn(output, lane ? " " : " |");
            size_t digits = strspn(output, "0123456789abcdef");
            if (digits != 2 * (size_t)node->type->lane_bytes) return false;
            fuzz_set_lane(node->type, node->value, lane, g_ascii_strtoull(output, NULL, 16));
            output += digits;
        }
    }
    return !output[strspn(output, " \r\n")];
}
