#include "results/quantity.h"

#include <lane/parse.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *spellings; /* each between bars */
    double scale;
} Scale;

/* Micro has two code points, and each turns to two characters in a Windows console's code page. */
static const Scale times[] = {
    {"|ns|nsec|nsecs|nanos|nanosecond|nanoseconds|", 1},
    {"|us|µs|μs|usec|µsec|μsec|usecs|micros|microsecond|microseconds|┬╡s|┬Ás|╬╝s|Âµs|Î¼s|", 1e3},
    {"|ms|msec|msecs|millis|millisecond|milliseconds|", 1e6},
    {"|s|sec|secs|second|seconds|", 1e9},
    {"|ps|picosecond|picoseconds|", 1e-3},
    {"|min|mins|minute|minutes|", 60e9},
    {"|h|hr|hour|hours|", 3600e9},
    {NULL, 0}};

static const Scale sizes[] = {{"|b|byte|bytes|", 1},
                              {"|kb|kilobytes|kbytes|", 1e3},
                              {"|mb|megabytes|mbytes|", 1e6},
                              {"|gb|gigabytes|", 1e9},
                              {"|tb|terabytes|", 1e12},
                              {"|kib|kibibytes|", 0x1p10},
                              {"|mib|mebibytes|", 0x1p20},
                              {"|gib|gibibytes|", 0x1p30},
                              {"|tib|", 0x1p40},
                              {NULL, 0}};

static const Scale operations[] = {
    {"|op|ops|operation|operations|i|it|iter|iters|iteration|iterations|call|calls|run|runs|loop|loops|", 1},
    {"|kop|kops|", 1e3},
    {"|mop|mops|", 1e6},
    {"|gop|gops|", 1e9},
    {NULL, 0}};

enum { LONGEST_WORD = 16, LONGEST_NUMBER = 400 };

/* 0 if the word is not among them. */
static double scale_of(const Scale *scales, const char *word, size_t size) {
    char barred[LONGEST_WORD + 3] = "|";
    while (size && (word[size - 1] == ' ' || word[size - 1] == '.')) size--;
    for (; size && *word == ' '; size--) word++;
    if (size == 0 || size > LONGEST_WORD || memchr(word, '|', size)) return 0;
    for (size_t i = 0; i < size; i++) barred[i + 1] = g_ascii_tolower(word[i]);
    barred[size + 1] = '|';
    while (scales->spellings && !strstr(scales->spellings, barred)) scales++;
    return scales->scale;
}

static bool mentions(const char *text, const char *const *words) {
    for (; *words; words++)
        if (strcasestr(text, *words)) return true;
    return false;
}

static Unit unit_of_ratio(const char *text, size_t above_size, const char *below) {
    bool bits = above_size == 2 && g_ascii_isupper(text[0]) && text[1] == 'b';
    double time = scale_of(times, text, above_size), size = bits ? 0 : scale_of(sizes, text, above_size);
    bool each_turn = !below || scale_of(operations, below, strlen(below)) == 1;
    if (each_turn && time) return (Unit){UNIT_TIME, "ns", time, BETTER_LOWER};
    if (each_turn && size) return (Unit){UNIT_SIZE, "B", size, BETTER_LOWER};

    double period = below ? scale_of(times, below, strlen(below)) : 0, turns = scale_of(operations, text, above_size);
    if (period && turns) return (Unit){UNIT_OPERATION_RATE, "ns", period / turns, BETTER_LOWER};
    if (period && size) return (Unit){UNIT_BYTE_RATE, "B/s", size * 1e9 / period, BETTER_HIGHER};
    if (period && !time) return (Unit){UNIT_RATE, text, 1, BETTER_HIGHER};
    Direction direction = time || size ? BETTER_LOWER : unit_of_counter(text).direction;
    return (Unit){UNIT_OTHER, text, 1, direction};
}

Unit unit_parse(const char *text) {
    const char *slash = strchr(text, '/'), *per = slash ? NULL : strcasestr(text, " per ");
    if (slash) return unit_of_ratio(text, (size_t)(slash - text), slash + 1);
    if (per) return unit_of_ratio(text, (size_t)(per - text), per + strlen(" per "));
    return unit_of_ratio(text, strlen(text), NULL);
}

Unit unit_parse_other(const char *text) {
    Unit unit = unit_parse(text);
    return unit.kind == UNIT_OPERATION_RATE ? (Unit){UNIT_RATE, text, 1, BETTER_HIGHER} : unit;
}

Unit unit_of_counter(const char *name) {
    static const char *const gains[] = {"per_sec", "per-sec",   "per sec",   "persec", "throughput", "bandwidth",
                                        "flops",   "per_cycle", "per cycle", "/cycle", NULL};
    static const char *const gain_names[] = {"hz", "fps", "qps", "rps", "tps", "iops", "ipc", NULL};
    static const char *const costs[] = {"alloc",  "cycles",  "instructions", "misses",
                                        "faults", "latency", "memory",       NULL};
    if (g_str_equal(name, METRIC_BYTE_RATE)) return BYTES_PER_SECOND;
    if (g_str_equal(name, METRIC_ITEM_RATE)) return PER_SECOND;
    bool gain = mentions(name, gains) || g_str_has_suffix(name, "/s");
    for (const char *const *word = gain_names; *word; word++) gain |= !g_ascii_strcasecmp(name, *word);
    return (Unit){UNIT_OTHER, "", 1, gain ? BETTER_HIGHER : mentions(name, costs) ? BETTER_LOWER : BETTER_UNKNOWN};
}

double unit_convert(Unit unit, double value) {
    return unit.kind == UNIT_OPERATION_RATE ? unit.scale / value : unit.scale * value;
}

const char *unit_metric(Unit unit) {
    switch (unit.kind) {
    case UNIT_TIME:
    case UNIT_OPERATION_RATE: return METRIC_TIME;
    case UNIT_SIZE: return "memory";
    case UNIT_BYTE_RATE: return METRIC_BYTE_RATE;
    default: return *unit.name ? unit.name : "value";
    }
}

static bool starts_number(const char *text) {
    text += *text == '-' || *text == '+';
    return g_ascii_isdigit(text[*text == '.']);
}

double number_read(const char *text, const char **rest) {
    double value = NAN;
    *rest = text + (starts_number(text) ? lane_parse_f64(&value, text, strnlen(text, LONGEST_NUMBER)).size : 0);
    return value;
}

double number_whole(const char *text) {
    const char *rest;
    double value = number_read(text, &rest);
    return *rest ? NAN : value;
}

static size_t count_digits(const char *text) {
    size_t count = 0;
    while (g_ascii_isdigit(text[count])) count++;
    return count;
}

/* The bytes of a mark that can only stand between groups of digits. */
static size_t group_mark_size(const char *text) {
    static const char *const marks[] = {" ", "'", "_", "’", "\u00a0", "\u202f", "\u2009"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (*text == *marks[i] && g_str_has_prefix(text, marks[i]))
            return count_digits(text + strlen(marks[i])) == 3 ? strlen(marks[i]) : 0;
    return 0;
}

static char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/* Past the groups that `mark` sets apart, which have three digits, or two in India but for the last. */
static const char *skip_groups(const char *text, char mark) {
    const char *end = text;
    for (size_t digits; *text == mark && ((digits = count_digits(text + 1)) == 2 || digits == 3);) {
        text += 1 + digits;
        if (digits == 3) end = text;
    }
    return end;
}

/* The end of the whole part, whose groups tell something of the decimal mark. */
static const char *skip_whole_part(const char *text, Numeral *numeral) {
    size_t digits = count_digits(text);
    const char *at = text + digits;
    if (digits == 0 || digits > 3 || *text == '0') return at;
    if (*at != '.' && *at != ',') {
        for (size_t size; (size = group_mark_size(at));) at += size + 3;
        return at;
    }
    const char *end = skip_groups(at, *at);
    if (end == at || g_ascii_tolower(*end) == 'e') return at;
    if (end == at + 4 && !(*end == other_mark(*at) && g_ascii_isdigit(end[1]))) {
        numeral->ambiguous = *at;
        return at;
    }
    numeral->decimal = other_mark(*at);
    return end;
}

Numeral numeral_read(const char *text) {
    Numeral numeral = {NAN, 0, 0, text};
    bool long_minus = *text == "−"[0] && g_str_has_prefix(text, "−");
    const char *start = text + (long_minus ? strlen("−") : *text == '-' || *text == '+');
    const char *whole_end = skip_whole_part(start, &numeral), *end = whole_end;
    if ((*end == '.' || *end == ',') && g_ascii_isdigit(end[1]) && *end != other_mark(numeral.decimal ?: *end)) {
        if (!numeral.ambiguous) numeral.decimal = *end;
        end += 1 + count_digits(end + 1);
    }
    if (end == start) return numeral;
    if (g_ascii_tolower(*end) == 'e') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        if (g_ascii_isdigit(*exponent)) end = exponent + count_digits(exponent);
    }
    if (end - start > LONGEST_NUMBER || ((*end == '.' || *end == ',') && g_ascii_isdigit(end[1])))
        return (Numeral){NAN, 0, 0, text};

    char plain[LONGEST_NUMBER + 1], *out = plain;
    for (const char *at = start; at < end; at++)
        if (at >= whole_end || g_ascii_isdigit(*at)) *out++ = *at == ',' ? '.' : *at;
    *out = '\0';
    numeral.value = (long_minus || *text == '-' ? -1 : 1) * number_whole(plain);
    numeral.rest = end;
    while (*numeral.rest == ' ' || *numeral.rest == '\t') numeral.rest++;
    return numeral;
}

double numeral_value(Numeral numeral, char decimal_mark) {
    return numeral.ambiguous && numeral.ambiguous != decimal_mark ? round(1000 * numeral.value) : numeral.value;
}
