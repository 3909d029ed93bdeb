/* What a listing needs to know of one architecture. */
#ifndef LAB_DIALECT_H
#define LAB_DIALECT_H

#include "disassembly/lexicon.h"
#include "disassembly/listing.h"

/* An instruction while it is being read. */
typedef struct {
    GString *text, *shown; /* without comments; `shown` is NULL where `text` serves */
    char *mnemonic;        /* after any prefixes */
    char *value;           /* of the constant that it reads, or NULL */
    char *callee;
    uint64_t reference; /* the address that objdump worked out for it, or 0 */
} Draft;

typedef struct {
    const char *comment;
    const char *prefixes;      /* a pattern for the words that may come before a mnemonic */
    const WordRule *traits;    /* by mnemonic */
    const WordRule *registers; /* a letter for each class */
    const char *stack_pointer; /* a pattern */
    const char *frame_pointer; /* ...and another, which counts in a function that holds */
    const char *frame_setup;   /* ...this pattern */
    /* Adds the traits that depend on operands, and the width. The instruction has its shape. */
    void (*classify)(Instruction *instruction, const Draft *draft);
    /* Puts names in place of addresses. The listing has its traits and targets. */
    void (*mask)(const CodeListing *listing, Draft *drafts, AddressBook *book);
} Dialect;

extern const Dialect x86_dialect, arm64_dialect;

/* The name of an address, or NULL. A constant's value is left in the draft. */
char *draft_name_address(Draft *draft, AddressBook *book, uint64_t address, guint size);

/* Puts `with` in place of the bytes from `from` up to `to`, which point into `text`. */
void text_splice(GString *text, const char *from, const char *to, const char *with);

#endif
