/* One function's instructions, freed of all that depends on where the linker put things. */
#ifndef LAB_LISTING_H
#define LAB_LISTING_H

#include "base/error.h"

#include <stdint.h>

typedef enum { ARCHITECTURE_X86, ARCHITECTURE_ARM64 } Architecture;

typedef enum { SYNTAX_INTEL, SYNTAX_ATT } Syntax;

typedef enum {
    TRAIT_PADDING = 1 << 0,
    TRAIT_BRANCH = 1 << 1, /* may go to its target, or on */
    TRAIT_JUMP = 1 << 2,   /* never goes on */
    TRAIT_RETURN = 1 << 3, /* or traps */
    TRAIT_CALL = 1 << 4,
    TRAIT_STACK = 1 << 5,
    TRAIT_STORE = 1 << 6, /* to other memory than the stack */
    TRAIT_DIVISION = 1 << 7,
    TRAIT_SQUARE_ROOT = 1 << 8,
    TRAIT_REPEAT = 1 << 9, /* rep movs, rep stos */
    TRAIT_VECTOR_MOVE = 1 << 10,
    TRAIT_GATHER = 1 << 11, /* or scatter */
    TRAIT_ATOMIC = 1 << 12, /* or a fence */
    TRAIT_SELECT = 1 << 13,
    TRAIT_FUSED = 1 << 14,
    TRAIT_PRECISION = 1 << 15, /* converts between float and double */
    TRAIT_X87 = 1 << 16,
    TRAIT_PREFETCH = 1 << 17,
    TRAIT_STREAMING = 1 << 18
} InstructionTrait;

enum { NO_INSTRUCTION = -1, SCALABLE_BITS = 4096 /* stands for the width of SVE's registers */ };

/* The texts belong to the listing. None of them holds the target of a branch within the function. */
typedef struct {
    uint64_t address;
    guint size;
    const char *text;   /* for people, in the syntax that they asked for */
    const char *masked; /* for comparing: equal when two instructions do the same */
    const char *shape;  /* ...and when they do it in other registers or stack slots */
    const char *callee; /* NULL unless it names the function that it calls or jumps to */
    const char *file;   /* NULL without debug information */
    const char *source; /* NULL when the file cannot be read */
    guint line;
    int target;  /* the index that it branches to, or NO_INSTRUCTION */
    guint label; /* 0 unless it is a target */
    guint traits;
    guint vector_bits; /* 0 for scalar work */
    guint stack_slot;  /* a hash of what `shape` leaves out of a place on the stack */
    guint samples;
    bool in_hot_loop;
} Instruction;

typedef struct {
    char *name;
    uint64_t bytes; /* padding included */
    Instruction *instructions;
    int count;
    guint samples;
    int loop_start; /* the hot loop's first instruction, or NO_INSTRUCTION */
    GStringChunk *texts;
} CodeListing;

/* Says what lies at an address. */
typedef struct AddressBook AddressBook;
struct AddressBook {
    bool absolute; /* the code may hold addresses as plain numbers */
    /* `size` is that of the access, or 0 when the address is only taken. NULL when the number is no address.
     * A constant's value follows its name, after " = ". */
    char *(*name)(AddressBook *book, uint64_t address, guint size);
};

/* What objdump -d printed for the function. For x86 it is in Intel's syntax, and `shown` may be it in AT&T's. */
typedef struct {
    Architecture architecture;
    const char *text, *shown;
    uint64_t start, end;
} Disassembly;

/* Leaves padding out. */
CodeListing *listing_parse(const char *name, const Disassembly *disassembly, AddressBook *book);
void listing_free(CodeListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CodeListing, listing_free)

/* The first instruction that ends after `address`, or NO_INSTRUCTION. */
int listing_index(const CodeListing *listing, uint64_t address);

void listing_add_samples(CodeListing *listing, uint64_t address, guint samples);

/* An instruction's text, with its target's label. */
char *listing_text(const CodeListing *listing, int index);

#endif
