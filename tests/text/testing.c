#include "testing.h"

#include "system.h"

#include <string.h>

void *guarded(int room, guard_side side, size_t size) {
    static char *rooms[GUARDED_ROOMS];
    CHECK(room >= 0 && room < GUARDED_ROOMS && size <= ROOM_BYTES);
    if (!rooms[room]) rooms[room] = map_guarded(ROOM_BYTES);
    CHECK(rooms[room]);
    return rooms[room] + (side == BEFORE_GUARD ? ROOM_BYTES - size : 0);
}

void *guarded_copy(int room, guard_side side, const void *bytes, size_t size) {
    void *copy = guarded(room, side, size);
    return size ? memmove(copy, bytes, size) : copy;
}
