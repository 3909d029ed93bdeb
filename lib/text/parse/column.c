#include "text/parse/kernels.h"

static const char byte_order_mark[3] = {'\xEF', '\xBB', '\xBF'};

#define FIELDS_ARGUMENTS (c, dst, capacity, text, size)
static progress read_fields FIELDS_PARAMETERS, read_block FIELDS_PARAMETERS;
DEFINE_ENTRY(progress, read_fields, FIELDS_PARAMETERS, FIELDS_ARGUMENTS, lane_read_fields, FIELDS_ARGUMENTS)
DEFINE_ENTRY(progress, read_block, FIELDS_PARAMETERS, FIELDS_ARGUMENTS, lane_read_block, FIELDS_ARGUMENTS)

/* A block costs as much to set up as about six numbers do to read one at a time, and wider types have longer texts. */
static progress read_plain_fields FIELDS_PARAMETERS {
    const bool is_short = capacity < 6 || size < 24 + 8 * (size_t)c->how.type.width;
    return is_short ? read_fields FIELDS_ARGUMENTS : read_block FIELDS_ARGUMENTS;
}

enum {
    LONG_COLUMN = 1024, /* bytes */
    WARY_VALUES = 1024  /* after these, a lost block costs less than looking for letters does */
};

/* A block's work past a bad field is lost, and a caller who steps over each "NA" would lose it again and again. So in
 * a long column the first blocks are short, and the loss stays in proportion to the `count` values read. */
static size_t most_in_block(size_t count, size_t room, size_t size) {
    const size_t repaid = 16 + 4 * count;
    return size > LONG_COLUMN && room > 128 && repaid < room ? repaid : room;
}

static bool is_space(char c) { return c == ' ' || c == '\t'; }

/* Where a space is the separator, any run of spaces and tabs is one. */
static bool ends_field(const column *c, char next) {
    return next == c->separator || is_line_end(next) || (c->separator == ' ' && next == '\t');
}

static bool is_blank(const column *c, char next) { return is_space(next) && !ends_field(c, next); }

/* A line's start and the place after a separator allow the same things, so a caller can resume at either. */
static size_t skip_to_field(const column *c, const char *text, size_t size, size_t at) {
    for (;;) {
        while (at < size && (is_line_end(text[at]) || text[at] == ' ' || (text[at] == '\t' && c->separator != '\t')))
            at++;
        if (size - at < sizeof byte_order_mark || memcmp(text + at, byte_order_mark, sizeof byte_order_mark) != 0)
            return at;
        at += sizeof byte_order_mark;
    }
}

/* Reads a field and whatever ends it. */
static lane_text read_field(column *c, void *dst, const char *text, size_t size) {
    if (text[0] == c->separator) return (lane_text){0, LANE_EMPTY_FIELD};
    const lane_text number = lane_read_number(dst, text, size, &c->how);
    size_t end = number.size;
    while (end < size && is_blank(c, text[end])) end++;
    if (end < size && !ends_field(c, text[end++])) return (lane_text){0, LANE_BAD_NUMBER};
    return (lane_text){end, accept(c, number.status)};
}

static bool can_separate(const column *c) {
    const char s = c->separator;
    if (is_taken(s) || s == '.' || s == byte_order_mark[0] || s == byte_order_mark[1] || s == byte_order_mark[2])
        return false;
    return s == '\0' || (s != c->how.options.decimal_mark && s != c->how.options.group_separator);
}

lane_batch lane_read_column(column *c, void *dst, size_t capacity, const char *text, size_t size, extent given) {
    if (!can_separate(c)) return (lane_batch){0, 0, LANE_BAD_ARGUMENT};
    if (given == CHUNK)
        while (size > 0 && !ends_field(c, text[size - 1])) size--;

    const bool suits_kernel = !c->how.options.hex && c->how.options.group_separator != ' ';
    const size_t width = c->how.type.width;
    size_t count = 0, at = 0;
    while ((at = skip_to_field(c, text, size, at)) < size) {
        if (count == capacity) return (lane_batch){count, at, LANE_NO_ROOM};
        char *next = (char *)dst + count * width;
        if (suits_kernel && kind_of(text[at])) {
            c->is_wary &= size - at > LONG_COLUMN && count < WARY_VALUES;
            const size_t most = most_in_block(count, capacity - count, size - at);
            const progress done = read_plain_fields(c, next, most, text + at, size - at);
            count += done.count;
            at += done.size;
            if (done.count) continue;
        }
        u64 value;
        const lane_text field = read_field(c, &value, text + at, size - at);
        if (field.status != LANE_OK) return (lane_batch){count, at, field.status};
        c->is_wary = false; /* the letters may be those of a name */
        copy_number(next, &value, width);
        count++;
        at += field.size;
    }
    return (lane_batch){count, size, c->notice};
}
