#include "profile/names.h"

#include "base/process.h"
#include "base/text.h"
#include "disassembly/names.h"
#include "results/results.h"

#include <inttypes.h>
#include <string.h>

/* Well within what the kernel allows a command line. */
enum { MOST_ARGUMENT_BYTES = 1 << 18, LONGEST_SYMBOL = 1 << 14 };

/* Runs `command` with each of `operands` after it, in as many goes as that takes, and gives all the lines. */
static char **run_over(const char *const *command, const GPtrArray *operands, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint next = 0; next < operands->len;) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_strv_builder_addv(builder, (const char **)command);
        for (size_t bytes = 0; next < operands->len && bytes < MOST_ARGUMENT_BYTES; next++) {
            g_strv_builder_add(builder, operands->pdata[next]);
            bytes += strlen(operands->pdata[next]) + sizeof(char *);
        }
        g_auto(GStrv) argv = g_strv_builder_end(builder);
        g_autoptr(GString) output =
            process_run(&(Command){.argv = (const char *const *)argv, .stdout_use = STDOUT_CAPTURED}, error);
        if (!output) return NULL;
        g_string_append(all, output->str);
    }
    return g_strsplit(all->str, "\n", -1);
}

static char *without(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
}

static void set_name(GHashTable *names, gpointer symbol, const char *name) {
    /* Rust's hash differs from build to build, and C++'s tags say nothing. */
    g_autofree char *plain = without("::h[0-9a-f]{16}$|\\[abi:\\w+\\]", name);
    g_autofree char *printable = text_printable(plain, false);
    g_hash_table_insert(names, symbol, (gpointer)result_intern(printable));
}

/* The brackets of operator<< and operator-> are part of the name. */
static char *without_long_arguments(const char *name) {
    enum { LONGEST_KEPT = 20 };
    GString *brief = g_string_new(NULL);
    size_t opened = 0;
    for (int depth = 0; *name; name++) {
        size_t symbols = g_str_has_suffix(brief->str, "operator") ? strspn(name, "<>=-") : 0;
        g_string_append_len(brief, name, (gssize)MAX(symbols, 1));
        if (symbols) {
            name += symbols - 1;
        } else if (*name == '<' && depth++ == 0) {
            opened = brief->len;
        } else if (*name == '>' && depth > 0 && --depth == 0 && opened > 1 && brief->len - opened > LONGEST_KEPT) {
            g_string_append(g_string_truncate(brief, opened), "…>");
        }
    }
    return g_string_free(brief, FALSE);
}

bool names_of_symbols(GHashTable *names, NameForm form, GError **error) {
    g_autoptr(GPtrArray) mangled = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    g_autoptr(GList) symbols = g_hash_table_get_keys(names);
    for (GList *symbol = symbols; symbol; symbol = symbol->next) {
        g_autofree char *whole = symbol_base_name(symbol->data), *stem = without("(?<=.)\\.cold$", whole);
        set_name(names, symbol->data, stem);
        if (strlen(stem) > LONGEST_SYMBOL || !g_regex_match_simple("\\A_[ZR][\\w.$]+\\z", stem, G_REGEX_RAW, 0))
            continue;
        g_ptr_array_add(mangled, g_steal_pointer(&stem));
        g_ptr_array_add(owners, symbol->data);
    }
    g_auto(GStrv) lines =
        run_over((const char *const[]){"c++filt", "--no-verbose", form == NAME_BRIEF ? "--no-params" : NULL, NULL},
                 mangled, error);
    for (guint i = 0; lines && i < owners->len && lines[i]; i++) {
        g_autofree char *brief = form == NAME_BRIEF ? without_long_arguments(lines[i]) : NULL;
        set_name(names, owners->pdata[i], brief ? brief : lines[i]);
    }
    return lines != NULL;
}

static bool is_system_header(const char *location) {
    static const char *const marks[] = {"/include/c++/", "/lib/gcc/", "/lib/clang/", "/lanelab/bench.h",
                                        "/benchmark/benchmark.h"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (strstr(location, marks[i])) return true;
    return g_str_has_prefix(location, "/usr/include/") || g_str_has_prefix(location, "/rustc/");
}

/* After an address come two lines for each function, from the inside out: its name, and a place in its source. */
static void add_chain(GArray *chain, char *const *lines, guint count) {
    for (guint pair = count / 2; pair-- > 0;) {
        bool is_outermost = pair + 1 == count / 2;
        ProfileFrame frame = {result_intern(lines[2 * pair]), true, is_system_header(lines[2 * pair + 1])};
        if (!is_outermost && !g_str_equal(frame.name, "??")) g_array_append_val(chain, frame);
    }
}

bool names_of_inlined(const char *debug_file, const uint64_t *addresses, GArray *const *chains, guint count,
                      GError **error) {
    g_autoptr(GPtrArray) asked = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < count; i++) g_ptr_array_add(asked, g_strdup_printf("0x%016" PRIx64, addresses[i]));
    const char *const command[] = {"addr2line", "--addresses", "--functions", "--inlines", "-e", debug_file, NULL};
    g_auto(GStrv) lines = run_over(command, asked, error);
    if (!lines) return false;
    char **line = lines;
    for (guint i = 0; i < count && *line; i++) {
        char **first = ++line;
        while (*line && (i + 1 == count || !g_str_equal(*line, asked->pdata[i + 1]))) line++;
        add_chain(chains[i], first, (guint)(line - first));
    }
    return true;
}
