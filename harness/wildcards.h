/* fnmatch with FNM_LEADING_DIR, on UTF-8, for systems that lack it. Brackets take no named classes. */
#ifndef LANELAB_WILDCARDS_H
#define LANELAB_WILDCARDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Steps over one character, and returns a number that sorts as it does. */
static inline uint32_t wildcards_take(const char **text) {
    uint32_t bytes = (unsigned char)*(*text)++;
    while (bytes >= 0xC0 && (**text & 0xC0) == 0x80) bytes = bytes << 8 | (unsigned char)*(*text)++;
    return bytes;
}

static inline uint32_t wildcards_take_quoted(const char **glob) {
    if (**glob == '\\' && (*glob)[1]) ++*glob;
    return wildcards_take(glob);
}

/* Steps over anything but a star. A bracket that is never closed stands for itself. */
static inline bool wildcards_take_one(const char **glob, uint32_t character) {
    if (**glob == '?') return ++*glob, true;
    if (**glob == '[') {
        const bool negated = (*glob)[1] == '!' || (*glob)[1] == '^';
        bool listed = false;
        for (const char *at = *glob + 1 + negated; *at;) {
            uint32_t first = wildcards_take_quoted(&at), last = first;
            if (at[0] == '-' && at[1] && at[1] != ']') at++, last = wildcards_take_quoted(&at);
            listed |= first <= character && character <= last;
            if (*at == ']') return *glob = at + 1, listed != negated;
        }
    }
    return wildcards_take_quoted(glob) == character;
}

/* Only the last star need ever take more. */
static inline bool wildcards_match(const char *glob, const char *name) {
    const char *after_star = NULL, *starred = NULL;
    while (*glob || (*name && *name != '/')) {
        if (*glob == '*') {
            after_star = ++glob;
            starred = name;
        } else if (!*glob || !*name || !wildcards_take_one(&glob, wildcards_take(&name))) {
            if (!after_star || !*starred) return false;
            wildcards_take(&starred);
            glob = after_star;
            name = starred;
        }
    }
    return true;
}

#endif
