/* Samples as a sampler gives them: places in files, with no names yet. */
#ifndef LAB_RECORDING_H
#define LAB_RECORDING_H

#include "base/error.h"

#include <stdint.h>

/* Stand in for a file's path, and for a function's name. */
#define PLACE_KERNEL "[kernel]"
#define PLACE_UNKNOWN "[unknown]"

typedef struct {
    const char *object; /* interned: a path, or words in brackets */
    uint64_t offset;    /* in the file */
} Place;

/* To walk a stack costs many times what a sample does, so few samples have callers. Those with no weight serve only
 * to say who calls their function. */
typedef struct {
    int64_t time_ns; /* on CLOCK_MONOTONIC; 0 when the sampler has left out all but the timed loop already */
    guint weight;
    guint first, depth; /* in the recording's places: the sampled one, then each call on the way out */
} Sample;

typedef struct {
    uint64_t start, end;
    Place place; /* of `start` */
    int64_t time_ns;
} Mapping;

typedef struct {
    GArray *samples, *places, *mappings;
} Recording;

Recording *recording_new(void);
void recording_free(Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)

void recording_add_sample(Recording *recording, int64_t time_ns, guint weight, const Place *places, guint depth);
const Place *recording_places(const Recording *recording, const Sample *sample);

/* By the latest mapping that holds `address`; of `object` alone, unless that is NULL. */
Place recording_locate(const Recording *recording, const char *object, uint64_t address);

/* A stretch of time in which one side ran. */
typedef struct {
    int64_t start, end;
    int64_t loop_ns; /* 0 if all of it is timed; else the timed loop lasted this long, and was its last large job */
} Window;

/* The share of such a loop that is left out at each end, for safety. */
#define LOOP_SLACK 0.02

/* Copies the samples of the timed parts of `windows`, which are in order, and the mappings made in them. */
void recording_select(Recording *selection, const Recording *all, const GArray *windows);

#endif
