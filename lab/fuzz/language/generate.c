/* A test grows from its result down. Each has a taste of its own (swarm testing): a few groups of operations, one
   size of lane, and its own share of constants, masks and shared values. */
#include "fuzz/language/generate.h"

#include "fuzz/language/menu.h"
#include "fuzz/language/values.h"

#include <string.h>

typedef struct {
    int dialects[FUZZ_DIALECT_COUNT], groups[FUZZ_GROUP_COUNT]; /* weights */
    int constants, masks, sharing, echoes;                      /* per cent */
    int fussiness;                                              /* operations tried for one with the right lanes */
} Taste;

typedef struct {
    const FuzzGenerator *generator;
    FuzzDice dice;
    Taste taste;
    FuzzTest *test;
    const FuzzType *kept; /* by the loop whose body is growing, or NULL outside loops */
    guint64 hidden;       /* a bit for each early node: in the body of a finished loop */
} Grower;

/* A value to be grown. */
typedef struct {
    const FuzzType *type;
    FuzzRole role;
    const FuzzType *subject;     /* what the operation that uses it works on */
    const FuzzOperation *parent; /* NULL for a result */
    int budget;                  /* operations that it may take */
} Wish;

typedef struct {
    int weight;
    FuzzDialect first; /* of its result */
    int dialects[FUZZ_DIALECT_COUNT];
} Style;

/* A loop takes several times as long to compile as other tests. */
static const Style styles[] = {
    {56, FUZZ_INTRINSICS, {200, 0, 1}}, {18, FUZZ_INTRINSICS, {30, 15, 8}}, {8, FUZZ_EXTENSIONS, {15, 30, 8}},
    {11, FUZZ_EXTENSIONS, {0, 30, 5}},  {2, FUZZ_PLAIN_C, {10, 5, 30}},     {5, FUZZ_LOOP_FORMS, {1, 1, 60}},
};

static const int group_weights[FUZZ_GROUP_COUNT] = {
    [FUZZ_ARITHMETIC] = 12, [FUZZ_LOGIC] = 10,  [FUZZ_SHIFT] = 8,   [FUZZ_COMPARE] = 8, [FUZZ_BLEND] = 8,
    [FUZZ_SHUFFLE] = 14,    [FUZZ_ELEMENT] = 8, [FUZZ_CONVERT] = 7, [FUZZ_MEMORY] = 2,  [FUZZ_MASK] = 5,
    [FUZZ_REAL] = 5,        [FUZZ_EXOTIC] = 2,  [FUZZ_CONTROL] = 2};

/* -1 if all are 0. */
static int pick_weighted(FuzzDice *dice, const int *weights, int count) {
    int total = 0;
    for (int i = 0; i < count; i++) total += weights[i];
    int left = dice_below(dice, total);
    for (int i = 0; i < count; i++)
        if ((left -= weights[i]) < 0) return i;
    return -1;
}

static gpointer pick_from(FuzzDice *dice, const GPtrArray *array) {
    return array->pdata[dice_below(dice, (int)array->len)];
}

static const Style *choose_style(Grower *grower) {
    int weights[G_N_ELEMENTS(styles)];
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++)
        weights[i] = fuzz_menu_dialect(grower->generator, styles[i].first)->len ? styles[i].weight : 0;
    int chosen = pick_weighted(&grower->dice, weights, G_N_ELEMENTS(styles));
    g_assert(chosen >= 0);
    return &styles[chosen];
}

static void choose_taste(Grower *grower, const Style *style) {
    static const int constants[] = {10, 30, 45, 60, 90}, masks[] = {0, 20, 60, 85}, sharing[] = {5, 15, 35},
                     echoes[] = {0, 10, 40}, fussiness[] = {1, 4, 12}, favour[] = {1, 1, 1, 8, 30};
    Taste *taste = &grower->taste;
    memcpy(taste->dialects, style->dialects, sizeof taste->dialects);
    for (int i = 0; i < FUZZ_GROUP_COUNT; i++) taste->groups[i] = group_weights[i] * DICE_PICK(&grower->dice, favour);
    taste->constants = DICE_PICK(&grower->dice, constants);
    taste->masks = DICE_PICK(&grower->dice, masks);
    taste->sharing = DICE_PICK(&grower->dice, sharing);
    taste->echoes = DICE_PICK(&grower->dice, echoes);
    taste->fussiness = DICE_PICK(&grower->dice, fussiness);
}

static const FuzzType *subject_of(const FuzzOperation *operation) {
    if (fuzz_type_is_vector(operation->result)) return operation->result;
    for (int i = 0; i < operation->operand_count; i++)
        if (operation->operands[i].type && fuzz_type_is_vector(operation->operands[i].type))
            return operation->operands[i].type;
    return operation->result;
}

/* How well an operation suits, up to 7. */
static int suitability(const FuzzOperation *operation, const Wish *wish, bool is_masked) {
    const FuzzType *result = operation->result;
    bool has_lanes = wish->role == FUZZ_ROLE_MASK
                         ? result == wish->type &&
                               (subject_of(operation) == result || subject_of(operation)->lanes == wish->subject->lanes)
                         : result->lane_bytes == wish->type->lane_bytes;
    return 4 * has_lanes + 2 * ((result->kind == 'f') == (wish->type->kind == 'f')) +
           (operation->is_masked == is_masked);
}

static int group_weight(const Grower *grower, const Wish *wish, FuzzGroup group) {
    int weight = grower->taste.groups[group];
    bool is_truth = wish->role == FUZZ_ROLE_MASK || wish->role == FUZZ_ROLE_CONDITION;
    if (is_truth && group == FUZZ_COMPARE) return 2 * weight + 1200;
    if (is_truth && (group == FUZZ_MASK || group == FUZZ_LOGIC)) return weight + 250;
    if (group == FUZZ_REAL && wish->type->kind != 'f') return weight / 4;
    return weight;
}

/* The operations of a family that give what is wished for, or NULL. */
static const GPtrArray *choose_family(Grower *grower, const Wish *wish, const int *dialect_weights) {
    int groups[FUZZ_DIALECT_COUNT][FUZZ_GROUP_COUNT] = {{0}}, dialects[FUZZ_DIALECT_COUNT] = {0};
    for (int dialect = 0; dialect < FUZZ_DIALECT_COUNT; dialect++) {
        for (int group = 0; dialect_weights[dialect] && group < FUZZ_GROUP_COUNT; group++) {
            if (!fuzz_menu_families(grower->generator, wish->type, dialect, group)) continue;
            groups[dialect][group] = MAX(group_weight(grower, wish, group), 1);
            dialects[dialect] = dialect_weights[dialect];
        }
    }
    int dialect = pick_weighted(&grower->dice, dialects, FUZZ_DIALECT_COUNT);
    if (dialect < 0) return NULL;
    int group = pick_weighted(&grower->dice, groups[dialect], FUZZ_GROUP_COUNT);
    return pick_from(&grower->dice, fuzz_menu_families(grower->generator, wish->type, dialect, group));
}

static const FuzzOperation *choose_operation(Grower *grower, const Wish *wish, const int *dialect_weights) {
    bool is_masked = dice_percent(&grower->dice, grower->taste.masks);
    const FuzzOperation *best = NULL;
    int best_score = -1;
    for (int round = 0; round < grower->taste.fussiness && best_score < 6; round++) {
        const GPtrArray *family = choose_family(grower, wish, dialect_weights);
        for (int i = 0; family && i < 12 && best_score < 7; i++) {
            const FuzzOperation *operation = pick_from(&grower->dice, family);
            int score = suitability(operation, wish, is_masked);
            if (score > best_score) {
                best = operation;
                best_score = score;
            }
        }
    }
    return best;
}

static const FuzzOperation *choose_in(Grower *grower, const Wish *wish, FuzzDialect dialect) {
    int weights[FUZZ_DIALECT_COUNT] = {0};
    weights[dialect] = 1;
    return choose_operation(grower, wish, weights);
}

static int add_node(Grower *grower, const FuzzNode *node) {
    g_array_append_vals(grower->test->nodes, node, 1);
    return fuzz_test_size(grower->test) - 1;
}

/* An earlier node that fits, or -1. */
static int choose_shared(Grower *grower, const FuzzType *type) {
    int chosen = -1, seen = 0;
    for (int i = 0; i < MIN(fuzz_test_size(grower->test), 64); i++)
        if (!(grower->hidden >> i & 1) && fuzz_type_fits(type, fuzz_node(grower->test, i)->type) &&
            dice_below(&grower->dice, ++seen) == 0)
            chosen = i;
    return chosen;
}

/* Makes some lanes those of an earlier value, or next to them, so that comparisons go both ways. */
static void imitate(Grower *grower, FuzzNode *node) {
    int model = choose_shared(grower, node->type);
    if (model < 0 || fuzz_node(grower->test, model)->operation) return;
    const guint8 *value = fuzz_node(grower->test, model)->value;
    for (int lane = 0; lane < node->type->lanes; lane++) {
        int kind = dice_below(&grower->dice, 8);
        if (kind < 4)
            fuzz_set_lane(node->type, node->value, lane,
                          fuzz_lane(node->type, value, lane) + (kind == 0) - (kind == 1));
    }
}

static int grow_leaf(Grower *grower, const Wish *wish) {
    int constants = grower->taste.constants;
    if (wish->role == FUZZ_ROLE_INDEX || wish->role == FUZZ_ROLE_COUNT) constants = 50 + constants / 2;
    if (wish->type->shape == FUZZ_SHAPE_ARRAY) constants /= 8;
    FuzzNode node = {.kind = dice_percent(&grower->dice, constants) ? FUZZ_NODE_CONSTANT : FUZZ_NODE_INPUT,
                     .type = wish->type};
    if (fuzz_type_is_vector(wish->type) && wish->type->kind != 'f' && dice_percent(&grower->dice, 12)) {
        const FuzzType *other = fuzz_type(wish->type->shape, 'i', 1 << dice_below(&grower->dice, 4), wish->type->bytes);
        if (other) node.type = other;
    }
    fuzz_choose_value(&grower->dice, &node, wish->role, wish->subject);
    if (node.kind == FUZZ_NODE_INPUT && wish->role == FUZZ_ROLE_DATA && dice_percent(&grower->dice, 50))
        imitate(grower, &node);
    return add_node(grower, &node);
}

static int grow(Grower *grower, const Wish *wish);

/* Shares out what is left of the budget among the operands that are values. */
static void share_budget(Grower *grower, const FuzzOperation *operation, int budget, int *shares) {
    static const int by_role[] = {[FUZZ_ROLE_DATA] = 6,  [FUZZ_ROLE_MASK] = 4,  [FUZZ_ROLE_CONDITION] = 12,
                                  [FUZZ_ROLE_COUNT] = 2, [FUZZ_ROLE_INDEX] = 1, [FUZZ_ROLE_TABLE] = 0};
    int weights[FUZZ_MOST_OPERANDS] = {0};
    for (int i = 0; i < operation->operand_count; i++) {
        const FuzzOperand *operand = &operation->operands[i];
        if (operand->type) weights[i] = operand->type->shape == FUZZ_SHAPE_ARRAY ? 1 : by_role[operand->role];
    }
    if (operation->form == FUZZ_FORM_TURN) return;
    if (operation->form == FUZZ_FORM_LOOP) weights[0] *= 4;
    for (int lucky = 0; budget > 0 && (lucky = pick_weighted(&grower->dice, weights, FUZZ_MOST_OPERANDS)) >= 0;
         budget--)
        shares[lucky]++;
}

/* Whether a loop works out that operand on each turn. */
static bool is_in_body(const FuzzOperation *loop, int operand) {
    char name[] = {'$', (char)('0' + operand), 0};
    return strstr(strchr(loop->text, '@'), name);
}

static int grow_body(Grower *grower, const Wish *wish, const FuzzType *kept) {
    int start = fuzz_test_size(grower->test);
    grower->kept = kept;
    int body = grow(grower, wish);
    grower->kept = NULL;
    for (int i = start; i < MIN(fuzz_test_size(grower->test), 64); i++)
        if (fuzz_node(grower->test, i)->operation) grower->hidden |= (guint64)1 << i;
    return body;
}

static int grow_operation(Grower *grower, const FuzzOperation *operation, const Wish *wish) {
    FuzzNode node = {.kind = FUZZ_NODE_OPERATION, .type = operation->result, .operation = operation};
    int shares[FUZZ_MOST_OPERANDS] = {0};
    share_budget(grower, operation, wish->budget - 1, shares);
    for (int i = 0; i < operation->operand_count; i++) {
        const FuzzOperand *operand = &operation->operands[i];
        Wish part = {operand->type, operand->role, subject_of(operation), operation, shares[i]};
        if (operation->group == FUZZ_LOGIC && part.type == wish->type && part.role == FUZZ_ROLE_DATA)
            part.role = wish->role;
        if (!operand->type)
            node.operands[i] = fuzz_choose_immediate(&grower->dice, operand, part.subject);
        else if (operation->form == FUZZ_FORM_LOOP && is_in_body(operation, i))
            node.operands[i] = grow_body(grower, &part, node.type);
        else
            node.operands[i] = grow(grower, &part);
    }
    const FuzzType *shuffled = operation->has_pattern ? operation->operands[0].type : NULL;
    if (shuffled) fuzz_choose_pattern(&grower->dice, node.value, node.type->lanes, shuffled->lanes);
    return add_node(grower, &node);
}

/* In a loop, most leaves are elements of arrays, or what the loop has kept. */
static const FuzzOperation *choose_turn(Grower *grower, const Wish *wish) {
    if (fuzz_type_fits(wish->type, grower->kept) && dice_percent(&grower->dice, 35))
        return choose_in(grower, wish, FUZZ_PREVIOUS_TURNS);
    if (wish->type->shape != FUZZ_SHAPE_SCALAR || dice_percent(&grower->dice, 25)) return NULL;
    g_autofree char *name = g_strdup_printf("element_%c%d", wish->type->kind, 8 * wish->type->bytes);
    return dice_percent(&grower->dice, 70) ? fuzz_operation_named(name) : choose_in(grower, wish, FUZZ_TURNS);
}

/* The parent again, since optimisers join like with like. */
static const FuzzOperation *choose_echo(Grower *grower, const Wish *wish) {
    const FuzzOperation *parent = wish->parent;
    bool can_echo = parent && parent->form != FUZZ_FORM_LOOP && fuzz_type_fits(wish->type, parent->result);
    return can_echo && dice_percent(&grower->dice, grower->taste.echoes) ? parent : NULL;
}

static int grow(Grower *grower, const Wish *wish) {
    const FuzzOperation *operation = NULL;
    if (wish->budget > 0) {
        operation = choose_echo(grower, wish);
        if (!operation) operation = choose_operation(grower, wish, grower->taste.dialects);
    } else {
        int shared = dice_percent(&grower->dice, grower->taste.sharing) ? choose_shared(grower, wish->type) : -1;
        if (shared >= 0) return shared;
        if (grower->kept) operation = choose_turn(grower, wish);
    }
    return operation ? grow_operation(grower, operation, wish) : grow_leaf(grower, wish);
}

/* Its type is that of any operation, so each width and size of lane comes up as often as the table has it. */
static void grow_result(Grower *grower, FuzzDialect dialect, int budget) {
    const FuzzOperation *operation = pick_from(&grower->dice, fuzz_menu_dialect(grower->generator, dialect));
    Wish wish = {operation->result, FUZZ_ROLE_DATA, operation->result, NULL, budget};
    if (dice_percent(&grower->dice, 60)) operation = choose_in(grower, &wish, dialect);
    int result = grow_operation(grower, operation, &wish);
    fuzz_node(grower->test, result)->is_result = true;
}

FuzzTest *fuzz_generate(const FuzzGenerator *generator, guint64 seed) {
    static const int budgets[] = {1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 6};
    Grower grower = {
        .generator = generator, .dice = {seed}, .test = fuzz_test_new(seed, fuzz_menu_features(generator))};
    grower.dice.state = dice_bits(&grower.dice);
    const Style *style = choose_style(&grower);
    choose_taste(&grower, style);
    grow_result(&grower, style->first, DICE_PICK(&grower.dice, budgets) + (style->first == FUZZ_LOOP_FORMS));
    if (style->first != FUZZ_LOOP_FORMS && dice_percent(&grower.dice, 12)) {
        grower.taste.sharing = 60; /* values with two users take other paths through an optimiser */
        grow_result(&grower, style->first, 1);
    }
    return grower.test;
}
