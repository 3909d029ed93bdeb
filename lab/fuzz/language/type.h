/* The types of generated values. Each exists once, so pointers to them compare. */
#ifndef LAB_FUZZ_TYPE_H
#define LAB_FUZZ_TYPE_H

#include "base/error.h"

enum { FUZZ_ARRAY_LENGTH = 64, FUZZ_MOST_BYTES = 8 * FUZZ_ARRAY_LENGTH };

typedef enum { FUZZ_SHAPE_SCALAR, FUZZ_SHAPE_ARRAY, FUZZ_SHAPE_GNU, FUZZ_SHAPE_X86, FUZZ_SHAPE_NEON } FuzzShape;

typedef struct {
    char name[16]; /* in C; an array has its element's */
    FuzzShape shape;
    char kind;             /* of a lane: 'i', 'u' or 'f' */
    int lane_bytes, lanes; /* __m128i has a type for each size of lane, so that its values read well */
    int bytes;
    int index; /* below fuzz_type_count() */
} FuzzType;

/* NULL where there is no such type. `bytes` is the size of a vector, and is ignored for other shapes. */
const FuzzType *fuzz_type(FuzzShape shape, char kind, int lane_bytes, int bytes);

int fuzz_type_count(void);
const FuzzType *fuzz_type_at(int index);

static inline bool fuzz_type_is_vector(const FuzzType *type) { return type->shape >= FUZZ_SHAPE_GNU; }

/* Whether a value of type `given` may stand where `wanted` is: any integer for another, and any vector for one of its
   size. The printer adds the cast. */
bool fuzz_type_fits(const FuzzType *wanted, const FuzzType *given);

/* Types fit each other exactly when they have the same number here, which is below fuzz_type_count(). */
int fuzz_type_class(const FuzzType *type);

/* The bits of one lane of a value. */
guint64 fuzz_lane(const FuzzType *type, const guint8 *value, int lane);
void fuzz_set_lane(const FuzzType *type, guint8 *value, int lane, guint64 bits);

#endif
