#include "checks.h"

#include <lane/isa.h>
#include <string.h>

column expect_column(const number_type *type, const u64 *bits, size_t n, char separator,
                     const lane_format_options *options) {
    static char text[MOST_VALUES * MOST_TEXT];
    static size_t ends[MOST_VALUES];
    CHECK(n <= MOST_VALUES);
    for (size_t i = 0, size = 0; i < n; i++) {
        size += expected_text(text + size, type, bits[i], options);
        text[size++] = separator;
        ends[i] = size;
    }
    return (column){type, bits, n, options, separator, text, ends};
}

static size_t start_of(const column *c, size_t i) { return i ? c->ends[i - 1] : 0; }

static _Noreturn void differs(const column *c, size_t i, size_t capacity, const char *how, const char *got,
                              size_t size) {
    const lane_format_options o = c->options ? *c->options : (lane_format_options){0};
    fail("%s %#llx %s, capacity %zu, notation %d, precision %d, min_digits %d: \"%.*s\" should be \"%.*s\"",
         c->type->name, (unsigned long long)c->bits[i], how, capacity, o.notation, o.precision, o.min_digits, (int)size,
         got, (int)(c->ends[i] - start_of(c, i) - 1), c->text + start_of(c, i));
}

void check_one(const column *c, size_t i, size_t capacity) {
    const size_t size = c->ends[i] - start_of(c, i) - 1;
    for (guard_side side = 0; side < GUARD_SIDES; side++) {
        char *dst = memset(guarded(0, side, capacity), '?', capacity);
        const lane_text got = c->type->one(dst, capacity, c->bits[i], c->options);
        const bool is_right = size > capacity ? got.status == LANE_NO_ROOM && got.size == 0
                                              : got.status == LANE_OK && got.size == size &&
                                                    memcmp(dst, c->text + start_of(c, i), size) == 0;
        if (!is_right) differs(c, i, capacity, "alone", dst, got.size);
    }
}

void check_many(const column *c, size_t capacity) {
    size_t fitting = 0;
    while (fitting < c->n && c->ends[fitting] <= capacity) fitting++;
    for (guard_side side = 0; side < GUARD_SIDES; side++) {
        char *dst = memset(guarded(0, side, capacity), '?', capacity), *x = guarded(1, side, c->n * c->type->width);
        for (size_t i = 0; i < c->n; i++) memcpy(x + i * c->type->width, &c->bits[i], c->type->width);
        const lane_batch got = c->type->many(dst, capacity, x, c->n, c->separator, c->options);
        for (size_t i = 0; i < fitting; i++) {
            const size_t at = start_of(c, i), size = c->ends[i] - at;
            if (memcmp(dst + at, c->text + at, size) != 0) differs(c, i, capacity, "in bulk", dst + at, size);
        }
        CHECK(got.count == fitting && got.size == start_of(c, fitting));
        CHECK(got.status == (fitting == c->n ? LANE_OK : LANE_NO_ROOM));
    }
}

void check_values(const number_type *type, const u64 *bits, size_t n, const lane_format_options *options) {
    const column c = expect_column(type, bits, n, '\n', options);
    for (int isa = 0; isa < LANE_ISA_COUNT; isa++) {
        if (!(lane_isa_available() >> isa & 1)) continue;
        lane_isa_restrict(1u << isa);
        for (size_t i = 0; i < n; i++) {
            const size_t size = c.ends[i] - start_of(&c, i) - 1;
            CHECK(options || size <= type->longest);
            check_one(&c, i, options ? size + 16 : type->longest);
            check_one(&c, i, size - 1 + i % 8);
        }
        check_many(&c, start_of(&c, n));
    }
}
