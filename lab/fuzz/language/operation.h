/* The table of operations: intrinsics, operators, branches and loops. Each is total: as printed, it has one right
   result whatever its operands are. */
#ifndef LAB_FUZZ_OPERATION_H
#define LAB_FUZZ_OPERATION_H

#include "fuzz/language/feature.h"
#include "fuzz/language/type.h"

enum { FUZZ_MOST_OPERANDS = 6 };

/* A value, or an immediate. */
typedef struct {
    const FuzzType *type; /* NULL for an immediate */
    int choices;          /* an immediate is one of these many, numbered from 0 */
    int first, step;      /* choice n is printed as first + n * step, */
    const int *listed;    /* or else as listed[n] */
    char role;            /* what the value is to the operation, which tells the generator what to try */
} FuzzOperand;

typedef enum {
    FUZZ_FORM_EXPRESSION,
    FUZZ_FORM_STORE,    /* a copy of the array that is its first operand, after a store to it */
    FUZZ_FORM_BRANCH,   /* if (first) second else third */
    FUZZ_FORM_TURN,     /* the counter of the loop that uses it, or the element of an array there; 0 outside loops */
    FUZZ_FORM_PREVIOUS, /* what the loop that uses it gave on its last turn, or else its operand */
    FUZZ_FORM_LOOP      /* works out its first operand on each turn, and keeps every one in an array, or the last */
} FuzzForm;

typedef struct {
    const char *name;   /* "_mm256_mask_add_epi8", or "divide_i32x4" for what is no intrinsic; unique */
    const char *family; /* "add": the same over widths, element types and masks; interned */
    const char *text;   /* in C, with $0 for the first operand */
    const char *needs;  /* the intrinsic or builtin that the compiler must have, or NULL */
    bool is_intrinsic;
    bool has_pattern; /* a shuffle, whose lane numbers are in its node's value */
    FuzzForm form;
    FuzzFeatures features;
    unsigned traits; /* FuzzTrait */
    const FuzzType *result;
    int operand_count;
    FuzzOperand operands[FUZZ_MOST_OPERANDS];
    int index; /* below fuzz_operation_count() */
} FuzzOperation;

/* What the printer must know to guard floating-point values. */
typedef enum {
    FUZZ_LOOSE_NAN = 1, /* a NaN in its result may have any sign and payload */
    FUZZ_ANY_NAN = 2,   /* all NaNs among its floating operands act alike, or are only passed on */
    FUZZ_FUSES = 4      /* it adds, so a compiler may fuse it with a multiplication that feeds it */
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
