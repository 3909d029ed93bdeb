/* x86 in objdump's Intel syntax. */
#include "disassembly/dialect.h"

#include <string.h>

/* Beside the traits: what a mnemonic says of its width and its first operand. */
enum { SCALAR = 1 << 24, BITWISE = 1 << 25, WRITES = 1 << 26 };

static const WordRule traits[] = {
    {"nop[wlq]?|int3", TRAIT_PADDING},
    {"j(?!mp).*|loopn?e?", TRAIT_BRANCH},
    {"jmp", TRAIT_JUMP},
    {"ret|ud2|hlt", TRAIT_RETURN},
    {"call", TRAIT_CALL},
    {"push|pop", TRAIT_STACK},
    {"i?div|v?div[sp][sdh]|fi?divr?p?", TRAIT_DIVISION},
    {"v?sqrt[sp][sdh]|fsqrt", TRAIT_SQUARE_ROOT},
    {"v?mov([au]p[sd]|dq[au]\\d*|ntdq|ntp[sd])", TRAIT_VECTOR_MOVE},
    {"vp?(gather|scatter).*", TRAIT_GATHER},
    {"mfence", TRAIT_ATOMIC},
    {"cmov.*", TRAIT_SELECT},
    {"vfn?m(add|sub).*", TRAIT_FUSED},
    {"v?cvt(ss2sd|sd2ss|ps2pd|pd2ps)", TRAIT_PRECISION},
    {"f(i?ld|i?stp?|i?add|i?sub|i?mul|i?div|sqrt).*", TRAIT_X87},
    {"prefetch.*", TRAIT_PREFETCH},
    {"v?movnt(dq|i|p[sd])", TRAIT_STREAMING},
    {"(?!v?p|vbroadcast).*s[sdh]|v?cvtt?s[sdh]2.*|v?mov[dqw]|v?p(insr|extr)[bwdq]", SCALAR},
    {"v?(andn?|x?or|blendv|unpckl)p[sd]|v?p(xor|ternlog)[dq]?", BITWISE},
    {"v?p?(mask)?mov.*|v?p?(extr|compress|scatter).*|add|sub|inc|dec|and|x?or|neg|not|set.*|"
     "fi?stt?p?|x(add|chg)|cmpxchg.*",
     WRITES},
    {NULL, 0}};

static const WordRule registers[] = {{"r([abcd]x|[sd]i|bp|\\d+)", 'R'},
                                     {"e([abcd]x|[sd]i|bp)|r\\d+d", 'E'},
                                     {"[abcd]x|[sd]i|bp|r\\d+w", 'W'},
                                     {"[abcd][lh]|[sd]il|bpl|r\\d+b", 'B'},
                                     {"xmm\\d+", 'X'},
                                     {"ymm\\d+", 'Y'},
                                     {"zmm\\d+", 'Z'},
                                     {"k\\d", 'K'},
                                     {NULL, 0}};

/* Whether all the operands are one register, as in the idioms that make a zero. */
static bool repeats_one_operand(const Draft *draft) {
    const char *space = strrchr(draft->text->str, ' ');
    g_auto(GStrv) operands = g_strsplit(space ? space + 1 : "", ",", -1);
    for (char **operand = operands; *operand; operand++)
        if (!g_str_equal(*operand, operands[0])) return false;
    return g_strv_length(operands) > 1;
}

/* Scalar code also copies, clears and masks whole xmm registers, so those instructions show no width. */
static guint vector_bits(const Instruction *instruction, const Draft *draft, bool in_memory) {
    const char *shape = instruction->shape;
    guint bits = strstr(shape, "%Z") ? 512 : strstr(shape, "%Y") ? 256 : strstr(shape, "%X") ? 128 : 0;
    bool copies = instruction->traits & TRAIT_VECTOR_MOVE && !in_memory;
    if (!bits || copies || instruction->traits & SCALAR) return 0;
    return instruction->traits & BITWISE && (bits == 128 || repeats_one_operand(draft)) ? 0 : bits;
}

static void classify(Instruction *instruction, const Draft *draft) {
    const char *text = draft->text->str, *memory = strstr(text, "PTR") ? strstr(text, "PTR") : strchr(text, '['),
               *comma = strchr(text, ',');
    bool exchanges = g_str_equal(draft->mnemonic, "xchg");
    instruction->vector_bits = vector_bits(instruction, draft, memory != NULL);
    if (exchanges && repeats_one_operand(draft)) instruction->traits |= TRAIT_PADDING;
    if (g_str_has_prefix(text, "lock ") || (exchanges && memory)) instruction->traits |= TRAIT_ATOMIC;
    if (g_str_has_prefix(text, "rep movs") || g_str_has_prefix(text, "rep stos")) instruction->traits |= TRAIT_REPEAT;
    if (g_str_equal(draft->mnemonic, "lea")) instruction->traits &= ~(guint)TRAIT_STACK;
    if (instruction->traits & WRITES && !(instruction->traits & TRAIT_STACK) && memory && (!comma || memory < comma))
        instruction->traits |= TRAIT_STORE;
    if (!instruction->vector_bits) instruction->traits &= ~(guint)TRAIT_VECTOR_MOVE;
    instruction->traits &= ~(guint)(SCALAR | BITWISE | WRITES);
}

static guint access_size(const char *text) {
    static const WordRule sizes[] = {{"ZMMWORD ", 64}, {"YMMWORD ", 32}, {"XMMWORD ", 16}, {"TBYTE ", 10},
                                     {"QWORD ", 8},    {"DWORD ", 4},    {"WORD ", 2},     {"BYTE ", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++)
        if (strstr(text, sizes[i].pattern)) return sizes[i].value;
    return 0;
}

static const char *end_of_number(const char *number) { return number + strspn(number, "-x0123456789abcdef"); }

static void mask_relative(const Instruction *instruction, Draft *draft, AddressBook *book) {
    const char *base = strstr(draft->text->str, "[rip+");
    if (!base) return;
    g_autofree char *found = draft_name_address(draft, book, draft->reference, access_size(draft->text->str));
    const char *name = found ? found : "data", *number = base + strlen("[rip+");
    text_splice(draft->text, number, end_of_number(number), name);
    if (instruction->traits & (TRAIT_CALL | TRAIT_JUMP) && g_str_has_suffix(name, "@got"))
        draft->callee = g_strndup(name, strlen(name) - strlen("@got"));

    const char *end = draft->shown ? strstr(draft->shown->str, "(%rip)") : NULL, *start = end;
    if (!end) return;
    while (start > draft->shown->str && end_of_number(start - 1) == end) start--;
    text_splice(draft->shown, start, end, name);
}

static char *name_number(Draft *draft, const char *number, AddressBook *book) {
    enum { LOWEST_ADDRESS = 0x10000 };
    uint64_t value = g_ascii_strtoull(number, NULL, 16);
    bool in_segment = number[-1] == ':', indexed = *end_of_number(number) == ']';
    /* The linker lays out thread-local variables, below the thread's pointer. */
    if (in_segment && number[-3] == 'f') return (int64_t)value < 0 ? g_strdup("thread_local") : NULL;
    if (!book->absolute || value < LOWEST_ADDRESS) return NULL;
    char *name = draft_name_address(draft, book, value, in_segment ? access_size(draft->text->str) : 0);
    if (indexed) g_clear_pointer(&draft->value, g_free); /* a table's first bytes may look like a string */
    return name;
}

static void mask_absolute(Draft *draft, AddressBook *book) {
    for (const char *number = strstr(draft->text->str, "0x"); number;) {
        size_t start = (size_t)(number - draft->text->str);
        g_autofree char *name = start > 3 ? name_number(draft, number, book) : NULL;
        if (name) {
            g_autofree char *digits = g_strndup(number, (gsize)(end_of_number(number) - number));
            if (draft->shown) g_string_replace(draft->shown, digits, name, 1);
            text_splice(draft->text, number, end_of_number(number), name);
        }
        number = strstr(draft->text->str + start + (name ? strlen(name) : 1), "0x");
    }
}

static void mask(const CodeListing *listing, Draft *drafts, AddressBook *book) {
    for (int i = 0; i < listing->count; i++) {
        if (drafts[i].callee) continue;
        mask_absolute(&drafts[i], book);
        mask_relative(&listing->instructions[i], &drafts[i], book);
    }
}

const Dialect x86_dialect = {.comment = " # ",
                             .prefixes = "repn?z?|lock|notrack|bnd|[cdes]s|data16|addr32|rex.*|\\{.*\\}",
                             .traits = traits,
                             .registers = registers,
                             .stack_pointer = "[re]sp",
                             .frame_pointer = "[re]bp",
                             .frame_setup = "\tmov +[re]bp,[re]sp",
                             .classify = classify,
                             .mask = mask};
