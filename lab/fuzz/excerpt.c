#include "fuzz/excerpt.h"

#include "fuzz/language/tokens.h"

#include <string.h>

typedef enum { DECLARATION, MACRO, PRAGMA } PieceKind;

typedef struct {
    PieceKind kind;
    const char *start, *end;
    guint namesake; /* an earlier piece that the same name needs, from 1; or 0 */
} Piece;

struct FuzzHeader {
    char *text;
    GArray *pieces;       /* Piece, in the order of the text */
    GHashTable *declared; /* from a name to its last piece, from 1 */
    GHashTable *defined;  /* the same for macros */
};

static guint piece_named(GHashTable *names, const char *name) {
    const guint *number = g_hash_table_lookup(names, name);
    return number ? *number : 0;
}

/* For the piece that is added next. */
static void name_piece(const FuzzHeader *header, GHashTable *names, const char *name) {
    g_hash_table_insert(names, g_strdup(name), g_memdup2(&(guint){header->pieces->len + 1}, sizeof(guint)));
}

static const char *line_end(const char *at) { return at + strcspn(at, "\n"); }

static const char *read_word(const char *at, GString *word) {
    const char *start = at;
    while (fuzz_is_in_word(*at)) at++;
    g_string_append_len(g_string_truncate(word, 0), start, at - start);
    return at;
}

static const char *after_quotes(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n') at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

static const char *read_directive(FuzzHeader *header, const char *at, GString *word) {
    Piece piece = {.kind = PRAGMA, .start = at, .end = line_end(at)};
    if (g_str_has_prefix(at, "#undef ")) {
        read_word(at + strlen("#undef "), word);
        g_hash_table_remove(header->defined, word->str);
    } else if (g_str_has_prefix(at, "#define ")) {
        read_word(at + strlen("#define "), word);
        name_piece(header, header->defined, word->str);
        piece.kind = MACRO;
    }
    if (piece.kind == MACRO || g_str_has_prefix(at, "#pragma ")) g_array_append_val(header->pieces, piece);
    return piece.end;
}

static bool is_among(const GString *word, const char *const *words) { return g_strv_contains(words, word->str); }

/* Takes in the outer words of a declaration, which are outside all brackets but an enum's. */
typedef struct {
    GPtrArray *words;
    const char *called; /* the last that has a list of parameters */
    bool has_type, has_enum;
} Outline;

static void add_to_outline(Outline *outline, const GString *word, const char *after) {
    if (is_among(word, (const char *[]){"__attribute__", "__attribute", "__asm__", NULL})) return;
    outline->has_type |= is_among(word, (const char *[]){"typedef", "struct", "union", "enum", NULL});
    outline->has_enum |= g_str_equal(word->str, "enum");
    char *copy = g_strdup(word->str);
    g_ptr_array_add(outline->words, copy);
    if (after[strspn(after, " \t\n")] == '(') outline->called = copy;
}

/* A function declares its name. Any other declaration claims the outer words that are new: its names, and at worst a
   keyword, which brings a harmless line into every excerpt. */
static void add_declaration(FuzzHeader *header, Piece piece, const Outline *outline) {
    if (outline->called && !outline->has_type) {
        piece.namesake = piece_named(header->declared, outline->called);
        name_piece(header, header->declared, outline->called);
    } else {
        for (guint i = 0; i < outline->words->len; i++)
            if (!piece_named(header->declared, outline->words->pdata[i]))
                name_piece(header, header->declared, outline->words->pdata[i]);
    }
    g_array_append_val(header->pieces, piece);
}

static const char *read_declaration(FuzzHeader *header, const char *start, GString *word) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    Outline outline = {.words = words};
    const char *at = start;
    for (int braces = 0, parentheses = 0; *at;) {
        char letter = *at;
        if (fuzz_is_in_word(letter)) {
            at = read_word(at, word);
            if (!parentheses && (!braces || outline.has_enum)) add_to_outline(&outline, word, at);
            continue;
        }
        if (g_str_has_prefix(at, "#define ")) read_directive(header, at, word); /* clang has some within an enum */
        at = letter == '#' ? line_end(at) : letter == '"' || letter == '\'' ? after_quotes(at) : at + 1;
        braces += (letter == '{') - (letter == '}');
        parentheses += (letter == '(') - (letter == ')');
        if (!braces && !parentheses && (letter == ';' || (letter == '}' && outline.called && !outline.has_type))) break;
    }
    add_declaration(header, (Piece){.kind = DECLARATION, .start = start, .end = at}, &outline);
    return at;
}

FuzzHeader *fuzz_header_new(char *preprocessed) {
    FuzzHeader *header = g_new(FuzzHeader, 1);
    header->text = preprocessed;
    header->pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    header->declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    header->defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = preprocessed; *(at += strspn(at, " \t\r\n;"));)
        at = *at == '#' ? read_directive(header, at, word) : read_declaration(header, at, word);
    return header;
}

void fuzz_header_free(FuzzHeader *header) {
    g_free(header->text);
    g_array_unref(header->pieces);
    g_hash_table_unref(header->declared);
    g_hash_table_unref(header->defined);
    g_free(header);
}

static const Piece *piece_at(const FuzzHeader *header, guint number) {
    return &g_array_index(header->pieces, Piece, number - 1);
}

/* `needed` has a flag for each piece, from 1. A declaration's macros are expanded already. */
static void mark_needs(const FuzzHeader *header, const Piece *user, bool *needed, GString *word) {
    for (const char *at = user->start; at < user->end;) {
        if (!fuzz_is_in_word(*at)) {
            at++;
            continue;
        }
        at = read_word(at, word);
        guint numbers[] = {piece_named(header->declared, word->str),
                           user->kind == MACRO ? piece_named(header->defined, word->str) : 0};
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            for (guint number = numbers[i]; number && !needed[number]; number = piece_at(header, number)->namesake) {
                needed[number] = true;
                mark_needs(header, piece_at(header, number), needed, word);
            }
    }
}

static void append_piece(GString *text, const Piece *piece) {
    g_string_append_c(g_string_append_len(text, piece->start, piece->end - piece->start), '\n');
}

/* gcc takes a millisecond to change its target, so a change with nothing under it is left out. */
static void drop_idle_targets(GString *text) {
    gsize end = text->len;
    while (end) {
        gsize start = end - 1;
        while (start && text->str[start - 1] != '\n') start--;
        if (g_str_has_prefix(text->str + start, "#pragma GCC push_options")) {
            g_string_truncate(text, start);
            return;
        }
        if (!g_str_has_prefix(text->str + start, "#pragma GCC target")) break;
        end = start;
    }
    g_string_append(text, "#pragma GCC pop_options\n");
}

char *fuzz_header_excerpt(const FuzzHeader *header, const char *source) {
    g_autofree bool *needed = g_new0(bool, header->pieces->len + 1);
    g_autoptr(GString) word = g_string_new(NULL);
    g_autoptr(GString) macros = g_string_new(NULL); /* last, so that nothing is expanded twice */
    mark_needs(header, &(Piece){.kind = MACRO, .start = source, .end = source + strlen(source)}, needed, word);
    GString *text = g_string_new(NULL);
    for (guint number = 1; number <= header->pieces->len; number++) {
        const Piece *piece = piece_at(header, number);
        if (piece->kind == PRAGMA && g_str_has_prefix(piece->start, "#pragma GCC pop_options"))
            drop_idle_targets(text);
        else if (piece->kind == PRAGMA || needed[number])
            append_piece(piece->kind == MACRO ? macros : text, piece);
    }
    return g_string_free(g_string_append(text, macros->str), FALSE);
}
