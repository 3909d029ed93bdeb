/* What the formatting and parsing tests share. */
#ifndef TESTS_TEXT_TESTING_H
#define TESTS_TEXT_TESTING_H

#include "runner.h"

/* `size` bytes that end just before, or start just after, a page that faults. Each room is its own memory, which
 * every call for that room hands out again. */
typedef enum { BEFORE_GUARD, AFTER_GUARD, GUARD_SIDES } guard_side;
enum { GUARDED_ROOMS = 4, ROOM_BYTES = 16 << 20 };
void *guarded(int room, guard_side side, size_t size);
void *guarded_copy(int room, guard_side side, const void *bytes, size_t size);

#endif
