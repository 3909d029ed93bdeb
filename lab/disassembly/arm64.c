/* AArch64. An address is made in two steps: adrp puts its page in a register, and later instructions add the rest. */
#include "disassembly/dialect.h"
#include "disassembly/flow.h"

#include <stdlib.h>
#include <string.h>

enum { COPIES = 1 << 24, PAGE_BYTES = 4096, LAST_CALLER_SAVED = 18, NO_REGISTER = -1 };

static const WordRule traits[] = {{"nop|udf", TRAIT_PADDING},
                                  {"bc?\\..*|[ct]bn?z", TRAIT_BRANCH},
                                  {"b|br(a[ab]z?)?", TRAIT_JUMP},
                                  {"ret(a[ab])?|brk", TRAIT_RETURN},
                                  {"bl|blr(a[ab]z?)?", TRAIT_CALL},
                                  {"(st|cas|swp|ld(add|clr|set|eor)).*", TRAIT_STORE},
                                  {"[suf]divr?", TRAIT_DIVISION},
                                  {"fsqrt", TRAIT_SQUARE_ROOT},
                                  {"(ld|st)(u?r|n?p|1)", TRAIT_VECTOR_MOVE},
                                  {"(lda?x|stl?x)[rp][bh]?|(cas|swp|ld(add|clr|set|eor)).*|dmb", TRAIT_ATOMIC},
                                  {"f?csel|cs?(inc|inv|neg)", TRAIT_SELECT},
                                  {"fn?m(add|sub|la|ls)", TRAIT_FUSED},
                                  {"fcvt([ln]2?)?", TRAIT_PRECISION},
                                  {"prfu?m", TRAIT_PREFETCH},
                                  {"stnp", TRAIT_STREAMING},
                                  {"movi?|mvni", COPIES},
                                  {NULL, 0}};

static const WordRule registers[] = {{"x\\d+", 'X'}, {"w\\d+", 'W'}, {"v\\d+", 'V'}, {"q\\d+", 'Q'},
                                     {"d\\d+", 'D'}, {"s\\d+", 'S'}, {"h\\d+", 'H'}, {"b\\d+", 'B'},
                                     {"z\\d+", 'Z'}, {"p\\d+", 'P'}, {NULL, 0}};

static guint vector_bits(const char *shape) {
    static const WordRule widths[] = {{"%Z", SCALABLE_BITS}, {"%Q", 128}, {".16b", 128}, {".8h", 128}, {".4s", 128},
                                      {".2d", 128},          {".8b", 64}, {".4h", 64},   {".2s", 64}};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++)
        if (strstr(shape, widths[i].pattern)) return widths[i].value;
    return 0;
}

static void classify(Instruction *instruction, const Draft *draft) {
    const char *memory = strchr(instruction->shape, '[');
    instruction->vector_bits = instruction->traits & COPIES ? 0 : vector_bits(instruction->shape);
    if (memory && strstr(memory, "%Z") && strchr("ls", *draft->mnemonic)) instruction->traits |= TRAIT_GATHER;
    if (instruction->traits & TRAIT_STACK) instruction->traits &= ~(guint)TRAIT_STORE;
    if (!instruction->vector_bits) instruction->traits &= ~(guint)TRAIT_VECTOR_MOVE;
    instruction->traits &= ~(guint)COPIES;
}

static const char *operands_of(const Draft *draft) {
    const char *after = draft->text->str + strlen(draft->mnemonic);
    return after + strspn(after, " ");
}

static int general_register(const char *operand) {
    return operand && (*operand == 'x' || *operand == 'w') && g_ascii_isdigit(operand[1])
               ? (int)strtol(operand + 1, NULL, 10)
               : NO_REGISTER;
}

static const char *next_operand(const char *operand) {
    const char *comma = operand ? strstr(operand, ", ") : NULL;
    return comma ? comma + strlen(", ") : NULL;
}

static bool overwrites(const Instruction *instruction, const Draft *draft, int number) {
    static const char *const readers[] = {"cmp", "cmn", "tst", "ccmp", "ccmn", NULL};
    if (instruction->traits & TRAIT_CALL) return number <= LAST_CALLER_SAVED;
    if (instruction->traits & (TRAIT_BRANCH | TRAIT_JUMP) || g_str_has_prefix(draft->mnemonic, "st") ||
        g_strv_contains(readers, draft->mnemonic))
        return false;
    const char *first = operands_of(draft);
    return general_register(first) == number ||
           (g_str_equal(draft->mnemonic, "ldp") && general_register(next_operand(first)) == number);
}

static guint access_size(const Draft *draft) {
    static const guint by_register[] = {['b'] = 1, ['h'] = 2, ['w'] = 4, ['s'] = 4, ['x'] = 8, ['d'] = 8, ['q'] = 16};
    const char *mnemonic = draft->mnemonic;
    if (!g_str_has_prefix(mnemonic, "ld")) return 0;
    guchar last = (guchar)mnemonic[strlen(mnemonic) - 1], letter = strchr("bhw", last) ? last : *operands_of(draft);
    return letter < G_N_ELEMENTS(by_register) ? by_register[letter] : 0;
}

/* Names the address in "add x0, x1, #0x50", "ldr s0, [x1, #80]" or "ldr s0, [x1]", when x1 holds the page. */
static void mask_use(Draft *draft, int number, uint64_t page, AddressBook *book) {
    const char *bracket = strchr(draft->text->str, '[');
    bool adds = g_str_equal(draft->mnemonic, "add");
    const char *base = adds ? next_operand(operands_of(draft)) : bracket ? bracket + 1 : NULL;
    if (general_register(base) != number) return;
    const char *start = base + strcspn(base, ",]");
    char *end = (char *)start;
    uint64_t offset = g_str_has_prefix(start, ", #") ? strtoull(start + strlen(", #"), &end, 0) : 0;
    if (*end == ',') return;
    g_autofree char *name = draft_name_address(draft, book, page + offset, access_size(draft));
    g_autofree char *operand = g_strconcat(", :lo12:", name ? name : "data", NULL);
    text_splice(draft->text, start, end, operand);
}

/* Walks on from an adrp for as long as its register lives. `reached` has a bit for each register. */
static void follow_page(const CodeListing *listing, const Flow *flow, Draft *drafts, int origin, guint32 *reached,
                        AddressBook *book) {
    int number = general_register(operands_of(&drafts[origin]));
    if (number == NO_REGISTER || number >= 32) return;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(int));
    flow_push_successors(flow, origin, pending);
    for (guint next = 0; next < pending->len; next++) {
        int at = g_array_index(pending, int, next);
        if (reached[at] >> number & 1) continue;
        reached[at] |= 1U << number;
        if (at < listing->count) {
            mask_use(&drafts[at], number, drafts[origin].reference, book);
            if (overwrites(&listing->instructions[at], &drafts[at], number)) continue;
        }
        flow_push_successors(flow, at, pending);
    }
}

/* Near the end of a page, the linker may turn adrp into adr, for an erratum of the Cortex-A53. */
static bool makes_page(const Instruction *instruction, const Draft *draft) {
    return g_str_equal(draft->mnemonic, "adrp") ||
           (g_str_equal(draft->mnemonic, "adr") && draft->reference % PAGE_BYTES == 0 &&
            instruction->address % PAGE_BYTES >= PAGE_BYTES - 8);
}

static void mask(const CodeListing *listing, Draft *drafts, AddressBook *book) {
    g_autoptr(Flow) flow = flow_new(listing);
    g_autofree guint32 *reached = g_new0(guint32, listing->count + 1);
    for (int i = 0; i < listing->count; i++) {
        Draft *draft = &drafts[i];
        /* The last operand of these is an address, which the reader has taken off. */
        if (!g_str_has_suffix(draft->text->str, ",") || listing->instructions[i].traits & TRAIT_BRANCH) continue;
        if (makes_page(&listing->instructions[i], draft)) {
            follow_page(listing, flow, drafts, i, reached, book);
            g_string_replace(g_string_append(draft->text, " page"), "adr ", "adrp", 1);
            continue;
        }
        g_autofree char *name = draft_name_address(draft, book, draft->reference, access_size(draft));
        g_string_append_printf(draft->text, " %s", name ? name : "data");
    }
}

const Dialect arm64_dialect = {.comment = " // ",
                               .prefixes = "",
                               .traits = traits,
                               .registers = registers,
                               .stack_pointer = "sp",
                               .frame_pointer = "x29",
                               .frame_setup = "\t(mov|add)\tx29, sp",
                               .classify = classify,
                               .mask = mask};
