#include "inputs.h"

#include "oracle.h"

#include <math.h>
#include <string.h>

static u64 top_bit(item_type type) { return type.width < 8 ? ((u64)1 << 8 * type.width) / 2 : (u64)1 << 63; }

u64 awkward_value(item_type type, size_t which) {
    const u64 top = top_bit(type);
    u64 infinity = top / 2;
    if (type.kind == KIND_FLOAT) put_number(&infinity, type, INFINITY);
    const u64 magnitudes[AWKWARD_VALUES / 2] = {
        0, 1, infinity & -infinity, infinity - 1, infinity, infinity + 1, top - 2, top - 1};
    return magnitudes[which / 2] | (which % 2 ? top : 0);
}

typedef struct {
    share wanted, now;
    size_t patch_left;
    u64 random;
} chooser;

static bool chooses_next(chooser *c) {
    static const unsigned in_1024[] = {
        [SHARE_NONE] = 0, [SHARE_FEW] = 16, [SHARE_HALF] = 553, [SHARE_MOST] = 1016, [SHARE_ALL] = 1024};
    if (c->wanted == SHARE_IN_PATCHES && c->patch_left-- == 0) {
        c->now = (share)(next_random(&c->random) % SHARE_IN_PATCHES);
        c->patch_left = next_random(&c->random) % ((size_t)1 << (6 + next_random(&c->random) % 10));
    }
    return next_random(&c->random) % 1024 < in_1024[c->now];
}

static u64 any_item(item_type type, u64 *random) {
    u64 bits = next_random(random);
    return bits % 7 == 0 ? awkward_value(type, bits / 7 % AWKWARD_VALUES) : bits;
}

/* One NaN or one infinity would hide all that follows it, and an early record all the later ones, so a scan's items
 * drift, and only the last third of a patchy input is awkward. */
static u64 scan_item(const routine *r, chooser *c, size_t i, size_t n) {
    u64 bits = next_random(&c->random);
    if (c->wanted == SHARE_IN_PATCHES && i > n - n / 3 && bits % 64 == 0) return any_item(r->type, &c->random);
    if (r->op == OF_SUM && r->type.kind != KIND_FLOAT) return bits;

    double noise = (double)(bits >> 11) / 0x1p53 - 0.5, progress = (double)i / (double)n - 0.5;
    double position =
        r->op == OF_SUM ? noise : (r->op == OF_MAX ? 0.9 : -0.9) * progress + noise * 8 / (double)(n + 100);
    put_number(&bits, r->type, position * (double)top_bit(r->type) * 2);
    return r->type.kind == KIND_UNSIGNED ? bits ^ top_bit(r->type) : bits;
}

/* An item that passes or fails as wanted, if a few tries find one. */
static u64 tested_item(const routine *r, const call *c, bool passes, u64 *random) {
    u64 item = *(const u64 *)c->value;
    for (int tries = 0; tries < 8; tries++) {
        u64 candidate = tries == 1 ? *(const u64 *)c->value : any_item(r->type, random);
        if (oracle_passes(r->type, &candidate, c->test, c->value) == passes) return candidate;
    }
    return item;
}

void make_inputs(const routine *r, share chosen, u64 seed, u8 *x, u8 *flags, u64 *value, call *c) {
    chooser choice = {chosen, chosen, 0, seed};
    c->test = (lane_test)(next_random(&choice.random) % (LANE_GREATER + 1));
    *value = next_random(&choice.random);

    u64 item[2] = {seed % 2 ? 0 : awkward_value(r->type, 1), 0};
    for (size_t i = 0; i < c->n; i++) {
        const bool is_chosen = chooses_next(&choice);
        if (flag_width(r)) {
            item[0] = any_item(r->type, &choice.random), item[1] = i;
            flags[i] = is_chosen ? (u8)(1 + item[0] % 255) : 0;
        } else if (r->inputs == TAKES_TESTED) {
            item[0] = tested_item(r, c, is_chosen, &choice.random);
        } else if (is_chosen) {
            u64 other = r->is_scan ? scan_item(r, &choice, i, c->n) : any_item(r->type, &choice.random);
            item[0] = memcmp(&other, item, r->type.width) != 0 ? other : other ^ 2;
        }
        if (x_width(r)) memcpy(x + i * r->type.width, item, r->type.width);
    }
}
