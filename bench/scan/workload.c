#include "workload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    u8 *bytes;
    size_t capacity;
} array;

/* Written once, so that no timing pays for a page fault. */
static u8 *reserve(array *a, size_t size) {
    if (size == 0) return NULL;
    if (size > a->capacity) {
        free(a->bytes);
        *a = (array){malloc(size), size};
        if (!a->bytes) {
            fprintf(stderr, "no memory for an array of %zu bytes\n", size);
            exit(2);
        }
        memset(a->bytes, 1, size);
    }
    return a->bytes;
}

static unsigned below_100(u64 *random) { return (unsigned)((next_random(random) >> 32) * 100 >> 32); }

/* Far more than a branch predictor can learn; a longer array repeats them. */
enum { FRESH_ITEMS = 1 << 20 };

static void repeat(u8 *bytes, size_t n, size_t width) {
    for (size_t done = FRESH_ITEMS; width && done < n; done += FRESH_ITEMS)
        memcpy(bytes + done * width, bytes, (n - done < FRESH_ITEMS ? n - done : FRESH_ITEMS) * width);
}

call workload(const routine *r, size_t n, int percent) {
    static array dst, second, items, flag_bytes;
    static any_value value;
    u8 *x = reserve(&items, n * x_width(r)), *flags = reserve(&flag_bytes, n * flag_width(r));
    call c = {NULL, reserve(&dst, n * dst_width(r)), reserve(&second, n * second_width(r)), x, flags, LANE_LESS, &value,
              n};
    if (r->inputs == TAKES_TESTED) put_number(&value, r->type, percent);

    u64 random = 1;
    unsigned number = 0;
    for (size_t i = 0; i < n && i < FRESH_ITEMS; i++) {
        const bool chosen = (int)below_100(&random) < percent;
        number = r->is_scan || r->inputs != TAKES_ITEMS ? below_100(&random) : (number + chosen) % 100;
        if (x) put_number(x + i * r->type.width, r->type, number);
        if (flags) flags[i] = chosen;
    }
    repeat(x, n, x_width(r));
    repeat(flags, n, flag_width(r));
    return c;
}

size_t bytes_read(const routine *r, size_t n) { return n * (x_width(r) + flag_width(r)); }
size_t bytes_written(const routine *r, size_t n, size_t kept) {
    return kept * dst_width(r) + second_count(r, n, kept) * second_width(r);
}
