/* The table of operations: intrinsics, operators, branches and loops. Each is total: as printed, it has one right
   result whatever its operands are. */
#ifndef LAB_FUZZ_OPERATION_H
#define LAB_FUZZ_OPERATION_H

#include "fuzz/language/feature.h"
#include "fuzz/language/type.h"

enum { FUZZ_MOST_OPERANDS = 6 };

/* What an operand is to its operation, which tells the generator what to try. */
typedef enum {
    FUZZ_ROLE_DATA,
    FUZZ_ROLE_MASK,      /* a bit for each lane */
    FUZZ_ROLE_CONDITION, /* true or false, in each lane */
    FUZZ_ROLE_COUNT,     /* of bits to shift by */
    FUZZ_ROLE_INDEX,     /* of lanes */
    FUZZ_ROLE_TABLE      /* of truth, for ternary logic */
} FuzzRole;

/* A value, or an immediate. */
typedef struct {
    const FuzzType *type; /* NULL for an immediate */
    int choices;          /* an immediate is one of these many, numbered from 0 */
    int first, step;      /* choice n is printed as first + n * step, */
    const int *listed;    /* or else as listed[n] */
    FuzzRole role;
} FuzzOperand;

typedef enum {
    FUZZ_FORM_EXPRESSION,
    FUZZ_FORM_STORE,    /* a copy of the array that is its first operand, after a store to it */
    FUZZ_FORM_BRANCH,   /* if (first) second else third */
    FUZZ_FORM_TURN,     /* the counter of the loop that uses it, or the element of an array there; 0 outside loops */
    FUZZ_FORM_PREVIOUS, /* what the loop that uses it has kept so far, if that fits; or else 0 */
    FUZZ_FORM_LOOP      /* works out its first operand on each turn, and keeps every one in an array, or the last */
} FuzzForm;

/* Kinds of work, of which each test favours a few. */
typedef enum {
    FUZZ_ARITHMETIC,
    FUZZ_LOGIC,
    FUZZ_SHIFT,
    FUZZ_COMPARE,
    FUZZ_BLEND,
    FUZZ_SHUFFLE,
    FUZZ_ELEMENT, /* into and out of vectors and their parts */
    FUZZ_CONVERT,
    FUZZ_MEMORY,
    FUZZ_MASK,
    FUZZ_REAL,   /* floating-point arithmetic */
    FUZZ_EXOTIC, /* what optimisers seldom look into */
    FUZZ_CONTROL,
    FUZZ_GROUP_COUNT
} FuzzGroup;

typedef struct {
    const char *name;   /* "_mm256_mask_add_epi8", or "divide_i32x4" for what is no intrinsic; unique */
    const char *family; /* "add": the same over widths, element types and masks; interned */
    const char *kin;    /* the same, but that "add_round" is "add" too */
    const char *row;    /* the kin of its row's first name, so "fmadd" for "fnmsub" */
    const char *text;  /* C statements: $0 is the first operand, $r the result, $T its type, $P the pattern, $K what the
                          loop has kept, and @ the  place for what the operands up to the next } need */
    const char *needs; /* the intrinsic or builtin that the compiler must have, or NULL */
    bool is_intrinsic;
    bool has_pattern; /* a shuffle, whose lane numbers are in its node's value */
    bool is_masked;   /* the form of an intrinsic that takes an AVX-512 mask */
    FuzzForm form;
    FuzzGroup group;
    FuzzFeatures features;
    unsigned traits; /* FuzzTrait */
    const FuzzType *result;
    int operand_count;
    FuzzOperand operands[FUZZ_MOST_OPERANDS];
    int index; /* below fuzz_operation_count() */
} FuzzOperation;

/* What the printer must know to guard floating-point values. */
typedef enum {
    FUZZ_LOOSE_NAN = 1,  /* a NaN in its result may have any sign and payload */
    FUZZ_ANY_NAN = 2,    /* all NaNs among its floating operands act alike */
    FUZZ_MOVES = 4,      /* it passes floating lanes on as they are */
    FUZZ_MULTIPLIES = 8, /* or a compiler may make a multiplication of it, as of x + x */
    FUZZ_FUSES = 16      /* it adds, so a compiler may fuse it with a multiplication that feeds it */
} FuzzTrait;

/* All of these may be called from any thread. */
int fuzz_operation_count(void);
const FuzzOperation *fuzz_operation_at(int index);
const FuzzOperation *fuzz_operation_named(const char *name);

int fuzz_immediate(const FuzzOperand *operand, int choice);

/* Adds to a set of FuzzOperation pointers those with these features that a compiler lacks. `preprocessed` is its
   output for `-E -dD` of fuzz_print_prelude(). */
void fuzz_operations_lacking(FuzzFeatures features, const char *preprocessed, GHashTable *operations);

#endif
