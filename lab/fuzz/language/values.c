#include "fuzz/language/values.h"

static guint64 ones(int count) { return count >= 64 ? G_MAXUINT64 : ((guint64)1 << count) - 1; }

static guint64 boundary_integer(FuzzDice *dice, int bits) {
    int narrower = 8 << dice_below(dice, 4);
    int place = dice_percent(dice, 50) ? dice_below(dice, bits) : MIN(narrower, bits) - dice_below(dice, 2);
    switch (dice_below(dice, 10)) {
    case 0: return 0;
    case 1: return G_MAXUINT64;
    case 2: return 1;
    case 3: return ones(bits - 1) + 1;
    case 4: return ones(bits - 1);
    case 5: return ones(place);
    case 6: return ones(place) + 1;
    case 7: return ~ones(place);
    default: return (guint64)(dice_below(dice, 25) - 8);
    }
}

/* Built from bits, so that the host's arithmetic plays no part. */
static guint64 make_float(int bits, int exponent, guint64 fraction) {
    if (bits == 32) return (guint64)(127 + exponent) << 23 | fraction >> 41;
    return (guint64)(1023 + exponent) << 52 | fraction >> 12;
}

static guint64 any_float(FuzzDice *dice, int bits, bool is_boundary) {
    static const int exponents[] = {0, 0, 0, 1, -1, 7, 8, 15, 16, 23, 24, 30, 31, 32, 52, 53, 62, 63};
    int most = bits == 32 ? 127 : 1023;
    guint64 sign = (guint64)dice_percent(dice, 35) << (bits - 1);
    guint64 fraction = dice_bits(dice);
    if (!is_boundary) {
        if (dice_percent(dice, 70)) fraction &= ~ones(60);
        return sign | make_float(bits, dice_below(dice, 10) - 2, fraction);
    }
    switch (dice_below(dice, 12)) {
    case 0:
    case 1:
    case 2: return sign;
    case 3: return sign | make_float(bits, most + 1, 0);
    case 4: return sign | make_float(bits, most + 1, ~ones(63));
    case 5: return sign | make_float(bits, dice_percent(dice, 50) ? most + 1 : -most, fraction);
    case 6: return sign | make_float(bits, dice_percent(dice, 50) ? most : 1 - most, fraction & 1 ? G_MAXUINT64 : 0);
    default: return sign | make_float(bits, DICE_PICK(dice, exponents), fraction & 3 ? 0 : G_MAXUINT64);
    }
}

static guint64 any_count(FuzzDice *dice, int bits) {
    const int edges[] = {0, 1, bits / 2, bits - 1, bits - 1, bits, bits + 1, 8, 16, 32, 255, 256, -1, -bits};
    return (guint64)(dice_percent(dice, 55) ? dice_below(dice, bits) : DICE_PICK(dice, edges));
}

static guint64 any_mask(FuzzDice *dice, int lanes) {
    guint64 bits = dice_bits(dice);
    switch (dice_below(dice, 14)) {
    case 0: return 0;
    case 1: return G_MAXUINT64;
    case 2: return ones(lanes);
    case 3: return ones(dice_below(dice, lanes + 1));
    case 4: return ~ones(dice_below(dice, lanes + 1));
    case 5: return (guint64)1 << dice_below(dice, lanes);
    case 6: return ones(lanes / 2) << (bits & 1 ? lanes / 2 : 0);
    case 7: return G_MAXUINT64 / 3 << (bits & 1);
    default: return bits;
    }
}

static guint64 any_lane(FuzzDice *dice, const FuzzType *type, FuzzRole role, const FuzzType *subject, int boundaries) {
    int bits = 8 * type->lane_bytes;
    bool is_boundary = dice_percent(dice, boundaries);
    if (role == FUZZ_ROLE_COUNT && type->kind != 'f') return any_count(dice, 8 * subject->lane_bytes);
    if (role == FUZZ_ROLE_CONDITION && (is_boundary || type->lanes == 1))
        return dice_percent(dice, 50) ? ones(bits) : 0;
    if (type->kind == 'f') return any_float(dice, bits, is_boundary);
    return is_boundary ? boundary_integer(dice, bits) : dice_bits(dice);
}

/* Where lane `i` comes from, in one of the shapes that instructions have. `part` lanes make 128 bits, or a half. */
static int source_lane(int shape, int i, int lanes, int part, int shift, guint64 bits) {
    int start = i / part * part, within = i % part;
    switch (shape) {
    case 0: return i;
    case 1: return shift;
    case 2: return i + shift;
    case 3: return start + (within + shift) % part;
    case 4: return i ^ shift;
    case 5: return i + (int)(bits >> i % 64 & 1) * lanes;
    case 6: return start + within / 2 + (shift & 1) * part / 2 + (i & 1) * lanes;
    case 7: return 2 * i + (shift & 1);
    case 8: return start + (int)(bits >> 4 * within % 64) % 16 % part;
    case 9: return (int)(bits >> 4 * (i / part) % 64 & 15) * part + within;
    case 10: return i / 2 + (i & 1) * lanes;
    default: return i < lanes / 2 ? i : i + lanes / 2;
    }
}

void fuzz_choose_pattern(FuzzDice *dice, guint8 *pattern, int count, int lanes) {
    int shape = dice_below(dice, 15);
    int part = lanes >> dice_below(dice, 3);
    int shift = dice_below(dice, lanes);
    int flipped = dice_percent(dice, 25) ? lanes : 0;
    guint64 bits = dice_bits(dice) & G_MAXUINT64 / 255 * 0x7f;
    for (int i = 0; i < count; i++) {
        int lane = shape < 12 ? source_lane(shape, i, lanes, MAX(part, 1), shift, bits) : dice_below(dice, 2 * lanes);
        pattern[i] = (guint8)((unsigned)(lane + flipped) % (unsigned)(2 * lanes));
    }
    if (dice_percent(dice, 25)) {
        int odd_one = dice_below(dice, count);
        pattern[odd_one] = (guint8)dice_below(dice, 2 * lanes);
    }
}

static void choose_indices(FuzzDice *dice, FuzzNode *node) {
    const FuzzType *type = node->type;
    guint8 pattern[64];
    fuzz_choose_pattern(dice, pattern, type->lanes, type->lanes);
    int strays = dice_percent(dice, 35) ? 30 : 0; /* high bits, which an instruction ignores or takes for "zero" */
    for (int lane = 0; lane < type->lanes; lane++)
        fuzz_set_lane(type, node->value, lane, pattern[lane] | (dice_percent(dice, strays) ? ~ones(7) : 0));
}

/* A constant often repeats a few lanes, or is zero or all ones in most; an input seldom does. */
static void choose_lanes(FuzzDice *dice, FuzzNode *node, FuzzRole role, const FuzzType *subject) {
    static const int constant_boundaries[] = {100, 100, 80, 30}, input_boundaries[] = {0, 15, 40, 80};
    const FuzzType *type = node->type;
    bool is_constant = node->kind == FUZZ_NODE_CONSTANT;
    int boundaries = is_constant ? DICE_PICK(dice, constant_boundaries) : DICE_PICK(dice, input_boundaries);
    int shape = is_constant ? dice_below(dice, 20) : 19;
    int period = shape < 10 ? 1 : shape < 12 ? 2 << dice_below(dice, 2) : type->lanes;
    for (int lane = 0; lane < type->lanes; lane++) {
        guint64 bits = 0;
        if (lane >= period)
            bits = fuzz_lane(type, node->value, lane - period);
        else if (shape == 2)
            bits = G_MAXUINT64;
        else if (shape == 12)
            bits = dice_percent(dice, 50) ? G_MAXUINT64 : 0;
        else if (shape > 2 && (shape != 13 || dice_percent(dice, 30)))
            bits = any_lane(dice, type, role, subject, boundaries);
        fuzz_set_lane(type, node->value, lane, bits);
    }
}

void fuzz_choose_value(FuzzDice *dice, FuzzNode *node, FuzzRole role, const FuzzType *subject) {
    if (role == FUZZ_ROLE_MASK) {
        bool is_shaped = node->kind == FUZZ_NODE_CONSTANT || dice_percent(dice, 20);
        int lanes = subject->lanes > 1 ? subject->lanes : 8 * subject->bytes;
        fuzz_set_lane(node->type, node->value, 0, is_shaped ? any_mask(dice, lanes) : dice_bits(dice));
    } else if (role == FUZZ_ROLE_INDEX && dice_percent(dice, 85)) {
        choose_indices(dice, node);
    } else {
        choose_lanes(dice, node, role, subject);
    }
}

int fuzz_choose_immediate(FuzzDice *dice, const FuzzOperand *operand, const FuzzType *subject) {
    /* Selections, majority, parity, and tables that ignore an operand. */
    static const int tables[] = {0xca, 0xca, 0xac, 0xd8, 0xe2, 0xe4, 0xb8, 0x35, 0xe8, 0x96, 0xf0,
                                 0xcc, 0xaa, 0x0f, 0x33, 0x55, 0xc0, 0x3c, 0xfc, 0x88, 0x5a, 0x30};
    static const int bytes[] = {0xe4, 0x1b, 0x4e, 0xb1, 0x44, 0xee, 0x55, 0xaa, 0xd8, 0x0f, 0xf0, 0x20, 0x31, 0x08};
    int choices = operand->choices;
    if (operand->role == FUZZ_ROLE_TABLE && dice_percent(dice, 50)) return DICE_PICK(dice, tables);
    if (operand->role == FUZZ_ROLE_COUNT) return (int)(any_count(dice, 8 * subject->lane_bytes) % (guint64)choices);
    int kind = dice_below(dice, 10);
    if (kind == 0) return 0;
    if (kind == 1) return choices - 1;
    if (kind == 2 && choices == 256) return DICE_PICK(dice, bytes);
    if (kind == 2 || (kind == 3 && choices < 256)) return MAX((1 << dice_below(dice, 7)) - operand->first, 0) % choices;
    return dice_below(dice, choices);
}
