/* From objdump's text to a listing. */
#include "disassembly/dialect.h"
#include "disassembly/names.h"

#include <string.h>

enum { MNEMONIC_COLUMNS = 6 };

typedef struct {
    const Dialect *dialect;
    const Disassembly *disassembly;
    CodeListing *listing;
    Lexicon *traits, *registers, *prefixes, *stack_bases;
    GArray *drafts, *instructions;
    Instruction innermost, place; /* for their files and lines */
} Parser;

/* Gives the next line without its end, or NULL. */
static char *take_line(const char **text) {
    size_t size = strcspn(*text, "\n");
    if (!**text) return NULL;
    char *line = g_strndup(*text, size);
    *text += size + ((*text)[size] != '\0');
    return line;
}

/* What follows the address in "  11e0:\tcall ...", or NULL when the line is no instruction. */
static char *instruction_in(char *line, uint64_t *address) {
    char *end;
    *address = g_ascii_strtoull(line, &end, 16);
    return end > line && g_str_has_prefix(end, ":\t") ? end + 2 : NULL;
}

static bool is_library_header(const char *file) {
    return !file || g_str_has_prefix(file, "/usr/lib/") || strstr(file, "/usr/include/") ||
           g_str_has_suffix(file, "/lanelab/bench.h");
}

/* "file:line" holds until the next one. Lines of "inlined by file:line" hold for one instruction, and the first that
 * is the user's stands in for an intrinsic's or the standard library's. */
static void read_place(Parser *parser, char *line) {
    bool outer = g_str_has_prefix(line, "inlined by ");
    char *file = outer ? line + strlen("inlined by ") : line, *colon = file;
    while ((colon = strchr(colon, ':')) && !g_ascii_isdigit(colon[1])) colon++;
    if (!colon || g_str_has_suffix(line, ":") || (outer && !is_library_header(parser->place.file))) return;
    *colon = '\0';
    parser->place.file = g_string_chunk_insert_const(parser->listing->texts, file);
    parser->place.line = (guint)g_ascii_strtoull(colon + 1, NULL, 10);
    if (!outer) parser->innermost = parser->place;
}

/* Cuts off the comment, and a last operand of the form "11e0 <f+0x50>". Either may hold an address. */
static GString *trim_instruction(const Dialect *dialect, char *text, guint traits, Draft *draft) {
    char *comment = strstr(g_strdelimit(text, "\t", ' '), dialect->comment);
    if (comment) {
        draft->reference = g_ascii_strtoull(comment + strlen(dialect->comment), NULL, 16);
        *comment = '\0';
    }
    char *symbol = strstr(g_strchomp(text), " <");
    if (symbol) *symbol = '\0';
    char *last = strrchr(text, ' ');
    bool leaves = traits & (TRAIT_BRANCH | TRAIT_JUMP | TRAIT_CALL);
    if (last && (symbol || ((leaves || g_str_has_prefix(text, "adr")) && g_str_has_prefix(last, " 0x")))) {
        draft->reference = g_ascii_strtoull(last, NULL, 16);
        *last = '\0';
        g_autofree char *name = symbol ? g_strndup(symbol + 2, MAX(strlen(symbol + 2), 1) - 1) : NULL;
        if (leaves && !draft->callee) draft->callee = symbol_base_name(name && !strstr(name, "+0x") ? name : "");
    }
    /* A prefix that only makes the instruction longer is padding too. */
    while (g_str_has_prefix(text, "cs ") || g_str_has_prefix(text, "ds ")) text += strlen("cs ");
    bool prefixed = g_str_has_prefix(text, "rep") || g_str_has_prefix(text, "lock");
    size_t first = strcspn(g_strchomp(text), " ");
    const char *rest = text + first + strspn(text + first, " ");
    GString *trimmed = g_string_new_len(text, (gssize)first);
    while (*rest && trimmed->len < MNEMONIC_COLUMNS && !prefixed) g_string_append_c(trimmed, ' ');
    return *rest ? g_string_append(g_string_append_c(trimmed, ' '), rest) : trimmed;
}

/* Registers become their classes, as in "%X", and a place on the stack loses its offset. */
static const char *shape_of(Parser *parser, const char *text, Instruction *instruction) {
    g_autoptr(GString) shape = g_string_new(NULL);
    bool on_stack = false;
    instruction->stack_slot = 0;
    for (size_t size; *text; text += size) {
        for (size = 0; g_ascii_isalnum(text[size]) || text[size] == '_';) size++;
        bool named = g_ascii_isalpha(*text), base = shape->len && shape->str[shape->len - 1] == '[';
        bool is_symbol = g_str_has_suffix(shape->str, "[rip+") || g_str_has_suffix(shape->str, ":lo12:");
        guint class = named && shape->len && !is_symbol ? lexicon_look_up(parser->registers, text, size) : 0;
        size = MAX(size, 1);
        on_stack &= *text != ']';
        if (base && named && lexicon_look_up(parser->stack_bases, text, size)) {
            on_stack = true;
            instruction->traits |= TRAIT_STACK;
            g_string_append(shape, "stack");
        } else if (class)
            g_string_append_c(g_string_append_c(shape, '%'), (char)class);
        else if (on_stack)
            for (size_t i = 0; i < size; i++) instruction->stack_slot = 31 * instruction->stack_slot + (guchar)text[i];
        else
            g_string_append_len(shape, text, (gssize)size);
    }
    g_string_replace(shape, "+0x0]", "]", 0); /* which some base registers need */
    return g_string_chunk_insert_const(parser->listing->texts, shape->str);
}

static void draft_clear(gpointer data) {
    Draft *draft = data;
    g_string_free(draft->text, TRUE);
    if (draft->shown) g_string_free(draft->shown, TRUE);
    g_free(draft->mnemonic);
    g_free(draft->value);
    g_free(draft->callee);
}

static char *mnemonic_of(Parser *parser, const char *text) {
    size_t size;
    while (size = strcspn(text, " \t"), size && text[size] && lexicon_look_up(parser->prefixes, text, size))
        text += size + strspn(text + size, " \t");
    return g_strndup(text, size);
}

static void end_last_instruction(Parser *parser, uint64_t address) {
    GArray *all = parser->instructions;
    Instruction *last = all->len ? &g_array_index(all, Instruction, all->len - 1) : NULL;
    if (last && !last->size) last->size = (guint)(address - last->address);
}

static void read_instruction(Parser *parser, uint64_t address, char *text, char *shown) {
    end_last_instruction(parser, address);
    Draft draft = {.mnemonic = mnemonic_of(parser, text)};
    guint traits = lexicon_look_up(parser->traits, draft.mnemonic, strlen(draft.mnemonic));
    Instruction instruction = {.address = address,
                               .file = parser->place.file,
                               .line = parser->place.line,
                               .target = NO_INSTRUCTION,
                               .traits = traits};
    if (shown) draft.shown = trim_instruction(parser->dialect, shown, traits, &draft);
    draft.text = trim_instruction(parser->dialect, text, traits, &draft);
    instruction.shape = shape_of(parser, draft.text->str, &instruction);
    parser->dialect->classify(&instruction, &draft);
    if (instruction.traits & TRAIT_PADDING) {
        draft_clear(&draft);
        return;
    }
    g_array_append_val(parser->drafts, draft);
    g_array_append_val(parser->instructions, instruction);
}

/* The same instruction in the other syntax, whose lines come in the same order. */
static char *take_shown(const char **lines, uint64_t wanted) {
    for (char *line; *lines && (line = take_line(lines)); g_free(line)) {
        uint64_t address;
        const char *text = instruction_in(line, &address);
        if (text && address == wanted) return memmove(line, text, strlen(text) + 1);
    }
    return NULL;
}

static void read_lines(Parser *parser) {
    const char *lines = parser->disassembly->text, *shown_lines = parser->disassembly->shown;
    for (char *line; (line = take_line(&lines)); g_free(line)) {
        uint64_t address;
        char *text = instruction_in(line, &address);
        if (!text) {
            read_place(parser, line);
            continue;
        }
        if (address >= parser->disassembly->start && address < parser->disassembly->end) {
            g_autofree char *shown = take_shown(&shown_lines, address);
            read_instruction(parser, address, text, shown);
        }
        parser->place = parser->innermost;
    }
    end_last_instruction(parser, parser->disassembly->end);
}

static void append_operand(GString *text, const char *operand) {
    g_string_append_printf(text, "%*s %s", MAX(MNEMONIC_COLUMNS - (int)text->len, 0), "", operand);
}

/* A draft with a callee, even an empty one, has a direct destination. Within the function that is a target. */
static void link_destination(Parser *parser, Instruction *instruction, Draft *draft, AddressBook *book) {
    CodeListing *listing = parser->listing;
    if (!draft->callee) return;
    bool inside = draft->reference >= parser->disassembly->start && draft->reference < parser->disassembly->end;
    if (inside && !(instruction->traits & TRAIT_CALL)) instruction->target = listing_index(listing, draft->reference);
    if (instruction->target != NO_INSTRUCTION) {
        listing->instructions[instruction->target].label = 1;
        g_clear_pointer(&draft->callee, g_free);
        return;
    }
    if (!*draft->callee) {
        g_autofree char *name = book->name(book, draft->reference, 0);
        g_free(draft->callee);
        draft->callee = g_strdup(name ? name : "code");
    }
    instruction->callee = g_string_chunk_insert_const(listing->texts, draft->callee);
    g_autofree char *brief = symbol_brief_name(draft->callee);
    if (!draft->shown) draft->shown = g_string_new(draft->text->str);
    append_operand(draft->text, draft->callee);
    append_operand(draft->shown, brief);
}

static const char *keep_text(Parser *parser, const Draft *draft, GString *text) {
    if (draft->value) g_string_append_printf(text, " %s%s", parser->dialect->comment, draft->value);
    return g_string_chunk_insert_const(parser->listing->texts, text->str);
}

static void finish(Parser *parser, AddressBook *book) {
    CodeListing *listing = parser->listing;
    Draft *drafts = (Draft *)(void *)parser->drafts->data;
    for (int i = 0; i < listing->count; i++) link_destination(parser, &listing->instructions[i], &drafts[i], book);
    parser->dialect->mask(listing, drafts, book);
    guint labels = 0;
    for (int i = 0; i < listing->count; i++) {
        Instruction *instruction = &listing->instructions[i], scratch = {0};
        Draft *draft = &drafts[i];
        if (instruction->label) instruction->label = ++labels;
        if (draft->callee) instruction->callee = g_string_chunk_insert_const(listing->texts, draft->callee);
        /* A name or a string may look like a register. */
        const char *shape = instruction->callee ? draft->text->str : shape_of(parser, draft->text->str, &scratch);
        g_autoptr(GString) whole_shape = g_string_new(shape);
        instruction->shape = keep_text(parser, draft, whole_shape);
        instruction->masked = keep_text(parser, draft, draft->text);
        instruction->text = draft->shown ? keep_text(parser, draft, draft->shown) : instruction->masked;
    }
}

CodeListing *listing_parse(const char *name, const Disassembly *disassembly, AddressBook *book) {
    const Dialect *dialect = disassembly->architecture == ARCHITECTURE_X86 ? &x86_dialect : &arm64_dialect;
    bool framed = g_regex_match_simple(dialect->frame_setup, disassembly->text, G_REGEX_RAW, 0);
    const WordRule prefix_rules[] = {{dialect->prefixes, 1}, {NULL, 0}};
    const WordRule stack_rules[] = {{dialect->stack_pointer, 1}, {dialect->frame_pointer, framed}, {NULL, 0}};
    g_autoptr(Lexicon) traits = lexicon_new(dialect->traits);
    g_autoptr(Lexicon) registers = lexicon_new(dialect->registers);
    g_autoptr(Lexicon) prefixes = lexicon_new(prefix_rules);
    g_autoptr(Lexicon) stack_bases = lexicon_new(stack_rules);
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(Draft));
    g_array_set_clear_func(drafts, draft_clear);

    CodeListing *listing = g_new(CodeListing, 1);
    *listing = (CodeListing){.name = g_strdup(name),
                             .bytes = disassembly->end - disassembly->start,
                             .loop_start = NO_INSTRUCTION,
                             .texts = g_string_chunk_new(1 << 14)};
    Parser parser = {.dialect = dialect,
                     .disassembly = disassembly,
                     .listing = listing,
                     .traits = traits,
                     .registers = registers,
                     .prefixes = prefixes,
                     .stack_bases = stack_bases,
                     .drafts = drafts,
                     .instructions = g_array_new(FALSE, FALSE, sizeof(Instruction))};
    read_lines(&parser);
    listing->count = (int)parser.instructions->len;
    listing->instructions = (Instruction *)(void *)g_array_free(parser.instructions, FALSE);
    finish(&parser, book);
    return listing;
}
