/* The functions of an object file: from its symbols, a separate debug file's, or else its unwinding tables. */
#ifndef LAB_SYMBOLS_H
#define LAB_SYMBOLS_H

#include "base/error.h"

#include <stdint.h>

typedef struct {
    uint64_t start, end;
    const char *name; /* NULL in stripped code */
    guint number;     /* of a stripped function, among the file's, from 1 */
} Symbol;

typedef struct Symbols Symbols;

/* A file that cannot be read, or is not 64-bit ELF, has no functions. */
Symbols *symbols_read(const char *path);
void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)

/* The virtual address of a byte of the file. */
uint64_t symbols_address(const Symbols *symbols, uint64_t offset);

/* NULL when no function holds the address. */
const Symbol *symbols_find(const Symbols *symbols, uint64_t address);

/* The file that says what was inlined, or NULL. A system library's does not count: it is slow to read. */
const char *symbols_debug_file(const Symbols *symbols);

/* The name of the stubs through which a file calls into others. */
#define SYMBOL_STUBS "[calls to libraries]"

#endif
