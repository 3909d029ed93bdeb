#include "fuzz/reduce/case.h"

#include "base/files.h"
#include "disassembly/object.h"
#include "fuzz/reduce/header.h"
#include "results/decode.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 1 << 20 };

static char *listing_path(const char *path, const char *side) {
    return g_strdup_printf("%.*s.%s.asm", (int)(strlen(path) - (files_is_c(path) ? strlen(".c") : 0)), path, side);
}

static void append_function(GString *out, Object *object, const ObjectSymbol *symbol) {
    g_autoptr(CodeListing) listing = object_list(object, symbol->name, symbol->start, symbol->end, SYNTAX_INTEL, NULL);
    if (listing) g_string_append_printf(out, "%s:\n", symbol->name);
    for (int i = 0; listing && i < listing->count; i++) {
        g_autofree char *text = listing_text(listing, i);
        if (listing->instructions[i].label) g_string_append_printf(out, "L%u:\n", listing->instructions[i].label);
        g_string_append_printf(out, "    %s\n", text);
    }
}

/* The test's function, with the parts that gcc splits off; or NULL. */
static char *disassemble(const FuzzDesk *desk) {
    if (!desk) return NULL;
    g_autofree char *program = g_build_filename(desk, "case", NULL);
    g_autoptr(Object) object = object_open(program, NULL);
    GString *text = g_string_new(NULL);
    for (guint i = 0; object && i < object_symbols(object)->len; i++) {
        const ObjectSymbol *symbol = &g_array_index(object_symbols(object), ObjectSymbol, i);
        if (g_str_equal(symbol->name, "test") || g_str_has_prefix(symbol->name, "test."))
            append_function(text, object, symbol);
    }
    return g_string_free(text, text->len == 0);
}

static bool save_listing(const char *case_path, const char *side, const char *listing, GError **error) {
    g_autofree char *path = listing_path(case_path, side);
    unlink(path); /* it is another case's, or a link to write through */
    return !listing || files_save(path, listing, error);
}

CaseFiles *fuzz_case_make(const Reduction *reduction, const Miscompile *miscompile) {
    g_autofree char *source = fuzz_print_case(reduction->test, FUZZ_PLAIN), *header = header_write(miscompile);
    CaseFiles *files = g_new0(CaseFiles, 1);
    files->text = g_strconcat(header, source, NULL);
    if (miscompile_has_good_side(miscompile)) files->good_listing = disassemble(reduction->good_program);
    if (miscompile->kind == MISCOMPILE_WRONG_CODE) files->bad_listing = disassemble(reduction->bad_program);
    return files;
}

bool case_files_write(const CaseFiles *files, const char *path, GError **error) {
    return files_save(path, files->text, error) && save_listing(path, "good", files->good_listing, error) &&
           save_listing(path, "bad", files->bad_listing, error);
}

static char *read_text(const char *path, GError **error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    g_autoptr(GString) text = g_string_new(NULL);
    bool ended = false, fine = descriptor >= 0 || lab_fail_errno(error, path);
    while (fine && !ended && text->len <= LARGEST_FILE) fine = files_read_more(descriptor, path, text, &ended, error);
    if (descriptor >= 0) close(descriptor);
    if (fine && !ended) fine = lab_fail(error, "%s: over 1 MiB, which no case of `lanelab fuzz` is", path);
    if (fine && !decode_text(text)) fine = lab_fail(error, "%s: not text; give a .c file from `lanelab fuzz`", path);
    return fine ? g_string_free(g_steal_pointer(&text), FALSE) : NULL;
}

/* A link in a stranger's folder could put any file of ours in a public issue. */
static char *read_listing(const char *case_path, const char *side) {
    g_autofree char *path = listing_path(case_path, side);
    bool is_plain = g_file_test(path, G_FILE_TEST_IS_REGULAR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
    return is_plain ? read_text(path, NULL) : NULL;
}

CaseFiles *case_files_read(const char *path, GError **error) {
    char *text = read_text(path, error);
    if (!text) return NULL;
    return g_memdup2(&(CaseFiles){text, read_listing(path, "good"), read_listing(path, "bad")}, sizeof(CaseFiles));
}

void case_files_free(CaseFiles *files) {
    g_free(files->text);
    g_free(files->good_listing);
    g_free(files->bad_listing);
    g_free(files);
}
