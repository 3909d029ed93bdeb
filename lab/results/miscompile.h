/* What the fuzzer found: one cause, shown by one reduced case. */
#ifndef LAB_MISCOMPILE_H
#define LAB_MISCOMPILE_H

#include "base/error.h"

#include <json.h>

/* A crash or a hang is the compiler's. A program that crashes or hangs is wrong code. */
typedef enum { MISCOMPILE_WRONG_CODE, MISCOMPILE_CRASH, MISCOMPILE_HANG, MISCOMPILE_KIND_COUNT } MiscompileKind;

typedef struct {
    char **argv;   /* `ARGV FILE -o PROGRAM` builds the case */
    char *version; /* the compiler's */
    char *output;  /* what the case prints, or what happens instead */
} MiscompileSide;

/* It owns all that it points to. A text or list that is not known is NULL. */
typedef struct {
    MiscompileKind kind;
    char *id;    /* short; the same for the same cause on any machine */
    char *cause; /* in a few words: the families of its operations, or the crash's signature */
    char *file;  /* the case, from the root */
    char *seed, *features;
    MiscompileSide good, bad;
    char **runner;
    bool undecided; /* the sides differ, and either may be the wrong one */
    char *evidence; /* a sentence on why `bad` is the wrong side, or why that is not known */
    char *culprit;  /* the pass or flag at fault */
    char **failing; /* every build that gets it wrong, as the user names them */
    char **operations;
    gint64 bytes_before, bytes_after; /* without the header */
    double reduce_seconds;
    bool cut_short; /* a time limit or an interruption stopped the reduction */
    gint64 hits;    /* tests that were put down to this cause */
} Miscompile;

void miscompile_free(Miscompile *miscompile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Miscompile, miscompile_free)

/* False where every build crashes or hangs, and `good` only repeats `bad`. */
bool miscompile_has_good_side(const Miscompile *miscompile);

/* "wrong-code", "crash" or "hang". */
const char *miscompile_kind_name(MiscompileKind kind);

json_object *miscompile_to_json(const Miscompile *miscompile);

/* NULL if the record is none that miscompile_to_json made. */
Miscompile *miscompile_from_json(json_object *record);

/* An array of texts, and back; NULL stands for null, and for anything else that is no such array. */
json_object *json_words(char *const *words);
char **words_from_json(json_object *list);

#endif
