#include "disassembly/object.h"

#include "base/process.h"
#include "disassembly/constants.h"
#include "disassembly/image.h"
#include "disassembly/names.h"
#include "disassembly/symbols.h"

#include <inttypes.h>
#include <string.h>

struct Object {
    AddressBook book;
    char *path;
    Image *image;
    GArray *symbols;
    Symbols *hidden;     /* what nm does not list; NULL until it is needed */
    GHashTable *sources; /* the lines of each file that has been read */
};

/* Runs one of binutils' programs on the object. Those of another architecture carry its name. */
static GString *run_tool(const Object *object, const char *tool, const char *const *options, GError **error) {
#ifdef __aarch64__
    const char *foreign = object->image->architecture == ARCHITECTURE_X86 ? "x86_64-linux-gnu-" : "";
#else
    const char *foreign = object->image->architecture == ARCHITECTURE_ARM64 ? "aarch64-linux-gnu-" : "";
#endif
    g_autofree char *name = g_strconcat(foreign, tool, NULL), *program = g_find_program_in_path(name);
    if (!program) {
        g_autofree char *package = g_strdelimit(g_strconcat("binutils-", foreign, NULL), "_", '-');
        lab_fail(error, "%s is not installed (Debian: %.*s)", name, (int)strlen(package) - 1, package);
        return NULL;
    }
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add(arguments, program);
    g_strv_builder_addv(arguments, (const char **)options);
    g_strv_builder_add_many(arguments, "--demangle", "--", object->path, NULL);
    g_auto(GStrv) argv = g_strv_builder_end(arguments);
    /* Missing debug information is not worth a wait for a server. */
    g_auto(GStrv) environment =
        g_environ_setenv(g_environ_unsetenv(process_environment(), "DEBUGINFOD_URLS"), "LC_ALL", "C", TRUE);
    Command command = {.argv = (const char *const *)argv, .environment = environment, .stdout_use = STDOUT_CAPTURED};
    GString *output = process_run(&command, error);
    if (!output) g_prefix_error(error, "%s: ", name);
    return output;
}

/* A line is "address size kind name". Symbols with no size are labels, and are left out. */
static void read_symbols(Object *object, char *lines) {
    char *rest = NULL;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *size, *kind;
        uint64_t start = g_ascii_strtoull(line, &size, 16), bytes = g_ascii_strtoull(size, &kind, 16);
        if (kind - size <= 2 || strlen(kind) <= 3 || !image_section(object->image, start)) continue;
        ObjectSymbol symbol = {g_strdup(kind + 3), start, start + bytes, strchr("tTWi", kind[1]) != NULL};
        g_array_append_val(object->symbols, symbol);
    }
}

const ObjectSymbol *object_symbol_at(const Object *object, uint64_t address) {
    guint low = 0, high = object->symbols->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(object->symbols, ObjectSymbol, middle).start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    const ObjectSymbol *symbol = low ? &g_array_index(object->symbols, ObjectSymbol, low - 1) : NULL;
    return symbol && address < symbol->end ? symbol : NULL;
}

/* Stripped code has the names that the profile gives it, or its numbers. */
static char *hidden_name(Object *object, const ImageSection *section, uint64_t address) {
    bool is_code = g_str_equal(section->name, ".text");
    if (is_code && !object->hidden) object->hidden = symbols_read(object->path);
    const Symbol *symbol = is_code ? symbols_find(object->hidden, address) : NULL;
    if (!symbol) return g_strdup(section->name + (*section->name == '.'));
    return symbol->name ? symbol_base_name(symbol->name) : g_strdup_printf("function_%u", symbol->number);
}

static char *place_name(Object *object, const ImageSection *section, uint64_t address) {
    const ObjectSymbol *symbol = object_symbol_at(object, address);
    if (!symbol) return hidden_name(object, section, address);
    g_autofree char *name = symbol_base_name(symbol->name);
    if (symbol->is_code || address == symbol->start) return g_steal_pointer(&name);
    return g_strdup_printf("%s+%" PRIu64, name, address - symbol->start);
}

/* Each side is built in a folder of its own, so a path into it, such as __FILE__, is told from there on. */
static char *describe_string(const Object *object, const guint8 *bytes, uint64_t room) {
    uint64_t shared = 0;
    for (uint64_t at = 0; at < room && object->path[at] && bytes[at] == (guint8)object->path[at]; at++)
        if (bytes[at] == '/' && at > 0) shared = at + 1;
    return constant_describe_string(bytes + shared, room - shared);
}

static char *name_address(AddressBook *book, uint64_t address, guint size) {
    Object *object = (Object *)book;
    const ImageSection *section = image_section(object->image, address);
    if (!section) return NULL;
    const ImageSlot *slot = g_hash_table_lookup(object->image->slots, &address);
    if (slot) {
        g_autofree char *held = slot->symbol ? g_strdup(slot->symbol) : place_name(object, section, slot->address);
        return g_strconcat(held, "@got", NULL);
    }
    g_autofree char *name = place_name(object, section, address), *value = NULL;
    if (section->is_constant && section->bytes && size <= section->end - address) {
        const guint8 *bytes = section->bytes + (address - section->start);
        value = size ? constant_describe(bytes, size) : describe_string(object, bytes, section->end - address);
    }
    return value ? g_strconcat(name, " = ", value, NULL) : g_steal_pointer(&name);
}

static void symbol_clear(gpointer symbol) { g_free(((ObjectSymbol *)symbol)->name); }

Object *object_open(const char *path, GError **error) {
    Image *image = image_open(path, error);
    if (!image) return NULL;
    g_autoptr(Object) object = g_new(Object, 1);
    *object = (Object){{image->fixed, name_address},
                       g_strdup(path),
                       image,
                       g_array_new(FALSE, FALSE, sizeof(ObjectSymbol)),
                       NULL,
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    g_array_set_clear_func(object->symbols, symbol_clear);
    /* A stripped library still has the symbols that it exports. */
    for (int dynamic = 0; dynamic <= 1 && object->symbols->len == 0; dynamic++) {
        const char *options[] = {"--numeric-sort", "--print-size", "--defined-only", dynamic ? "-D" : NULL, NULL};
        g_autoptr(GString) lines = run_tool(object, "nm", options, error);
        if (!lines) return NULL;
        read_symbols(object, lines->str);
    }
    return g_steal_pointer(&object);
}

void object_free(Object *object) {
    g_hash_table_unref(object->sources);
    g_array_unref(object->symbols);
    g_clear_pointer(&object->hidden, symbols_free);
    image_free(object->image);
    g_free(object->path);
    g_free(object);
}

const GArray *object_symbols(const Object *object) { return object->symbols; }

static const GPtrArray *lines_of(Object *object, const char *file) {
    GPtrArray *lines = g_hash_table_lookup(object->sources, file);
    if (lines) return lines;
    lines = g_ptr_array_new_with_free_func(g_free);
    g_hash_table_insert(object->sources, g_strdup(file), lines);
    g_autofree char *text = NULL;
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(file, &text, NULL, NULL)) return lines;
    for (char *rest = text; rest;) g_ptr_array_add(lines, g_strdup(g_strstrip(strsep(&rest, "\n"))));
    return lines;
}

static void add_sources(Object *object, CodeListing *listing) {
    for (int i = 0; i < listing->count; i++) {
        Instruction *instruction = &listing->instructions[i];
        const GPtrArray *lines = instruction->file ? lines_of(object, instruction->file) : NULL;
        if (lines && instruction->line >= 1 && instruction->line <= lines->len)
            instruction->source = g_string_chunk_insert_const(listing->texts, lines->pdata[instruction->line - 1]);
    }
}

CodeListing *object_list(Object *object, const char *name, uint64_t start, uint64_t end, Syntax syntax,
                         GError **error) {
    bool is_x86 = object->image->architecture == ARCHITECTURE_X86;
    g_autofree char *from = g_strdup_printf("--start-address=0x%" PRIx64, start);
    g_autofree char *to = g_strdup_printf("--stop-address=0x%" PRIx64, end);
    const char *bare[] = {"-dwz", "--no-show-raw-insn", from, to, NULL};
    const char *full[] = {"-dwzl", "--no-show-raw-insn", from, to, "--inlines", is_x86 ? "-Mintel" : NULL, NULL};
    g_autoptr(GString) text = run_tool(object, "objdump", full, error);
    g_autoptr(GString) shown = NULL;
    if (!text || (is_x86 && syntax == SYNTAX_ATT && !(shown = run_tool(object, "objdump", bare, error)))) return NULL;

    Disassembly disassembly = {object->image->architecture, text->str, shown ? shown->str : NULL, start, end};
    g_autoptr(CodeListing) listing = listing_parse(name, &disassembly, &object->book);
    if (listing->count == 0) {
        lab_fail(error, "objdump found no instructions for it in %s", object->path);
        return NULL;
    }
    add_sources(object, listing);
    return g_steal_pointer(&listing);
}
