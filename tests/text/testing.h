/* What the formatting and parsing tests share. It needs libc alone, so that they run under qemu-user. */
#ifndef TESTS_TEXT_TESTING_H
#define TESTS_TEXT_TESTING_H

#include "simd/scalars.h"

#include <stdbool.h>
#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) ((condition) ? (void)0 : fail("%s:%d: %s", __FILE__, __LINE__, #condition))

/* A failure names the instruction set and the seed. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void skip(const char *reason);

/* Whether the program is slowed by a sanitizer or an emulator, and should take a sample of its cases. */
extern bool quick;

/* These start again from the seed for each instruction set. */
u64 random_bits(void);
u64 random_below(u64 limit);

/* `size` bytes that end just before, or start just after, a page that faults. Each room is its own memory, which
 * every call for that room hands out again. */
typedef enum { BEFORE_GUARD, AFTER_GUARD, GUARD_SIDES } guard_side;
enum { GUARDED_ROOMS = 4, ROOM_BYTES = 16 << 20 };
void *guarded(int room, guard_side side, size_t size);
void *guarded_copy(int room, guard_side side, const void *bytes, size_t size);

typedef struct {
    const char *name;
    void (*run)(void);
    enum { ONCE, ON_EACH_ISA } repeat;
} test_part;

/* The whole of a main function, for the arguments PART [--quick] [--seed N]. */
int run_test_part(int argc, char **argv, const test_part *parts, size_t count);

#endif
