/* More than 2^32 items in little memory: the input is untouched zero pages, and a dense output is one small file mapped
 * over and over, with real memory only at its end. */
#include "simd/scalars.h"
#include "testing.h"

#include <lane/scan.h>
#include <lane/select.h>
#include <sys/mman.h>
#include <unistd.h>

#if SIZE_MAX > UINT32_MAX

#define WRAP ((size_t)1 << 32)
#define N (WRAP + ((size_t)3 << 20) + 5)
#define MARK (WRAP + 1000003)

static u8 *map_repeating(void) {
    const size_t period = (size_t)4 << 20;
    u8 *memory = map_memory(N);
    int file = memfd_create("repeating", 0);
    CHECK(file >= 0 && ftruncate(file, (off_t)period) == 0);
    for (size_t at = 0; at < WRAP; at += period)
        CHECK(mmap(memory + at, period, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED | MAP_POPULATE, file, 0) !=
              MAP_FAILED);
    close(file);
    return memory;
}

static void check_on(lane_pool *pool, const u8 *x, u8 *dense, u8 *values, u64 *counts) {
    CHECK(lane_select_indices_flagged(pool, counts, x, N) == 3);
    CHECK(counts[0] == 7 && counts[1] == MARK && counts[2] == N - 1);

    CHECK(lane_run_length_encode_u8(pool, values, counts, x, N) == 6);
    CHECK(counts[2] == MARK - 8 && values[3] == 20 && counts[4] == N - MARK - 2 && counts[5] == 1);

    CHECK(lane_partition_if_u8(pool, dense, values, x, LANE_NOT_EQUAL, 10, N) == N - 1);
    CHECK(dense[MARK - 2] == 0 && dense[MARK - 1] == 20 && dense[N - 2] == 30 && values[0] == 10);

    lane_inclusive_sum_u8(pool, dense, x, N);
    CHECK(dense[WRAP] == 10 && dense[MARK - 1] == 10 && dense[MARK] == 30 && dense[N - 1] == 60);
}

void test_past_32_bits(void) {
    if (quick) skip("too slow under a sanitizer or an emulator");
    u8 *x = map_memory(N), *dense = map_repeating(), *values = map_memory(N);
    u64 *counts = map_memory(N * sizeof *counts);
    madvise(x, N, MADV_HUGEPAGE);
    x[7] = 10, x[MARK] = 20, x[N - 1] = 30;

    lane_pool *pool = lane_pool_create(3);
    CHECK(pool);
    check_on(pool, x, dense, values, counts);
    check_on(NULL, x, dense, values, counts);
    lane_pool_destroy(pool);
}

#else

void test_past_32_bits(void) { skip("no array is so long in 32 bits"); }

#endif
