#include "checks.h"

#include <lane/isa.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const u8 *data, size_t size) {
    struct {
        u8 type, isa, notation, flags, digits, separator;
        u16 capacity;
    } header;
    if (size < sizeof header) return 0;
    memcpy(&header, data, sizeof header);
    const number_type *type = &types[header.type % TYPE_COUNT];

    u64 bits[160] = {0};
    size_t n = 0;
    for (size_t at = sizeof header; at + type->width <= size && n < COUNT(bits); at += type->width)
        memcpy(&bits[n++], data + at, type->width);

    enum { HAS_OPTIONS = 1, HEX = 2, UPPERCASE = 4, GROUPS = 8, COMMA = 16, MANY_DIGITS = 32 };
    const int digits = header.flags & MANY_DIGITS ? header.digits * 4 : header.digits % 32;
    const lane_format_options options = {.notation = header.notation % 4,
                                         .precision = digits - 1,
                                         .min_digits = digits,
                                         .hex = (header.flags & (HEX | GROUPS)) == HEX,
                                         .uppercase = header.flags & UPPERCASE,
                                         .group_separator = header.flags & GROUPS ? '_' : 0,
                                         .decimal_mark = header.flags & COMMA ? ',' : 0};
    const bool has_options = header.flags & HAS_OPTIONS;
    const char separator = has_options ? ';' : (char)header.separator;

    lane_isa_restrict(header.isa);
    const column c = expect_column(type, bits, n, separator, has_options ? &options : NULL);
    check_many(&c, header.capacity % 8192);
    for (size_t i = 0; i < n; i++) check_one(&c, i, (header.capacity + i) % 40);
    return 0;
}
