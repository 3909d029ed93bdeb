#include "forge/bot/order.h"

#include "forge/comments.h"

#include <string.h>

enum { LONGEST_COMMAND = 2000, LONGEST_BENCHMARK = 40000 };

const char order_usage[] =
    "/lanelab                     the pull request's head against its merge base\n"
    "  -commit A vs B             A is Before and B is After: hashes, branches, tags or #123\n"
    "  -commit B                  B against its parent, or #123 against its merge base\n"
    "  -profiler                  adds hot functions, the assembly diff and flame graphs\n"
    "  -disasm GLOB               and these functions' assembly, hot or not\n"
    "  -filter GLOB               only the benchmarks that match\n"
    "  --envvars KEY:VALUE ...    for building and running both sides\n"
    "  -TARGET                    the machine; several give several tables\n"
    "A fenced C or C++ block with a LANE_BENCH or BENCHMARK is run in place of the project's own.";

Order *order_new(void) {
    Order *order = g_new0(Order, 1);
    GPtrArray **lists[] = {&order->variables, &order->filters, &order->functions, &order->targets};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) *lists[i] = g_ptr_array_new_with_free_func(g_free);
    return order;
}

void order_free(Order *order) {
    GPtrArray *lists[] = {order->variables, order->filters, order->functions, order->targets};
    char *texts[] = {order->line, order->before, order->after, order->benchmark};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) g_ptr_array_unref(lists[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_free(order);
}

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

/* Undoes what keyboards and editors do to dashes, quotes and spaces. */
static char *tidied(const char *line) {
    GString *plain = g_string_new(NULL);
    for (const char *at = line; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_type(c) == G_UNICODE_FORMAT) continue;
        if (g_unichar_type(c) == G_UNICODE_DASH_PUNCTUATION || c == 0x2212) c = '-';
        if (c == 0x2018 || c == 0x2019 || c == '`') c = '\'';
        if (c >= 0x201c && c <= 0x201e) c = '"';
        g_string_append_unichar(plain, g_unichar_isspace(c) ? ' ' : c);
    }
    return g_strstrip(g_string_free(plain, FALSE));
}

typedef struct {
    GPtrArray *commands;
    char *benchmark;
    bool benchmark_is_cxx, has_other_code;
} Parts;

static void parts_clear(Parts *parts) {
    g_ptr_array_unref(parts->commands);
    g_free(parts->benchmark);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parts, parts_clear)

static size_t fence_length(const char *text) {
    size_t length = strspn(text, *text == '~' ? "~" : "`");
    return length >= 3 && (*text == '~' || !strchr(text + length, '`')) ? length : 0;
}

static bool closes_fence(const char *line, const char *opening) {
    const char *text = line + strspn(line, " ");
    size_t length = fence_length(text);
    return *text == *opening && length >= fence_length(opening) && text - line < 4 &&
           !text[length + strspn(text + length, " \t")];
}

/* Gives the block's last line. */
static char **take_fenced(char **line, const char *opening, Parts *parts) {
    const char *language = opening + fence_length(opening);
    g_autoptr(GString) code = g_string_new(NULL);
    while (line[1] && !closes_fence(*++line, opening)) g_string_append_printf(code, "%s\n", *line);
    bool is_cxx = matches("^\\s*(c\\+\\+|cpp|cxx|cc)(\\s|$)", language) || strstr(code->str, "benchmark::");
    bool is_benchmark = g_regex_match_simple("\\b(LANE_BENCH|BENCHMARK\\w*)\\s*\\(", code->str, 0, 0);
    if (is_benchmark && !parts->benchmark) {
        parts->benchmark = g_strdup(code->str);
        parts->benchmark_is_cxx = is_cxx;
    }
    parts->has_other_code |= parts->commands->len && (is_cxx || matches("^\\s*(c|c#|cs|csharp)(\\s|$)", language));
    return line;
}

/* Gives the last line of the hidden or preformatted text that starts on `line`. */
static char **skip_markup(char **line) {
    static const char *const pairs[][2] = {
        {"^\\s*<!--", "-->"}, {"^\\s*<pre\\b", "</pre>"}, {"^\\s*<blockquote\\b", "</blockquote>"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        if (!matches(pairs[i][0], *line)) continue;
        while (line[1] && !matches(pairs[i][1], *line)) line++;
        break;
    }
    return line;
}

static Parts split(const char *comment) {
    Parts parts = {.commands = g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *valid = g_strchug(g_utf8_make_valid(comment, -1));
    if (g_str_has_prefix(valid, MARKER_START)) return parts;
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", valid, G_REGEX_RAW, 0);
    bool follows_text = false;
    for (char **line = lines; *line; line++) {
        size_t indent = strspn(*line, " \t");
        const char *text = *line + indent;
        bool is_indented_code = !follows_text && (indent >= 4 || memchr(*line, '\t', indent));
        follows_text = *text && !is_indented_code;
        if (!follows_text) continue;
        g_autofree char *plain = tidied(text);
        if (fence_length(text))
            line = take_fenced(line, text, &parts);
        else if (*text == '<')
            line = skip_markup(line);
        else if (*plain == '/' && matches("^/lanelab( |$)", plain))
            g_ptr_array_add(parts.commands, g_steal_pointer(&plain));
    }
    return parts;
}

bool order_is_in(const char *comment) {
    g_auto(Parts) parts = split(comment);
    return parts.commands->len > 0;
}

/* Spaces part words, but for those in quotes. The shell's rules would take #123 for a remark. */
static GPtrArray *words_of(const char *line) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = line; *(at += strspn(at, " "));) {
        GString *word = g_string_new(NULL);
        for (; *at && *at != ' '; at++) {
            const char *end = *at == '"' || *at == '\'' ? strchr(at + 1, *at) : NULL;
            g_string_append_len(word, end ? at + 1 : at, end ? end - at - 1 : 1);
            if (end) at = end;
        }
        const char *equals = *word->str == '-' ? strchr(word->str, '=') : NULL;
        if (equals) g_ptr_array_add(words, g_strndup(word->str, (gsize)(equals - word->str)));
        g_ptr_array_add(words, g_strdup(equals ? equals + 1 : word->str));
        g_string_free(word, TRUE);
    }
    g_ptr_array_add(words, NULL);
    return words;
}

static bool take_commits(Order *order, char **values, guint count, GError **error) {
    if (order->after) return lab_fail(error, "-commit is given twice");
    bool is_pair = count == 2 || (count == 3 && matches("^(vs\\.?|versus)$", values[1]));
    if ((count != 1 && !is_pair) || matches("^vs\\.?$", values[0]) || matches("^vs\\.?$", values[count - 1]))
        return lab_fail(error, "-commit takes one commit, or two with vs between them");
    if (is_pair && matches("^previous$", values[count - 1])) count = 1;
    order->before = count > 1 && !matches("^previous$", values[0]) ? g_strdup(values[0]) : NULL;
    order->after = g_strdup(values[count - 1]);
    return true;
}

/* A build may hand a variable to its shell, so a value holds nothing that a shell acts on. */
static bool take_variables(Order *order, char **values, guint count, GError **error) {
    for (guint i = 0; i < count; i++) {
        if (!g_regex_match_simple("^[A-Za-z_]\\w*[:=][\\w.,:=+/*-]*$", values[i], G_REGEX_RAW, 0))
            return lab_fail(error, "--envvars: \"%s\" is not KEY:VALUE, with a value of letters, digits and _.,:=+/*-",
                            values[i]);
        char *variable = g_strdup(values[i]);
        *strpbrk(variable, ":=") = '=';
        g_ptr_array_add(order->variables, variable);
    }
    return true;
}

static bool take_option(Order *order, const char *word, char **values, guint count, GError **error) {
    const char *name = word + strspn(word, "-");
    GPtrArray *globs = matches("^filters?$", name) ? order->filters
                       : matches("^disasm$", name) ? order->functions
                                                   : NULL;
    bool commits = matches("^commits?$", name), variables = matches("^env(vars?)?$", name);
    if ((globs || commits || variables) && count == 0) return lab_fail(error, "%s needs a value after it", word);
    if (commits) return take_commits(order, values, count, error);
    if (variables) return take_variables(order, values, count, error);
    for (guint i = 0; globs && i < count; i++) g_ptr_array_add(globs, g_strdup(values[i]));
    if (globs) return true;
    if (count) return lab_fail(error, "%s takes no value, but \"%s\" follows it", word, values[0]);
    g_autofree char *target = g_utf8_strdown(name, -1);
    if (matches("^profiler?$", name))
        order->profiles = true;
    else if (matches("^(help|h|\\?)$", name))
        order->wants_help = true;
    else if (!g_ptr_array_find_with_equal_func(order->targets, target, g_str_equal, NULL))
        g_ptr_array_add(order->targets, g_steal_pointer(&target));
    return true;
}

static bool take_command(Order *order, const char *line, GError **error) {
    if (strlen(line) > LONGEST_COMMAND) return lab_fail(error, "the command is over %d bytes long", LONGEST_COMMAND);
    order->line = g_strdup(line);
    g_autoptr(GPtrArray) words = words_of(line);
    for (char **word = (char **)words->pdata + 1; *word;) {
        guint count = 0;
        while (word[count + 1] && *word[count + 1] != '-') count++;
        if (**word != '-' && !matches("^help$", *word))
            return lab_fail(error, "\"%s\" is not an option; other text goes on a line of its own", *word);
        if (!take_option(order, *word, word + 1, count, error)) return false;
        word += count + 1;
    }
    order->profiles |= order->functions->len > 0;
    return true;
}

static bool take_parts(Order *order, Parts *parts, GError **error) {
    if (parts->commands->len == 0)
        return lab_fail(error, "no line of the comment starts with /lanelab, outside quotations and code");
    if (parts->commands->len > 1) return lab_fail(error, "the comment has several commands; give each its own");
    if (parts->has_other_code && !parts->benchmark)
        return lab_fail(error, "the code after the command has no LANE_BENCH(...) or BENCHMARK(...) to run");
    if (parts->benchmark && strlen(parts->benchmark) > LONGEST_BENCHMARK)
        return lab_fail(error, "the benchmark is over %d bytes long", LONGEST_BENCHMARK);
    order->benchmark = g_steal_pointer(&parts->benchmark);
    order->benchmark_is_cxx = parts->benchmark_is_cxx;
    return take_command(order, parts->commands->pdata[0], error);
}

Order *order_parse(const char *comment, GError **error) {
    g_auto(Parts) parts = split(comment);
    g_autoptr(Order) order = order_new();
    return take_parts(order, &parts, error) ? g_steal_pointer(&order) : NULL;
}

bool is_target_name(const char *name) {
    return g_regex_match_simple("^[A-Za-z0-9][\\w-]{0,39}\\z", name, G_REGEX_RAW, 0);
}
