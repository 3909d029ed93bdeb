#include "forge/bot/order.h"

#include "forge/bot/parts.h"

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

static Order *order_new(void) {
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

bool order_is_in(const char *comment) {
    g_auto(Parts) parts = parts_of_comment(comment);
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
    bool is_pair = count == 2 || (count == 3 && typed_as("^(vs\\.?|versus)$", values[1]));
    if ((count != 1 && !is_pair) || typed_as("^vs\\.?$", values[0]) || typed_as("^vs\\.?$", values[count - 1]))
        return lab_fail(error, "-commit takes one commit, or two with vs between them");
    if (is_pair && typed_as("^previous$", values[count - 1])) count = 1;
    order->before = count > 1 && !typed_as("^previous$", values[0]) ? g_strdup(values[0]) : NULL;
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
    GPtrArray *globs = typed_as("^filters?$", name) ? order->filters
                       : typed_as("^disasm$", name) ? order->functions
                                                    : NULL;
    bool commits = typed_as("^commits?$", name), variables = typed_as("^env(vars?)?$", name);
    if ((globs || commits || variables) && count == 0) return lab_fail(error, "%s needs a value after it", word);
    if (commits) return take_commits(order, values, count, error);
    if (variables) return take_variables(order, values, count, error);
    for (guint i = 0; globs && i < count; i++) g_ptr_array_add(globs, g_strdup(values[i]));
    if (globs) return true;
    if (count) return lab_fail(error, "%s takes no value, but \"%s\" follows it", word, values[0]);
    g_autofree char *target = g_utf8_strdown(name, -1);
    if (typed_as("^profiler?$", name))
        order->profiles = true;
    else if (typed_as("^(help|h|\\?)$", name))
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
        if (**word != '-' && !typed_as("^help$", *word))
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
    g_auto(Parts) parts = parts_of_comment(comment);
    g_autoptr(Order) order = order_new();
    return take_parts(order, &parts, error) ? g_steal_pointer(&order) : NULL;
}

bool is_target_name(const char *name) {
    return g_regex_match_simple("^[A-Za-z0-9][\\w-]{0,39}\\z", name, G_REGEX_RAW, 0);
}
