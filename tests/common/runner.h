/* A test program made of named parts. */
#ifndef TESTS_COMMON_RUNNER_H
#define TESTS_COMMON_RUNNER_H

#include "simd/scalars.h"

#include <harness/support.h>
#include <stdbool.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) ((condition) ? (void)0 : fail("%s:%d: %s", __FILE__, __LINE__, #condition))

/* A failure names the instruction set and the seed. */
FORMATS_LIKE_PRINTF _Noreturn void fail(const char *format, ...);
_Noreturn void skip(const char *reason);

/* Whether the program is slowed by a sanitizer or an emulator, and should take a sample of its cases. */
extern bool quick;

/* These start again from the seed for each instruction set. */
u64 random_bits(void);
u64 random_below(u64 limit);

typedef struct {
    const char *name;
    void (*run)(void);
    enum { ONCE, ON_EACH_ISA } repeat;
} test_part;

/* The whole of a main function, for the arguments PART [--quick] [--seed N]. */
int run_test_part(int argc, char **argv, const test_part *parts, size_t count);

#endif
