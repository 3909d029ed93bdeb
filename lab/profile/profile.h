/* Where one benchmark's timed loop spends its time on one side. */
#ifndef LAB_PROFILE_H
#define LAB_PROFILE_H

#include "base/error.h"

#include <stdint.h>

/* Addresses are the object file's own virtual ones, as objdump prints them. */
typedef struct {
    uint64_t address;
    guint samples;
} SampledInstruction;

/* A function of the machine code: what was inlined into it is part of it. */
typedef struct {
    char *name;           /* demangled and printable; the same function has the same name on both sides */
    char *symbol;         /* as the object file spells it; NULL in stripped code */
    char *object;         /* absolute path; NULL for the kernel, the vDSO and generated code */
    uint64_t start, end;  /* `end` is past its last byte; both are 0 when unknown */
    guint samples;        /* taken in its own instructions */
    GArray *instructions; /* SampledInstruction, by address */
} ProfileFunction;

typedef struct {
    const char *name; /* interned; for C++, without parameters or long template arguments */
    bool inlined;     /* into the frame before it */
    bool from_system; /* inlined from a header that is not the user's, as an intrinsic is */
} ProfileFrame;

typedef struct {
    GArray *frames; /* ProfileFrame, outermost first */
    guint samples;
} ProfileStack;

typedef enum {
    COUNTER_CYCLES,
    COUNTER_INSTRUCTIONS,
    COUNTER_BRANCH_MISSES,
    COUNTER_CACHE_MISSES,
    COUNTER_COUNT
} Counter;

typedef enum { SAMPLER_AUTO, SAMPLER_PERF, SAMPLER_TIMER } Sampler;

typedef struct {
    char *benchmark;
    Sampler sampler;
    double ns_per_call;             /* CPU time of all threads, which is what the samples divide */
    double wall_ns_per_call;        /* NaN unless the benchmark waits or has threads */
    double time_error;              /* the standard deviation of those, as a share */
    guint samples;                  /* of all functions, and of all stacks */
    guint walks;                    /* samples whose callers were looked up; the rest are dealt out like them */
    GPtrArray *functions;           /* ProfileFunction, most samples first */
    GPtrArray *stacks;              /* ProfileStack */
    GPtrArray *objects;             /* paths: the program, then the libraries that it had loaded */
    double counters[COUNTER_COUNT]; /* a call; NaN when unavailable */
    GPtrArray *caveats;             /* sentences for the reader */
} Profile;

Profile *profile_new(const char *benchmark);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* Adds a function with no samples, which the profile owns. */
ProfileFunction *profile_add_function(Profile *profile, const char *name);

/* Counts samples at `address`, for the function and for the profile. */
void profile_add_samples(Profile *profile, ProfileFunction *function, uint64_t address, guint samples);

/* Whether `path`, one of the profile's objects, is a library that came with the system. */
bool profile_is_system_library(const Profile *profile, const char *path);

/* A function of stripped code goes by its number, after this. */
#define UNNAMED_FUNCTION "[function "

static inline bool function_is_unnamed(const char *name) { return g_str_has_prefix(name, UNNAMED_FUNCTION); }

/* The time a call that `samples` of the profile's stand for. */
double profile_ns(const Profile *profile, double samples);

#endif
