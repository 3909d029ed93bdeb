#include "disassembly/dialect.h"

#include <string.h>

char *draft_name_address(Draft *draft, AddressBook *book, uint64_t address, guint size) {
    char *name = book->name(book, address, size), *value = name ? strstr(name, " = ") : NULL;
    if (!value) return name;
    *value = '\0';
    g_free(draft->value);
    draft->value = g_strdup(value + strlen(" = "));
    return name;
}

void text_splice(GString *text, const char *from, const char *to, const char *with) {
    gssize start = from - text->str;
    g_string_insert(g_string_erase(text, start, to - from), start, with);
}
