/* A program or shared library: its symbols, its constants and its code. */
#ifndef LAB_OBJECT_H
#define LAB_OBJECT_H

#include "disassembly/listing.h"

typedef struct {
    char *name; /* demangled */
    uint64_t start, end;
    bool is_code;
} ObjectSymbol;

typedef struct Object Object;

Object *object_open(const char *path, GError **error);
void object_free(Object *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Object, object_free)

/* ObjectSymbol, by address. */
const GArray *object_symbols(const Object *object);
const ObjectSymbol *object_symbol_at(const Object *object, uint64_t address);

/* The function that lies from `start` up to `end`, with its source lines. */
CodeListing *object_list(Object *object, const char *name, uint64_t start, uint64_t end, Syntax syntax, GError **error);

#endif
